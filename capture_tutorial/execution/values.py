"""Read the values in a user's variables: as points, as a board, or as a few words.

A user's own `__repr__` is never run, and only the start of a huge value is read.
"""

from __future__ import annotations

import re
from collections import deque
from functools import lru_cache
from itertools import islice
from typing import Any

import numpy as np

from ..core.board import Board
from ..core.grid import MAX_SIZE, Point
from ..core.move import Move
from ..core.region import Region
from ..core.state import State

WIDTH = 110  # characters
_MOST_ITEMS = 12
_COLLECTIONS = (list, tuple, set, frozenset, deque, Region)
_WHOLE = (int, np.integer)
_CELLS = {"X": "X", "O": "O", "K": "K", "Q": "Q", ".": ".", None: "."}


def is_pair(value: Any) -> bool:
    return (
        isinstance(value, tuple | list)
        and len(value) == 2
        and isinstance(value[0], _WHOLE)
        and isinstance(value[1], _WHOLE)
    )


def is_place(name: str) -> bool:
    """Whether a pair in a variable of this name may be a point, and not a direction or a size."""
    return not re.search(r"dir|step|delta|offset|shape|size|^way|^d$|^d_?[rcxy]", name)


def points_in(value: Any, board: Board) -> list[Point] | None:
    """The points in a value, in order, if it is a point of this board or a collection of them."""
    if isinstance(value, np.ndarray) and value.size <= 2 * MAX_SIZE**2:
        value = value.tolist()
    if isinstance(value, str) or is_pair(value):
        value = [value]
    if not isinstance(value, (*_COLLECTIONS, dict, type({}.keys()))):
        return None
    items = list(islice(value, MAX_SIZE**2))
    known = _points_of(board.points)
    try:
        points = [known[item] for item in items]  # far quicker, and the usual case
    except (KeyError, TypeError):
        if not all((isinstance(item, str) or is_pair(item)) and item in board for item in items):
            return None
        points = [board.point(item) for item in items]
    return sorted(points) if isinstance(value, set | frozenset) else points


@lru_cache(maxsize=8)
def _points_of(region: Region) -> dict[Any, Point]:
    return {point: point for point in region}


def board_in(value: Any, like: Board | None = None) -> Board | None:
    """The position in a board, a state, or rows of "X", "O" and ".".

    A dictionary from points to pieces has no size of its own, and takes that of `like`.
    """
    if isinstance(value, Board | State):
        return value if isinstance(value, Board) else value.board
    if isinstance(value, np.ndarray) and value.ndim == 2 and value.size <= MAX_SIZE**2:
        value = value.tolist()
    if like and isinstance(value, dict) and is_pair(next(iter(value), None)):
        value = [[value.get((r, c)) for c in range(like.cols)] for r in range(like.rows)]
    if not isinstance(value, list | tuple) or not 0 < len(value) <= MAX_SIZE:
        return None
    if not all(isinstance(row, str | list | tuple) and 0 < len(row) <= MAX_SIZE for row in value):
        return None
    if isinstance(value[0], str) and len(value[0]) == 1:  # one row's cells, not a column
        return None
    try:
        rows = tuple("".join([_CELLS[cell] for cell in row]) for row in value)
    except (KeyError, TypeError):
        return None
    if len(set(map(len, rows))) > 1 or (like and (len(rows), len(rows[0])) != shape(like)):
        return None
    return _board_of(rows, like.look if like else "cells")


def shape(board: Board) -> tuple[int, int]:
    return board.rows, board.cols


@lru_cache(maxsize=64)
def _board_of(rows: tuple[str, ...], look: Any) -> Board:
    return Board.from_numpy([list(row) for row in rows], look)


def brief(value: Any) -> str:
    """A value much as Python would print it, cut short if it is long."""
    text = _text(value, 2)
    return text if len(text) <= WIDTH else f"{text[: WIDTH - 3]}..."


def _text(value: Any, depth: int) -> str:
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, str):
        return repr(value[:WIDTH])
    if isinstance(value, int) and value.bit_length() > 300:
        return "a huge number"
    if value is None or isinstance(value, int | float | range | Move):
        return repr(value)
    if isinstance(value, Board):
        return f"a {value.rows}×{value.cols} board"
    if isinstance(value, State):
        return f"the state after move {value.number}"
    if isinstance(value, np.ndarray):
        if value.ndim != 1:
            return f"an array of shape {value.shape}"
        value = value[: _MOST_ITEMS + 1].tolist()
    if isinstance(value, (*_COLLECTIONS, dict)):
        return _collection(value, depth)
    return "a function" if callable(value) else f"a {type(value).__name__}"


def _collection(value: Any, depth: int) -> str:
    is_set = isinstance(value, set | frozenset | Region)
    left, right = "{}" if is_set or isinstance(value, dict) else "[]"
    if isinstance(value, tuple):
        left, right = "(", ",)" if len(value) == 1 else ")"
    if is_set and not value:
        return "set()"
    if depth < 0:
        return f"{left}...{right}"
    most = _MOST_ITEMS if depth == 2 else _MOST_ITEMS // 2
    words = [_text(item, depth - 1) for item in islice(value, most)]
    if isinstance(value, dict):
        held = zip(words, value.values(), strict=False)
        words = [f"{key}: {_text(item, depth - 1)}" for key, item in held]
    if is_set:
        words.sort()
    if len(value) > most:
        words.append("...")
    return f"{left}{', '.join(words)}{right}"
