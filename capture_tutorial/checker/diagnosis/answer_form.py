"""A function that gave no answer, or the wrong kind of thing."""

import ast
from collections.abc import Iterator
from numbers import Real
from typing import Any

from ...execution.values import is_pair
from .finding import Finding
from .reader import COLLECTIONS, kind_of
from .recorded_call import RecordedCall, accident_at, nodes_of
from .source import names_in
from .visits import Visit

_NO_RETURN = "It reaches no return."


def no_answer(run: RecordedCall) -> Iterator[Finding]:
    if not (end := run.end):
        return
    calls, statement = run.exercise.calls, end.statement
    has_a_return = any(isinstance(node, ast.Return) for node in end.source.nodes)
    if has_a_return and run.yours.accident not in ("none", "print"):
        return
    if isinstance(statement, ast.Return):
        sentence = f"The `return` on line {end.line} gives None. It should give {calls.wanted}."
        yield accident_at(end, sentence, "It returns None.")
        return
    if not has_a_return:
        sentence = (
            f"Your function has no `return`, so it gives None. It should return {calls.wanted}."
        )
        if "print" in names_in(end.source.tree):
            sentence = f"`print` only shows a value. {sentence}"
    elif nothing := _nothing_found(run):
        sentence = (
            "This time your function reaches no `return`, so it gives None. "
            f"For when nothing is found, end it with `return {nothing}`."
        )
    else:
        right = calls.in_words(run.call, calls.right_answer(run.call))
        sentence = (
            "This time your function reaches no `return`, so it gives None. "
            f"Every way through it needs one. Here it should give `{right}`."
        )
    yield Finding("accident", sentence, (), _NO_RETURN, end.index)


def _nothing_found(run: RecordedCall) -> str:
    """The right answer as code, if it is an empty one."""
    calls = run.exercise.calls
    right = calls.right_answer(run.call)
    is_empty = calls.answer in ("points", "truth", "number") and not right
    return calls.in_words(run.call, right) if is_empty else ""


def wrong_kind(run: RecordedCall) -> Iterator[Finding]:
    if not (end := run.end) or not end.ending:
        return
    calls, value = run.exercise.calls, end.ending.returned
    is_one_pair = _is_meant_as_a_pair(run, end, value)
    if calls.answer == "points" and isinstance(value, COLLECTIONS) and not is_one_pair:
        strays = [item for item in value if item not in run.board and not is_pair(item)]
        if strays:
            yield _not_a_point(run, end, strays[0])
    elif calls.answer == "points" and is_pair(value):
        brackets = "curly" if calls.as_set else "square"
        sentence = (
            f"Line {end.line} returns one pair of numbers. The answer is {calls.wanted}, "
            f"so even a single point goes inside {brackets} brackets."
        )
        yield accident_at(end, sentence, "It returns one point, and not a collection of them.")
    elif calls.answer == "truth" and isinstance(value, str) and value.title() in ("True", "False"):
        sentence = (
            f'`"{value}"` has quotes, so it is a string. Write `True` and `False` without them.'
        )
        yield accident_at(end, sentence, "It returns True or False in quotes.")
    elif (kind := kind_of(value)) and not calls.wanted.startswith(kind):
        shown = f", {run.words(value)}" if kind in ("a number", "a string", "a piece") else ""
        sentence = f"Line {end.line} returns {kind}{shown}. It should return {calls.wanted}."
        yield accident_at(end, sentence, "It returns the wrong kind of thing.")


def _is_meant_as_a_pair(run: RecordedCall, end: Visit, value: Any) -> bool:
    """A list also holds two numbers after `found += point` has taken one point apart."""
    return is_pair(value) and not _pair_taken_apart(run, _where_it_came_in(run, end, value[0]))


def _not_a_point(run: RecordedCall, end: Visit, stray: Any) -> Finding:
    visit = _where_it_came_in(run, end, stray)
    line = f"Line {visit.line}"
    if isinstance(stray, Real) and (taken_apart := _pair_taken_apart(run, visit)):
        whole = f"{{{taken_apart}}}" if run.exercise.calls.as_set else f"[{taken_apart}]"
        sentence = (
            f"{line} takes `{taken_apart}` apart into its two numbers. "
            f"To keep the point whole, write `{whole}`."
        )
    elif isinstance(stray, list | set | frozenset):
        sentence = (
            f"{line} puts {kind_of(stray)} into your answer as one item, where each item should "
            "be a point. Put in the points themselves."
        )
    elif isinstance(stray, tuple) and any(isinstance(part, float) for part in stray):
        sentence = (
            f"{line} gives {stray}, but a row and a column are whole numbers. "
            "`/` gives a fraction, and `//` does not."
        )
    elif stray is None or kind_of(stray) == "a piece":
        sentence = (
            f"{line} puts {run.words(stray)} into your answer. That is what stands on a point, "
            "and the answer should hold the point itself."
        )
    else:
        sentence = (
            f"{line} puts {run.words(stray)} into your answer, and that is not a (row, col) pair."
        )
    return accident_at(visit, sentence, "Its answer holds something that is not a point.")


def _where_it_came_in(run: RecordedCall, end: Visit, stray: Any) -> Visit:
    """The first statement after which a variable of the answer held this item."""

    def holds(value: Any) -> bool:
        is_several = isinstance(value, COLLECTIONS) and not isinstance(value, tuple)
        return is_several and any(type(each) is type(stray) and each == stray for each in value)

    names = names_in(end.statement)
    return next((v for v in run.main if any(holds(v.after.get(name)) for name in names)), end)


def _pair_taken_apart(run: RecordedCall, visit: Visit) -> str:
    """The code of a pair that the statement gives to something which loops over it."""
    given = [visit.statement.value] if isinstance(visit.statement, ast.AugAssign) else []
    for node in nodes_of(visit):
        match node:
            case ast.Call(
                ast.Name("set" | "list") | ast.Attribute(attr="extend" | "update"), [one]
            ):
                given.append(one)
    return next((visit.source.text(n) for n in given if is_pair(run.value(n, visit))), "")
