"""Call a learner's function once, and say what came of it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np

from ..core.board import Board
from ..execution.errors import Stopped, describe, line_at_fault
from ..execution.guard import Outcome, excerpt, run
from ..execution.tracer import Listener
from .answers import WrongType
from .calls.cases import Call
from .calls.choosing import steps_allowed
from .exercise import Exercise
from .task import Function

# A check has to be quick, so a slow function is spared some calls. These are counts of steps.
# Small boards are many and alike. Once they are on course to cost too much, some are skipped.
_SMALL = 49  # points
_FOR_SMALL_BOARDS = 900_000
# The larger boards share an allowance. A call that overruns its share is given up, and proves
# nothing. That is only done to a function which is slow on the calls that it does finish: any
# other that runs on is in an endless loop.
_SLOW, _FOR_LARGE_BOARDS = 300_000, 1_000_000
_LEAST_FOR_ONE, _MOST_FOR_ONE = 10_000, 500_000
_MIDDLING = 160  # points
_CHANGEABLE = (set, dict, np.ndarray)


class Attempt(NamedTuple):
    """One call's answer, or the accident that it had instead."""

    answer: Any = None
    accident: Literal["", "error", "endless", "none", "print", "type", "changed"] = ""
    message: str = ""
    code: str = ""
    printed: str = ""
    steps: int = 0
    undefined: str = ""  # the name that Python could not find, if that was the error

    def same_as(self, other: Attempt) -> bool:
        return self.accident == other.accident and bool(self.answer == other.answer)


def _differ(now: Any, before: Any) -> bool:
    return now != before if isinstance(now, set | dict) else not np.array_equal(now, before)


def attempt(
    exercise: Exercise,
    function: Function,
    call: Call,
    max_steps: int | None = None,  # by default, as many as the board's size allows
    listener: Listener | None = None,
) -> Attempt:
    given = exercise.calls.given(call)
    copies = [each.copy() if isinstance(each, _CHANGEABLE) else None for each in given]
    budget = max_steps or steps_allowed(call[0])
    outcome = run(function, *given, max_steps=budget, listener=listener)
    result = _read(exercise, call, outcome)
    for name, now, before in zip(exercise.parameters, given, copies, strict=True):
        if before is not None and not outcome.error and _differ(now, before):
            message = (
                f"Your function changed the {name} that it was given. Make a copy first, "
                f"with {name}.copy(), and change only the copy."
            )
            result = Attempt(None, "changed", message)
    return result._replace(printed=excerpt(outcome.printed), steps=outcome.steps)


def _read(exercise: Exercise, call: Call, outcome: Outcome[Any]) -> Attempt:
    value, error, wanted = outcome.value, outcome.error, exercise.calls.wanted
    if isinstance(error, Stopped):
        return Attempt(None, "endless", describe(error), line_at_fault(error))
    if error:
        name = (error.name or "") if type(error) is NameError else ""
        return Attempt(type(error), "error", describe(error), line_at_fault(error), undefined=name)
    if (
        value is None
        and not exercise.calls.may_return_none
        and exercise.calls.right_answer(call) is not None
    ):
        if outcome.printed.strip():
            message = "print only shows a value. To hand your answer back, use return."
            return Attempt(None, "print", message)
        return Attempt(None, "none", f"Your function gave None. It should return {wanted}.")
    try:
        return Attempt(exercise.calls.read(call, value))
    except WrongType as fault:
        what = "a board" if isinstance(value, Board) else f"{value!r:.80}"
        said = str(fault) or f"Your function returned {what}."
        return Attempt(None, "type", f"{said} It should return {wanted}.")


def expected(exercise: Exercise, call: Call) -> Attempt:
    return Attempt(exercise.calls.right_answer(call))


class Trial:
    """One function, tried on calls of one exercise. Each call is made once."""

    def __init__(self, exercise: Exercise, function: Function) -> None:
        self.exercise, self.function = exercise, function
        self.seen: dict[Call, Attempt] = {}
        self.max_steps: int | None = None
        self._spent = 0
        self._left_for_large = _FOR_LARGE_BOARDS

    def calls(self, among: Sequence[Call] = ()) -> Iterator[Call]:
        """The exercise's calls, or these of them, less those that a slow function is spared."""
        calls = among or self.exercise.calls.all
        share, spent = _FOR_SMALL_BOARDS / len(self.exercise.calls.all), 0
        for number, call in enumerate(calls, 1):
            if len(call[0].points) <= _SMALL and spent <= share * (number + len(calls) / 2):
                yield call
                spent += self.seen[call].steps if call in self.seen else 0
        large = [call for call in calls if len(call[0].points) > _SMALL]
        if self._spent >= _SLOW:
            large.sort(key=self._most_telling_first)
        yield from filter(self._is_answered_in_time, large)

    def _most_telling_first(self, call: Call) -> tuple[bool, int]:
        """A board that a slow function can finish, with much to find on it."""
        return len(call[0].points) > _MIDDLING, -self.exercise.calls.cases.size(call)

    def _is_answered_in_time(self, call: Call) -> bool:
        if call in self.seen or self._spent < _SLOW or self.max_steps:
            return True
        allowed = max(min(self._left_for_large, _MOST_FOR_ONE), _LEAST_FOR_ONE)
        outcome = attempt(self.exercise, self.function, call, allowed)
        self._left_for_large -= outcome.steps
        if outcome.accident == "endless":
            return outcome.steps < allowed  # if it was stopped for another reason, it is asked anew
        self.seen[call] = outcome
        return True

    def yours(self, call: Call) -> Attempt:
        if call not in self.seen:
            self.seen[call] = attempt(self.exercise, self.function, call, self.max_steps)
            self._spent += self.seen[call].steps
        return self.seen[call]

    def fails(self, call: Call) -> bool:
        return not self.yours(call).same_as(expected(self.exercise, call))
