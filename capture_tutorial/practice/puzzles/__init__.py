"""Puzzles that need no code: click the points, or make the move."""
