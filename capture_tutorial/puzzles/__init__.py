"""Puzzles that need no code. These are their goals, which users know as `goals`."""

from .goals import Save, Take
from .questions import Atari, Captured, Chain, Ends, Forbidden, Liberties

__all__ = ["Atari", "Captured", "Chain", "Ends", "Forbidden", "Liberties", "Save", "Take"]
