"""Learn how board games capture, by writing the rules yourself."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from . import bots, games, rules
from .board import Board, opponent
from .contract import RuleError
from .game import Game, State
from .grid import ALL_DIRECTIONS, DIAGONAL, ORTHOGONAL, Point, Region
from .move import IllegalMove, Move

if TYPE_CHECKING:
    from .exercises.calls import check, hint, solution, try_out
    from .exercises.progress import progress
    from .formats import sgf
    from .formats.gtp_client import GtpProgram
    from .formats.gtp_engine import GtpEngine
    from .puzzles.panel import puzzle
    from .teaching.panel import classroom
    from .view.clickable import clickable
    from .view.picture import show
    from .view.review import review
    from .view.stepper import step_through
    from .view.table import play
    from .workshop.differ import where_differ
    from .workshop.playtest import playtest

# These are loaded when first used, so that the rules alone need no drawing or widget library.
_HOMES = {
    "GtpEngine": "formats.gtp_engine",
    "GtpProgram": "formats.gtp_client",
    "check": "exercises.calls",
    "classroom": "teaching.panel",
    "clickable": "view.clickable",
    "hint": "exercises.calls",
    "play": "view.table",
    "playtest": "workshop.playtest",
    "progress": "exercises.progress",
    "puzzle": "puzzles.panel",
    "review": "view.review",
    "show": "view.picture",
    "solution": "exercises.calls",
    "step_through": "view.stepper",
    "try_out": "exercises.calls",
    "where_differ": "workshop.differ",
}

__all__ = [
    "ALL_DIRECTIONS",
    "DIAGONAL",
    "ORTHOGONAL",
    "Board",
    "Game",
    "GtpEngine",
    "GtpProgram",
    "IllegalMove",
    "Move",
    "Point",
    "Region",
    "RuleError",
    "State",
    "bots",
    "check",
    "classroom",
    "clickable",
    "games",
    "hint",
    "opponent",
    "play",
    "playtest",
    "progress",
    "puzzle",
    "review",
    "rules",
    "sgf",
    "show",
    "solution",
    "step_through",
    "try_out",
    "where_differ",
]


def __getattr__(name: str) -> Any:
    if name == "sgf":
        return import_module(".formats.sgf", __name__)
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
