"""Why a point was returned, or was left out."""

import ast
from collections.abc import Iterator, Mapping
from typing import Any

from ....core.messages import joined
from ....execution.values import is_pair, is_place
from ...difference import named
from ..finding import Finding
from ..recorded_call import RecordedCall, finding_at, in_which_round
from ..source import LOOPS, Source, can_skip, comprehension_in, heading, names_in
from ..visits import Visit
from ..wording import COLLECTIONS


def why_added(run: RecordedCall, point: Any) -> Iterator[Finding]:
    name, end = run.words(point), run.main[-1]
    adding = _where_it_came_in(run, point, end)
    verb = "returned" if adding is end else "added"
    if comprehension_in(adding.statement):
        when = run.where(adding, point)
    else:
        when = _numbers(run, adding)
    makers = [
        visit
        for visit in adding.earlier()
        if isinstance(visit.statement, ast.Assign | ast.AugAssign)
        if _newly_holding(visit, point, as_one=True)
    ][:1]
    made = "".join(f"Line {visit.line} worked out {name}. " for visit in makers)
    tests = adding.tests_before()
    about_it = [test for test in tests if is_about(run, test, point)]
    for test in about_it:
        words = f"Line {test.line} let {'it' if made else name} through{run.where(test, point)}."
        yield finding_at(test, made + words, *makers)
    for test in [test for test in tests if test not in about_it]:
        outcome = f"was {'true' if test.went_in else 'false'}{run.where(test)}"
        words = f"Line {adding.line} {verb} {name}, after the test on line {test.line} {outcome}."
        yield finding_at(test, made + words, adding, *makers)
    yield finding_at(adding, f"Line {adding.line} {verb} {name}{when}.", *makers)


def _where_it_came_in(run: RecordedCall, point: Any, visit: Visit) -> Visit:
    """Follow the point back from a line that only hands it on, such as `return list(found)`."""
    for name in names_in(*heading(visit.statement)):
        if collects(visit.before.get(name), point):
            for earlier in visit.earlier():
                if not collects(earlier.before.get(name), point):
                    if isinstance(earlier.statement, ast.Assign) and not earlier.tests_before():
                        return _where_it_came_in(run, point, earlier)
                    return earlier
    return visit


def _numbers(run: RecordedCall, visit: Visit) -> str:
    """The numbers in a statement, or else the variables of its loop."""
    names = [n for n in names_in(visit.statement) if type(visit.before.get(n)) is int]
    loop = visit.source.loop_around(visit.statement)
    if not names and isinstance(loop, ast.For):
        names = [name for name in names_in(loop.target) if name in visit.before]
    told = [f"`{name}` was {run.words(visit.before[name], name)}" for name in names]
    return f", when {joined(told[:4])}" if told else ""


def is_about(run: RecordedCall, visit: Visit, point: Any) -> bool:
    """Whether a line read the point, or has a variable or a pair that stood for it.

    Nearly every line reads the point that the function was given, so that does not count.
    """
    code = visit.source.code
    given = {name: visit.before.get(name) for name in code.co_varnames[: code.co_argcount]}
    if not any(_is(value, point) for value in given.values()):
        if any(look.point == point and look.calls == visit.step.calls for look in visit.looks):
            return True
    used = set(names_in(*heading(visit.statement)))
    if any(used & {*pair} and _holds(visit.before, pair, point) for pair in _pairs(visit.source)):
        return True
    return any(
        _is(run.reader.value(node, visit), point)
        for part in heading(visit.statement)
        for node in ast.walk(part)
        if isinstance(node, ast.Tuple)
        or (isinstance(node, ast.Name) and is_place(node.id) and node.id not in given)
    )


