"""Check a function against an exercise, and find the smallest position where it goes wrong."""

from __future__ import annotations

import inspect
import time
from dataclasses import dataclass, field
from typing import Any, Literal

from ..core.messages import counted
from .diagnosis import diagnose
from .exercise import Call
from .running import Outcome, Trial, run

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
    mistake: str = ""  # the cause, or the line at fault, where that was established
    remark: str = ""  # about the form of an answer that is right
    stages: dict[str, bool] = field(default_factory=dict)  # whether each one is passed


class Check(Trial):
    def verdict(self) -> Verdict:
        exercise = self.exercise
        untouched = exercise.is_untouched(self.function)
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
            printed = next(filter(None, (outcome.printed for outcome in self.seen.values())), "")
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
        return Verdict("failed", message, call, yours, expected, diagnose(self, call))

    def _smallest(self, failing: Call) -> Call:
        """Shrink to a call that fails in the same way."""
        first, deadline = self.yours(failing), time.monotonic() + _SEARCH_SECONDS
        if first.accident == "endless":
            self.limits = _HASTY

        def still_fails(call: Call) -> bool:
            if time.monotonic() > deadline:
                return False
            if self.yours(call).accident == "endless":
                self.limits = _HASTY
            return self.yours(call).accident == first.accident and self.fails(call)

        smallest = self.exercise.shrunk(failing, still_fails)
        if first.accident == "endless" and smallest != failing:  # make sure it was not just slow
            return (
                smallest
                if run(self.exercise, self.function, smallest).accident == "endless"
                else failing
            )
        return smallest
