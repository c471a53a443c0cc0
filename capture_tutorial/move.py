"""A released import path. The code is in `core`."""

from .core.move import IllegalMove, Move

__all__ = ["IllegalMove", "Move"]
