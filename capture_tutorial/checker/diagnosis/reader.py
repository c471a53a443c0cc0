"""Work out what the parts of a learner's line held, and put a value into words."""

import ast
import builtins
from collections import deque
from collections.abc import Mapping
from typing import Any

import numpy as np

from ...core.board import Board
from ...core.move import Move
from ...core.players import PLAYERS, opponent
from ...core.region import Region
from ...core.state import State
from ...execution.guard import run
from ...execution.values import brief, is_pair
from .source import names_in
from .visits import Visit

UNKNOWN = object()
COLLECTIONS = (list, set, frozenset, tuple, deque, Region)
_DATA = (type(None), int, float, str, range, dict, np.ndarray, np.generic, Board, Move, State)
_FUNCTIONS = "abs all any len list max min range set sorted sum tuple".split()
_METHODS = "chain count get index liberties neighbours owner pieces put step".split()  # harmless
_KINDS: list[tuple[Any, str]] = [
    (type(None), "None"),
    ((bool, np.bool_), "True or False"),
    ((int, float, np.number), "a number"),
    ((set, frozenset, Region), "a set"),
    (list, "a list"),
    (tuple, "a tuple"),
    (dict, "a dictionary"),
    (Board, "a board"),
    (State, "a state"),
    (Move, "a move"),
]


class Reader:
    """Works expressions out again from the variables of a visit, and runs none of the learner's."""

    def __init__(self, board: Board, notebook: Mapping[str, Any]) -> None:
        self.board, self._notebook = board, notebook

    def value(self, node: ast.expr, visit: Visit, values: Mapping[str, Any] | None = None) -> Any:
        """UNKNOWN if that cannot be done safely, or raises an error."""
        for part in ast.walk(node):
            match part:
                case ast.Call(ast.Attribute(attr=method)) if method not in _METHODS:
                    return UNKNOWN
                case ast.NamedExpr() | ast.Lambda():
                    return UNKNOWN
        known = {name: self._notebook[name] for name in names_in(node) if name in self._notebook}
        scope = {name: getattr(builtins, name) for name in _FUNCTIONS}
        scope |= {name: value for name, value in known.items() if _is_settled(value)}
        for name in visit.source.code.co_varnames:
            scope.pop(name, None)
        for name, results in visit.results.items():
            if len(results) == 1 and names_in(node).count(name) == 1:
                scope[name] = lambda *_, result=results[0], **__: result
        for name, value in (values or visit.before).items():
            if isinstance(value, _DATA + COLLECTIONS):
                scope[name] = value
        code = compile(f"({ast.unparse(node)})", "<part of a line>", "eval")
        outcome = run(eval, code, scope | {"__builtins__": {}}, max_steps=50_000)
        return UNKNOWN if outcome.error else outcome.value

    def words(self, value: Any) -> str:
        """A value, with a point of the board called by its name."""
        if isinstance(value, tuple) and is_pair(value) and value in self.board:
            return self.board.name(value)
        return brief(value).replace("'", '"')


def _is_settled(value: Any) -> bool:
    """Whether a name of the notebook's means the same now as it did in the run."""
    return value is opponent or isinstance(value, int | str | tuple | Board | State)


def kind_of(value: Any) -> str:
    """What a teacher would call it, with its article. An empty string if nothing is known."""
    if isinstance(value, str):
        return "a piece" if value in PLAYERS else "a string"
    if isinstance(value, tuple) and is_pair(value):
        return "a point"
    for kinds, words in _KINDS:
        if isinstance(value, kinds):
            return words
    return ""
