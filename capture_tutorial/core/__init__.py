"""The engine. Read grid, board, move, game, state and referee, in that order."""
