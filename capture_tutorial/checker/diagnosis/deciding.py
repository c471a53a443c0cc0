"""The test or the `return` that decided a wrong answer, where the run proves which it was.

It need not be the line at fault, so the words say only what it did.
"""

import ast
from collections.abc import Iterator
from typing import Any

from ...execution.values import board_in, is_pair
from ..difference import Difference
from .finding import Finding
from .reader import COLLECTIONS
from .recorded_call import RecordedCall, finding_at
from .source import can_skip, names_in
from .visits import Visit

Adders = dict[ast.stmt, ast.expr]  # the statements that add to the answer, and what each adds


def deciding_line(run: RecordedCall, difference: Difference) -> Finding | None:
    end = run.end
    if not end or run.yours.accident:
        return None
    if run.exercise.calls.stages:
        found = _in_the_last_move(run, difference)
    elif difference.kind == "extra":
        found = _why_added(run, end, difference.point)
    elif difference.kind == "missed":
        found = _why_left_out(run, end, difference.point)
    else:
        found = _which_return(run, end)
    return next(found, None)


def _holds(value: Any, point: Any) -> bool:
    """Whether it is the point, or has the point among others."""
    items = value if isinstance(value, COLLECTIONS) and not is_pair(value) else [value]
    return any(is_pair(item) and tuple(item) == tuple(point) for item in items)


def _outcome(test: Visit) -> str:
    return f"the test on line {test.line} was {'true' if test.went_in else 'false'}"


def _why_added(run: RecordedCall, end: Visit, point: Any) -> Iterator[Finding]:
    names, adding = names_in(end.statement), end
    for visit in run.main:
        if visit.statement in _adders(end):
            gained = [n for n in names if _holds(visit.after.get(n), point)]
            if any(not _holds(visit.before.get(name), point) for name in gained):
                adding = visit
                break
    tests = adding.tests_before()
    verb = "returned" if adding is end else "added"
    said = f"Line {adding.line} {verb} {run.words(point)}"
    if tests and (adding is not end or tests[0].went_in):
        yield finding_at(tests[0], f"{said}, after {_outcome(tests[0])}.", adding)
    elif adding is not end:
        yield finding_at(adding, f"{said}.")


def _adders(end: Visit) -> Adders:
    source = end.source
    returns = [node for node in source.nodes if isinstance(node, ast.Return)]
    names = names_in(*returns)
    found: Adders = {}
    for node in source.nodes:
        match node:
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), method), [added])):
                if name in names and method in ("append", "add", "extend", "update"):
                    found[node] = added
            case ast.AugAssign(ast.Name(name), _, added) if name in names:
                found[node] = added
            case ast.Assign([ast.Name(name)], ast.BinOp(ast.Name(same), _, added)):
                if name == same and name in names:
                    found[node] = added
            case ast.Return(ast.List([_, *_]) | ast.Set() as added):
                found[node] = added
    return found


def _why_left_out(run: RecordedCall, end: Visit, point: Any) -> Iterator[Finding]:
    name, adders = run.words(point), _adders(end)
    for variable in names_in(*(n for n in end.source.nodes if isinstance(n, ast.Return))):
        held = [v for v in run.main if _is_among(v.before.get(variable), point)]
        if held and held[-1] is not end and not _is_among(held[-1].after.get(variable), point):
            sentence = f"{name} was in `{variable}`, until line {held[-1].line} took it out."
            yield finding_at(held[-1], sentence)
        elif held and held[-1] is end and variable not in names_in(end.statement):
            sentence = f"{name} was in `{variable}`, but line {end.line} did not return it"
            if tests := end.tests_before():
                yield finding_at(tests[0], f"{sentence}, after {_outcome(tests[0])}.", end)
    for test in reversed(run.main):
        for adder, added in adders.items():
            if _kept_out(test, adder, added) and _holds(run.value(added, test), point):
                why = _part_that_failed(run, test)
                sentence = f"Line {adder.lineno} did not add {name}, because {why}."
                finding = finding_at(test, sentence)
                yield finding._replace(lines=(*finding.lines, test.source.line(adder.lineno)))
    yield from _left_early(run)
    yield from _never_reached(run, list(adders), "added anything")
    yield from _left_at_once(end)


def _part_that_failed(run: RecordedCall, test: Visit) -> str:
    """Of tests joined by `and`, the first that was false."""
    match test.statement:
        case ast.If(ast.BoolOp(ast.And(), parts)) if not test.went_in:
            for part in parts:
                if run.value(part, test) is False:
                    return f"`{test.source.text(part)}` was false"
    return _outcome(test)


def _is_among(value: Any, point: Any) -> bool:
    return not is_pair(value) and _holds(value, point)


def _kept_out(test: Visit, adder: ast.stmt, added: ast.expr) -> bool:
    """Whether this test alone stood between the values that it saw and the adding of them."""
    statement, source = test.statement, test.source
    if not (test.is_test and isinstance(statement, ast.If)):
        return False
    around = [adder, *source.around(adder)]
    if test.went_in:
        is_below = source.parent[statement] in around and adder.lineno > (statement.end_lineno or 0)
        is_blocked = is_below and can_skip(statement)
    else:
        is_blocked = any(each in statement.body for each in around)
    changes = [node for name in names_in(added) for node in source.assignments_to(name)]
    is_same = not any(test.line < getattr(node, "lineno", 0) < adder.lineno for node in changes)
    return is_blocked and is_same


