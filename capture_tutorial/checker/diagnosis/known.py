"""Causes that other functions show: a known mistake, or the solution of an earlier exercise."""

from collections.abc import Iterator
from types import FunctionType

from ...core.arguments import signature_of
from ...execution.live import Live
from ..attempt import Trial, attempt
from ..calls.cases import Call
from ..exercise import Exercise, Mistake
from ..task import Function
from .finding import Finding
from .recorded_call import RecordedCall

_SMALL = 100  # points. Larger boards are slow, and tell two functions apart no better
_SAMPLE = 30  # calls, spread over all the small ones, which are compared first
_STEPS = 400_000  # after which the sample has to be enough
_HELPERS_BOARDS = 4  # of those that a helper was given in the failing call


def known_mistake(check: Trial, shown: Call) -> Mistake | None:
    """The one that the function behaves just like, on every call tried."""
    exercise = check.exercise
    small = [call for call in exercise.calls if len(call[0].points) <= _SMALL]
    sample = [shown, *small[:: max(1, len(small) // _SAMPLE)]]
    # Any two functions that never answer are alike, whatever the reason.
    if check.yours(shown).accident == "endless" or all(check.yours(c).accident for c in sample):
        return None
    for mistake in exercise.mistakes:
        function = exercise.compiled(mistake.applied_to(exercise.solution))
        if _are_alike(check, function, sample, small):
            return mistake
    return None


def _are_alike(check: Trial, other: Function, sample: list[Call], more: list[Call]) -> bool:
    steps = 0
    for number, call in enumerate([*sample, *more]):
        if number >= len(sample) and steps > _STEPS:
            break
        yours, theirs = check.yours(call), attempt(check.exercise, other, call)
        if yours.accident == "endless" or not yours.same_as(theirs):
            return False
        steps += yours.steps + theirs.steps
    return True


def wrong_helper(run: RecordedCall) -> Iterator[Finding]:
    """A function that the failing call went through, and that fails its own exercise."""
    for earlier in run.exercise.builds_on:
        helper = run.notebook.get(earlier.name)
        if isinstance(helper, Live):
            helper = helper.resolve()
        if not isinstance(helper, FunctionType) or not _may_answer(run, helper, earlier):
            continue
        entered = [step.board for step in run.steps if step.code is helper.__code__]
        if not entered:
            continue
        boards = [board for board in dict.fromkeys(entered) if board][:_HELPERS_BOARDS]
        trial = Trial(earlier, helper)
        if any(map(trial.fails, earlier.calls.cases.on([*boards, *earlier.chosen_boards]))):
            sentence = (
                f"Your function calls `{earlier.name}`, and that one is wrong. Mend it first: "
                f"`check({earlier.name})` shows where it fails."
            )
            yield Finding("wrong helper", sentence, cause=f"It calls a wrong {earlier.name}.")


def _may_answer(run: RecordedCall, helper: FunctionType, earlier: Exercise) -> bool:
    """Whether the function is meant as that exercise's, and does not merely share its name."""
    is_beside_it = any(source.code is helper.__code__ for source in run.program.in_its_cell)
    if is_beside_it and run.exercise.calls.stages:  # a whole program may keep its board otherwise
        return False
    return len(signature_of(helper).parameters) == len(earlier.parameters)
