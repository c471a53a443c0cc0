"""The failing call, made once more and recorded."""

import ast
from typing import Any

from ...execution.recording import Recording
from ..attempt import Attempt
from ..calls.cases import Call
from ..exercise import Exercise
from .finding import Finding
from .program import Program
from .source import heading
from .visits import Visit, visits_of
from .wording import Reader

_ORDINALS = dict(enumerate(["first", "second", "third", "fourth", "fifth"], 1))
_SPARE_STEPS = 60_000


class RecordedCall:
    def __init__(self, exercise: Exercise, program: Program, call: Call, yours: Attempt) -> None:
        self.board, self.yours, self.given = call[0], yours, exercise.calls.given(call)
        recording = Recording(self.board)
        budget = _SPARE_STEPS + (0 if yours.accident == "endless" else 2 * yours.steps)
        self.error = recording.run(
            program.function, *exercise.calls.given(call), max_steps=budget
        ).error
        self.is_whole = not recording.is_full
        visits = visits_of(recording.steps)
        self.visits = [each for each in visits if each.source in program.in_its_cell]
        is_read = self.visits and self.visits[0].index == 0
        self.main = list(self.visits[0].onwards()) if is_read else []  # in the call itself
        self.notebook = getattr(program.function, "__globals__", {})
        self.reader = Reader(self.board, self.notebook)

    def words(self, value: Any, name: str = "") -> str:
        return self.reader.words(value, name)

    def where(self, visit: Visit, point: object = None) -> str:
        """What the statement's test held, or else the value that it used."""
        parts = heading(visit.statement)
        if isinstance(visit.statement, ast.AugAssign):
            return self.reader.where(ast.Compare(parts[0], [ast.Is()], parts[1:]), visit, point)
        return self.reader.where(parts[-1], visit, point) if parts else ""


def finding_at(visit: Visit, sentence: str, *others: Visit) -> Finding:
    lines = sorted({each.source.line(each.line) for each in (visit, *others)})
    return Finding("run", sentence, tuple(lines), moment=visit.index)


def in_which_round(visit: Visit) -> str:
    loop = visit.source.loop_around(visit.statement)
    count = len(visit.rounds_of(loop)) if loop else 0
    return f", in the loop's {_ORDINALS[count]} round" if count in _ORDINALS else ""
