"""The kinds of call that only our own lessons make."""
