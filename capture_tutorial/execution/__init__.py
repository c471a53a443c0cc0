"""Run a user's code: limit it, record it, and follow it when it is defined again."""
