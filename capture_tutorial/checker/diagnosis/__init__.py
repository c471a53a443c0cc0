"""Say what is certain about a wrong answer, and stop.

A cause is named if the text or the run shows one. Otherwise the finding is at most the line that
decided the answer. Only the learner's own functions are run, as they wrote them.
"""

from collections.abc import Iterator

from ..attempt import Trial
from ..calls.cases import Call
from ..difference import Difference
from .answer_form import no_answer, wrong_kind
from .comparisons import mismatches
from .crashes import about_the_crash, at_the_crash, undefined_name
from .deciding import deciding_line
from .endless import endless
from .finding import Finding
from .known import known_mistake, wrong_helper
from .loop_slips import loop_slips, unused_loop_variable
from .program import Program
from .recorded_call import RecordedCall
from .slips import find_one_colour, find_slip, find_unused_argument

__all__ = ["Finding", "diagnose"]


def diagnose(check: Trial, call: Call, difference: Difference) -> Finding | None:
    exercise, program, yours = check.exercise, Program(check.function), check.yours(call)
    run = RecordedCall(exercise, program, call, yours)
    mistake = known_mistake(check, call)
    certain = next(_certain_causes(run), None)
    if mistake and not (certain and exercise.is_ours):  # a teacher's own words always come first
        return Finding("known mistake", mistake.message, cause=mistake.message)
    if certain:
        return certain._replace(cause=mistake.message) if mistake else certain
    if yours.accident == "error":
        return at_the_crash(run)
    left_out = (
        find_unused_argument(program, exercise)
        or unused_loop_variable(program)
        or find_one_colour(program, exercise)
    )
    return left_out or deciding_line(run, difference)


def _certain_causes(run: RecordedCall) -> Iterator[Finding]:
    """The most telling first."""
    accident = run.yours.accident
    if accident == "endless":
        yield from endless(run)
    yield from undefined_name(run)
    if slip := find_slip(run.program):
        yield slip
    yield from wrong_helper(run)
    match accident:
        case "error":
            yield from about_the_crash(run)
        case "type":
            yield from wrong_kind(run)
        case "changed":
            yield Finding("accident", run.yours.message, cause="It changes what it was given.")
    yield from no_answer(run)
    if accident != "type":  # these would be about some other fault than the one that is shown
        yield from mismatches(run)
        yield from loop_slips(run.program)
