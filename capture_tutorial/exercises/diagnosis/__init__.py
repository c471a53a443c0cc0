"""Say why a function fails. Whatever is said was established by running code."""

import warnings
from typing import Literal, NamedTuple

from ..attempt import Trial
from ..cases import Call
from .causes import kept_between_calls, known_mistake, lessons_own, wrong_helpers
from .evaluator import Evaluator
from .loops import circling, stuck
from .program import Program
from .purity import is_pure
from .repair import Repair

__all__ = ["Finding", "diagnose"]


class Finding(NamedTuple):
    kind: Literal["known mistake", "wrong helper", "kept value", "line", "loop"]
    cause: str  # the same words for everyone who makes this mistake, or ""
    detail: str = ""  # about this learner's code. Lines indented by four spaces are quoted from it

    @property
    def text(self) -> str:
        return "\n".join(filter(None, [self.cause, self.detail]))


def diagnose(check: Trial, call: Call) -> Finding | None:
    program = Program(check.function)
    if not program.own or not is_pure(check.function):
        mistake = known_mistake(Evaluator(check, call, check.function))
        return Finding("known mistake", mistake.message) if mistake else None
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # edited code is often odd
        return _from_copies(Evaluator(check, call, program.built()), program)


def _from_copies(evaluator: Evaluator, program: Program) -> Finding | None:
    yours = evaluator.check.yours(evaluator.shown)
    if kept := kept_between_calls(evaluator, program):
        return Finding("kept value", "Your function keeps what it found in earlier calls.", kept)
    if evaluator.is_right(program.built(), evaluator.shown):
        return None  # it fails only now and then, so an edit that passes would prove nothing
    if yours.answer is NameError:
        return None  # the line may be right, and a cell above it not yet run
    if helpers := wrong_helpers(evaluator, program):
        proof = (
            f"With ours in {'their' if helpers[1:] else 'its'} place, "
            f"your {evaluator.exercise.name} is right on every position tried."
        )
        line = _line_at_fault(evaluator, program, helpers, thorough=False)
        cause = f"Look at your {' and '.join(helpers)}."
        return Finding("wrong helper", cause, f"{proof}\n{line}".strip())

    mistake = known_mistake(evaluator)
    suspects = [name for name in program.own if name not in lessons_own(evaluator, program)]
    if yours.accident == "type":  # a helper may well return another kind of thing
        suspects = [program.name]
    line = _line_at_fault(evaluator, program, suspects, thorough=not mistake)
    if mistake:
        return Finding("known mistake", mistake.message, line)
    if line:
        return Finding("line", "", line)
    if yours.accident == "endless":
        if loop := circling(evaluator, program.built()) or stuck(evaluator, program):
            return Finding("loop", "", loop)
    return None


def _line_at_fault(
    evaluator: Evaluator, program: Program, suspects: list[str], thorough: bool
) -> str:
    drafts = [program.drafts[name] for name in suspects if name in program.drafts]
    if not drafts:
        return ""
    # The text that a notebook kept may no longer be the code that runs.
    written = evaluator.outcome(program.built(*drafts), evaluator.shown)
    if not written.same_as(evaluator.outcome(program.built(), evaluator.shown)):
        return ""
    return Repair(evaluator, program, suspects).explained(thorough)
