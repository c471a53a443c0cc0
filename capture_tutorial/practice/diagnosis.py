"""Say why a function fails."""

import itertools
from types import FunctionType

from ..search.positions import transposed
from .bytecode import with_constant
from .exercise import Call
from .running import Outcome, Trial, run


def diagnose(check: Trial, smallest: Call) -> str:
    """A mistake is named only if the function behaves just like it on every position."""
    if check.yours(smallest).accident not in ("", "error"):
        return ""
    exercise, calls = check.exercise, [smallest, *check.exercise.calls]
    for mistake in exercise.mistakes:
        mistaken = exercise.compiled(mistake.applied_to(exercise.solution))
        if all(check.yours(call).same_as(run(exercise, mistaken, call, None)) for call in calls):
            return mistake.message
    if slip := _slip(check, smallest):
        return slip
    squares = [call for call in calls if call[0].rows == call[0].cols]
    if not any(map(check.fails, squares)):
        return (
            "It is right on every square board, and fails on a rectangle. "
            "Are rows and columns swapped?"
        )
    for swaps in list(itertools.product([False, True], repeat=3))[1:]:
        if all(_right_if_swapped(check, call, *swaps) for call in squares):
            return (
                "Row and column are swapped somewhere. A point is (row, col), with the row first."
            )
    return ""


def _slip(check: Trial, smallest: Call) -> str:
    """Habits carried between a numpy grid and a Board."""
    if check.exercise.numpy and "could not be broadcast" in check.yours(smallest).message:
        return (
            "A numpy grid cannot say whether a point is `in` it. "
            "Test the row and the column against grid.shape."
        )
    function = check.function
    if isinstance(function, FunctionType):
        old, new = (None, ".") if check.exercise.numpy else (".", None)
        code = with_constant(function.__code__, old, new)
        mended = FunctionType(
            code, function.__globals__, None, function.__defaults__, function.__closure__
        )
        if code != function.__code__ and not any(
            map(Trial(check.exercise, mended).fails, check.exercise.calls)
        ):
            return f"Here an empty cell holds {new!r}, not {old!r}."
    return ""


def _right_if_swapped(check: Trial, call: Call, board: bool, points: bool, answer: bool) -> bool:
    arguments = tuple(a[::-1] if points and isinstance(a, tuple) else a for a in call[1])
    got = check.yours((transposed(call[0]) if board else call[0], arguments))
    if answer and not got.accident and check.exercise.answer == "points":
        got = Outcome(frozenset(point[::-1] for point in got.answer))
    elif answer and not got.accident and check.exercise.answer == "point":
        got = Outcome(got.answer[::-1])
    return got.same_as(check.expected(call))
