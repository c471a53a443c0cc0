"""What a referee did with its first wrong move, which is the last move of the game."""

import ast
from collections.abc import Iterator
from typing import Any

from ....core.messages import joined
from ....execution.values import board_in
from ...difference import Difference
from ..finding import Finding
from ..recorded_call import RecordedCall, finding_at
from ..source import can_skip, heading, names_in
from ..visits import Visit
from .points import is_about, never_reached, refusing_tests


def in_the_last_move(run: RecordedCall, difference: Difference) -> Iterator[Finding]:
    starts = [v for v in run.main if isinstance(v.statement, ast.For) and v.went_in]
    moves = run.given[-1]
    loops = {v.statement: [s for s in starts if s.statement is v.statement] for v in starts}
    for loop, rounds in loops.items():
        if len(rounds) == len(moves) and _goes_through(run, rounds[0], moves):
            start, *later = rounds[-1].onwards()
            stop = next((v.index for v in later if v.statement is loop), run.main[-1].index)
            visits = [visit for visit in run.visits if start.index < visit.index < stop]
            yield from _in_one_move(run, difference, visits, loop)


def _goes_through(run: RecordedCall, visit: Visit, moves: Any) -> bool:
    names = names_in(*heading(visit.statement))
    return any(isinstance(v := visit.before.get(n), list) and v == moves for n in names)


def _in_one_move(
    run: RecordedCall, difference: Difference, visits: list[Visit], loop: ast.stmt
) -> Iterator[Finding]:
    point = difference.point
    name = run.words(point)
    own = [visit for visit in visits if visit.source.loop_around(visit.statement) is loop]
    if own and isinstance(own[-1].statement, ast.Continue):
        for test in own[-1].tests_before()[:1]:
            yield finding_at(test, f"Line {test.line} skipped the move{run.where(test)}.")
    skips = [v for v in own if v.is_test and not v.went_in and can_skip(v.statement)][-3:]
    if difference.kind == "not skipped" and skips:
        numbers = joined([str(visit.line) for visit in skips])
        tests = f"tests on lines {numbers}" if skips[1:] else f"test on line {numbers}"
        yield finding_at(skips[-1], f"It got past the {tests}.", *skips)
    for visit in reversed(visits):
        if isinstance(visit.statement, ast.Assign) and _writes(run, visit, point):
            if difference.kind != "unchanged":
                tests_before = [test for test in visit.tests_before()[:1] if test.went_in]
                where = run.where(visit) or "".join(map(run.where, tests_before))
                yield finding_at(visit, f"Line {visit.line} changed {name}{where}.", *tests_before)
    if difference.kind == "unchanged":
        own_tests = refusing_tests(run, point, visits)
        for test in sorted(own_tests, key=lambda v: len(v.step.calls)):
            words = f"{name} was left as it was after the test on line {test.line}"
            yield finding_at(test, f"{words}{run.where(test, point)}.")
        if not any(is_about(run, visit, point) for visit in visits if visit.is_test):
            yield from never_reached(run, name, visits)


def _writes(run: RecordedCall, visit: Visit, point: Any) -> bool:
    target = heading(visit.statement)[0]
    for name in names_in(target)[:1] if isinstance(target, ast.Subscript) else ():
        old, new = (board_in(each.get(name), run.board) for each in (visit.before, visit.after))
        return bool(old and new and old[point] != new[point])
    return False
