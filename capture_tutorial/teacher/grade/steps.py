"""Find which lesson a notebook is, and which of its cells are the student's. Nothing is run."""

import contextlib
import json
import re
import sys
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from ...jupyter import notebook, variables
from ...jupyter.editions import Edition, known, recognise
from ...jupyter.notebook import Cell, Notebook
from ...syllabus.course import Course
from ...syllabus.material import NUMBER

_editions = cache(known)


class Step(NamedTuple):
    """One cell to run."""

    cell: int  # from 1
    code: str
    is_ours: bool  # it is as the lesson gave it
    answers: set[str]  # the exercises that it attempts, if it gives their names a function


class Unreadable(NamedTuple):
    """An answer in a cell that has a syntax error."""

    name: str
    cell: int
    why: str
    is_too_new: bool  # a newer Python may read it


@dataclass
class Plan:
    lessons: set[int] = field(default_factory=set)
    exercises: set[str] = field(default_factory=set)
    python: int = 0  # the student's was 3.this, if the notebook says
    steps: list[Step] = field(default_factory=list)
    unreadable: list[Unreadable] = field(default_factory=list)
    troubles: list[str] = field(default_factory=list)


def read_notebook(content: bytes) -> tuple[Notebook, str]:
    """Return the notebook and "", or the cells that can still be read and what is wrong."""
    try:
        return notebook.parse(content), ""
    except ValueError as error:
        why = str(error)
    text, cells, end = content.decode(json.detect_encoding(content), "replace"), [], 0
    for start in re.finditer(r'\{\s*"(attachments|cell_type|id|metadata|source)"', text):
        if start.start() >= end:
            with contextlib.suppress(ValueError, RecursionError):
                value, after = json.JSONDecoder(strict=False).raw_decode(text, start.start())
                whole = json.dumps({"cells": [{"metadata": {}} | value]}).encode()
                cells += notebook.parse(whole)["cells"]
                end = after
    rest = "Only the cells that are whole were read." if cells else "No cell of it can be read."
    return {"cells": cells}, f"The file is damaged: {why}. {rest}"


def edition_of(theirs: Notebook) -> Edition | None:
    return recognise(theirs, _editions())


def plan_for(theirs: Notebook, course: Course) -> Plan:
    """It has no lessons if the notebook is none, and holds none of the teacher's exercises."""
    cells: list[Cell] = theirs["cells"]
    edition = edition_of(theirs) or Edition("", 0, frozenset(), {})
    lessons, names = _lessons_and_exercises(cells, edition, course)
    if not lessons:
        return Plan()
    # An earlier edition may have given a rule finished. Editing that cell is not an attempt.
    asked = {*edition.slots.values(), *map(notebook.slot, cells)}
    given = {name for name in names - asked if course.exercises[name].rule}

    plan = Plan(lessons, names, _students_python(theirs))
    for number, cell in enumerate(cells, 1):
        code, cell_id = notebook.code(cell), cell.get("id", "")
        is_ours = notebook.digest(cell) in edition.digests
        answers = set() if is_ours else names
        if cell_id in edition.slots:
            answers = answers - given
        if cell["cell_type"] == "code":
            plan.steps.append(Step(number, code, is_ours, answers))
            inside = answers & (_functions(code) | {edition.slots.get(cell_id, "")})
            _note_syntax_error(plan, number, cell, inside)
        elif not is_ours:
            our_version = r"(?s)<details>\s*<summary>(<b>)?Our .*?</details>"
            for name in sorted(_functions(re.sub(our_version, "", notebook.source(cell))) & names):
                plan.troubles.append(f"Cell {number} is text, not code, so its {name} was not run.")
    return plan


def _lessons_and_exercises(
    cells: list[Cell], edition: Edition, course: Course
) -> tuple[set[int], set[str]]:
    """Return the lessons that a notebook covers, and the exercises to look for in it."""
    exercises = {n: {e.name for e in lesson.exercises} for n, lesson in course.lessons.items()}
    lessons = {int(edition.lesson[:2])} & exercises.keys() if edition.lesson else set()
    own = {name for number in lessons for name in exercises[number]}
    names = set(own)
    for cell in cells:
        code = notebook.code(cell)
        # An exercise's cell may have been copied in from another lesson.
        if cell.get("id") not in edition.slots and not _functions(code) & own:
            names |= {notebook.slot(cell)} & course.exercises.keys()
        if notebook.digest(cell) not in edition.digests:
            assigned = re.findall(r"(?m)^(\w+) *=[^=]", code)
            checked = re.findall(r"\bcheck\((\w+)\)", code)
            names |= exercises.get(NUMBER, set()) & {*_functions(code), *assigned, *checked}
    return lessons | {number for number in exercises if exercises[number] & names}, names


def _functions(code: str) -> set[str]:
    return set(re.findall(r"(?m)^\s*def\s+(\w+)", code))


def _note_syntax_error(plan: Plan, number: int, cell: Cell, answers: set[str]) -> None:
    try:
        variables.as_python(notebook.code(cell))
    except variables.UNREADABLE as error:
        why, needed = _describe(error), _python_needed(plan.python, cell, error)
        if needed:
            why = (
                f"Python 3.{sys.version_info[1]} cannot read it, but Python 3.{needed} may. "
                f"Grade it again with that. {why}"
            )
            answers = answers or plan.exercises  # any answer may need this cell's helpers
        plan.troubles.append(f"Cell {number}{':' if needed else ' has a syntax error.'} {why}")
        plan.unreadable += [Unreadable(name, number, why, bool(needed)) for name in sorted(answers)]


def _students_python(theirs: Notebook) -> int:
    about = json.dumps(theirs.get("metadata"))
    if "Pyodide" in about:
        return 14  # the site runs 3.14
    found = re.search(r'"version": "3\.(\d+)', about)
    return int(found[1]) if found else 0


def _python_needed(students: int, cell: Cell, error: Exception) -> int:
    """The newer Python in which this cell ran for the student, or might; or 0 if there is none."""
    if "f-string" in str(error) and sys.version_info < (3, 12):  # which lifted their limits
        return 12
    ran = cell.get("execution_count") and "SyntaxError" not in json.dumps(cell.get("outputs"))
    return students if ran and students > sys.version_info[1] else 0


def _describe(error: Exception) -> str:
    if isinstance(error, SyntaxError) and error.lineno:
        return f"Line {error.lineno}: {error.msg}."
    return f"Python cannot read it ({type(error).__name__})."
