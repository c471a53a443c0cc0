"""Run a solution with a counter on every statement, to learn how hard a call is.

This is machinery, and you can skip it. Work is counted and never timed, so that every
machine chooses the same calls.
"""

from __future__ import annotations

import ast
import math
from collections import Counter
from collections.abc import Set
from numbers import Real
from typing import TYPE_CHECKING, Any, NamedTuple

from ..core.board import Board
from .answers import unrolled

if TYPE_CHECKING:
    from .exercise import Call, Exercise, Function

DEAREST = 50_000  # the most that one call may cost
_FLOOD = 25  # lines that a learner's own helper takes for each point of a chain


class Reading(NamedTuple):
    call: Call
    answer: Any
    size: int  # how many points, or how large a number; 1 for any other answer, and 0 for none
    counts: Counter[int | str]  # how often each statement ran, and each helper's largest set
    cost: int  # about how many lines a learner's version would run


class _TooDear(Exception):
    pass


class _Counting(ast.NodeTransformer):
    def visit(self, node: ast.AST) -> Any:
        self.generic_visit(node)
        if not isinstance(node, ast.stmt) or isinstance(node, ast.FunctionDef):
            return node
        return [ast.parse(f"_count({node.lineno})").body[0], node]


def _size(answer: Any) -> int:
    if isinstance(answer, frozenset) or isinstance(getattr(answer, "written", None), list):
        return len(answer)
    return int(abs(float(answer))) if isinstance(answer, Real) else 1


class Probe:
    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self.spent = 0  # the work done here so far, in lines
        self._counts: Counter[int | str] = Counter()
        self._lines = self._borrowed = 0
        self._too_large = math.inf  # the area at which the solution's own loops cost too much
        scope = exercise.scope() | {h.__name__: self._metered(h) for h in exercise.helpers}
        scope["_count"] = self._count
        exec(ast.unparse(_Counting().visit(ast.parse(exercise.solution))), scope)
        self._function = scope[exercise.name]

    def _count(self, line: int) -> None:
        self._counts[line] += 1
        self._lines += 1
        if 2 * self._lines + self._borrowed > DEAREST:
            raise _TooDear

    def _metered(self, helper: Function) -> Function:
        """Our helpers work on bits. Those in a notebook visit each point."""

        def metered(*arguments: Any, **options: Any) -> Any:
            value = helper(*arguments, **options)
            sizes = [len(each) for each in (*arguments, value) if isinstance(each, Set)]
            self._counts[helper.__name__] = max([self._counts[helper.__name__], *sizes])
            if isinstance(value, Board):  # a move: the chains next to it are flooded
                sizes = [min(len(value.pieces()), 10)]
            self._borrowed += _FLOOD * max([1, *sizes])
            self.spent += 15 + sum(sizes)
            return value

        return metered

    def read(self, call: Call) -> Reading | None:
        """None for a call that costs too much."""
        self._counts, self._lines, self._borrowed = Counter(), 0, 0
        area = len(call[0].points)
        if area >= self._too_large:
            return None
        try:
            answer = self.exercise.read(call, unrolled(self._function(*self.exercise.given(call))))
        except _TooDear:
            if not self._borrowed:
                self._too_large = area
            return None
        finally:
            self.spent += 20 + self._lines + (area if self.exercise.numpy else 0)
        cost = 60 + 2 * area + 2 * self._lines + self._borrowed
        return Reading(call, answer, _size(answer), self._counts, cost)
