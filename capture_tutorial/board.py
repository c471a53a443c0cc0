"""A released import path. The code is in `core`."""

from .core.board import Board, opponent

__all__ = ["Board", "opponent"]
