"""What a learner calls: check, hint, solution, try_out, progress, puzzle and classroom."""

import difflib
from functools import cache
from pathlib import Path
from typing import Literal, get_args

from IPython.core.getipython import get_ipython

from ..checker.exercise import Exercise
from ..checker.feedback import Feedback
from ..checker.hints import Hints, solution_of
from ..checker.task import Function
from ..checker.try_out import board_for
from ..checker.verdict import Check, Verdict
from ..core.game import Game, start_of
from ..core.state import State
from ..course import COURSE
from ..course_progress.session import Session
from ..course_progress.summary import Progress
from ..drawing.note import Note, present
from ..drawing.page import Page
from ..execution.live import Live
from ..panels.panel import Panel
from ..projector.panel import Classroom
from ..puzzles.panel import PuzzleSet
from .lesson_names import defined_above
from .yours import Yours

Mode = Literal["show", "return", "raise"]

# The package's functions that only show something or run a playtest.
DEMONSTRATIONS = (
    *("animate", "check", "classroom", "clickable", "hint", "play", "playtest", "progress"),
    *("puzzle", "review", "share", "show", "solution", "step_through", "try_out", "where_differ"),
)

yours = Yours(lambda: session().course)


@cache
def _session_in(folder: Path) -> Session:
    return Session(COURSE, folder)


def session() -> Session:
    """Each folder of lessons has a session of its own. A notebook's is where its kernel started."""
    return _session_in(Path(getattr(get_ipython(), "starting_dir", None) or Path.cwd()))


def _exercise(which: Function | str) -> Exercise:
    name: str | None = which if isinstance(which, str) else getattr(which, "__name__", None)
    if name is None:
        raise TypeError("Give the function itself, with no brackets after it: check(find_pieces).")
    known = session().course.exercises
    if name not in known:  # a lambda, say, has only the name of its variable
        notebook = getattr(which, "__globals__", {})
        name = next((each for each in known if notebook.get(each) is which), name)
    if name not in known:
        close = difflib.get_close_matches(name, known, 1)
        advice = "Keep the name that the lesson gave the function."
        if close:
            advice = f"Did you mean {close[0]}?"
        raise ValueError(f"There is no exercise called {name}. {advice}")
    return known[name]


def _exercise_answered_by(function: Function) -> Exercise:
    if isinstance(function, str):
        raise TypeError(f"Give the function itself, with no quotes: {function}.")
    return _exercise(function)


def check(function: Function, mode: Mode = "show") -> Verdict | None:
    """Check your function against the exercise of the same name, and show the result.

    For other tools, "return" gives the verdict, and "raise" raises AssertionError unless it passes.
    """
    if mode not in get_args(Mode):
        raise ValueError(f"The mode is one of {get_args(Mode)}, not {mode!r}.")
    if isinstance(function, Live):
        function = function.latest()
    exercise = _exercise_answered_by(function)
    notebook = getattr(function, "__globals__", {})
    for name, other in session().course.exercises.items():
        if other is not exercise and name in notebook:  # it may call a rule that is still untouched
            yours.stand_in_for(other, notebook[name])
    verdict = Check(exercise, function).verdict()
    if mode == "return":
        return verdict
    hints = Hints(session().hints_given, exercise)
    feedback = Feedback(exercise, function, verdict, hints)
    if mode == "show" and verdict.yours.undefined in defined_above(exercise.name):
        text = (
            f"It uses {verdict.yours.undefined}, which a cell further up defines. "
            "Run that cell, and then this one."
        )
        present(Note(f"{exercise.name}: not checked yet.", text, verdict.yours.code))
    elif mode == "show":
        # Any unknown name may be one of the learner's own, in a cell that has not been run.
        attempted = verdict.status != "not attempted" and not verdict.yours.undefined
        session().record(exercise.name, bool(verdict), attempted)
        if verdict.status == "failed" and verdict.call and not verdict.has_a_cause:
            hints.offer(verdict.stages)
        present(feedback)
        yours.stand_in_for(exercise, function)
    elif not verdict:
        raise AssertionError(repr(feedback))
    return None


def hint(exercise: Function | str) -> None:
    """Show the next hint. After the last one comes the solution."""
    hints = Hints(session().hints_given, _exercise(exercise))
    hints.give()
    notes = hints.given
    if hints.following:
        notes.append(Note("", f"Run this again for {hints.following}."))
    present(Page(notes, []))


def solution(exercise: Function | str) -> None:
    """Show one solution, and why it works."""
    present(solution_of(_exercise(exercise)))


def try_out(function: Function) -> Panel:
    """A board that runs your function, whether it is right or wrong."""
    return board_for(_exercise_answered_by(function), function)


def progress(lesson: int | None = None) -> Progress:
    """What is solved, and what to do next: in one lesson, or with no number in the whole course."""
    lessons = session().course.lessons
    if lesson is not None and (isinstance(lesson, bool) or lesson not in list(lessons)):
        raise ValueError(
            f"There is no lesson {lesson!r}. The lessons are "
            f"{', '.join(map(str, sorted(lessons)))}. For the whole course: progress()"
        )
    return Progress(session(), None if lesson is None else lessons[lesson])


def puzzle(*names: str) -> PuzzleSet:
    """A board with these puzzles, one after another. With no name, all of them."""
    known = session().course.puzzles
    for name in names:
        if name not in known:
            close = ", ".join(difflib.get_close_matches(str(name), known, cutoff=0))
            raise ValueError(f"There is no puzzle {name!r}. The nearest names are {close}.")
    return PuzzleSet([known[name] for name in names or known], session().record, session().solved)


def classroom(game: Game | State | None = None) -> Classroom:
    """The board for a projector, in a notebook. It opens on the course, or on your game."""
    own = None if game is None else start_of(game, "classroom(games.go())")
    return Classroom(session().course, own)
