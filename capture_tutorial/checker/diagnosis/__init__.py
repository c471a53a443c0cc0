"""Say what is certain about a wrong answer, and stop.

A cause is named if the text or the run shows one. Otherwise the finding is at most the line that
decided the answer. Only the learner's own functions are run, as they wrote them.
"""

from collections.abc import Iterable, Iterator
from itertools import chain

from ..attempt import Trial
from ..difference import Difference
from .answer_form import no_answer, wrong_kind
from .bearing import is_a_cause
from .comparisons import mismatches
from .crashes import about_the_crash, at_the_crash, undefined_name
from .deciding import deciding_line
from .endless import endless
from .finding import Finding, Suspect
from .known import known_mistake, wrong_helper
from .loop_slips import loop_slips, unused_loop_variables
from .recorded_call import RecordedCall
from .slips import one_colour, slips, unused_arguments

__all__ = ["Finding", "RecordedCall", "diagnose"]


def diagnose(check: Trial, run: RecordedCall, difference: Difference) -> Finding | None:
    mistake = known_mistake(check, run.call)
    certain = next(_certain_causes(run), None)
    # A teacher's own words always come first.
    if mistake and not (certain and run.exercise.is_ours):
        return Finding("known mistake", mistake.message, cause=mistake.message)
    if certain:
        return certain._replace(cause=mistake.message) if mistake else certain
    if run.yours.accident == "error":
        return at_the_crash(run)
    if run.yours.accident == "endless":  # what it leaves out is not why it had to be stopped
        return None
    left_out = chain(unused_arguments(run), unused_loop_variables(run.program), one_colour(run))
    return next(_causes_among(run, left_out), None) or deciding_line(run, difference)


def _certain_causes(run: RecordedCall) -> Iterator[Finding]:
    """The most telling first. Those that are read from the run itself need no second look."""
    accident = run.yours.accident
    if accident == "endless":
        yield from endless(run)
    yield from undefined_name(run)
    yield from _causes_among(run, slips(run.program))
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
        yield from _causes_among(run, chain(mismatches(run), loop_slips(run.program)))


def _causes_among(run: RecordedCall, suspects: Iterable[Suspect]) -> Iterator[Finding]:
    for suspect in suspects:
        if is_a_cause(run, suspect):
            statement = suspect.source.statement_at(getattr(suspect.node, "lineno", 0))
            moments = (visit.index for visit in run.visits if visit.statement is statement)
            yield suspect.as_finding(next(moments, None))
