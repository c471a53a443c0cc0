"""The marks and troubles of each notebook, and of the class."""

import re
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from ...syllabus.course import Course
from .roster import Roster
from .steps import Instruction, Plan

Status = Literal["passed", "failed", "not attempted", "not checked"]
_SVG_TAG = re.compile(
    r'</?(svg|title|g|rect|circle|text|polygon|polyline)( (?!on|style)[\w:-]+="[^"<>]*")*/?>'
)


class Drawing(NamedTuple):
    size: int  # of its board
    svg: str  # the card that the student was shown

    @property
    def is_safe(self) -> bool:
        """A student's process drew it, so it may hold only our painter's tags."""
        return "<" not in _SVG_TAG.sub("", self.svg)


class Mark(NamedTuple):
    status: Status = "not attempted"
    cause: str = ""  # the same words for all who made this mistake
    detail: str = ""
    cell: int = 0
    drawing: Drawing | None = None


def _worth(mark: Mark) -> tuple[bool, bool, int]:
    return mark.status == "passed", mark.status == "not checked", mark.cell


@dataclass
class GradedFile:
    """One file's marks. Of several attempts in it, one that passes counts, or else the last."""

    name: str
    troubles: list[str] = field(default_factory=list)
    lessons: set[int] = field(default_factory=set)
    marks: dict[str, Mark] = field(default_factory=dict)
    attempts: dict[str, set[int]] = field(default_factory=dict)  # the cells of each answer

    def add_plan(self, plan: Plan) -> None:
        self.lessons = plan.lessons
        self.troubles += plan.troubles
        for name, cell, error in plan.broken:
            self.add_mark(name, Mark("failed", "Its cell has a syntax error.", error, cell))
        for name, cell, error in plan.too_new:
            self.add_mark(name, Mark("not checked", "", error, cell))

    def add_mark(self, exercise: str, mark: Mark) -> None:
        self.attempts.setdefault(exercise, set()).add(mark.cell)
        self.marks[exercise] = max(mark, self.marks.get(exercise, mark), key=_worth)

    def notes(self) -> list[str]:
        return self.troubles + [
            f"It has {len(cells)} attempts at {name}. That in cell {self.marks[name].cell} counts."
            for name, cells in self.attempts.items()
            if len(cells) > 1
        ]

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
                mark, drawing = self.marks.get(step.name), Drawing(size, svg)
                if mark and mark.cell == step.cell and drawing.is_safe:
                    self.marks[step.name] = mark._replace(drawing=drawing)


class Results:
    def __init__(
        self,
        course: Course,
        roster: Roster,
        files: dict[str, list[GradedFile]],
        that_were_set: list[str],
    ) -> None:
        self.course, self.roster = course, roster
        self.files = files  # for each student
        handed_in = {n for own in files.values() for file in own for n in file.lessons}
        self.lessons = {  # the exercises of each lesson that was set, or that anyone handed in
            number: [exercise.name for exercise in lesson.exercises]
            for number, lesson in course.lessons.items()
            if number in handed_in or any(each.name in that_were_set for each in lesson.exercises)
            if lesson.exercises
        }
        self.exercises = [name for names in self.lessons.values() for name in names]
        self.scored = that_were_set or self.exercises

    def score(self, student: str) -> int | None:
        """How many of the scored exercises are passed. None while one could not be checked."""
        statuses = [self.mark(student, name).status for name in self.scored]
        return None if "not checked" in statuses else statuses.count("passed")

    def _best_file(self, student: str, exercise: str) -> GradedFile | None:
        tried = [file for file in self.files[student] if exercise in file.marks]
        return max(tried, key=lambda file: _worth(file.marks[exercise])[:2], default=None)

    def mark(self, student: str, exercise: str) -> Mark:
        """Return the best mark from any of the student's notebooks."""
        best = self._best_file(student, exercise)
        return best.marks[exercise] if best else Mark()

    def troubles(self) -> list[tuple[str, str, str]]:
        """Return the student, the file and the text of each note for the teacher."""
        left_out = "It is nobody's notebook or zip, so it was left out."
        notes = [("", path, left_out) for path in self.roster.others]
        notes += [(each.name, "", each.trouble) for each in self.roster.students if each.trouble]
        return notes + [
            (student, file.name, text)
            for student, files in self.files.items()
            for file in sorted(files, key=lambda file: file.name)
            for text in dict.fromkeys(file.notes() + self._notes_on_copies(student, file))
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
