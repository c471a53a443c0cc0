"""Learn how board games capture, by writing the rules yourself."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from . import bots, games, rules
from .core.board import Board, opponent
from .core.contract import RuleError
from .core.game import Game, State
from .core.grid import ALL_DIRECTIONS, DIAGONAL, ORTHOGONAL, Point, Region
from .core.move import IllegalMove, Move

if TYPE_CHECKING:
    from .drawing.picture import show
    from .formats import sgf
    from .formats.gtp.client import GtpProgram
    from .formats.gtp.engine import GtpEngine
    from .panels.clickable import clickable
    from .panels.review import review
    from .panels.stepper import step_through
    from .panels.table import play
    from .practice.calls import check, hint, solution, try_out
    from .practice.progress import progress
    from .practice.puzzles.panel import puzzle
    from .teaching.panel import classroom
    from .workshop.differ import where_differ
    from .workshop.playtest import playtest

# These are loaded when first used, so that the rules alone need no drawing or widget library.
_HOMES = {
    "GtpEngine": "formats.gtp.engine",
    "GtpProgram": "formats.gtp.client",
    "check": "practice.calls",
    "classroom": "teaching.panel",
    "clickable": "panels.clickable",
    "hint": "practice.calls",
    "play": "panels.table",
    "playtest": "workshop.playtest",
    "progress": "practice.progress",
    "puzzle": "practice.puzzles.panel",
    "review": "panels.review",
    "show": "drawing.picture",
    "solution": "practice.calls",
    "step_through": "panels.stepper",
    "try_out": "practice.calls",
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
