"""Causes that show without editing any line."""

import dis
import itertools
from collections.abc import Sequence
from typing import Any

from ...core.messages import joined
from ..exercise import Function, Mistake
from .evaluator import Evaluator
from .finding import Finding
from .program import CONTAINERS, Program


def kept_between_calls(evaluator: Evaluator, program: Program) -> Finding | None:
    """A variable outlives the call: the function behaves otherwise if it is emptied every time."""
    stored = {
        step.argval
        for own in program.own.values()
        for step in dis.get_instructions(own.__code__)
        if step.opname == "STORE_GLOBAL"
    }
    names = [
        name
        for name, value in program.outside.items()
        if type(value) in CONTAINERS or (name in stored and type(value) is int)
    ]
    defaults = [
        (name, own.__code__.co_varnames[own.__code__.co_argcount - back])
        for name, own in program.own.items()
        for back, value in enumerate(reversed(own.__defaults__ or ()), 1)
        if type(value) in CONTAINERS
    ]

    def emptied(names: Sequence[str]) -> Function:
        function = program.built(given={name: type(program.outside[name])() for name in names})
        for name, _ in defaults:
            for value in function.__globals__[name].__defaults__:
                if type(value) in CONTAINERS:
                    value.clear()
        return function

    def afresh(group: Sequence[str]) -> Function:
        return lambda *arguments: emptied(group)(*arguments)

    def kept(group: Sequence[str]) -> Finding:
        if not group:
            why = f"The default value of `{defaults[0][1]}` is made only once, by the def line"
        else:
            names, verb = joined([f"`{name}`" for name in group]), "are" if group[1:] else "is"
            why = f"{names} {verb} made only once, outside the function"
        sentence = f"{why}, so each call starts with what the call before it left there."
        return Finding("kept value", sentence, cause="It keeps what it found in earlier calls.")

    groups: list[Sequence[str]] = [[]] if defaults else []
    groups += [*([name] for name in names), *itertools.combinations(names[:5], 2)]
    for group in groups:
        if evaluator.passes(afresh(group)) and not evaluator.passes(emptied(group)):
            return kept(group)
    for group in groups:
        function = emptied(group)
        first, second = (evaluator.outcome(function, evaluator.shown) for _ in range(2))
        if not first.same_as(second) and all(function.__globals__[name] for name in group):
            again = [evaluator.outcome(afresh(group), evaluator.shown) for _ in range(4)]
            if all(map(first.same_as, again)):
                return kept(group)
    return None


def _lessons_own(evaluator: Evaluator, program: Program) -> dict[str, Any]:
    """Our version of each rule, helper and constant of the lesson that the function uses."""
    exercise = evaluator.exercise
    scope = exercise.reference.__globals__
    # The solution's own helpers are left out: the learner's may mean something else.
    ours = {n: v for n, v in scope.items() if getattr(v, "__globals__", None) is not scope}
    ours |= {sibling.name: sibling.reference for sibling in exercise.siblings}
    used = (program.own | program.outside).keys() - {program.name, exercise.name}
    if exercise.calls.stages:  # the lines of a whole program's own helpers can be quoted instead
        used -= {source.code.co_name for source in program.in_its_cell}
    return {name: value for name, value in ours.items() if name in used}


def wrong_helpers(evaluator: Evaluator, program: Program) -> Finding | None:
    """The fewest of the lesson's names that it takes to pass, with ours in their place."""
    theirs = program.own | program.outside
    ours = {n: v for n, v in _lessons_own(evaluator, program).items() if v is not theirs[n]}
    if not ours or not evaluator.passes(program.built(given=ours)):
        return None
    if evaluator.passes(program.built()):  # it fails only now and then
        return None
    for name in list(ours):
        fewer = {other: value for other, value in ours.items() if other != name}
        if fewer and evaluator.passes(program.built(given=fewer)):
            ours = fewer
    names = joined([f"`{name}`" for name in ours])
    sentence = (
        f"Look at your {names}: with ours in {'their' if len(ours) > 1 else 'its'} place, "
        f"your `{evaluator.exercise.name}` gets this right."
    )
    return Finding("wrong helper", sentence, cause=f"Look at your {joined(list(ours))}.")


def known_mistake(evaluator: Evaluator) -> Mistake | None:
    """The one that the function behaves just like, on every call tried."""
    check, exercise = evaluator.check, evaluator.exercise
    shown = check.yours(evaluator.shown)
    for mistake in exercise.mistakes if shown.accident != "endless" else ():
        function = exercise.compiled(mistake.applied_to(exercise.solution))
        if evaluator.answers_alike(function):
            # Any two functions that always crash in one way are alike, whatever the reason.
            always = all(check.yours(call).accident for call in evaluator.sample)
            if not always or evaluator.outcome(function, evaluator.shown).message == shown.message:
                return mistake
    return None
