"""Say why a function fails. Whatever is said was established by running code.

This is machinery: you can skip it.
"""

import warnings

from ..attempt import Trial
from ..exercise import Call
from .causes import kept_between_calls, known_mistakes, lessons_own, wrong_helpers
from .evaluator import Evaluator
from .patterns import circling, in_common, stuck
from .program import Program
from .repair import Repair

__all__ = ["diagnose"]
_WAITS = {"sleep", "input"}  # code that waits cannot be run thousands of times


def diagnose(check: Trial, call: Call) -> str:
    """The cause, the line at fault, or nothing. Lines indented by four spaces are code."""
    program = Program(check.function)
    if program.names & _WAITS:
        return ""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # edited code is often odd
        return "\n".join(filter(None, _findings(Evaluator(check, call, program.built()), program)))


def _findings(evaluator: Evaluator, program: Program) -> list[str]:
    if kept := kept_between_calls(evaluator, program):
        return [kept]
    if evaluator.is_right(program.built(), evaluator.shown):
        return []  # it fails only now and then, so an edit that passes would prove nothing
    if evaluator.check.yours(evaluator.shown).answer is NameError:
        return []  # the line may be right, and a cell above it not yet run
    if helpers := wrong_helpers(evaluator, program):
        names = " and ".join(helpers)
        return [
            f"Look at your {names}. With ours in {'their' if helpers[1:] else 'its'} place, "
            f"your {evaluator.exercise.name} is right on every position tried.",
            _line_at_fault(evaluator, program, helpers, thorough=False),
        ]
    mistakes, same_code = known_mistakes(evaluator, 1)
    if mistakes and same_code:
        return [mistakes[0].message]
    if not mistakes:
        mistakes, _ = known_mistakes(evaluator, 2)
    said = [mistake.message for mistake in mistakes]
    if mistakes:
        said.append("On every position tried, it answered as a function with that fault would.")
    yours = evaluator.check.yours(evaluator.shown)
    if evaluator.exercise.numpy and "could not be broadcast" in yours.message:
        said.append(
            "A numpy grid cannot say whether a point is `in` it. "
            "Test the row and the column against grid.shape."
        )
    suspects = [name for name in program.own if name not in lessons_own(evaluator, program)]
    if yours.accident == "type":  # a helper may well return another kind of thing
        suspects = [program.name]
    said.append(_line_at_fault(evaluator, program, suspects, thorough=not mistakes))
    if any(said):
        return said
    if yours.accident == "endless":
        return [circling(evaluator, program.built()) or stuck(evaluator, program)]
    return [in_common(evaluator, program.built())]


def _line_at_fault(
    evaluator: Evaluator, program: Program, suspects: list[str], thorough: bool
) -> str:
    drafts = [program.drafts[name] for name in suspects if name in program.drafts]
    if not drafts or program.has_endless_iterator:
        return ""
    # The text that a notebook kept may no longer be the code that runs.
    written = evaluator.outcome(program.built(*drafts), evaluator.shown)
    if not written.same_as(evaluator.outcome(program.built(), evaluator.shown)):
        return ""
    return Repair(evaluator, program, suspects).explained(thorough)
