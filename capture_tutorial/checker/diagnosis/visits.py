"""A recorded run, read as the statements that it went through."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from ...execution.recording import Snapshot
from .source import TESTS, Source, can_skip, source_of


@dataclass(eq=False)
class Visit:
    """One time that a statement was run. Of an if or a loop, that means its first line alone."""

    index: int  # of its first step in the recording
    step: Snapshot
    source: Source
    statement: ast.stmt
    previous: Visit | None  # in the same call
    after: Mapping[str, Any]  # the variables, once it was done
    following: Visit | None = None
    looks: list[Snapshot] = field(default_factory=list)  # its own, and its helpers'
    results: dict[str, list[Any]] = field(default_factory=dict)  # of the helpers that it called
    ending: Snapshot | None = None  # if the function returned here

    @property
    def line(self) -> int:
        return self.statement.lineno

    @property
    def before(self) -> Mapping[str, Any]:
        return self.step.values

    @property
    def is_test(self) -> bool:
        """Whether it is an if or a while. One with its block on the same line shows no outcome."""
        return isinstance(self.statement, TESTS) and self.statement.body[0].lineno > self.line

    @property
    def went_in(self) -> bool:
        """Whether the block under it was run next."""
        body = getattr(self.statement, "body", ())
        return bool(self.following and self.following.statement in body)

    def changed(self, name: str) -> bool:
        """Whether this variable was given another value. An unchanged one is not copied again."""
        return self.before.get(name) is not self.after.get(name)

    def earlier(self) -> Iterator[Visit]:
        """The visits before this one in its call, latest first."""
        visit = self.previous
        while visit:
            yield visit
            visit = visit.previous

    def onwards(self) -> Iterator[Visit]:
        """This visit, and those after it in its call."""
        visit: Visit | None = self
        while visit:
            yield visit
            visit = visit.following

    def rounds_of(self, loop: ast.stmt) -> list[Visit]:
        """The start of each round that an enclosing loop had made by now, latest first."""
        starts = []
        for visit in (self, *self.earlier()):
            if visit.statement is loop:
                starts.append(visit)
            elif loop not in self.source.around(visit.statement):
                break
        return starts

    def tests_before(self) -> list[Visit]:
        """The tests that it had to get past, nearest first."""
        around, tests, seen = list(self.source.around(self.statement)), [], {self.statement}
        for earlier in self.earlier():
            statement = earlier.statement
            if statement not in seen and earlier.is_test:
                is_above = self.source.parent[statement] in around and earlier.line < self.line
                if statement in around or (is_above and can_skip(statement)):
                    tests.append(earlier)
            seen.add(statement)
        return tests


def visits_of(steps: list[Snapshot]) -> list[Visit]:
    """In the order in which they began. A function whose text is unknown has none."""
    visits: list[Visit] = []
    latest: dict[int, Visit] = {}  # in each call
    sources = {code: source_of(code) for code in {step.code for step in steps} if code}
    for index, step in enumerate(steps):
        assert step.code
        *callers, call = step.calls
        source, last = sources[step.code], latest.get(call)
        statement = source and source.statement_at(step.line)
        if last and (step.begins_line or step.event == "return"):
            last.after = step.values
        if source and statement and step.begins_line and (not last or last.statement != statement):
            latest[call] = Visit(index, step, source, statement, last, step.values)
            visits.append(latest[call])
            if last:
                last.following = latest[call]
        if step.event == "look":
            for visit in filter(None, map(latest.get, step.calls)):
                visit.looks.append(step)
        elif step.event == "return":
            if last:
                last.ending = step
            if callers and (caller := latest.get(callers[-1])):
                caller.results.setdefault(step.code.co_name, []).append(step.returned)
    return visits
