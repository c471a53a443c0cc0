"""The failing call, made once more and recorded."""

import ast
import traceback
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from ...execution.recording import Recording
from ..attempt import Trial
from ..calls.cases import Call
from .finding import Finding
from .program import Program
from .reader import Reader
from .source import heading
from .visits import Visit, visits_of

_STEPS = 100_000  # more than a recording can hold
_VISITS_READ = 4  # of each statement, where one visit could mislead and all would be slow


class RecordedCall:
    def __init__(self, check: Trial, call: Call) -> None:
        exercise, program = check.exercise, Program(check.function)
        self.exercise, self.program = exercise, program
        self.call, self.yours = call, check.yours(call)
        self.board, self.given = call[0], exercise.calls.given(call)
        recording = Recording(self.board)
        arguments = exercise.calls.given(call)  # a second set, which the function may change
        self.error = recording.run(program.function, *arguments, max_steps=_STEPS).error
        self.steps, self.is_whole = recording.steps, not recording.is_full
        self.visits = [each for each in visits_of(self.steps) if each.source in program.in_its_cell]
        is_read = self.visits and self.visits[0].index == 0
        self.main = list(self.visits[0].onwards()) if is_read else []  # in the call itself
        self.notebook = getattr(program.function, "__globals__", {})
        reader = Reader(self.board, self.notebook)
        self.value, self.words = reader.value, reader.words

    @property
    def end(self) -> Visit | None:
        """The statement after which the function returned, if the recording reaches that."""
        return self.main[-1] if self.main and self.is_whole and self.main[-1].ending else None

    @cached_property
    def crash(self) -> Visit | None:
        """The last statement in the answer's cell that was under way when an error was raised."""
        frames = traceback.walk_tb(self.error.__traceback__ if self.error else None)
        places = {(frame.f_code, number) for frame, number in frames}
        for visit in reversed(self.visits if self.is_whole else []):
            here = [visit.source.statement_at(n) for code, n in places if code is visit.step.code]
            if visit.statement in here:
                return visit
        return None

    def first_visits(self) -> dict[ast.stmt, list[Visit]]:
        """For each statement that was run, its first few visits."""
        found: dict[ast.stmt, list[Visit]] = {}
        for visit in self.visits:
            if len(found.setdefault(visit.statement, [])) < _VISITS_READ:
                found[visit.statement].append(visit)
        return found


def finding_at(visit: Visit, sentence: str, *others: Visit, cause: str = "") -> Finding:
    lines = sorted({each.source.line(each.line) for each in (visit, *others)})
    return Finding("slip" if cause else "deciding line", sentence, tuple(lines), cause, visit.index)


def accident_at(visit: Visit, sentence: str, cause: str) -> Finding:
    return finding_at(visit, sentence, cause=cause)._replace(kind="accident")


def nodes_of(visit: Visit) -> list[ast.AST]:
    """Every part of the statement's own expressions, outermost first."""
    return [node for part in heading(visit.statement) for node in ast.walk(part)]


def variables_at(visit: Visit) -> list[Mapping[str, Any]]:
    """Before the statement, and inside it: a comprehension's show when it looks at the board."""
    inside = [look.values for look in visit.looks if look.calls == visit.step.calls]
    return [visit.before, *inside[:_VISITS_READ]]
