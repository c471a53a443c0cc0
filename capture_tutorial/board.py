"""A released import path. The code is in `core`."""

from .core.board import Board
from .core.players import opponent

__all__ = ["Board", "opponent"]
