"""A course is a list of lessons, and a lesson holds everything that belongs to it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..checker.exercise import Exercise
from ..checker.task import Function
from ..core.game import Game
from ..puzzles.puzzle import Puzzle


class Position(NamedTuple):
    """A position for the classroom board."""

    title: str
    game: str  # as the classroom's menu names it
    diagram: str  # with / between rows
    question: str  # to put to the class; it must fit two short lines
    topic: str = ""  # the classroom's button for it. Next and Back visit the positions with one
    options: Mapping[str, Any] = {}


class Contrast(NamedTuple):
    """Two games for the classroom to set side by side, and a position on which they soon part."""

    names: tuple[str, str]  # of the left game and the right
    left: Game
    right: Game
    diagram: str
    moves: str  # to try

    @property
    def title(self) -> str:
        return " | ".join(self.names)


@dataclass(frozen=True)
class Lesson:
    number: int
    title: str
    exercises: Sequence[Exercise] = ()
    puzzles: Sequence[Puzzle] = ()
    positions: Sequence[Position] = ()
    contrasts: Sequence[Contrast] = ()
    helpers: Sequence[Function] = ()  # what its solutions borrow from its notebook
    extra: Sequence[str] = ()  # the names of the puzzles and exercises under "More practice"
    notebook: str = ""  # its file's name

    def __post_init__(self) -> None:
        for exercise in self.exercises:
            exercise.helpers = self.helpers
            exercise.siblings = [e for e in self.exercises if e.rule and e is not exercise]

    @property
    def core(self) -> list[str]:
        """The names of the puzzles and exercises that finish the lesson."""
        names = [each.name for each in self.puzzles] + [each.name for each in self.exercises]
        return [name for name in names if name not in self.extra]


class Course:
    """The lessons, in the order in which a learner takes them."""

    def __init__(self, *lessons: Lesson, faults: Sequence[str] = ()) -> None:
        self.faults = faults  # why each part of a teacher's material was left out
        self.lessons = {lesson.number: lesson for lesson in lessons}
        self.exercises = {each.name: each for lesson in lessons for each in lesson.exercises}
        for lesson in lessons:
            given = [self.exercises.get(helper.__name__) for helper in lesson.helpers]
            for exercise in lesson.exercises:
                exercise.builds_on = [
                    other
                    for other in dict.fromkeys([*exercise.siblings, *given])
                    if other and other is not exercise
                ]
        self.puzzles = {each.name: each for lesson in lessons for each in lesson.puzzles}
        self.positions = {
            f"{lesson.number:02} {each.title}": each
            for lesson in lessons
            for each in lesson.positions
        }
        self.contrasts = {each.title: each for lesson in lessons for each in lesson.contrasts}
