"""Tools for inventing games."""
