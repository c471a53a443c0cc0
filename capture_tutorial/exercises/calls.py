"""What a learner calls: check, hint, solution and try_out."""

import difflib
from typing import Literal, get_args

from ..drawing.note import Note, present
from ..drawing.page import Page
from ..panels.panel import Panel
from .checker import Check, Verdict
from .exercise import Exercise, Function
from .feedback import Feedback
from .hints import Hints, solution_of
from .session import Session
from .try_out import board_for


def _exercise(session: Session, which: Function | str) -> Exercise:
    name: str | None = which if isinstance(which, str) else getattr(which, "__name__", None)
    if name is None:
        raise TypeError("Give the function itself, with no brackets after it: check(find_pieces).")
    known = session.course.exercises
    if name not in known:
        close = difflib.get_close_matches(name, known, 1)
        advice = (
            f"Did you mean {close[0]}?"
            if close
            else "Keep the name that the lesson gave the function."
        )
        raise ValueError(f"There is no exercise called {name}. {advice}")
    return known[name]


def _own(session: Session, function: Function) -> Exercise:
    if isinstance(function, str):
        raise TypeError(f"Give the function itself, with no quotes: {function}.")
    return _exercise(session, function)


Mode = Literal["show", "return", "raise"]


def check(session: Session, function: Function, mode: Mode = "show") -> Verdict | None:
    if mode not in get_args(Mode):
        raise ValueError(f"The mode is one of {get_args(Mode)}, not {mode!r}.")
    exercise = _own(session, function)
    verdict = Check(exercise, function).verdict()
    if mode == "return":
        return verdict
    if mode == "show":
        session.record(exercise.name, bool(verdict), verdict.status != "not attempted")
        present(Feedback(exercise, function, verdict, Hints(session, exercise)))
    elif not verdict:
        raise AssertionError(repr(Feedback(exercise, function, verdict, Hints(session, exercise))))
    return None


def hint(session: Session, exercise: Function | str) -> None:
    """Show the next hint, under the earlier ones. After the last one comes the solution."""
    hints = Hints(session, _exercise(session, exercise))
    hints.give()
    notes = hints.given
    if hints.following:
        notes.append(Note("", f"Run this again for {hints.following}."))
    present(Page(notes, []))


def solution(session: Session, exercise: Function | str) -> None:
    """Show one solution, and why it works."""
    present(solution_of(_exercise(session, exercise)))


def try_out(session: Session, function: Function) -> Panel:
    """A board that runs your function, whether it is right or wrong."""
    return board_for(_own(session, function), function)