def _left_early(run: RecordedCall) -> Iterator[Finding]:
    """A `return` or a `break` ended a `for` loop that still had items to come."""
    for visit in run.main:
        loop = visit.source.loop_around(visit.statement)
        if isinstance(visit.statement, ast.Return | ast.Break) and isinstance(loop, ast.For):
            rounds = visit.rounds_of(loop)
            items = run.value(loop.iter, rounds[-1])
            if isinstance(items, (*COLLECTIONS, range)) and len(rounds) < len(items):
                word = "return" if isinstance(visit.statement, ast.Return) else "break"
                sentence = (
                    f"The `{word}` on line {visit.line} ended the loop in round {len(rounds)} "
                    f"of {len(items)}."
                )
                yield finding_at(visit, sentence)


def _left_at_once(end: Visit) -> Iterator[Finding]:
    """A `return` ended a `while` loop in its first round."""
    loop, tests = end.source.loop_around(end.statement), end.tests_before()
    if isinstance(loop, ast.While) and tests and not end.source.loop_around(loop):
        if isinstance(end.statement, ast.Return) and len(end.rounds_of(loop)) == 1:
            sentence = (
                f"The `return` on line {end.line} ended the loop in its very first round, "
                f"after {_outcome(tests[0])}."
            )
            yield finding_at(tests[0], sentence, end)


def _never_reached(run: RecordedCall, statements: list[ast.stmt], did: str) -> Iterator[Finding]:
    """The only statement that could have changed the answer stands under a test that never held."""
    visited = {visit.statement for visit in run.main}
    if len(statements) != 1 or statements[0] in visited:
        return
    (statement,) = statements
    for outer in run.main[0].source.around(statement):
        tests = [visit for visit in run.main if visit.statement is outer]
        if tests:
            is_under_it = statement.lineno <= (getattr(outer, "body", [outer])[-1].end_lineno or 0)
            if tests[0].is_test and is_under_it and not any(test.went_in for test in tests):
                sentence = (
                    f"This time the test on line {tests[0].line} was never true, "
                    f"so line {statement.lineno} never {did}."
                )
                yield finding_at(tests[0], sentence)
            return


def _which_return(run: RecordedCall, end: Visit) -> Iterator[Finding]:
    others: list[ast.stmt] = [
        node
        for node in end.source.nodes
        if isinstance(node, ast.Return) and node is not end.statement
    ]
    tests = end.tests_before()
    is_fixed = not names_in(end.statement)  # so the tests decided it, and no variable did
    if isinstance(end.statement, ast.Return) and tests and (is_fixed or tests[0].went_in):
        sentence = f"Your answer came from line {end.line}, after {_outcome(tests[0])}."
        yield finding_at(tests[0], sentence, end)
    if is_fixed or not isinstance(end.statement, ast.Return):
        for passed_by in _never_reached(run, others, "returned"):
            yield _with_the_return(passed_by, end)


def _with_the_return(finding: Finding, end: Visit) -> Finding:
    if not isinstance(end.statement, ast.Return):
        return finding
    return finding._replace(
        sentence=f"Your answer came from line {end.line}. {finding.sentence}",
        lines=(*finding.lines, end.source.line(end.line)),
    )


def _in_the_last_move(run: RecordedCall, difference: Difference) -> Iterator[Finding]:
    """A referee goes wrong only in its last move, so in the last round of its loop over them."""
    moves = run.given[-1]
    for loop in run.main[0].source.nodes:
        rounds = [visit for visit in run.main if visit.statement is loop and visit.went_in]
        if not (isinstance(loop, ast.For) and rounds and len(rounds) == len(moves)):
            continue
        if run.value(loop.iter, rounds[0]) != moves:
            continue
        inside = [v for v in rounds[-1].onwards() if loop in v.source.around(v.statement)]
        for visit in reversed(inside):
            is_outermost = visit.source.loop_around(visit.statement) is loop
            is_skip = isinstance(visit.statement, ast.Continue) and is_outermost
            if is_skip and difference.kind == "unchanged":
                if tests := visit.tests_before():
                    sentence = f"Line {visit.line} skipped the move, after {_outcome(tests[0])}."
                    yield finding_at(tests[0], sentence, visit)
            elif difference.kind == "changed" and _writes(run, visit, difference.point):
                yield finding_at(visit, f"Line {visit.line} set {run.words(difference.point)}.")


def _writes(run: RecordedCall, visit: Visit, point: Any) -> bool:
    match visit.statement:
        case ast.Assign([ast.Subscript() as target]):
            name = names_in(target)[0]
            old, new = (board_in(each.get(name), run.board) for each in (visit.before, visit.after))
            return bool(old and new and old[point] != new[point])
    return False