def why_left_out(run: RecordedCall, point: Any) -> Iterator[Finding]:
    name, end, visits = run.words(point), run.main[-1], run.visits
    for variable in names_in(*heading(end.statement)):
        for visit in run.main:
            if collects(visit.before.get(variable), point):
                if not collects(visit.after.get(variable), point):
                    words = f"{name} was in `{variable}`, but no longer after line {visit.line}."
                    yield finding_at(visit, words)
    refusals = refusing_tests(run, point, visits)
    for test in refusals:
        words = f"{name} was turned away by the test on line {test.line}"
        yield finding_at(test, f"{words}{run.where(test, point)}.")
    held = [visit for visit in visits if _newly_holding(visit, point, as_one=True)]
    held = held or [visit for visit in visits if visit.looks and is_about(run, visit, point)]
    for visit in held[-1:]:
        words = f"Line {visit.line} came to {name}, but no line put it into your answer."
        yield finding_at(visit, words)
    if refusals or held:
        return
    for visit in reversed(visits):
        for variable, *_ in _newly_holding(visit, point):
            adding = [v for v in visit.onwards() if _changes(v, names_in(end.statement))][:1]
            words = f"{name} was in `{variable}` after line {visit.line}"
            yield finding_at(visit, f"{words}, but no line put it into your answer.", *adding)
            return
    yield from never_reached(run, name, visits)


def _changes(visit: Visit, names: list[str]) -> bool:
    return any(map(visit.changed, names))


def refusing_tests(run: RecordedCall, point: Any, visits: list[Visit]) -> list[Visit]:
    """The tests after which the point was let go, latest first, and each statement once.

    Those made while a variable held the point come before those that merely looked at it.
    """
    tests = []
    for start in reversed(visits):
        for names in _newly_holding(start, point):
            # A loop further in, such as one over the point's neighbours, tests other points.
            loops = {None, start.statement, *start.source.around(start.statement)}
            tests += [
                visit
                for visit in _while_held(start, names, point)
                if visit.is_test and visit.source.loop_around(visit.statement) in loops
                if isinstance(visit.statement, ast.If) or is_about(run, visit, point)
            ][-1:]
    tests += [visit for visit in reversed(visits) if visit.is_test and is_about(run, visit, point)]
    first: dict[ast.stmt, Visit] = {}
    for test in filter(_turns_away, tests):
        first.setdefault(test.statement, test)
    return list(first.values())


def never_reached(run: RecordedCall, name: str, visits: list[Visit]) -> Iterator[Finding]:
    end, never = run.main[-1], f"Your code never came to {name}."
    if end in visits and isinstance(end.statement, ast.Return) and in_which_round(end):
        words = f"It returned on line {end.line}{in_which_round(end)}, before it looked at {name}."
        yield finding_at(end, words)
    for visit in [each for each in visits if isinstance(each.statement, ast.Break)][:1]:
        yield finding_at(visit, f"{never} Line {visit.line} ended the loop{in_which_round(visit)}.")
    for visit in reversed(visits):
        if isinstance(visit.statement, ast.While) and not visit.went_in:
            if not any(each.statement is visit.statement and each.went_in for each in visits):
                words = f"The loop on line {visit.line} made no round{run.where(visit)}."
                yield finding_at(visit, f"{never} {words}")
                break
    # The points that it came to instead, and the loop that led to them.
    for visit in _sources_of_points(visits):
        same = [each for each in visits if each.statement is visit.statement]
        target = heading(visit.statement)[0]
        points = [run.reader.value(target, each, each.after) for each in same]
        if others := list(dict.fromkeys(tuple(point) for point in points if is_pair(point))):
            loop = visit.source.loop_around(visit.statement)
            rounds = (
                visit.rounds_of(loop) if loop and isinstance(visit.statement, ast.Assign) else []
            )
            words = f"Line {visit.line} gave it {named(run.board, others)} instead."
            yield finding_at(visit, f"{never} {words}", *rounds[:1])
    for visit in [each for each in reversed(visits) if isinstance(each.statement, ast.For)][:1]:
        target, rounds = heading(visit.statement)[0], visit.rounds_of(visit.statement)
        items = [run.reader.value(target, each, each.after) for each in rounds if each.went_in]
        if 0 < len(items) <= 8:
            words = joined([run.words(item, "direction") for item in reversed(items)])
            yield finding_at(visit, f"{never} The loop on line {visit.line} went through {words}.")
    for visit in [each for each in reversed(visits) if each.looks and not each.is_test][:1]:
        if comprehension_in(visit.statement):
            others = list(dict.fromkeys(look.point for look in visit.looks if look.point))
            yield finding_at(
                visit, f"{never} Line {visit.line} looked at {named(run.board, others)}."
            )
    for visit in [each for each in reversed(visits) if each.is_test][:1]:
        yield finding_at(
            visit, f"{never} Its last test was on line {visit.line}{run.where(visit)}."
        )


