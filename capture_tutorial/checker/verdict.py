"""Check a function against an exercise, and find the smallest position where it goes wrong."""

from __future__ import annotations

import difflib
from dataclasses import dataclass, field
from types import FunctionType
from typing import Any, Literal

from ..core.arguments import signature_of
from ..core.grid import Point
from ..core.messages import counted
from ..sampling.shrinking import is_thin
from .answers import Points
from .attempt import Attempt, Trial, attempt, expected
from .calls.cases import Call
from .calls.declared import ListedCalls
from .diagnosis import Finding, RecordedCall, diagnose
from .difference import Difference
from .looks import looks_in
from .scenes import difference_in

# Steps for one call while shrinking: for a failure that is a loop, and for any other.
_HASTY, _PATIENT = 30_000, 500_000
_SHRINKING = 600_000  # steps for all the calls of one shrinking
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
    difference: Difference | None = None
    remark: str = ""  # about the form of an answer that is right
    looks: dict[Point, str] = field(default_factory=dict)  # the cells that it read, numbered
    stages: dict[str, bool] = field(default_factory=dict)  # whether each one is passed

    @property
    def mistake(self) -> str:
        """What was found out about the failure, with the lines that it speaks of."""
        return self.finding.text if self.finding else ""

    @property
    def has_a_cause(self) -> bool:
        return bool(self.finding and self.finding.cause)

    def __bool__(self) -> bool:
        return self.status == "passed"


class Check(Trial):
    def verdict(self) -> Verdict:
        exercise = self.exercise
        untouched = exercise.is_untouched(self.function)
        if exercise.is_blank(self.function):
            return Verdict("not attempted", self._why_not_attempted())
        try:
            signature_of(self.function).bind(*exercise.parameters)
        except TypeError:
            takes = ", ".join(signature_of(self.function).parameters)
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
            call = next(
                filter(self.fails, [(board, a) for a in exercise.calls.asks(board)]), failing
            )
        else:
            call = self._smallest(failing)
        repeats = self._fails_again(call)
        if not repeats and call != failing:
            call = failing
            repeats = self._fails_again(call)
        yours = self.yours(call)
        difference = difference_in(exercise, call, yours)
        verdict = Verdict(
            "failed", difference.sentence, call, yours, exercise.calls.right_answer(call)
        )
        verdict.difference, verdict.stages = difference, stages
        if difference.stage in stages:  # a game of a later stage has shown a fault of this one
            names = list(stages)
            stages |= dict.fromkeys(names[names.index(difference.stage) :], False)
        if untouched and not yours.accident:  # finding the bug is the exercise
            verdict.status = "not attempted"
        elif not repeats:
            verdict.message = _FICKLE
        else:
            run = RecordedCall(self, call)
            verdict.finding = diagnose(self, run, difference)
            if not verdict.has_a_cause and not yours.accident:
                verdict.looks = looks_in(run)
        return verdict

    def _why_not_attempted(self) -> str:
        """An answer under a misspelt name leaves the starter as it was."""
        name, notebook = self.exercise.name, getattr(self.function, "__globals__", {})
        names = list(notebook)
        later = names[names.index(name) + 1 :] if name in names else []
        functions = [each for each in later if isinstance(notebook[each], FunctionType)]
        siblings = [sibling.name for sibling in self.exercise.siblings]
        for close in difflib.get_close_matches(name, set(functions) - {*siblings}, 1, 0.85):
            return (
                f"You have written `{close}`, and the exercise is spelt `{name}`. "
                "Change the name on your def line."
            )
        return "Replace the ... with your code, and run the cell again."

    def _first_failure(self) -> tuple[Call | None, dict[str, bool]]:
        """The first call that fails, and whether each stage is done.

        No stage after the first that fails counts as done: one's faults can hide the other's.
        """
        stages = dict.fromkeys(self.exercise.calls.stages, False)
        for name, calls in self.exercise.calls.stages.items():
            if failing := next(filter(self.fails, self.calls(calls)), None):
                return failing, stages
            stages[name] = True
        return None if stages else next(filter(self.fails, self.calls()), None), stages

    def _tried(self) -> str:
        if self.exercise.calls.plays_whole_games:
            return counted(len(self.seen), "game")
        if isinstance(self.exercise.calls, ListedCalls):
            return counted(len(self.seen), "call")
        return counted(len({board for board, _ in self.seen}), "position")

    def _remark(self) -> str:
        """What is odd about the form of answers that hold the right points."""
        for outcome in self.seen.values():
            if isinstance(answer := outcome.answer, Points) and len(answer) < len(answer.written):
                point = next(p for p in answer.written if answer.written.count(p) > 1)
                return (
                    f"On one position it listed {point} more than once. "
                    "Code that counts the points would count too many."
                )
        return ""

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
        smallest = self.exercise.calls.shrunk(failing, search.fails)
        if is_thin(smallest[0]) and not self.exercise.calls.stages:
            roomy = (call for call in self.calls() if not is_thin(call[0]))
            if other := next(filter(search.fails, roomy), None):
                smallest = self.exercise.calls.shrunk(other, search.fails)
        if search.accident == "endless" and smallest not in self.seen:
            # It has run out of a whole budget once. There is no need to wait for that again.
            self.seen[smallest] = attempt(self.exercise, self.function, smallest, 10 * _HASTY)
        return smallest


class _SameFailure:
    """Tries calls while a failure is shrunk. A slow function gets a larger board, not a wait."""

    def __init__(self, check: Trial, first: Attempt) -> None:
        self.check, self.accident, self.steps = check, first.accident, 0
        self.max_steps = _HASTY if first.accident == "endless" else max(_PATIENT, 2 * first.steps)

    def fails(self, call: Call) -> bool:
        if self.steps > _SHRINKING or not self.check.exercise.calls.can_answer(call):
            return False
        exercise = self.check.exercise
        yours = attempt(exercise, self.check.function, call, self.max_steps)
        self.steps += yours.steps + 500 + 10 * len(call[0].points)
        return yours.accident == self.accident and not yours.same_as(expected(exercise, call))
