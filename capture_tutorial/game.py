"""A released import path. The code is in `core`."""

from .core.game import Game, State

__all__ = ["Game", "State"]
