"""Call a learner's function once, and say what came of it."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import Any, Literal, NamedTuple

import numpy as np

from ..core.board import Board
from ..execution.guard import Endless, Printed, describe, guarded, line_at_fault
from ..execution.tracer import Listener
from .answers import WrongType, unrolled
from .exercise import Call, Exercise, Function

SECONDS, LINES = 1.5, 1_000_000  # the work that a call on a small board may do before it is stopped


class Outcome(NamedTuple):
    """One call's answer, or the accident that it had instead."""

    answer: Any = None
    accident: Literal["", "error", "endless", "none", "print", "type", "changed"] = ""
    message: str = ""
    code: str = ""
    printed: str = ""

    def same_as(self, other: Outcome) -> bool:
        return self.accident == other.accident and bool(self.answer == other.answer)


def _allowance(board: Board) -> float:
    """A right answer may visit every point for every point, so a larger board allows more work."""
    return 1 + len(board.points) ** 2 / 30_000


def _differ(now: Any, before: Any) -> bool:
    return now != before if isinstance(now, set) else not np.array_equal(now, before)


def run(
    exercise: Exercise,
    function: Function,
    call: Call,
    limits: tuple[float, int] | None = (SECONDS, LINES),
    on_line: Listener | None = None,
) -> Outcome:
    board, given, wanted = call[0], exercise.given(call), exercise.wanted
    kept = [each.copy() if isinstance(each, set | np.ndarray) else None for each in given]
    seconds, lines = [n * _allowance(board) for n in limits] if limits else (None, math.inf)
    printed = Printed()
    try:
        with guarded(printed, seconds, lines, on_line=on_line):
            value = unrolled(function(*given))
    except Endless as stop:
        return Outcome(None, "endless", describe(stop), line_at_fault(stop), printed.excerpt())
    except (Exception, SystemExit) as error:
        return Outcome(
            type(error), "error", describe(error), line_at_fault(error), printed.excerpt()
        )
    said = printed.excerpt()
    for name, now, before in zip(exercise.parameters, given, kept, strict=True):
        if before is not None and _differ(now, before):
            message = (
                f"Your function changed the {name} that it was given. Leave it as it is, "
                f"or work on {name}.copy()."
            )
            return Outcome(None, "changed", message, printed=said)
    silent = value is None and not exercise.may_return_none
    if silent and said.strip():
        message = (
            "Your function prints, but returns nothing. print only shows a value: "
            f"use return to hand back {wanted}."
        )
        return Outcome(None, "print", message, printed=said)
    if silent:
        return Outcome(
            None,
            "none",
            "Your function ended without a return here, so it gave None. "
            f"It should return {wanted}.",
        )
    try:
        return Outcome(exercise.read(call, value), printed=said)
    except WrongType:
        what = "a board" if isinstance(value, Board) else f"{value!r:.80}"
        return Outcome(
            None, "type", f"Your function returned {what}. It should return {wanted}.", printed=said
        )


@lru_cache(maxsize=20_000)
def _right(exercise: Exercise, call: Call) -> Outcome:
    return run(exercise, exercise.reference, call, None)


class Trial:
    """One function, tried on calls of one exercise. Each outcome is worked out once."""

    def __init__(self, exercise: Exercise, function: Function) -> None:
        self.exercise, self.function = exercise, function
        self.seen: dict[Call, Outcome] = {}
        self.limits: tuple[float, int] = (SECONDS, LINES)

    def yours(self, call: Call) -> Outcome:
        if call not in self.seen:
            self.seen[call] = run(self.exercise, self.function, call, self.limits)
        return self.seen[call]

    def expected(self, call: Call) -> Outcome:
        return _right(self.exercise, call)

    def fails(self, call: Call) -> bool:
        return not self.yours(call).same_as(self.expected(call))
