"""Check a function against an exercise, and find the smallest position where it goes wrong."""

from __future__ import annotations

import inspect
from dataclasses import dataclass, field
from typing import Any, Literal

from ..core.messages import counted
from ..sampling.shrinking import is_thin
from .answers import Points, listed
from .attempt import Attempt, Trial, attempt, expected
from .cases import Call
from .diagnosis import Finding, diagnose

# Steps for one call while shrinking: for a failure that is a loop, and for any other.
_HASTY, _PATIENT = 30_000, 500_000
_SHRINKING = 2_000_000  # steps for all the calls of one shrinking
_FICKLE = (
    "It gave this wrong answer, and then the right one when asked the same again. "
    "Look for chance, or for a value that is kept from one call to the next."
)
Status = Literal["passed", "failed", "not attempted"]


@dataclass
class Verdict:
    status: Status
    message: str
    call: Call | None = None  # the smallest one that fails
    yours: Attempt = field(default_factory=Attempt)
    expected: Any = None
    finding: Finding | None = None
    remark: str = ""  # about the form of an answer that is right
    stages: dict[str, bool] = field(default_factory=dict)  # whether each one is passed

    @property
    def mistake(self) -> str:
        """The cause, or the line at fault, where that was established."""
        return self.finding.text if self.finding else ""

    def __bool__(self) -> bool:
        return self.status == "passed"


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
        failing, stages = self._first_failure()
        if failing is None:
            printed = next(filter(None, (outcome.printed for outcome in self.seen.values())), "")
            message = f"It is right on all {self._tried()} tried."
            yours = Attempt(printed=printed)
            return Verdict("passed", message, yours=yours, remark=self._remark(), stages=stages)
        if untouched and exercise.exhibit:
            board = exercise.board_of(exercise.exhibit)
            call = next(filter(self.fails, [(board, a) for a in exercise.asks(board)]), failing)
        else:
            call = self._smallest(failing)
        if not self._fails_again(call):
            if call == failing or not self._fails_again(failing):
                yours, right = self.yours(failing), exercise.right_answer(failing)
                return Verdict("failed", _FICKLE, failing, yours, right, stages=stages)
            call = failing
        yours, right = self.yours(call), exercise.right_answer(call)
        if untouched and not yours.accident:
            message = "This is the code as it was given. Its bug shows on this position."
            return Verdict("not attempted", message, call, yours, right, stages=stages)
        message = yours.message or f"It gives a wrong answer {self._where()}."
        finding = diagnose(self, call)
        return Verdict("failed", message, call, yours, right, finding, stages=stages)

    def _first_failure(self) -> tuple[Call | None, dict[str, bool]]:
        """The first failing call of the first failing stage, and whether each stage is passed."""
        trial: Trial = self
        first, stages = None, {}
        for name, calls in self.exercise.stages.items():
            failing = next(filter(trial.fails, calls), None)
            first, stages[name] = first or failing, failing is None
            if failing and trial.yours(failing).accident == "endless":  # wait for that only once
                trial = Trial(self.exercise, self.function)
                trial.max_steps = _PATIENT
        return first or next(filter(self.fails, self.calls()), None), stages

    def _tried(self) -> str:
        if self.exercise.plays_whole_games:
            return counted(len(self.seen), "game")
        return counted(len({board for board, _ in self.seen}), "position")

    def _where(self) -> str:
        return "in this game" if self.exercise.plays_whole_games else "on this position"

    def _remark(self) -> str:
        """What is odd about the form of answers that hold the right points."""
        twice = order = ""
        for call, outcome in self.seen.items():
            if not isinstance(answer := outcome.answer, Points):
                continue
            once = list(dict.fromkeys(answer.written))
            if not twice and len(once) < len(answer.written):
                point = next(p for p in once if answer.written.count(p) > 1)
                twice = (
                    f"On one position it listed {point} more than once. "
                    "Code that counts the points would count too many."
                )
            right = self.exercise.right_answer(call).written
            if not order and self.exercise.ordered and once != right:
                order = (
                    f"The task asks for the points {self.exercise.ordered}. On one position "
                    f"it gave {listed(once)}, where that order is {listed(right)}."
                )
        return f"{twice} {order}".strip()

    def _fails_again(self, call: Call) -> bool:
        """Ask afresh: a function that keeps something between calls may not answer as before."""
        if self.seen.get(call, Attempt()).accident == "endless":
            return True
        outcome = attempt(self.exercise, self.function, call)
        if outcome.same_as(expected(self.exercise, call)):
            return False
        self.seen[call] = outcome
        return True

    def _smallest(self, failing: Call) -> Call:
        """Shrink to a call that fails in the same way, and is more than a line if there is one."""
        search = _SameFailure(self, self.yours(failing))
        smallest = self.exercise.shrunk(failing, search.fails)
        if is_thin(smallest[0]) and not self.exercise.stages:
            roomy = (call for call in self.calls() if not is_thin(call[0]))
            if other := next(filter(search.fails, roomy), None):
                smallest = self.exercise.shrunk(other, search.fails)
        return smallest


class _SameFailure:
    """Tries calls while a failure is shrunk. A slow function gets a larger board, not a wait."""

    def __init__(self, check: Trial, first: Attempt) -> None:
        self.check, self.accident, self.steps = check, first.accident, 0
        self.max_steps = _HASTY if first.accident == "endless" else max(_PATIENT, 2 * first.steps)

    def fails(self, call: Call) -> bool:
        if self.steps > _SHRINKING:
            return False
        exercise = self.check.exercise
        yours = attempt(exercise, self.check.function, call, self.max_steps)
        self.steps += yours.steps + 500 + 10 * len(call[0].points)
        return yours.accident == self.accident and not yours.same_as(expected(exercise, call))
