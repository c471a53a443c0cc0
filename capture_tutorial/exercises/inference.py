"""Work out from a bare function what an exercise needs: its text, its calls and its answer."""

import ast
import inspect
import random
from collections.abc import Callable, Iterable, Sequence, Set
from functools import partial
from itertools import product
from numbers import Real
from textwrap import dedent
from typing import Any

import numpy as np

from ..core.board import Board
from ..core.grid import ALL_DIRECTIONS, is_one_point
from ..core.players import PLAYERS, Look
from ..execution.errors import Stopped, describe
from ..execution.guard import run
from ..sampling.boards import random_board
from .answers import Answer

Values = Callable[[Board], Iterable[Any]]


def _points(board: Board) -> list[Any]:
    return [tuple(point) for point in board]


def _pieces(board: Board) -> list[Any]:
    return [tuple(point) for point in board.pieces()]


def _empty(board: Board) -> list[Any]:
    return [tuple(point) for point in board.empty]


# What each argument may be. Of several choices, the first that the function takes is used.
_ARGUMENTS: dict[str, Sequence[Values]] = {
    "start": [_pieces],
    "stone": [_pieces],
    "point": [_points, _pieces, _empty],
    "end": [_points],
    "empty": [_empty],
    "player": [lambda board: PLAYERS],
    "direction": [lambda board: ALL_DIRECTIONS],
}
_MOST_CALLS = 2000  # on one board


def source_of(function: Callable[..., Any], name: str = "") -> str:
    """As a learner would write it: with no annotation or decorator, and under this name."""
    try:
        text = dedent(inspect.getsource(function))
        definition = ast.parse(text).body[0]
    except (OSError, TypeError, SyntaxError):
        definition = None
    if not isinstance(definition, ast.FunctionDef) or function.__closure__:
        raise TypeError(f"Write {function!r:.60} with def, at the top level of a file or a cell.")
    arguments = definition.args
    if arguments.defaults or arguments.kwonlyargs or arguments.vararg or arguments.kwarg:
        raise TypeError(f"{definition.name} may take only plain arguments, with no defaults.")
    heading = f"def {name or definition.name}({', '.join(a.arg for a in arguments.args)}):"
    first, lines = definition.body[0], text.splitlines()
    if lines[first.lineno - 1][: first.col_offset].strip():  # it stands on the def line
        return "\n    ".join([heading, *map(ast.unparse, definition.body)])
    return "\n".join([heading, *lines[first.lineno - 1 :]])


def sample_boards(look: Look, go: bool) -> list[Board]:
    rng = random.Random(0)
    boards = (random_board(rng, 6, look, go=go) for _ in range(60))
    return [board for board in boards if min(board.rows, board.cols) >= 4][:8]


def _every_call(values: Sequence[Values], board: Board) -> list[tuple[Any, ...]]:
    options = [list(each(board)) for each in values]
    if np.prod([len(each) for each in options]) > _MOST_CALLS:  # keep both ends of the board
        options[0] = list(dict.fromkeys(options[0][:2] + options[0][-2:]))
    return list(product(*options))


def inferred(
    function: Callable[..., Any], parameters: Sequence[str], boards: Sequence[Board]
) -> tuple[Callable[[Board], Iterable[tuple[Any, ...]]], Answer, bool]:
    """Every call on a board, the kind of answer, and whether it is a set."""
    name, (first, *others) = function.__name__, parameters
    if first not in ("board", "grid") or not set(others) <= _ARGUMENTS.keys():
        raise ValueError(
            f"{name} takes ({', '.join(parameters)}). Its first argument must be board or grid, "
            f"and the others are told by their names: {', '.join(_ARGUMENTS)}."
        )
    trouble = ""
    for values in product(*(_ARGUMENTS[other] for other in others)):
        asks, answers, call = partial(_every_call, values), [], ""
        try:
            for board in boards:
                for arguments in asks(board):
                    call = f"{board!r} with {arguments}"
                    given = board.to_numpy() if first == "grid" else board
                    answers.append(run(function, given, *arguments).unwrap())
        except (Exception, Stopped) as error:
            trouble = trouble or f"{name} fails on {call}. {describe(error)}"
        else:
            return asks, _kind(name, answers), all(isinstance(a, Set) for a in answers)
    raise ValueError(trouble)


def _kind(name: str, answers: list[Any]) -> Answer:
    tests: dict[Answer, Callable[[Any], bool]] = {
        "truth": lambda answer: isinstance(answer, bool | np.bool_),
        "number": lambda answer: isinstance(answer, Real),
        "text": lambda answer: isinstance(answer, str),
        "point": is_one_point,
        "points": lambda answer: isinstance(answer, Iterable) and all(map(is_one_point, answer)),
    }
    for kind, test in tests.items():
        if all(map(test, answers)):
            return kind
    kinds = ", ".join(sorted({type(answer).__name__ for answer in answers}))
    raise ValueError(
        f"{name} returns {kinds}. It must always return the same kind of thing: "
        "points, one point, True or False, a number, or a string."
    )
