"""Say what the learner's code did in the call that went wrong. Nothing is edited for this."""

from ...difference import Difference
from ..finding import Finding
from ..recorded_call import RecordedCall
from .accidents import about_the_accident, at_the_crash, endless_loop, endless_recursion
from .points import why_added, why_left_out
from .referee import in_the_last_move
from .values import how_it_decided


def explanations(run: RecordedCall, difference: Difference) -> list[Finding]:
    """True statements about the run, the most telling first."""
    accident = run.yours.accident
    if run.main and accident == "endless":
        return [*endless_recursion(run), *endless_loop(run)]
    if not run.main or not run.is_whole:
        return []
    if accident == "error":
        return list(at_the_crash(run))
    if not run.main[-1].ending:  # the recorded call went otherwise than the checked one
        return []
    if accident:
        return list(about_the_accident(run))
    match difference.kind:
        case "extra":
            return list(why_added(run, difference.point))
        case "missed":
            return list(why_left_out(run, difference.point))
        case "changed" | "unchanged" | "not skipped":
            return list(in_the_last_move(run, difference))
    return list(how_it_decided(run))
