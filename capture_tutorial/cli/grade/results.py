"""The marks and troubles of each notebook, and of the class."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...exercises.checker import Status
from ...exercises.course import Course
from .steps import Instruction


class Drawing(NamedTuple):
    size: int  # of its board
    svg: str  # the card that the student was shown


class Mark(NamedTuple):
    status: Status = "not attempted"
    cause: str = ""  # the same words for all who made this mistake
    detail: str = ""
    cell: int = 0
    drawing: Drawing | None = None


@dataclass
class GradedFile:
    """One file's marks. Of two attempts in it, the lower one counts, as after Run All."""

    name: str
    troubles: list[str] = field(default_factory=list)
    lessons: set[int] = field(default_factory=set)
    marks: dict[str, Mark] = field(default_factory=dict)

    def add_mark(self, exercise: str, mark: Mark) -> None:
        if mark.cell >= self.marks.get(exercise, Mark()).cell:
            self.marks[exercise] = mark

    def add_error(self, step: Instruction, why: str) -> None:
        """Note that a step raised an error outside any call of an answer, or lost its process."""
        self.troubles.append(f"Cell {step.cell}{f', {step.name}' if step.name else ''}: {why}")
        if step.name and self.marks.get(step.name, Mark()).cell != step.cell:
            mark = Mark("failed", "It could not be run to its end.", why, step.cell)
            self.add_mark(step.name, mark)

    def add_event(self, step: Instruction, event: dict[str, Any]) -> None:
        """Take in a line of the worker's log."""
        match event:
            case {"error": str(why)}:
                self.add_error(step, why[:500])
            case {
                "status": "passed" | "failed" as status,
                "cause": str(cause),
                "detail": str(text),
            }:
                self.add_mark(step.name, Mark(status, cause[:500], text[:1000], step.cell))
            case {"size": int(size), "svg": str(svg)}:
                if (mark := self.marks.get(step.name)) and mark.cell == step.cell:
                    self.marks[step.name] = mark._replace(drawing=Drawing(size, svg))


class Results:
    def __init__(self, course: Course, files: dict[str, list[GradedFile]]) -> None:
        self.course = course
        self.files = files  # for each student
        handed_in = {n for own in files.values() for file in own for n in file.lessons}
        self.lessons = {  # the exercises of each lesson that anyone handed in
            number: [exercise.name for exercise in lesson.exercises]
            for number, lesson in course.lessons.items()
            if number in handed_in and lesson.exercises
        }
        self.exercises = [name for names in self.lessons.values() for name in names]

    def _best_file(self, student: str, exercise: str) -> GradedFile | None:
        tried = [file for file in self.files[student] if exercise in file.marks]
        return max(tried, key=lambda file: file.marks[exercise].status == "passed", default=None)

    def mark(self, student: str, exercise: str) -> Mark:
        """Return the best mark from any of the student's notebooks."""
        best = self._best_file(student, exercise)
        return best.marks[exercise] if best else Mark()

    def troubles(self) -> list[tuple[str, str, str]]:
        """Return the student, the file and the text of each note for the teacher."""
        return [
            (student, file.name, text)
            for student, files in self.files.items()
            for file in sorted(files, key=lambda file: file.name)
            for text in dict.fromkeys(file.troubles + self._notes_on_copies(student, file))
        ]

    def _notes_on_copies(self, student: str, file: GradedFile) -> list[str]:
        notes = []
        for number, names in self.lessons.items():
            copies = sum(number in other.lessons for other in self.files[student])
            if number in file.lessons and copies > 1:
                won = ", ".join(name for name in names if self._best_file(student, name) is file)
                notes.append(
                    f"One of {copies} copies of {self.course.lessons[number].title}. "
                    f"The best result counts: this copy's for {won or 'no exercise'}."
                )
        return notes
