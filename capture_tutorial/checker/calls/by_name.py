"""The short way to declare calls: by the names of a function's arguments."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from ...core.board import Board
from ...core.grid import ALL_DIRECTIONS
from ...core.move import Move, move_along
from ...core.players import PLAYERS
from .cases import Arguments

Values = Callable[[Board], Iterable[Any]]


def _points(board: Board) -> list[Any]:
    return [tuple(point) for point in board]


def _pieces(board: Board) -> list[Any]:
    return [tuple(point) for point in board.pieces()]


def _empty(board: Board) -> list[Any]:
    return [tuple(point) for point in board.empty]


def _moves(board: Board) -> list[Move]:
    """Those that may have just been made: a stone placed in Go, and elsewhere a step or a hop."""
    if board.look == "go":
        return [move_along(board.grid, (end,)) for end in board.pieces()]
    paths = []
    for end, (down, right) in product(board.pieces(), ALL_DIRECTIONS):
        near, far = ((end[0] + steps * down, end[1] + steps * right) for steps in (1, 2))
        if near in board and not board[near]:
            paths.append((board.point(near), end))
        elif far in board and not board[far] and board.owner(near) != board.owner(end):
            paths.append((board.point(far), end))
    return [move_along(board.grid, path) for path in paths]


# What each argument may be. Of several choices, the first that the function takes is used.
_ARGUMENTS: dict[str, Sequence[Values]] = {
    "start": [_pieces],
    "stone": [_pieces],
    "point": [_points, _pieces, _empty],
    "end": [_points],
    "empty": [_empty],
    "move": [_moves],
    "player": [lambda board: PLAYERS],
    "direction": [lambda board: ALL_DIRECTIONS],
}
_MOST_CALLS = 2000  # on one board


def _every_call(values: Sequence[Values], board: Board) -> list[tuple[Any, ...]]:
    options = [list(each(board)) for each in values]
    if np.prod([len(each) for each in options]) > _MOST_CALLS:  # keep both ends of the board
        options[0] = list(dict.fromkeys(options[0][:2] + options[0][-2:]))
    return list(product(*options))


def ways_to_ask(name: str, parameters: Sequence[str]) -> list[Callable[[Board], list[Arguments]]]:
    """Each gives the arguments that follow a board. The first that the function takes is used."""
    first, *others = parameters
    if first not in ("board", "grid") or not set(others) <= _ARGUMENTS.keys():
        raise ValueError(
            f"{name} takes ({', '.join(parameters)}). Say what it is to be asked, as in "
            f"Exercise({name}, calls=[(...), (...)]), with a tuple of arguments for each call. "
            "Or let it take just (after), or else board or grid and then arguments that are told "
            f"by their names: {', '.join(_ARGUMENTS)}."
        )
    choices = product(*(_ARGUMENTS[other] for other in others))
    return [partial(_every_call, values) for values in choices]
