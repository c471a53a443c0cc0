"""What a learner calls: check, hint, solution and try_out."""

import difflib

from ..drawing.note import Note, present
from ..drawing.page import Page
from ..panels.panel import Panel
from .checker import Check
from .desk import Desk
from .exercise import Exercise, Function
from .feedback import Feedback
from .hints import Hints, solution_of
from .trying import board_for


def _exercise(desk: Desk, which: Function | str) -> Exercise:
    name: str | None = which if isinstance(which, str) else getattr(which, "__name__", None)
    if name is None:
        raise TypeError("Give the function itself, with no brackets after it: check(find_pieces).")
    if name not in desk.course.exercises:
        close = difflib.get_close_matches(name, desk.course.exercises, 1)
        advice = (
            f"Did you mean {close[0]}?"
            if close
            else "Keep the name that the lesson gave the function."
        )
        raise ValueError(f"There is no exercise called {name}. {advice}")
    return desk.course.exercises[name]


def _own(desk: Desk, function: Function) -> Exercise:
    if isinstance(function, str):
        raise TypeError(f"Give the function itself, with no quotes: {function}.")
    return _exercise(desk, function)


def check(desk: Desk, function: Function) -> None:
    """Check your function against the exercise of the same name, and show the result."""
    exercise = _own(desk, function)
    verdict = Check(exercise, function).verdict()
    desk.record(exercise.name, verdict.status == "passed", verdict.status != "not attempted")
    present(Feedback(exercise, function, verdict, Hints(desk, exercise)))


def hint(desk: Desk, exercise: Function | str) -> None:
    """Show the next hint, under the earlier ones. After the last one comes the solution."""
    hints = Hints(desk, _exercise(desk, exercise))
    hints.give()
    notes = hints.given
    if hints.following:
        notes.append(Note("", f"Run this again for {hints.following}."))
    present(Page(notes, []))


def solution(desk: Desk, exercise: Function | str) -> None:
    """Show one solution, and why it works."""
    present(solution_of(_exercise(desk, exercise)))


def try_out(desk: Desk, function: Function) -> Panel:
    """A board that runs your function, whether it is right or wrong."""
    return board_for(_own(desk, function), function)
