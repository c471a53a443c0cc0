"""Which lesson a notebook is, and what must be run and checked in it. Nothing is run here."""

import contextlib
import json
import re
from itertools import groupby
from typing import Any, Literal, NamedTuple

from ...exercises.course import Course
from ...exercises.material import NUMBER
from ..lessons import notebook
from ..lessons.editions import Edition, recognise
from ..lessons.notebook import Cell, Notebook
from .slicing import UNREADABLE, Statement, as_python, needed, salvaged, statements


class Instruction(NamedTuple):
    """Run a statement, check an answer, or let ours stand in for a rule that has none."""

    kind: Literal["run", "check", "stand in"]
    cell: int
    name: str = ""  # of the exercise
    source: str = ""
    place: int = 0
    again: bool = False  # at the notebook's end, if it failed: its helpers may stand below it


class Plan(NamedTuple):
    lessons: set[int]
    steps: list[Instruction]
    broken: list[tuple[str, int, str]]  # answers with a syntax error: name, cell and error
    troubles: list[str]


def read_notebook(content: bytes) -> tuple[Notebook, str]:
    """The notebook and "", or the cells that can still be read and what is wrong."""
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


def _defined(code: str) -> set[str]:
    return set(re.findall(r"(?m)^\s*def\s+(\w+)", code))


def plan_for(theirs: Notebook, course: Course, editions: list[Edition]) -> Plan | None:
    """None for a notebook that is no lesson, and holds none of the teacher's exercises."""
    cells: list[Cell] = theirs["cells"]
    edition = recognise(theirs, editions)
    lessons = {int(edition.lesson[:2])} & course.lessons.keys() if edition else set()
    names = {each.name for number in lessons for each in course.lessons[number].exercises}
    slots = edition.slots if edition else {}
    # A cell may have been copied in from another lesson. A helper with an exercise's name was not.
    added = [
        c for c in cells if c.get("id") not in slots and not _defined(notebook.code(c)) & names
    ]
    names |= {notebook.slot(cell) for cell in added} & course.exercises.keys()
    our_texts = edition.digests if edition else frozenset()
    if NUMBER in course.lessons:
        own = (notebook.code(cell) for cell in cells if notebook.digest(cell) not in our_texts)
        text = "\n".join(own)
        bound = _defined(text) | set(re.findall(r"(?m)^(\w+) *=[^=]", text))
        names |= {each.name for each in course.lessons[NUMBER].exercises} & bound
    lessons |= {n for n, one in course.lessons.items() if names & {e.name for e in one.exercises}}
    if not lessons:
        return None

    asked = {*slots.values(), *map(notebook.slot, cells)}

    def is_ours(number: int, name: str) -> bool:
        """Our cell as it was given out, or one in which this edition gave the rule finished."""
        cell = cells[number - 1]
        finished = course.exercises[name].rule and name not in asked and cell.get("id") in slots
        return finished or notebook.digest(cell) in our_texts

    plan, everything = Plan(lessons, [], [], []), []
    for number, cell in enumerate(cells, 1):
        code = notebook.code(cell)
        try:
            found = statements(number, as_python(code))
        except UNREADABLE as error:
            plan.troubles.append(f"Cell {number} has a syntax error. {_in_words(error)}")
            lost = names & (_defined(code) | {slots.get(cell.get("id", ""), "")})
            plan.broken.extend(
                (name, number, _in_words(error)) for name in lost if not is_ours(number, name)
            )
            found = []
            with contextlib.suppress(*UNREADABLE):
                found = [s for s in statements(number, salvaged(code)) if not s.binds & lost]
        if any("get_ipython" in each.uses for each in found):
            plan.troubles.append(f"Cell {number} has a % or ! line, which was not run.")
        everything += found

    broken = {name for name, _, _ in plan.broken if course.exercises[name].rule}
    plan.steps.extend(Instruction("stand in", 0, name) for name in sorted(broken))
    kept, last = needed(everything, names), {}
    for number, group in groupby(kept, lambda statement: statement.cell):
        written: dict[str, None] = {}
        for each in group:
            answer = min(each.binds & names, default="") if each.defines else ""
            answer = "" if answer and is_ours(number, answer) else answer
            plan.steps.append(Instruction("run", number, answer, each.source, each.place))
            written |= dict.fromkeys(sorted(each.binds & names))
        for name in written:
            if not is_ours(number, name):
                plan.steps.append(Instruction("check", number, name))
                last[name] = number
            plan.steps.append(Instruction("stand in", number, name))
    plan.steps.extend(
        Instruction("check", number, name, again=True)
        for name, number in last.items()
        if _leans_on_later_cells(kept, name, number)
    )
    return plan


def _leans_on_later_cells(kept: list[Statement], name: str, cell: int) -> bool:
    return any(each.cell > cell for each in needed(kept, {name}))


def _in_words(error: Any) -> str:
    if isinstance(error, SyntaxError) and error.lineno:
        return f"Line {error.lineno}: {error.msg}."
    return f"Python cannot read it ({type(error).__name__})."
