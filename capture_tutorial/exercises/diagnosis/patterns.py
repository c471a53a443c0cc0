"""What the failures have in common, for when no cause is found."""

import ast
from types import FrameType
from typing import Any

from ...core.messages import counted
from ..exercise import Call, Function
from .editor import end
from .evaluator import Evaluator, kind_of
from .program import Program

_WORK = 50_000
_ENOUGH = 5  # fewer failures than this make no pattern


def circling(evaluator: Evaluator, function: Function) -> str:
    """A recursion that comes back to a point which it has not finished with."""
    found: list[str] = []
    stack: list[tuple[Any, ...]] = []

    def note(frame: FrameType, event: str, value: Any) -> None:
        code = frame.f_code
        if event == "call":
            given = [frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount]]
            place = [each for each in given if kind_of(each) in ("point", "number")]
            if place and stack.count((code, *place)) >= 3 and stack[-1] != (code, *place):
                found.append(code.co_name)
            stack.append((code, *place))
        elif event == "return" and stack:
            stack.pop()

    evaluator.outcome(function, evaluator.shown, note)
    if not found:
        return ""
    return (
        f"{found[0]} calls itself again for a point that it is still working on, so it goes "
        "round in a circle. It must know where it has been."
    )


def stuck(evaluator: Evaluator, program: Program) -> str:
    """Which while loop was going round when the call was stopped, if that is news."""
    path = evaluator.path(program.built(), evaluator.shown)
    late = set(path[len(path) // 2 :])
    for name, draft in program.drafts.items():
        filename = program.own[name].__code__.co_filename
        loops = [
            (draft.origins[node.lineno - 1], draft.origins[end(node) - 1])
            for node in ast.walk(draft.tree)
            if isinstance(node, ast.While)
        ]
        # Lines of this function, which helpers in the same cell do not share.
        lines = {n for file, n in late if file == filename and n in draft.origins}
        for first, last in reversed(loops):
            if lines and all(first <= line <= last for line in lines):
                if program.quoted(name, first) in evaluator.check.yours(evaluator.shown).code:
                    return ""
                return (
                    f"The loop at line {first} of {name} was still going round when it was "
                    f"stopped:\n    {program.quoted(name, first)}"
                )
    return ""


def in_common(evaluator: Evaluator, function: Function) -> str:
    budget, tried = evaluator.work + _WORK, 0
    failures: list[tuple[Call, Any, Any]] = []
    for call in dict.fromkeys([*evaluator.sample, *evaluator.calls[::3]]):
        if not evaluator.has_left(budget):
            break
        yours, expected = evaluator.outcome(function, call), evaluator.check.expected(call)
        if yours.accident:
            return ""
        tried += 1
        if not yours.same_as(expected):
            failures.append((call, yours.answer, expected.answer))
    if len(failures) < _ENOUGH:
        return ""
    said = _direction(failures)
    return said and f"In a sample of {counted(tried, 'call')}, {said}."


def _direction(failures: list[tuple[Call, Any, Any]]) -> str:
    _, first, _ = failures[0]
    if all(isinstance(yours, frozenset) for _, yours, _ in failures):
        if all(yours == {point[::-1] for point in right} for _, yours, right in failures):
            return "every wrong answer was the right one with row and column swapped"
        if all(yours < right for _, yours, right in failures):
            return "it never returned a wrong point, but it missed some"
        if all(yours > right for _, yours, right in failures):
            extra = [(call[0], p) for call, yours, right in failures for p in yours - right]
            said = "it missed no point, but it returned some too many"
            if all(point not in board for board, point in extra):
                return f"{said}, all of them off the board"
            return said
    elif isinstance(first, bool):
        if all(yours == first for _, yours, _ in failures):
            return f"it was wrong only when it said {first}"
    elif all(isinstance(yours, int) for _, yours, _ in failures):
        for word, sign in (("high", 1), ("low", -1)):
            if all((yours - right) * sign > 0 for _, yours, right in failures):
                return f"every wrong answer was too {word}"
    return ""
