"""Work out from a bare function what an exercise needs: its text, its calls and its answer."""

import ast
import inspect
import random
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import product
from numbers import Real
from textwrap import dedent
from typing import Any

import numpy as np

from ...core import grid
from ...core.board import Board
from ...core.grid import ALL_DIRECTIONS, is_one_point
from ...core.move import Move, move_along
from ...core.players import PLAYERS, Look
from ...execution.errors import Stopped, describe
from ...execution.guard import run
from ...sampling.boards import random_board
from ..answers import KINDS, Answer, WrongType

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
) -> tuple[Callable[[Board], Iterable[tuple[Any, ...]]], list[Any]]:
    """Every call that the function takes on a board, and its answers on these boards."""
    name, (first, *others) = function.__name__, parameters
    if first not in ("board", "grid") or not set(others) <= _ARGUMENTS.keys():
        raise ValueError(
            f"{name} takes ({', '.join(parameters)}). It must take just (after), or else begin "
            "with board or grid, "
            f"and have others that are told by their names: {', '.join(_ARGUMENTS)}."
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
                    if len(answers) <= 20:
                        again = run(function, given, *arguments).unwrap()
                        _require_alike(name, board, answers[-1], again)
        except _Unusable as error:
            raise ValueError(str(error)) from None
        except (Exception, Stopped) as error:
            trouble = trouble or f"{name} fails on {call}. {describe(error)}"
        else:
            return asks, answers
    raise ValueError(trouble)


class _Unusable(Exception):
    """The function runs, but no answer could be checked against it."""


def _require_alike(name: str, board: Board, answer: Any, again: Any) -> None:
    try:
        first, second = (KINDS["value"][0](board, each) for each in (answer, again))
    except WrongType:
        raise _Unusable(
            f"{name} returns {answer!r:.60}, which cannot be compared. Return a plain value: "
            "points, numbers, strings, None or a board, alone or in lists, sets and dictionaries."
        ) from None
    if first != second:
        raise _Unusable(f"{name} gives two different answers to one question.")


def kind_of(answers: list[Any]) -> Answer:
    """The kinds that have a looser comparison or a picture of their own come first."""
    tests: dict[Answer, Callable[[Any], bool]] = {
        "truth": lambda answer: isinstance(answer, bool | np.bool_),
        "number": lambda answer: isinstance(answer, Real),
        "text": lambda answer: isinstance(answer, str),
        "point": lambda answer: answer is None or is_one_point(answer),
        "points": lambda answer: (
            isinstance(answer, Iterable)
            and not isinstance(answer, Board | dict | str)
            and all(map(is_one_point, answer))
        ),
    }
    return next((kind for kind, test in tests.items() if all(map(test, answers))), "value")


def with_helpers(function: Callable[..., Any]) -> list[str]:
    """The text of the constants and functions from its own file that a function uses."""
    found: dict[str, str] = {}

    def visit(user: Callable[..., Any]) -> None:
        tree = ast.parse(dedent(inspect.getsource(user)))
        for name in [node.id for node in ast.walk(tree) if isinstance(node, ast.Name)]:
            value = user.__globals__.get(name, function)
            if name in found or value is function or value is getattr(grid, name, function):
                continue
            if inspect.isfunction(value) and value.__globals__ is user.__globals__:
                found[name] = dedent(inspect.getsource(value)).strip()
                visit(value)
            elif isinstance(value, int | float | str | list | tuple | set | dict | Board):
                found[name] = f"{name} = {value!r}"

    visit(function)
    return sorted(found.values(), key=lambda text: text.startswith("def "))
