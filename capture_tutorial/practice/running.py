"""Call a learner's function once, and say what came of it."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple

from ..core.board import Board
from ..search.guard import Endless, Printed, describe, guarded, line_at_fault
from .answers import WrongType, unrolled
from .exercise import Call, Exercise, Function

SECONDS, LINES = 1.5, 1_000_000  # what one call may take before it counts as endless


class Outcome(NamedTuple):
    """One call's answer, or the accident that it had instead."""

    answer: Any = None
    accident: Literal["", "error", "endless", "none", "print", "type", "changed"] = ""
    message: str = ""
    code: str = ""
    printed: str = ""

    def same_as(self, other: Outcome) -> bool:
        return self.accident == other.accident and bool(self.answer == other.answer)


def run(
    exercise: Exercise,
    function: Function,
    call: Call,
    limits: tuple[float, int] | None = (SECONDS, LINES),
) -> Outcome:
    board, given, wanted = call[0], exercise.given(call), exercise.wanted
    first = given[0]
    printed = Printed()
    try:
        with guarded(printed, *(limits or (None,))):
            value = unrolled(function(*given))
    except Endless as stop:
        return Outcome(None, "endless", describe(stop), line_at_fault(stop), printed.excerpt())
    except (Exception, SystemExit) as error:
        return Outcome(
            type(error), "error", describe(error), line_at_fault(error), printed.excerpt()
        )
    said = printed.excerpt()
    if exercise.numpy and first.tolist() != board.to_numpy().tolist():
        message = (
            "Your function changed the grid that it was given. Leave it as it is, "
            "or work on grid.copy()."
        )
        return Outcome(None, "changed", message, printed=said)
    for name, now, before in zip(exercise.parameters, given, exercise.given(call), strict=False):
        if isinstance(now, set | list) and now != before:
            message = (
                f"Your function changed the {type(now).__name__} that it was given as {name}. "
                f"Leave it as it is, or work on {name}.copy()."
            )
            return Outcome(None, "changed", message, printed=said)
    silent = value is None and not getattr(exercise, "may_return_none", False)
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
        return run(self.exercise, self.exercise.reference, call, None)

    def fails(self, call: Call) -> bool:
        return not self.yours(call).same_as(self.expected(call))
