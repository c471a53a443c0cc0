"""Say what the parts of a learner's line held: "`row` was 1 and `board[cell]` was "X""."""

import ast
import builtins
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from ...core.board import Board
from ...core.messages import joined
from ...core.move import Move
from ...core.region import Region
from ...core.state import State
from ...execution.errors import is_theirs
from ...execution.guard import run
from ...execution.values import board_in, brief, is_pair, is_place
from .purity import is_pure
from .source import comprehension_in, names_in
from .visits import Visit

UNKNOWN = object()
COLLECTIONS = (list, set, frozenset, tuple, deque, Region)
_DATA = (type(None), int, float, str, range, dict, np.ndarray, np.generic, Board, Move, State)
_FUNCTIONS = "abs all any len list max min range set sorted sum tuple".split()
_METHODS = "chain count get index liberties neighbours pieces put".split()  # they change nothing
_MOST_PARTS = 4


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
        scope |= {name: value for name, value in known.items() if _is_ours(value)}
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

    def where(self, node: ast.expr | None, visit: Visit, point: object = None) -> str:
        """Such as ", where `row` was 1", or "" if nothing is known.

        In a comprehension, it tells of the round that looked at `point`, or else of the last.
        """
        values = visit.before
        if node and (inner := comprehension_in(node)):
            looks = [look for look in visit.looks if look.calls == visit.step.calls]
            looks = [look for look in looks if look.point == point][:1] or looks[-1:]
            if looks and not isinstance(inner, ast.DictComp):
                node, values = (inner.generators[-1].ifs or [inner.elt])[0], looks[0].values
        told = dict.fromkeys(self._told(node, visit, values) if node else ())
        return f", where {joined(list(told)[:_MOST_PARTS])}" if told else ""

    def _told(self, node: ast.expr, visit: Visit, values: Mapping[str, Any]) -> Iterator[str]:
        text, value = visit.source.text(node), self.value(node, visit, values)
        parts: Sequence[ast.expr] = [
            part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)
        ]
        match node:
            case ast.BoolOp(op):  # the first operand that settles it, or else all of them
                held = [(part, self.value(part, visit, values)) for part in parts]
                settles = isinstance(op, ast.Or)
                parts = [p for p, v in held if _truth(v) is settles][:1] or parts
            case ast.Compare(left, [ast.In() | ast.NotIn()], [right]) if self._is_board(
                self.value(right, visit, values)
            ):
                cell = self.value(left, visit, values)
                parts = [] if is_pair(cell) and cell in self.board else [left]
            case ast.Compare(left, [ast.Eq() | ast.NotEq()], [right]) if all(
                self._is_board(self.value(side, visit, values)) for side in parts
            ):
                are = "the same" if value == isinstance(node.ops[0], ast.Eq) else "different"
                yield f"`{visit.source.text(left)}` and `{visit.source.text(right)}` were {are}"
            case ast.Call(ast.Name("len"), [ast.Name()]) | ast.Compare() | ast.UnaryOp():
                pass
            case _ if not names_in(node) or isinstance(getattr(node, "ctx", None), ast.Store):
                parts = parts if isinstance(node, ast.Subscript) else []
            case _ if not (value is UNKNOWN or callable(value) or self._is_board(value)):
                if len(text) <= 45 and not text.isupper():
                    yield f"`{text}` was {self.words(value, text)}"
                    parts = []
        for part in parts:
            yield from self._told(part, visit, values)

    def _is_board(self, value: Any) -> bool:
        return not isinstance(value, State) and board_in(value, self.board) is not None

    def words(self, value: Any, name: str = "") -> str:
        """A value, with the points of the board called by their names."""
        name = name if name.isidentifier() else ""
        if isinstance(value, tuple) and is_pair(value) and is_place(name):
            return self.board.name(value) if value in self.board else brief(value)
        if isinstance(value, State) and not value.number:
            return "the state at the start"
        if isinstance(value, COLLECTIONS) and not value:
            return "empty"
        if isinstance(value, COLLECTIONS) and is_place(name) and all(map(is_pair, value)):
            items = list(value) if isinstance(value, list) else sorted(value)
            names = ", ".join([self.words(item) for item in items[:6]] + ["..."] * (len(items) > 6))
            return f"[{names}]" if isinstance(value, list | tuple) else f"{{{names}}}"
        return brief(value).replace("'", '"')


def _is_ours(value: Any) -> bool:
    """Whether it is data that cannot have changed since, or one of the package's plain helpers."""
    if code := getattr(value, "__code__", None):
        return not is_theirs(code.co_filename) and is_pure(value)
    return isinstance(value, int | str | tuple | Board | State)


def _truth(value: Any) -> bool | None:
    return None if value is UNKNOWN or isinstance(value, np.ndarray) else bool(value)
