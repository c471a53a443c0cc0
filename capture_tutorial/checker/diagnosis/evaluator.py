"""Try many versions of a function on an exercise, within a fixed number of steps."""

import time

from ..attempt import Attempt, Trial, attempt, expected
from ..calls.cases import Call
from ..exercise import Function

# Work is counted in steps, so that a busy machine finds what an idle one does.
_CALL = 120  # what making a call costs, beside its steps
_LIMIT, _SWEEP = 60_000, 300_000  # the most for one call, and for all the calls of one function
_SECONDS = 2  # of processor time: a last resort, for code whose single steps are slow
_TINY, _SMALL = 30, 100  # points


class Evaluator:
    def __init__(self, check: Trial, shown: Call) -> None:
        self.check, self.exercise, self.shown = check, check.exercise, shown
        self.work, self._deadline = 0, time.process_time() + _SECONDS
        small = list(filter(self._is_affordable, self.exercise.calls))
        self.sample = [shown, *small[:: max(1, len(small) // 30)]]
        self._calls = list(dict.fromkeys([*self.sample, *small]))
        # Many edits loop for ever, so the first call allows little more than is known to do.
        steps = attempt(self.exercise, self.exercise.reference, shown).steps
        if check.yours(shown).accident != "endless":
            steps = max(steps, check.yours(shown).steps)
        self._first_limit = 1000 + 4 * steps

    def _is_affordable(self, call: Call) -> bool:
        """Where even the solution comes near the limit, a call that is cut off shows nothing."""
        points = len(call[0].points)
        if points <= _TINY:
            return True
        if points > _SMALL:
            return False
        return not attempt(self.exercise, self.exercise.reference, call, _LIMIT // 2).accident

    def _bring_forward(self, number: int) -> None:
        """A call that one function failed may fail the next. Only the shown call stays ahead."""
        self._calls.insert(min(1, number), self._calls.pop(number))

    def has_left(self, limit: float = float("inf")) -> bool:
        return self.work < limit and time.process_time() < self._deadline

    def outcome(self, function: Function, call: Call) -> Attempt:
        limit = self._first_limit if call == self.shown else _LIMIT
        result = attempt(self.exercise, function, call, limit)
        self.work += _CALL + result.steps
        return result

    def is_right(self, function: Function, call: Call) -> bool:
        return self.outcome(function, call).same_as(expected(self.exercise, call))

    def passes(self, function: Function) -> bool:
        """Whether it is right on the shown call, and on as many others as there is time for."""
        limit = self.work + _SWEEP
        for number, call in enumerate(self._calls):
            if not self.is_right(function, call):
                self._bring_forward(number)
                return False
            if not self.has_left(limit):
                break
        return True

    def answers_alike(self, other: Function) -> bool:
        """Whether the checked function answers just as this one does, wrongly or rightly."""
        limit = self.work + 2 * _SWEEP
        for number, call in enumerate(self._calls):
            is_new, yours = call not in self.check.seen, self.check.yours(call)
            self.work += yours.steps * is_new
            if yours.accident == "endless" or not yours.same_as(self.outcome(other, call)):
                self._bring_forward(number)
                return False
            if not self.has_left(limit):
                return number >= len(self.sample)
        return True
