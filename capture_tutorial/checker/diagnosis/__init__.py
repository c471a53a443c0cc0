"""Choose the one most useful thing to say about a wrong answer.

A slip in its text comes first, then a cause that running it establishes, then what its run shows.
"""

import warnings

from ..attempt import Trial
from ..calls.cases import Call
from ..difference import Difference
from ..exercise import Mistake
from .causes import kept_between_calls, known_mistake, wrong_helpers
from .evaluator import Evaluator
from .explain import explanations
from .finding import Finding
from .program import Program
from .purity import is_pure
from .recorded_call import RecordedCall
from .repair import line_to_look_at
from .slips import find_slip, find_unused_argument

__all__ = ["Finding", "diagnose"]


def diagnose(check: Trial, call: Call, difference: Difference) -> Finding | None:
    exercise, program, yours = check.exercise, Program(check.function), check.yours(call)
    evaluator = Evaluator(check, call)
    may_copy = bool(program.own) and is_pure(check.function) and not yours.undefined
    slip = find_slip(program)
    if may_copy and not slip:
        if cause := kept_between_calls(evaluator, program) or wrong_helpers(evaluator, program):
            return cause

    mistake = known_mistake(evaluator)
    if slip and not (mistake and _makes_the_same_slip(mistake, slip, check)):
        return slip._replace(cause=mistake.message if mistake else slip.cause)
    if not mistake and not yours.accident and (unused := find_unused_argument(program, exercise)):
        return unused

    run = RecordedCall(exercise, program, call, yours)
    found = explanations(run, difference)
    line = None
    if may_copy and yours.accident in ("", "error", "endless"):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # edited code is often odd
            if not evaluator.passes(program.built()):  # or any edit would seem to mend it
                line = line_to_look_at(evaluator, program, run)
    best = next((each for each in found if line in each.lines), found[0] if found else None)

    if mistake:
        known = Finding("known mistake", mistake.message, (), mistake.message, best and best.moment)
        if slip or line:
            return known._replace(lines=slip.lines if slip else (line,) if line else ())
        if best and best.lines and len(found) <= 2:  # with more, it may be about another test
            return known._replace(sentence=f"{mistake.message} {best.sentence}", lines=best.lines)
        return known
    if line and not (best and line in best.lines):
        best = best or Finding("run", "")
        sentence = f"{best.sentence} Look at line {line.number}{' too' * bool(best.lines)}."
        return best._replace(sentence=sentence.strip(), lines=tuple(sorted({*best.lines, line})))
    return best


def _makes_the_same_slip(mistake: Mistake, slip: Finding, check: Trial) -> bool:
    """Then the known mistake's own words, which may be a teacher's, are about that very slip."""
    function = check.exercise.compiled(mistake.applied_to(check.exercise.solution))
    its_slip = find_slip(Program(function))
    return bool(its_slip and its_slip.cause == slip.cause)
