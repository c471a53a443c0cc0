"""Say where a function that had to be stopped was going round."""

import ast
from types import FrameType
from typing import Any

from ..exercise import Function
from .editor import end
from .evaluator import Evaluator, kind_of
from .program import Program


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
