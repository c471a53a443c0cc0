"""Where a call crashed, went round for ever, or gave no answer of the right kind."""

import ast
import difflib
import traceback
from collections.abc import Iterator, Mapping
from typing import Any

from ....core.messages import joined
from ....execution.values import board_in, is_pair
from ..finding import Finding
from ..recorded_call import RecordedCall, finding_at, in_which_round
from ..source import LOOPS, heading, names_in
from ..visits import Visit
from ..wording import COLLECTIONS
from .values import how_it_decided

_MANY_ROUNDS = 20


def at_the_crash(run: RecordedCall) -> Iterator[Finding]:
    """The last line in the answer's cell that was under way."""
    frames = traceback.walk_tb(run.error.__traceback__ if run.error else None)
    places = {(frame.f_code, number) for frame, number in frames}
    for visit in reversed(run.visits):
        here = [visit.source.statement_at(n) for code, n in places if code is visit.step.code]
        if visit.statement in here:
            yield finding_at(visit, _about_the_crash(run, visit))
            return


def _about_the_crash(run: RecordedCall, visit: Visit) -> str:
    if undefined := run.yours.undefined:
        known = [*visit.before, *run.notebook, "True", "False", "None"]
        close = difflib.get_close_matches(undefined, known, 1, 0.7)
        advice = f" Did you mean `{close[0]}`?" if close else ""
        return f"Line {visit.line} uses it.{advice}"
    return f"That happened on line {visit.line}{in_which_round(visit)}{run.where(visit)}."


def about_the_accident(run: RecordedCall) -> Iterator[Finding]:
    end = run.main[-1]
    if run.yours.accident == "print":
        for visit in run.main:
            if "print" in names_in(*heading(visit.statement)):
                yield finding_at(visit, f"The print is on line {visit.line}.")
    elif run.yours.accident == "changed":
        for visit in run.main:
            for name in visit.source.code.co_varnames[: visit.source.code.co_argcount]:
                if visit.changed(name):
                    yield finding_at(visit, f"Line {visit.line} changed `{name}`.")
    elif run.yours.accident == "type" and isinstance(end.statement, ast.Return):
        for name in names_in(end.statement):
            changes = [v for v in run.main if v.changed(name)]
            for visit in changes[1:2]:  # the first only makes it
                words = run.words(visit.after[name], name)
                yield finding_at(visit, f"After line {visit.line}, `{name}` was {words}.")
        yield finding_at(end, f"That came from line {end.line}.")
    elif end.ending:
        yield from how_it_decided(run)


def endless_recursion(run: RecordedCall) -> Iterator[Finding]:
    begun: dict[int, Visit] = {}  # each call's first visit
    latest: dict[int, Visit] = {}
    for visit in run.visits:
        *callers, call = visit.step.calls
        latest[call] = visit
        if begun.setdefault(call, visit) is visit and callers[-1:] and callers[-1] in latest:
            for outer in filter(None, map(begun.get, callers)):
                if outer.source is visit.source and _same(outer.before, visit.before):
                    caller, name = latest[callers[-1]], visit.source.code.co_name
                    points = [v for v in visit.before.values() if is_pair(v)][:1]
                    asked = "".join(f" for {run.words(point)}" for point in points)
                    words = f"Line {caller.line} calls `{name}`{asked} while it is still"
                    yield finding_at(caller, f"{words} working on that very question.")
                    return


def endless_loop(run: RecordedCall) -> Iterator[Finding]:
    """The loop that was under way at the end of the recording, with the most rounds made."""
    last = run.visits[-1]
    under_way = [visit for visit in run.visits if visit.step.calls[-1] in last.step.calls]
    candidates = [
        visit.rounds_of(loop)
        for visit in under_way
        if not visit.following
        for loop in (visit.statement, *visit.source.around(visit.statement))
        if isinstance(loop, LOOPS)
    ]
    rounds = max(candidates, key=len, default=[])
    if len(rounds) >= _MANY_ROUNDS:
        now, then = rounds[0], rounds[len(rounds) // 2]
        names = [n for n in names_in(*heading(now.statement)) if n in then.before]
        # Where the loop does set a variable of its test, that is the one to speak of.
        last_round = [visit for visit in now.earlier() if visit.index > rounds[1].index]
        setting = [
            visit
            for visit in last_round
            if isinstance(visit.statement, ast.Assign | ast.AugAssign)
            and set(names) & set(names_in(heading(visit.statement)[0]))
        ][:1]
        for visit in setting:
            names = [name for name in names_in(heading(visit.statement)[0]) if name in names]
        news = [news for name in names if (news := _trend(run, name, then, now))]
        words = f"The loop on line {now.line} went round and round"
        yield finding_at(rounds[-3], f"{words}{f': {joined(news[:2])}' if news else ''}.", *setting)


def _trend(run: RecordedCall, name: str, then: Visit, now: Visit) -> str:
    old, new = then.before[name], now.before[name]
    if isinstance(new, COLLECTIONS) and isinstance(old, COLLECTIONS) and not is_pair(new):
        return f"`{name}` kept growing" if len(new) > len(old) else ""
    between = [v for v in now.earlier() if v.index >= then.index]
    is_stuck = all(_same({name: visit.before.get(name)}, {name: new}) for visit in between)
    if is_stuck and not (board_in(new, run.board) and not hasattr(new, "previous")):
        return f"`{name}` stayed {run.words(new, name)}"
    return ""


def _same(one: Mapping[str, Any], other: Mapping[str, Any]) -> bool:
    def equal(a: Any, b: Any) -> bool:
        return a is b or (isinstance(a, int | str | tuple | set) and a == b)

    return one.keys() == other.keys() and all(equal(one[name], other[name]) for name in one)
