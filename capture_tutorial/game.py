"""A released import path. The code is in `core`."""

from .core.game import Game
from .core.state import State

__all__ = ["Game", "State"]
