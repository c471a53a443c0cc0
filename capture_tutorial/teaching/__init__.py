"""The classroom board."""
