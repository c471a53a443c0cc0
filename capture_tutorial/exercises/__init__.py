"""Exercises, puzzles and progress. Nothing here knows a lesson: it is handed a course."""
