"""Try many functions on an exercise, within a fixed amount of work."""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from numbers import Integral
from types import FrameType
from typing import Any, Literal

import numpy as np

from ...core.board import Board
from ...search.guard import Endless, Listener, Printed, guarded
from ..exercise import Call, Function
from ..running import Outcome, Trial, run

# Work is counted in lines run, so that a busy machine finds what an idle one does.
_CALL = 15  # what making a call costs, beside its lines
_SECONDS = 6  # of processor time: a last resort, for code whose single lines are slow
Kind = Literal["board", "point", "number", "piece", "many", "other"]
Kinds = dict[str, set[Kind]]  # what each variable was seen to hold


def kind_of(value: Any) -> Kind:
    if isinstance(value, Board | np.ndarray):
        return "board"
    if isinstance(value, tuple) and len(value) == 2 and isinstance(value[0], Integral):
        return "point"
    if value is None or isinstance(value, str):
        return "piece"
    if isinstance(value, Integral) and not isinstance(value, bool):
        return "number"
    return "many" if isinstance(value, Iterable) else "other"


def _cells(call: Call) -> int:
    return call[0].rows * call[0].cols


class Bench:
    def __init__(self, check: Trial, shown: Call, original: Function) -> None:
        self.check, self.exercise, self.shown, self.original = (
            check,
            check.exercise,
            shown,
            original,
        )
        self.work, self._deadline = 0, time.process_time() + _SECONDS
        self.calls = sorted(self.exercise.calls, key=_cells)
        self._expected: dict[Call, Outcome] = {}
        self._limits: dict[Call, int] = {}
        self._lines, self._least_limit = 0, 100_000
        self._probes: list[Call] = []  # calls that some function failed, and so the next may
        self._add_probe(shown)
        self._least_limit = max(8000, 10 * self._limits[shown])
        small = self.calls[: len(self.calls) * 3 // 4]
        self.sample = [shown, *small[:: max(1, len(small) // 30)]]

    def has_left(self, budget: int) -> bool:
        return self.work < budget and time.process_time() < self._deadline

    def expected(self, call: Call) -> Outcome:
        if call not in self._expected:
            self._expected[call] = self.check.expected(call)
        return self._expected[call]

    def outcome(self, function: Function, call: Call, listener: Listener | None = None) -> Outcome:
        lines = 0

        def count(frame: FrameType, event: str, value: Any) -> None:
            nonlocal lines
            lines += 1
            if listener:
                listener(frame, event, value)

        limit = self._limits.get(call) or max(self._least_limit, 600 * _cells(call))
        try:
            with guarded(Printed(), 1.5, limit, on_line=count):
                outcome = run(self.exercise, function, call, None)
        except Endless:
            outcome = Outcome(None, "endless")
        self._lines = lines
        self.work += _CALL + lines
        return outcome

    def is_right(self, function: Function, call: Call) -> bool:
        return self.outcome(function, call).same_as(self.expected(call))

    def passes(self, function: Function) -> bool:
        """Whether it is right on the call that is shown, and on all of the exercise's."""
        if not all(self.is_right(function, call) for call in self._probes):
            return False
        for call in (*self.sample, *self.calls):
            if not self.is_right(function, call):
                self._add_probe(call)
                return False
        return True

    def _add_probe(self, call: Call) -> None:
        """Many edits loop for ever, so a probe allows little more than is known to be enough."""
        self.outcome(self.exercise.reference, call)
        enough = 2 * self._lines
        if self.check.seen.get(call, Outcome()).accident != "endless":
            if self.outcome(self.original, call).accident != "endless":
                enough = max(enough, self._lines)
        self._limits[call] = 400 + 5 * enough
        self._probes.append(call)

    def watched(self, function: Function, calls: Iterable[Call]) -> tuple[Kinds, set[Any]]:
        """What the variables held, and the (function, line) pairs that the first call ran."""
        kinds: Kinds = defaultdict(set)
        visits: dict[Any, int] = defaultdict(int)

        def note(frame: FrameType, event: str, value: Any) -> None:
            place = frame.f_code.co_name, frame.f_lineno
            visits[place] += 1
            if visits[place] <= 4 or event == "return" and visits[place] <= 40:
                for name, held in frame.f_locals.items():
                    kinds[name].add(kind_of(held))

        ran: set[Any] = set()
        for call in calls:
            if self.outcome(function, call, note).accident == "endless":
                return dict(kinds), ran or set(visits)
            ran = ran or set(visits)
        return dict(kinds), ran

    def alike(self, one: Callable[[Call], Outcome], other: Function) -> bool:
        """Whether some outcomes are those of a function of ours, on every call."""
        for call in (*self.sample, *self.calls):
            mine = one(call)
            if mine.accident == "endless":
                return False
            if not mine.same_as(self.outcome(other, call)):
                return False
        return True
