"""Find which lesson a notebook is, and list the steps that grade it. Nothing is run here."""

import ast
import contextlib
import json
import re
import sys
import warnings
from typing import Literal, NamedTuple

from ...jupyter import notebook, variables
from ...jupyter.editions import Edition, recognise
from ...jupyter.notebook import Cell, Notebook
from ...syllabus.course import Course
from ...syllabus.material import NUMBER


class Instruction(NamedTuple):
    """One step for a worker.

    run: run a statement of the student's.
    run ours: run a statement of the lesson's. An error in it is not reported.
    check: check an answer.
    stand in: if a rule is untouched, give its name to our version.
    check again: at the end, check an answer that failed, since its helpers may stand below it.
    """

    kind: Literal["run", "run ours", "check", "stand in", "check again"]
    cell: int  # from 1
    name: str = ""  # of the exercise that it defines or checks
    source: str = ""  # of the whole cell
    statement: int = 0  # its index in the cell


class Plan(NamedTuple):
    lessons: set[int]
    steps: list[Instruction]
    broken: list[tuple[str, int, str]]  # answers with a syntax error: name, cell and error
    too_new: list[tuple[str, int, str]]  # the same, for those that a newer Python may read
    troubles: list[str]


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


def plan_for(theirs: Notebook, course: Course, editions: list[Edition]) -> Plan | None:
    """Return None for a notebook that is no lesson, and holds none of the teacher's exercises."""
    cells: list[Cell] = theirs["cells"]
    edition = recognise(theirs, editions) or Edition("", 0, frozenset(), {})
    lessons, names = _lessons_and_exercises(cells, edition, course)
    if not lessons:
        return None
    # An earlier edition may have given a rule finished. Editing that cell is not an attempt.
    asked = {*edition.slots.values(), *map(notebook.slot, cells)}
    given = {name for name in names - asked if course.exercises[name].rule}

    plan = Plan(lessons, [], [], [], [])
    for number, cell in enumerate(cells, 1):
        code, cell_id = notebook.code(cell), cell.get("id", "")
        is_ours = notebook.digest(cell) in edition.digests
        attempts = set() if is_ours else names - given if cell_id in edition.slots else names
        try:
            source = variables.as_python(code)
        except variables.UNREADABLE as error:
            why, needed = _describe(error), _python_needed(theirs, cell, error)
            if needed:
                why = (
                    f"Python {sys.version_info[0]}.{sys.version_info[1]} cannot read it, but "
                    f"Python {needed} may. Grade it again with that. {why}"
                )
            plan.troubles.append(f"Cell {number}{':' if needed else ' has a syntax error.'} {why}")
            broken = names & (_functions(code) | {edition.slots.get(cell_id, "")})
            unread = plan.too_new if needed else plan.broken
            unread.extend((name, number, why) for name in broken & attempts)
            source = _readable_blocks(code, broken)
        if "get_ipython()" in source:
            line = "".join(re.findall(r"(?m)^\s*([%!].{0,60})", code)[:1])
            plan.troubles.append(f"Cell {number} has a % or ! line, which was not run: {line}")
        if cell["cell_type"] != "code" and not is_ours:
            text = re.sub(
                r"(?s)<details>\s*<summary>(<b>)?Our .*?</details>", "", notebook.source(cell)
            )
            for name in sorted(_functions(text) & names):
                plan.troubles.append(f"Cell {number} is text, not code, so its {name} was not run.")
        statements = variables.statements(source)
        for index, statement in enumerate(statements):
            if not is_ours:
                name = statement.name if isinstance(statement, ast.FunctionDef) else ""
                name = name if name in attempts else ""
                plan.steps.append(Instruction("run", number, name, source, index))
            elif not isinstance(statement, ast.Expr):  # in a lesson, these only show something
                plan.steps.append(Instruction("run ours", number, "", source, index))
        for name in [n for each in statements for n in sorted(variables.defined(each) & names)]:
            if name in attempts and Instruction("check", number, name) not in plan.steps:
                plan.steps.append(Instruction("check", number, name))
            plan.steps.append(Instruction("stand in", number, name))

    last = {step.name: step.cell for step in plan.steps if step.kind == "check"}
    before = [Instruction("stand in", 0, name) for name, _, _ in plan.broken + plan.too_new]
    after = [Instruction("check again", number, name) for name, number in last.items()]
    return plan._replace(steps=before + plan.steps + after)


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
            assigned = set(re.findall(r"(?m)^(\w+) *=[^=]", code))
            names |= exercises.get(NUMBER, set()) & (_functions(code) | assigned)
    return lessons | {number for number in exercises if exercises[number] & names}, names


def _functions(code: str) -> set[str]:
    return set(re.findall(r"(?m)^\s*def\s+(\w+)", code))


def _readable_blocks(code: str, broken: set[str]) -> str:
    """Blank each top-level block that has a syntax error, or defines a broken answer."""
    kept = ""
    for block in re.split(r"(?m)^(?=[^\s#)\]}])(?!(?:else|elif|except|finally)\b)", code):
        try:
            with warnings.catch_warnings(action="ignore"):
                compile(block, "<cell>", "exec", dont_inherit=True)
                is_usable = not variables.defined(ast.parse(block)) & broken
        except variables.UNREADABLE:
            is_usable = False
        kept += block if is_usable else "\n" * block.count("\n")
    return kept


def _python_needed(theirs: Notebook, cell: Cell, error: Exception) -> str:
    """The newer Python in which this cell ran for the student, or might; or "" if there is none."""
    if "f-string" in str(error) and sys.version_info < (3, 12):  # which lifted their limits
        return "3.12"
    about = json.dumps(theirs.get("metadata"))
    found = re.search(r'"version": "3\.(\d+)', about)
    minor = 14 if "Pyodide" in about else int(found[1]) if found else 0  # the site's
    ran = cell.get("execution_count") and "SyntaxError" not in json.dumps(cell.get("outputs"))
    return f"3.{minor}" if ran and minor > sys.version_info[1] else ""


def _describe(error: Exception) -> str:
    if isinstance(error, SyntaxError) and error.lineno:
        return f"Line {error.lineno}: {error.msg}."
    return f"Python cannot read it ({type(error).__name__})."
