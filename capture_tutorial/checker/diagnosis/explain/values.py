"""How a function came to an answer that is one value, such as True or a count."""

import ast
from collections.abc import Iterator

from ....core.messages import joined
from ..finding import Finding
from ..recorded_call import RecordedCall, finding_at, in_which_round
from ..source import names_in
from ..visits import Visit


def how_it_decided(run: RecordedCall) -> Iterator[Finding]:
    end = run.main[-1]
    assert end.ending
    value = run.words(end.ending.returned)
    value = "no points" if value == "empty" else value if len(value) <= 30 else "a message"
    returned = end.statement.value if isinstance(end.statement, ast.Return) else None
    said = f"It returned {value} on line {end.line}{in_which_round(end)}"
    if not isinstance(end.statement, ast.Return):
        said = f"It ended after line {end.line}"
        if isinstance(end.statement, ast.If) and not end.is_test:
            said += run.where(end)
    if returned and names_in(returned):
        yield from _counting(run, end)
        yield from _gathering(run, end)
        guard = [test for test in end.tests_before()[:1] if test.went_in]
        yield finding_at(end, f"{said}{run.where(end)}.", *guard)
    latest: dict[ast.stmt, Visit] = {}
    for visit in (end, *end.earlier()):
        if visit.is_test:
            latest.setdefault(visit.statement, visit)
    for visit in latest.values():
        outcome = "true" if visit.went_in else "false"
        words = f"The test on line {visit.line} was {outcome}{run.where(visit)}."
        yield finding_at(visit, f"{said}. {words}", end)
    yield finding_at(end, f"{said}.")


def _counting(run: RecordedCall, end: Visit) -> Iterator[Finding]:
    """At which points a returned count went up."""
    if isinstance(end.statement, ast.Return) and isinstance(end.statement.value, ast.Name):
        name = end.statement.value.id
        rises = [
            visit
            for visit in run.main
            if type(old := visit.before.get(name)) is int and visit.after.get(name) == old + 1
        ]
        tests = [next(iter(visit.tests_before()), visit) for visit in rises]
        points = [test.looks[0].point for test in tests if test.looks]
        if rises and len(points) == len(rises) <= 8 and all(points):
            names = joined([run.words(point) for point in points])
            words = f"`{name}` went up after line {tests[0].line} looked at {names}."
            if len({test.line for test in tests}) == 1:
                yield finding_at(tests[0], words, rises[0])


def _gathering(run: RecordedCall, end: Visit) -> Iterator[Finding]:
    """Where a loop last changed a number or a collection that the answer is made from."""
    for name in names_in(end.statement):
        changes = [v for v in run.main if v.changed(name)]
        last = changes[-1] if changes[1:] else None
        if last and not end.source.loop_around(end.statement):
            if not isinstance(last.statement, ast.For) and last.source.loop_around(last.statement):
                words = f"Line {last.line} left `{name}` as {run.words(last.after[name], name)}."
                yield finding_at(last, words, end)
