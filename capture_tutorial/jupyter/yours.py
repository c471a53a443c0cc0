"""`yours.hops` is the learner's `hops`, or ours until it is attempted.

A lesson's pictures call it straight from a cell. There it says whose function ran, and
turns an accident into a note, so that the cells below can still be run.
"""

import sys
from collections.abc import Callable
from functools import partial
from types import FunctionType
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from ..checker.answers import WrongType
from ..checker.calls.cases import Arguments
from ..checker.exercise import Exercise
from ..checker.task import Function
from ..core.board import Board
from ..drawing.note import Note, present
from ..execution.errors import describe, line_at_fault
from ..execution.guard import CLICK, is_guarding, run
from ..execution.live import Live, LiveNames, Namespace, Survey
from ..syllabus.course import Course


class Yours(LiveNames):
    """Each lesson's rule, by its name: yours if you have attempted it, and ours until then."""

    def __init__(self, course: Callable[[], Course]) -> None:
        self._course = course
        self._rules: dict[tuple[int, str], _Rule] = {}

    def live(self, name: str, namespace: Namespace) -> Live | None:
        key = id(namespace), name
        if key not in self._rules and (exercise := self._course().exercises.get(name)):
            self._rules[key] = _Rule(namespace, exercise)
        return self._rules.get(key)

    def stand_in_for(self, exercise: Exercise, function: Function) -> None:
        """If this is a lesson's rule, and is not attempted, let ours answer to its name."""
        if exercise.rule and isinstance(function, FunctionType):
            if rule := self.live(exercise.name, function.__globals__):
                rule.stand_in()

    def __getattr__(self, name: str) -> Live:
        if not name.startswith("_") and (rule := self.live(name, sys._getframe(1).f_globals)):
            return rule
        raise AttributeError(f"No exercise is called {name}. Call your function without `yours.`")

    def __repr__(self) -> str:
        return "<yours: add the name of an exercise, as in yours.hops>"


class _Rule(Live):
    def __init__(self, namespace: Namespace, exercise: Exercise) -> None:
        super().__init__(namespace, exercise.reference, exercise.is_untouched)
        self._exercise, self.is_ours_secret = exercise, not exercise.is_ours
        self._occasion: object = None  # the run of a cell that has been told whose function it is
        self._broken = False  # in that run

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        function = self.resolve()
        if is_guarding():  # by a board or a check, which does its own telling
            return function(*arguments, **keywords)
        shell = get_ipython()
        occasion = function, shell and shell.last_execution_result
        if occasion != self._occasion:
            self._occasion, self._broken = occasion, False
            _announce(self)
        if self._broken and shell:
            return self._nothing()
        outcome = run(partial(function, **keywords), *arguments, max_steps=CLICK)
        print(outcome.printed, end="")
        if outcome.error:
            return self._went_wrong(describe(outcome.error), line_at_fault(outcome.error))
        return self._drawable(arguments, outcome.value)

    def _drawable(self, arguments: Arguments, value: Any) -> Any:
        exercise = self._exercise
        if not arguments or not (exercise.calls.numpy or isinstance(arguments[0], Board)):
            return value
        board = Board.from_numpy(arguments[0]) if exercise.calls.numpy else arguments[0]
        try:
            answer = exercise.calls.read((board, arguments[1:]), value)
        except WrongType:
            return self._went_wrong(f"It returned {value!r:.80}, and not {exercise.calls.wanted}.")
        if exercise.calls.answer != "points" or answer is None:
            return value
        if outside := sorted(point for point in answer if point not in board):
            message = f"It returned {outside!r:.80}, off the board. Those points are left out."
            present(Note("", message, tone="bad"))
        points = [tuple(board.point(point)) for point in value if point in board]
        return set(points) if isinstance(value, set) else points

    def _went_wrong(self, message: str, code: str = "") -> Any:
        self._broken = True
        title = f"Your {self.__name__} gave no answer here, so none is shown."
        present(Note(title, message, code, "bad"))
        return self._nothing()

    def _nothing(self) -> Any:
        return [] if self._exercise.calls.answer == "points" else None


def _announce(rule: Live) -> None:
    """Say whose function this cell runs, and take that back if the function is changed later."""
    survey, shell = Survey([rule]), get_ipython()
    note = Note("", survey.banner("This cell"))
    if not shell:
        return print(note)
    handle = display(note, display_id=True)

    def after_a_cell(_: object) -> None:
        if Survey([rule]).codes != survey.codes:
            shell.events.unregister("post_run_cell", after_a_cell)
            text = f"{rule.__name__} has changed since this was drawn. Run this cell again."
            handle.update(Note("Out of date.", text, tone="bad"))

    shell.events.register("post_run_cell", after_a_cell)
