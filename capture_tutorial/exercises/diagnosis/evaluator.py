"""Try many versions of a function on an exercise, within a fixed number of steps."""

from __future__ import annotations

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from numbers import Integral
from types import FrameType
from typing import Any, Literal

import numpy as np

from ...core.board import Board
from ...execution.tracer import Listener
from ..attempt import Attempt, Trial, attempt, expected, is_large
from ..cases import Call
from ..exercise import Function

# Work is counted in steps, so that a busy machine finds what an idle one does.
_CALL = 80  # what making a call costs, beside its steps
_LIMIT, _SWEEP = 200_000, 3_000_000  # the most for one call, and for all the calls of one function
_SECONDS = 4  # of processor time: a last resort, for code whose single steps are slow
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


class Evaluator:
    def __init__(self, check: Trial, shown: Call, original: Function) -> None:
        self.check, self.exercise = check, check.exercise
        self.shown, self.original = shown, original
        self.work, self._deadline = 0, time.process_time() + _SECONDS
        self.calls = sorted((c for c in self.exercise.calls if not is_large(c)), key=_cells)
        self._limits: dict[Call, int] = {}
        self.sweep = _SWEEP
        self._loops = check.yours(shown).accident == "endless"
        self._probes: list[Call] = []  # calls that some function failed, and so the next may
        self._add_probe(shown)
        small = self.calls[: len(self.calls) * 3 // 4]
        self.sample = [shown, *small[:: max(1, len(small) // 30)]]
        for call in self.sample[1:]:  # what ends on all of these is given a wider limit
            limit = max(40_000, 20 * self._limits[shown], 20 * _cells(call) ** 2)
            self._limits.setdefault(call, limit)
        self.calls = list(dict.fromkeys([*self.sample, *self.calls]))

    def has_left(self, budget: int) -> bool:
        return self.work < budget and time.process_time() < self._deadline

    def outcome(self, function: Function, call: Call, listener: Listener | None = None) -> Attempt:
        result = attempt(self.exercise, function, call, self._limits.get(call, _LIMIT), listener)
        self.work += _CALL + result.steps
        return result

    def is_right(self, function: Function, call: Call) -> bool:
        return self.outcome(function, call).same_as(expected(self.exercise, call))

    def passes(self, function: Function) -> bool:
        return self.failing(function) is None

    def failing(self, function: Function) -> Call | None:
        """A call on which it is wrong, or which it was too slow to reach. None if it passes."""
        for call in self._probes:
            if not self.is_right(function, call):
                return call
        most = self.work + self.sweep
        for call in self.calls:
            if self.work > most:
                return call
            if not self.is_right(function, call):
                self._add_probe(call)
                return call
        return None

    def _add_probe(self, call: Call) -> None:
        """Many edits loop for ever, so a probe allows little more than is known to be enough."""
        self._limits.setdefault(call, _LIMIT)
        enough = 2 * self.outcome(self.exercise.reference, call).steps
        if self.check.seen.get(call, Attempt()).accident != "endless":
            if (theirs := self.outcome(self.original, call)).accident != "endless":
                enough = max(enough, theirs.steps)
        self._limits[call] = 600 + (3 if self._loops else 8) * enough
        self._probes.append(call)

    def kinds(self, function: Function, first: Call) -> Kinds:
        """What the variables hold, on this call and a few others."""
        kinds: Kinds = defaultdict(set)
        visits: Counter[Any] = Counter()

        def note(frame: FrameType, event: str, value: Any) -> None:
            if event == "library":
                return
            place = frame.f_code, frame.f_lineno
            visits[place] += 1
            if visits[place] <= (40 if event == "return" else 4):
                for name, held in frame.f_locals.items():
                    kinds[name].add(kind_of(held))

        for call in (first, *self.sample[1::5]):
            if self.outcome(function, call, note).accident == "endless":
                break
        return dict(kinds)

    def path(self, function: Function, call: Call) -> list[tuple[str, int]]:
        """The file and number of each line that is run."""
        lines = []

        def note(frame: FrameType, event: str, value: Any) -> None:
            if event in ("call", "line"):
                lines.append((frame.f_code.co_filename, frame.f_lineno))

        self.outcome(function, call, note)
        return lines

    def alike(self, one: Callable[[Call], Attempt], other: Function) -> bool:
        """Whether some outcomes are those of a function of ours, on every call tried."""
        for call in self.calls:
            mine = one(call)
            if mine.accident == "endless":
                return False
            if not mine.same_as(self.outcome(other, call)):
                return False
        return True
