"""Bring whatever a function returned into one form, so that any correct answer compares equal."""

import math
import re
from collections.abc import Callable, Iterable, Sequence, Set
from decimal import Decimal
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


class OrderedPoints(Points):
    """Equal only in the same order. A repeat is still overlooked."""

    __hash__ = Points.__hash__

    def __eq__(self, other: object) -> bool:
        order = list(dict.fromkeys(self.written))
        return isinstance(other, Points) and order == list(dict.fromkeys(other.written))

    def __ne__(self, other: object) -> bool:
        return not self == other


class Text(str):
    """Equal whatever the case and the spaces round it, which `written` keeps."""

    written: str


class Close(float):
    """Equal to any number that differs from it only by rounding."""

    __hash__ = float.__hash__

    def __eq__(self, other: object) -> bool:
        if isinstance(other, float) and math.isnan(other):
            return math.isnan(self)
        if isinstance(other, float) or (isinstance(other, int) and abs(other) < 1e300):
            return math.isclose(self, other, rel_tol=1e-9, abs_tol=1e-12)
        return False

    def __ne__(self, other: object) -> bool:
        return not self == other


class CloseSet(frozenset[Any]):
    """A set of plain values. Numbers that are close have different hashes, so each is sought."""

    __hash__ = frozenset.__hash__

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, frozenset) or len(self) != len(other):
            return False
        return all(item in list(other) for item in self - other) and all(
            item in list(self) for item in other - self
        )

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        return repr(set(self))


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


def in_order(board: Board, value: Any) -> OrderedPoints:
    written = _points(board, value).written
    if isinstance(value, Set) and len(written) > 1:
        raise WrongType("Your function returned a set, which keeps no order.")
    points = OrderedPoints(written)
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
    if isinstance(value, Real | Decimal) and not isinstance(value, bool):
        if isinstance(value, Integral):
            return int(value)
        is_whole = float(value).is_integer() and abs(float(value)) < 1e15  # or it may be rounded
        return int(float(value)) if is_whole else Close(float(value))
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
    if isinstance(value, float | Decimal):
        return Close(value)
    if value is None or isinstance(value, int | str | Board | Fraction):
        return value
    if depth and isinstance(value, dict):
        return {key: _plain(board, item, depth - 1) for key, item in value.items()}
    for kinds, kind in ((list, list), (tuple, tuple), (set | frozenset | Region, CloseSet)):
        if depth and isinstance(value, kinds):
            return kind(_plain(board, item, depth - 1) for item in value)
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
        return int(min(10**6, abs(answer)))  # infinity and NaN count as the most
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
