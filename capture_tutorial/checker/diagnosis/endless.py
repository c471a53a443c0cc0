"""A call that had to be stopped: the recursion or the loop that was getting nowhere."""

import ast
from collections.abc import Iterator, Mapping
from typing import Any

from ...core.state import State
from ...execution.values import is_pair
from .finding import Finding
from .reader import COLLECTIONS
from .recorded_call import RecordedCall, accident_at
from .source import names_in
from .visits import Visit

_MANY_ROUNDS = 20


def endless(run: RecordedCall) -> Iterator[Finding]:
    if run.visits:
        yield from _recursion(run)
        yield from _loop(run)


def _recursion(run: RecordedCall) -> Iterator[Finding]:
    begun: dict[int, Visit] = {}  # each call's first visit
    latest: dict[int, Visit] = {}
    for visit in run.visits:
        *callers, call = visit.step.calls
        latest[call] = visit
        if begun.setdefault(call, visit) is not visit or not callers or callers[-1] not in latest:
            continue
        for outer in filter(None, map(begun.get, callers)):
            if outer.source is visit.source and _same(outer.before, visit.before):
                caller, name = latest[callers[-1]], visit.source.code.co_name
                point = next(filter(is_pair, visit.before.values()), None)
                asked = f" for {run.words(point)}" if point else ""
                sentence = (
                    f"Line {caller.line} calls `{name}`{asked} while it is still working on that "
                    "very question, so the calls never end. A new call does not know what the "
                    "earlier ones have seen."
                )
                yield accident_at(caller, sentence, "It calls itself for ever.")
                return


def _loop(run: RecordedCall) -> Iterator[Finding]:
    """The `while` that was under way at the end of the recording, with the most rounds made."""
    last = run.visits[-1]
    under_way = [v for v in run.visits if v.step.calls[-1] in last.step.calls and not v.following]
    candidates = [
        visit.rounds_of(loop)
        for visit in under_way
        for loop in (visit.statement, *visit.source.around(visit.statement))
        if isinstance(loop, ast.While)
    ]
    rounds = max(candidates, key=len, default=[])
    if len(rounds) < _MANY_ROUNDS:
        return
    now, then = rounds[0], rounds[len(rounds) // 2]
    assert isinstance(now.statement, ast.While)
    names = [name for name in names_in(now.statement.test) if name in then.before]
    loop = f"The loop on line {now.line} went round until it was stopped"
    for name in names:
        old, new = then.before[name], now.before[name]
        if isinstance(new, COLLECTIONS) and isinstance(old, COLLECTIONS) and not is_pair(new):
            sentence = (
                f"{loop}, and `{name}` never became empty. "
                "Is something always taken out of it, and can the same thing go in twice?"
            )
            if new and old:
                yield accident_at(rounds[-3], sentence, "Its list of things to do never empties.")
    tested = [
        {name: visit.before.get(name) for name in names} for visit in rounds[: len(rounds) // 2]
    ]
    if names and all(_same(each, tested[0]) for each in tested):
        walkers = [n for n in names if is_pair(now.before[n]) or isinstance(now.before[n], State)]
        stuck = f"`{walkers[0]}` does not change" if walkers else "nothing in its test changes"
        sentence = f"{loop}, because {stuck} from one round to the next."
        setters = now.source.assignments_to(walkers[0]) if walkers else []
        inside = (v for v in rounds[-3].onwards() if now.statement in v.source.around(v.statement))
        setting = next((visit for visit in inside if visit.statement in setters), rounds[-3])
        yield accident_at(setting, sentence, "Its loop never takes a step.")


def _same(one: Mapping[str, Any], other: Mapping[str, Any]) -> bool:
    def equal(a: Any, b: Any) -> bool:
        return a is b or (isinstance(a, int | str | tuple | set) and a == b)

    return one.keys() == other.keys() and all(equal(one[name], other[name]) for name in one)
