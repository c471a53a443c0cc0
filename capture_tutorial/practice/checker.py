"""Check a function against an exercise, and find the smallest position where it goes wrong."""

from __future__ import annotations

import inspect
import itertools
import time
from dataclasses import dataclass, field
from types import FunctionType
from typing import Any, Literal

from ..core.board import Board
from ..core.messages import counted
from ..search.positions import shrink, transposed
from .bytecode import instructions, with_constant
from .exercise import Call, Exercise, Function
from .running import LINES, SECONDS, Outcome, run

_HASTY = (0.05, 20_000)  # seconds and lines for one call, while shrinking a position that loops
_SEARCH_SECONDS = 4  # a slow function gets a less thorough report, not a long wait
Status = Literal["passed", "failed", "not attempted"]


@dataclass
class Verdict:
    status: Status
    message: str
    call: Call | None = None  # the smallest one that fails
    yours: Outcome = field(default_factory=Outcome)
    expected: Any = None
    mistake: str = ""


class Check:
    def __init__(self, exercise: Exercise, function: Function) -> None:
        self.exercise, self.function = exercise, function
        self._seen: dict[Call, Outcome] = {}
        self._limits: tuple[float, int] = (SECONDS, LINES)

    def yours(self, call: Call) -> Outcome:
        if call not in self._seen:
            self._seen[call] = run(self.exercise, self.function, call, self._limits)
        return self._seen[call]

    def expected(self, call: Call) -> Outcome:
        return run(self.exercise, self.exercise.reference, call, None)

    def fails(self, call: Call) -> bool:
        return not self.yours(call).same_as(self.expected(call))

    def verdict(self) -> Verdict:
        exercise, code = self.exercise, getattr(self.function, "__code__", None)
        untouched = code and instructions(code) == instructions(
            exercise.compiled(exercise.starter).__code__
        )
        if untouched and not exercise.bug_hunt:
            return Verdict(
                "not attempted", "Replace the ... with your code, and run the cell again."
            )
        try:
            inspect.signature(self.function).bind(*exercise.parameters)
        except TypeError:
            takes = ", ".join(inspect.signature(self.function).parameters)
            given = counted(len(exercise.parameters), "argument")
            return Verdict(
                "failed",
                f"Your function takes ({takes}), but it is given {given}. "
                f"Begin it with: {exercise.heading}",
            )
        failing = next(filter(self.fails, exercise.calls), None)
        if failing is None:
            boards = len({board for board, _ in exercise.calls})
            printed = next(filter(None, (outcome.printed for outcome in self._seen.values())), "")
            return Verdict(
                "passed", f"It is right on all {boards} positions.", yours=Outcome(printed=printed)
            )
        if untouched and exercise.exhibit:
            board = exercise.board_of(exercise.exhibit)
            call = next(filter(self.fails, [(board, a) for a in exercise.asks(board)]), failing)
        else:
            call = self._smallest(failing)
        yours, expected = self.yours(call), self.expected(call).answer
        if untouched and not yours.accident:
            return Verdict(
                "not attempted",
                "The bug is still there. It shows on this position.",
                call,
                yours,
                expected,
            )
        message = yours.message or "It gives a wrong answer on this position."
        return Verdict("failed", message, call, yours, expected, self._diagnosis(call))

    def _smallest(self, failing: Call) -> Call:
        """Shrink to a call that fails in the same way."""
        first, found = self.yours(failing), {failing[0]: failing}
        deadline = time.monotonic() + _SEARCH_SECONDS
        if first.accident == "endless":
            self._limits = _HASTY

        def still_fails(board: Board) -> bool:
            for arguments in self.exercise.asks(board):
                if time.monotonic() > deadline:
                    break
                call = (board, arguments)
                if self.yours(call).accident == first.accident and self.fails(call):
                    found[board] = call
                    return True
                if self.yours(call).accident == "endless":
                    self._limits = _HASTY
            return False

        smallest = found[shrink(failing[0], still_fails, self.exercise.go)]
        if first.accident == "endless" and smallest != failing:  # make sure it was not just slow
            return (
                smallest
                if run(self.exercise, self.function, smallest).accident == "endless"
                else failing
            )
        return smallest

    def _diagnosis(self, smallest: Call) -> str:
        """A mistake is named only if the function behaves just like it on every position."""
        if self.yours(smallest).accident not in ("", "error"):
            return ""
        exercise, calls = self.exercise, [smallest, *self.exercise.calls]
        for mistake in exercise.mistakes:
            mistaken = exercise.compiled(mistake.applied_to(exercise.solution))
            if all(self.yours(call).same_as(run(exercise, mistaken, call, None)) for call in calls):
                return mistake.message
        if slip := self._slip(smallest):
            return slip
        squares = [call for call in calls if call[0].rows == call[0].cols]
        if not any(map(self.fails, squares)):
            return (
                "It is right on every square board, and fails on a rectangle. "
                "Are rows and columns swapped?"
            )
        for swaps in list(itertools.product([False, True], repeat=3))[1:]:
            if all(self._right_if_swapped(call, *swaps) for call in squares):
                return (
                    "Row and column are swapped somewhere. A point is (row, col), "
                    "with the row first."
                )
        return ""

    def _slip(self, smallest: Call) -> str:
        """Habits carried between a numpy grid and a Board."""
        if self.exercise.numpy and "could not be broadcast" in self.yours(smallest).message:
            return (
                "A numpy grid cannot say whether a point is `in` it. "
                "Test the row and the column against grid.shape."
            )
        function = self.function
        if isinstance(function, FunctionType):
            old, new = (None, ".") if self.exercise.numpy else (".", None)
            code = with_constant(function.__code__, old, new)
            mended = FunctionType(
                code, function.__globals__, None, function.__defaults__, function.__closure__
            )
            if code != function.__code__ and not any(
                map(Check(self.exercise, mended).fails, self.exercise.calls)
            ):
                return f"Here an empty cell holds {new!r}, not {old!r}."
        return ""

    def _right_if_swapped(self, call: Call, board: bool, points: bool, answer: bool) -> bool:
        arguments = tuple(a[::-1] if points and isinstance(a, tuple) else a for a in call[1])
        got = self.yours((transposed(call[0]) if board else call[0], arguments))
        if answer and not got.accident and self.exercise.answer == "points":
            got = Outcome(frozenset(point[::-1] for point in got.answer))
        elif answer and not got.accident and self.exercise.answer == "point":
            got = Outcome(got.answer[::-1])
        return got.same_as(self.expected(call))
