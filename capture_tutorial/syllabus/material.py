"""A teacher's own exercises and puzzles, from the file material.py beside the notebooks."""

import linecache
from pathlib import Path
from typing import Any

from ..checker.exercise import Exercise
from ..execution.errors import describe, line_at_fault
from ..execution.faults import collecting_faults
from ..puzzles.puzzle import Puzzle
from .course import Course, Lesson

NAME = "material.py"
NUMBER, TITLE = 99, "From your teacher"


def with_material(course: Course, path: Path) -> Course:
    """The course with one more lesson: every Exercise and Puzzle that the file keeps in a
    variable, alone or in a list. A file that is not there adds nothing."""
    if not path.is_file():
        return course
    scope: dict[str, Any] = {"__name__": path.stem, "__file__": str(path)}
    linecache.checkcache(str(path))
    try:
        with collecting_faults() as faulty:
            exec(compile(path.read_bytes(), str(path), "exec"), scope)
    except Exception as error:
        raise ValueError(
            f"{path.name} cannot be used. {describe(error)}\n{line_at_fault(error)}".strip()
        ) from None
    kept = [value if isinstance(value, list | tuple) else [value] for value in scope.values()]
    found = list({id(each): each for values in kept for each in values}.values())
    found = [each for each in found if id(each) not in faulty]
    faults = [f"Left out of {path.name}: {why}" for _, why in faulty.values()]
    exercises = [each for each in found if isinstance(each, Exercise)]
    puzzles = [each for each in found if isinstance(each, Puzzle)]
    if not exercises and not puzzles and not faults:
        raise ValueError(f"{path.name} keeps no Exercise or Puzzle. Put each in a variable.")
    taken = {*course.exercises, *course.puzzles}
    for name in [each.name for each in exercises] + [each.name for each in puzzles]:
        if name in taken:
            raise ValueError(f"{path.name} uses the name {name}, which is taken. Choose another.")
        taken.add(name)
    return Course(
        *course.lessons.values(), Lesson(NUMBER, TITLE, exercises, puzzles), faults=faults
    )
