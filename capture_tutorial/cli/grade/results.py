"""What is known about a class: each notebook's marks, a picture for each mistake, and troubles."""

from __future__ import annotations

from typing import Any, NamedTuple

from ...exercises.checker import Status
from ...exercises.course import Course
from .steps import Instruction, Plan

_WORST_FIRST: list[Status] = ["not attempted", "failed", "passed"]


class Mark(NamedTuple):
    status: Status = "not attempted"
    cause: str = ""  # the same words for all who made this mistake
    detail: str = ""
    cell: int = 0


class Drawing(NamedTuple):
    size: int  # of its board
    svg: str
    key: str


class Trouble(NamedTuple):
    student: str
    file: str
    text: str


class Results:
    def __init__(self, course: Course) -> None:
        self.course = course
        self.sheets: dict[str, list[NotebookMarks]] = {}  # for each student
        self.drawings: dict[tuple[str, str], Drawing] = {}  # the least, by exercise and cause
        self._troubles: list[Trouble] = []

    def enrol(self, student: str) -> None:
        self.sheets[student] = []

    def sheet(self, student: str, file: str) -> NotebookMarks:
        self.sheets[student].append(sheet := NotebookMarks(self, student, file))
        return sheet

    def trouble(self, student: str, file: str, text: str) -> None:
        self._troubles.append(Trouble(student, file, text))

    @property
    def lessons(self) -> dict[int, list[str]]:
        """The exercises of each lesson that anyone handed in, in the course's order."""
        given = {n for sheets in self.sheets.values() for sheet in sheets for n in sheet.lessons}
        return {
            number: [exercise.name for exercise in lesson.exercises]
            for number, lesson in self.course.lessons.items()
            if number in given and lesson.exercises
        }

    @property
    def exercises(self) -> list[str]:
        return [name for names in self.lessons.values() for name in names]

    def _best(self, student: str, name: str) -> NotebookMarks | None:
        tried = [sheet for sheet in self.sheets[student] if name in sheet.marks]
        return max(tried, key=lambda s: _WORST_FIRST.index(s.marks[name].status), default=None)

    def mark(self, student: str, name: str) -> Mark:
        """The best from any of the student's notebooks."""
        best = self._best(student, name)
        return best.marks[name] if best else Mark()

    @property
    def troubles(self) -> list[Trouble]:
        found = list(self._troubles)
        for student, sheets in self.sheets.items():
            for number, names in self.lessons.items():
                copies = [sheet for sheet in sheets if number in sheet.lessons]
                for sheet in copies if len(copies) > 1 else []:
                    won = ", ".join(name for name in names if self._best(student, name) is sheet)
                    text = (
                        f"One of {len(copies)} copies of {self.course.lessons[number].title}. "
                        f"The best result counts: this copy's for {won or 'no exercise'}."
                    )
                    found.append(Trouble(student, sheet.file, text))
        order = {student: place for place, student in enumerate(self.sheets)}
        return sorted(dict.fromkeys(found), key=lambda t: (order.get(t.student, -1), t.file))


class NotebookMarks:
    """One notebook's marks. Of two attempts in it, the lower one counts, as after Run All."""

    def __init__(self, results: Results, student: str, file: str) -> None:
        self.results, self.student, self.file = results, student, file
        self.lessons: set[int] = set()
        self.marks: dict[str, Mark] = {}

    def trouble(self, text: str) -> None:
        self.results.trouble(self.student, self.file, text)

    def failed(self) -> list[str]:
        return [name for name, mark in self.marks.items() if mark.status == "failed"]

    def _put(self, name: str, mark: Mark) -> None:
        if mark.cell >= self.marks.get(name, Mark()).cell:
            self.marks[name] = mark

    def begin(self, plan: Plan) -> None:
        self.lessons = plan.lessons
        for text in plan.troubles:
            self.trouble(text)
        for name, cell, error in plan.broken:
            self._put(name, Mark("failed", "Its cell has a syntax error.", error, cell))

    def stopped(self, step: Instruction, why: str) -> None:
        """The step raised an error outside any call of an answer, or its process was lost."""
        self.trouble(f"Cell {step.cell}{f', {step.name}' if step.name else ''}: {why}")
        if step.name and self.marks.get(step.name, Mark()).cell != step.cell:
            self._put(step.name, Mark("failed", "It could not be run to its end.", why, step.cell))

    def hear(self, step: Instruction, event: dict[str, Any]) -> None:
        if "error" in event:
            self.stopped(step, str(event["error"])[:500])
        elif event.get("status") in ("passed", "failed"):
            cause, detail = str(event["cause"])[:500], str(event["detail"])[:1000]
            self._put(step.name, Mark(event["status"], cause, detail, step.cell))
            if cause == "It had to be stopped.":
                self.trouble(f"Cell {step.cell}, {step.name}: {detail.splitlines()[0]}")
        elif "svg" in event and self.marks[step.name].cell == step.cell:
            drawings, key = self.results.drawings, (step.name, self.marks[step.name].cause)
            drawing = Drawing(int(event["size"]), str(event["svg"]), str(event["key"]))
            drawings[key] = min(drawing, drawings.get(key, drawing))
