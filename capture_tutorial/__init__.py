"""Learn how board games capture, by writing the rules yourself."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from . import bots, games, rules
from .core.board import Board
from .core.contract import RuleError
from .core.game import Game
from .core.grid import ALL_DIRECTIONS, DIAGONAL, ORTHOGONAL, Point
from .core.move import IllegalMove, Move
from .core.players import opponent
from .core.region import Region
from .core.state import State

if TYPE_CHECKING:
    from . import puzzles as goals
    from .checker.exercise import Exercise, Mistake
    from .drawing.animation import animate
    from .drawing.picture import show
    from .formats import sgf
    from .formats.gtp.client import GtpProgram
    from .formats.gtp.engine import GtpEngine
    from .formats.saved_game import load_game, save_game
    from .jupyter.commands import check, classroom, hint, progress, puzzle, solution, try_out, yours
    from .panels.clickable import clickable
    from .panels.review import review
    from .panels.stepper import step_through
    from .panels.table import play
    from .puzzles.puzzle import Puzzle
    from .sharing.share import share
    from .workshop.differ import where_differ
    from .workshop.playtest import playtest

# These are loaded when first used, so that the rules alone need no drawing or widget library.
_HOMES = {
    "Exercise": "checker.exercise",
    "Mistake": "checker.exercise",
    "Puzzle": "puzzles.puzzle",
    "GtpEngine": "formats.gtp.engine",
    "GtpProgram": "formats.gtp.client",
    "animate": "drawing.animation",
    "check": "jupyter.commands",
    "classroom": "jupyter.commands",
    "clickable": "panels.clickable",
    "load_game": "formats.saved_game",
    "save_game": "formats.saved_game",
    "hint": "jupyter.commands",
    "play": "panels.table",
    "playtest": "workshop.playtest",
    "progress": "jupyter.commands",
    "puzzle": "jupyter.commands",
    "review": "panels.review",
    "share": "sharing.share",
    "show": "drawing.picture",
    "solution": "jupyter.commands",
    "step_through": "panels.stepper",
    "try_out": "jupyter.commands",
    "where_differ": "workshop.differ",
    "yours": "jupyter.commands",
}

__all__ = [
    "ALL_DIRECTIONS",
    "DIAGONAL",
    "ORTHOGONAL",
    "Board",
    "Exercise",
    "Game",
    "GtpEngine",
    "GtpProgram",
    "IllegalMove",
    "Mistake",
    "Move",
    "Point",
    "Puzzle",
    "Region",
    "RuleError",
    "State",
    "animate",
    "bots",
    "check",
    "classroom",
    "clickable",
    "games",
    "goals",
    "hint",
    "load_game",
    "opponent",
    "play",
    "playtest",
    "progress",
    "puzzle",
    "review",
    "rules",
    "save_game",
    "sgf",
    "share",
    "show",
    "solution",
    "step_through",
    "try_out",
    "where_differ",
    "yours",
]


def __getattr__(name: str) -> Any:
    if name == "goals":
        return import_module(".puzzles", __name__)
    if name == "sgf":
        return import_module(".formats.sgf", __name__)
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
