"""Exercises whose function is given more than a board and a point: a move, a state or a game."""
