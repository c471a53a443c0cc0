"""Faster ways to the same answers."""
