"""Find which exercises a notebook may answer, and which cells are the student's. Nothing is run."""

import ast
import contextlib
import json
import re
import sys
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from ...jupyter import notebook, variables
from ...jupyter.editions import Edition, known, lesson_source, recognise
from ...jupyter.notebook import Cell, Notebook
from ...syllabus.course import Course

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
    held: set[str] = field(default_factory=set)  # the exercises that it has a place for
    wanted: set[str] = field(default_factory=set)  # those to look for, and to check
    python: int = 0  # the student's was 3.this, if the notebook says
    title: str = ""  # if it is one of our lessons
    copied: set[tuple[str, int]] = field(default_factory=set)  # the solution, and in which cell
    steps: list[Step] = field(default_factory=list)
    unreadable: list[Unreadable] = field(default_factory=list)
    troubles: list[str] = field(default_factory=list)


def read_notebook(content: bytes) -> tuple[Notebook, str]:
    """Return the notebook and "", or the cells that can still be read and what is wrong."""
    if not content.strip():
        return {"cells": []}, "The file is empty."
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


def plan_for(theirs: Notebook, course: Course, that_were_set: Collection[str] = ()) -> Plan:
    """What was set is looked for in any notebook. With nothing set, all it holds is checked."""
    cells: list[Cell] = theirs["cells"]
    edition = edition_of(theirs) or Edition("", 0, frozenset(), {})
    exercises = {n: {e.name for e in lesson.exercises} for n, lesson in course.lessons.items()}
    own = {int(edition.lesson[:2])} if edition.lesson else set()
    held = _exercises_added(cells, edition, course).union(*(exercises[n] for n in own))
    wanted = set(that_were_set) or held
    lessons = own | {number for number in exercises if exercises[number] & held}
    title = "".join(f"{number:02} {course.lessons[number].title}" for number in own)

    plan = Plan(lessons, held, wanted, _students_python(theirs), title)
    for number, cell in enumerate(cells, 1):
        code, is_ours = notebook.code(cell), notebook.digest(cell) in edition.digests
        answers = set() if is_ours else wanted - _supplied(cell, edition, wanted)
        if cell["cell_type"] == "code":
            plan.steps.append(Step(number, code, is_ours, answers))
            inside = answers & (_functions(code) | {edition.slots.get(cell.get("id", ""), "")})
            _note_syntax_error(plan, number, cell, inside)
            for name in inside & _definitions(code).keys():
                if _definitions(code)[name] == _definitions(course.exercises[name].solution)[name]:
                    plan.copied.add((name, number))
        elif not is_ours:
            our_version = r"(?s)<details>\s*<summary>(<b>)?Our .*?</details>"
            for name in sorted(_functions(re.sub(our_version, "", notebook.source(cell))) & wanted):
                plan.troubles.append(f"Cell {number} is text, not code, so its {name} was not run.")
    return plan


def _supplied(cell: Cell, edition: Edition, names: set[str]) -> set[str]:
    """Those that the lesson gave finished, as 08 gives `chain_at`. Editing that is no attempt."""
    if not edition.lesson:
        return set()
    unasked = names - {*edition.slots.values(), notebook.slot(cell)}
    given, theirs = _given_in(edition.lesson), _definitions(notebook.code(cell))
    editions = [each for each in _editions() if each.lesson == edition.lesson]
    if any(notebook.digest(cell) in each.digests for each in editions):
        return unasked  # an update has carried it over
    if cell.get("id") not in edition.slots:
        return {name for name in unasked & given.keys() if theirs.get(name) == given[name]}
    # The text of an earlier edition is not at hand, so any of its cells may have given one.
    return unasked & given.keys() if edition == editions[-1] else unasked


@cache
def _given_in(lesson: str) -> dict[str, str]:
    cells = notebook.parse((lesson_source() / lesson).read_bytes())["cells"]
    return {name: tree for c in cells for name, tree in _definitions(notebook.code(c)).items()}


def _definitions(code: str) -> dict[str, str]:
    """Each function of a cell, in a form that leaves out its comments and its layout."""
    functions = [each for each in variables.statements(code) if isinstance(each, ast.FunctionDef)]
    return {function.name: ast.dump(function) for function in functions}


def _exercises_added(cells: list[Cell], edition: Edition, course: Course) -> set[str]:
    """In a lesson, a helper may happen to bear the name of one of another lesson's exercises."""
    teachers = {name for name, exercise in course.exercises.items() if not exercise.is_ours}
    names: set[str] = set()
    for cell in [cell for cell in cells if notebook.digest(cell) not in edition.digests]:
        code = notebook.code(cell)
        names |= {*re.findall(r"\bcheck\((\w+)\)", code)}
        if cell.get("id") not in edition.slots:  # it may have been copied from another lesson
            names.add(notebook.slot(cell))
        names |= teachers & {*_functions(code), *re.findall(r"(?m)^(\w+) *=[^=]", code)}
        if not edition.lesson:
            names |= _functions(code)
    return names & course.exercises.keys()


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
            answers = answers or plan.held & plan.wanted  # any answer may need this cell's helpers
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
