"""The Go Text Protocol: our engine, and a client for other engines."""
