"""A released import path. The code is in `core`."""

from .core.move import IllegalMove, Move
from .core.notation import Moves

__all__ = ["IllegalMove", "Move", "Moves"]
