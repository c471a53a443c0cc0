"""Boards, moves, games and states. Read grid, board, move, game, state and referee, in that order."""