def _sources_of_points(visits: list[Visit]) -> list[Visit]:
    """One visit of each statement that gives a variable a new point in a loop, last line first."""
    found = {}
    for visit in visits:
        statement = visit.statement
        in_a_loop = isinstance(statement, ast.Assign) and visit.source.loop_around(statement)
        if in_a_loop or (isinstance(statement, ast.For) and visit.went_in):
            names = names_in(heading(statement)[0])
            is_one = len(names) == 1 and is_pair(visit.after.get(names[0]))
            if is_place(names[0]) and (is_one or (in_a_loop and len(names) == 2)):
                found[statement] = visit
    return sorted(found.values(), key=lambda visit: (len(visit.step.calls), -visit.line))


def _is(value: Any, point: Any) -> bool:
    return is_pair(value) and tuple(value) == tuple(point)


def collects(value: Any, point: Any) -> bool:
    return isinstance(value, COLLECTIONS) and any(_is(item, point) for item in value)


def _holds(values: Mapping[str, Any], names: tuple[str, ...], point: Any) -> bool:
    """Whether a variable is the point or has it among others, or two are its row and column."""
    held = tuple(values.get(name) for name in names)
    return _is(held, point) if names[1:] else _is(held[0], point) or collects(held[0], point)


def _pairs(source: Source) -> list[tuple[str, ...]]:
    """Names that are written as a pair somewhere, as in `grid[row, col]`."""
    return [
        tuple(names)
        for node in source.nodes
        if isinstance(node, ast.Tuple) and len(names := names_in(node)) == len(node.elts) == 2
        if all(isinstance(part, ast.Name) for part in node.elts)
        if not isinstance(source.parent[node], ast.For | ast.Assign)
    ]


def _newly_holding(visit: Visit, point: Any, as_one: bool = False) -> list[tuple[str, ...]]:
    """The variables that this visit made hold the point."""
    single = [(name,) for name, value in visit.after.items() if is_pair(value) or not as_one]
    return [
        names
        for names in dict.fromkeys([*single, *_pairs(visit.source)])
        if is_place(names[0])
        and _holds(visit.after, names, point)
        and not _holds(visit.before, names, point)
    ]


def _while_held(start: Visit, names: tuple[str, ...], point: Any) -> Iterator[Visit]:
    """The visits after `start`, until the variables let go of the point or their round is over."""
    assigning = next(
        (
            visit.statement
            for visit in (start, *start.earlier())
            if isinstance(visit.statement, ast.Assign | ast.For)
            and set(names) & set(names_in(heading(visit.statement)[0]))
        ),
        start.statement,
    )
    loops = (assigning, *start.source.around(assigning))
    loop = next((each for each in loops if isinstance(each, LOOPS)), None)
    if isinstance(loop, ast.While) and set(names) & set(names_in(loop.test)):
        loop = None  # a walk takes its step first, and tests it as the next round begins
    for visit in list(start.onwards())[1:]:
        if visit.statement is loop or not _holds(visit.before, names, point):
            return
        yield visit


def _turns_away(test: Visit) -> bool:
    """Whether nothing was kept after it: its block was not run, or only leaves."""
    return can_skip(test.statement) if test.went_in else True
