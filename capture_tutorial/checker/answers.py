"""Bring whatever a function returned into one form, so that any correct answer compares equal."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from numbers import Integral, Real
from typing import Any, Literal

import numpy as np

from ..core.board import Board
from ..core.grid import is_one_point
from ..core.region import Region

_MOST_SHOWN = 12


class WrongType(Exception):
    """The answer is not the kind of thing that was asked for. A message may say how."""


class Points(frozenset[tuple[int, int]]):
    """Equal whatever the order and the repeats, which `written` keeps."""

    written: list[tuple[int, int]]


class Text(str):
    """Equal whatever the case and the spaces round it, which `written` keeps."""

    written: str


class Close(float):
    """Equal to any number that differs from it only by rounding."""

    __hash__ = float.__hash__

    def __eq__(self, other: object) -> bool:
        is_small = isinstance(other, int | float) and abs(other) < 1e300
        return is_small and math.isclose(self, other, rel_tol=1e-9, abs_tol=1e-12)  # type: ignore[arg-type]

    def __ne__(self, other: object) -> bool:
        return not self == other


class Commands(tuple[str, ...]):
    """Equal whatever the order and the spelling, which `written` keeps."""

    written: list[str]


def _point(board: Board, value: Any) -> tuple[int, int]:
    """A pair is kept even if it is off the board: that is a wrong answer, not a wrong type."""
    if isinstance(value, tuple) and len(value) == 2 and type(value[0]) is type(value[1]) is int:
        return value[0], value[1]
    if isinstance(value, str) and value in board:
        return board.point(value)
    if (
        is_one_point(value)
        and not isinstance(value, str)
        and all(float(n).is_integer() for n in value)
    ):
        return int(value[0]), int(value[1])
    raise WrongType


def _items(value: Any) -> Iterable[Any]:
    if isinstance(value, str | Board) or not isinstance(value, Iterable) or np.isscalar(value):
        raise WrongType
    return value.tolist() if isinstance(value, np.ndarray) and value.ndim else value


def _points(board: Board, value: Any) -> Points:
    written = [_point(board, item) for item in _items(value)]
    points = Points(written)
    points.written = written
    return points


def _scalar(value: Any) -> Any:
    return value.item() if isinstance(value, np.ndarray) and value.ndim == 0 else value


def _truth(board: Board, value: Any) -> bool:
    value = _scalar(value)
    if isinstance(value, int | np.bool_ | np.integer) and value in (0, 1):
        return bool(value)
    raise WrongType


def _number(board: Board, value: Any) -> float:
    value = _scalar(value)
    if isinstance(value, Real) and not isinstance(value, bool):
        if isinstance(value, Integral):
            return int(value)
        return int(float(value)) if float(value).is_integer() else Close(float(value))
    raise WrongType


def _text(board: Board, value: Any) -> Text:
    if not isinstance(value, str):
        raise WrongType
    text = Text(value.strip().upper())
    text.written = str(value)
    return text


def _command(line: object) -> str:
    """A play command in one spelling; anything else just as it was written."""
    if not isinstance(line, str):
        raise WrongType
    if found := re.fullmatch(r"play\s+(b|black|w|white)\s+(\w+)", line.strip().lower()):
        return f"play {'black' if found[1][0] == 'b' else 'white'} {found[2].upper()}"
    return line


def _commands(board: Board, value: Any) -> Commands:
    lines = list(_items(value))
    commands = Commands(sorted(map(_command, lines)))
    commands.written = [str(line) for line in lines]
    return commands


def _plain(board: Board, value: Any, depth: int = 20) -> Any:
    """Any plain value, to be compared as Python would compare it, but with floats closely."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, float):
        return Close(value)
    if value is None or isinstance(value, int | str | Board | Fraction):
        return value
    if depth and isinstance(value, dict):
        return {key: _plain(board, item, depth - 1) for key, item in value.items()}
    for kinds, kind in ((list, list), (tuple, tuple), (set | frozenset | Region, set)):
        if depth and isinstance(value, kinds):
            items = (_plain(board, item, depth - 1) for item in value)
            return kind(frozenset(i) if kind is set and isinstance(i, set) else i for i in items)
    raise WrongType


Answer = Literal["points", "point", "truth", "number", "text", "commands", "value"]
# For each kind of answer: how to read it, and how to ask for it.
KINDS: dict[Answer, tuple[Callable[[Board, Any], Any], str]] = {
    "points": (_points, "a list of points, each a (row, col) pair, such as [(0, 1), (2, 2)]"),
    "point": (_point, "one (row, col) pair"),
    "truth": (_truth, "True or False"),
    "number": (_number, "a number"),
    "text": (_text, "a string"),
    "commands": (_commands, "a list of strings"),
    "value": (_plain, "a value of the kind that the task asks for"),
}


def size_of(answer: Any) -> int:
    """How many points or commands an answer has, or its number. Any other answer counts as 1."""
    if isinstance(answer, int | float):
        return int(min(10**6, abs(answer)))
    return len(answer) if isinstance(answer, Points | Commands) else int(answer is not None)


def listed(items: Sequence[Any], brackets: str = "[]") -> str:
    """As Python writes a list, cut short where it is long."""
    words = [f"{item!r:.60}" for item in items[:_MOST_SHOWN]]
    if len(items) > _MOST_SHOWN:
        words.append(f"... {len(items) - _MOST_SHOWN} more")
    return brackets[0] + ", ".join(words) + brackets[1]


def in_words(board: Board, kind: Answer, answer: Any) -> str:
    if kind in ("points", "point"):
        points = sorted(answer) if kind == "points" else [answer]
        words = [board.name(p) if p in board else f"{p} (off the board)" for p in points[:12]]
        return ", ".join([*words, "..."] if len(points) > 12 else words) or "no points"
    return f"{list(answer) if kind == 'commands' else answer!r:.120}"
