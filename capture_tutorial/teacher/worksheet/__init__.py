"""A lesson's puzzles and exercises as a worksheet to print, and its key. Each is one HTML file."""

import hashlib
import inspect
from dataclasses import replace
from pathlib import Path

from ...core.board import Board
from ...core.messages import side
from ...core.players import Player
from ...course import COURSE
from ...formats import atomic
from ...jupyter import notebook
from ...jupyter.editions import lesson_source
from ...syllabus import material
from ...syllabus.course import Lesson
from ..pages import Templates
from .items import exercise_item, puzzle_item
from .primer import primer

_TEMPLATES = Templates(__package__)
VERSION = 1


def write(
    lesson: int, folder: Path, only_puzzles: bool = False, more_practice: bool = False
) -> None:
    """Write worksheet-NN.html and worksheet-NN-key.html, and print their paths."""
    found, name = _find_lesson(lesson, folder), f"worksheet-{lesson:02}"
    if not more_practice:
        puzzles = [each for each in found.puzzles if each.name not in found.extra]
        exercises = [each for each in found.exercises if each.name not in found.extra]
        found = replace(found, puzzles=puzzles, exercises=exercises)
    if only_puzzles:
        if not found.puzzles:
            raise ValueError(f"Lesson {lesson} has no puzzles.")
        found, name = replace(found, exercises=()), f"{name}-puzzles"
    contents = _contents(found)
    pages = {
        folder / f"{name}.html": _TEMPLATES.render("worksheet.html", **contents),
        folder / f"{name}-key.html": _TEMPLATES.render("worksheet_key.html", **contents),
    }
    for path in pages:
        if path.exists() and not _is_ours(path):
            raise ValueError(
                f"{path} was changed, or is not a worksheet, so nothing was written. "
                "Rename it, or choose another folder."
            )
    folder.mkdir(parents=True, exist_ok=True)
    for path, page in pages.items():
        atomic.replace(path, _stamped(page))
    print("Open each in a browser, and print it:", *pages, sep="\n")


def _find_lesson(number: int, folder: Path) -> Lesson:
    course = COURSE
    if number not in course.lessons:  # a fault in the teacher's file must not stop our lessons
        course = material.with_material(course, folder / material.NAME)
        for fault in course.faults:
            print(fault)
    ready = {n: each for n, each in course.lessons.items() if each.puzzles or each.exercises}
    if number in ready:
        return ready[number]
    trouble = f"There is no lesson {number}."
    if number in course.lessons:
        trouble = f"Lesson {number} has no puzzles or exercises to print."
    elif number == material.NUMBER:
        trouble = f"Lesson {number} is your own, and there is no {folder / material.NAME}."
    listing = "".join(f"\n  {n:02} {ready[n].title}" for n in sorted(ready))
    raise ValueError(f"{trouble} Choose one of these:{listing}")


def _stamped(page: bytes) -> bytes:
    """Add a first line with a digest of the page, so that an edited copy is never replaced."""
    stamp = f"<!-- capture-tutorial worksheet {VERSION} {hashlib.sha256(page).hexdigest()} -->\n"
    return stamp.encode() + page


def _is_ours(path: Path) -> bool:
    content = path.read_bytes() if path.is_file() else b""
    return content == _stamped(content.partition(b"\n")[2])


def _contents(lesson: Lesson) -> dict[str, object]:
    """Return the values for the templates."""
    introduction, tasks = _texts(lesson)
    exercises = {each.name: each for each in lesson.exercises}
    tasks = {name: task for name, task in tasks.items() if name in exercises}
    puzzle_boards = {each.start().board for each in lesson.puzzles}
    return {
        "lesson": lesson,
        "introduction": introduction.split("\n\n")[1] if lesson.notebook and exercises else "",
        "primer": primer(lesson),
        "legend": _legend(lesson),
        "names": [*(each.name for each in lesson.puzzles), *tasks],
        "puzzles": [puzzle_item(each) for each in lesson.puzzles],
        "exercises": [exercise_item(exercises[name], tasks[name], puzzle_boards) for name in tasks],
    }


def _texts(lesson: Lesson) -> tuple[str, dict[str, str]]:
    """Return the Markdown of the introduction, and of each exercise's task in the lesson's order.

    A task is the cells tagged `task` since the exercise before. A teacher's is its docstring.
    """
    if not lesson.notebook:
        return "", {
            e.name: inspect.getdoc(e.reference) or f"Write `{e.name}`, to match the example."
            for e in lesson.exercises
        }
    introduction, tasks, task = "", {}, ""
    for cell in notebook.parse((lesson_source() / lesson.notebook).read_bytes())["cells"]:
        if "intro" in notebook.tags(cell):
            introduction = notebook.source(cell)
        elif "task" in notebook.tags(cell):
            task += f"{notebook.source(cell)}\n\n"
        elif "exercise" in notebook.tags(cell):
            tasks[notebook.slot(cell)], task = task, ""
    return introduction, tasks


def _names(boards: list[Board], player: Player) -> str:
    return " or ".join(sorted({side(board, player) for board in boards}))


def _legend(lesson: Lesson) -> str:
    looks = {each.start().board.look for each in lesson.puzzles}
    looks |= {each.look for each in lesson.exercises}
    sentences = ["Red pieces carry a cross, and Blue pieces a ring."] if "cells" in looks else []
    if lesson.exercises:
        boards = [each.start().board for each in lesson.puzzles]
        boards += [board for each in lesson.exercises for board in each.chosen_boards]
        if boards:
            sentences.append(f'`"X"` is {_names(boards, "X")} and `"O"` is {_names(boards, "O")}.')
        sentences.append("A point is `(row, col)`, counted from 0 at the top left.")
    own = {each.name for each in lesson.exercises}
    if given := [each for each in lesson.helpers if each.__name__ not in own]:
        calls = (f"`{f.__name__}({', '.join(inspect.signature(f).parameters)})`" for f in given)
        sentences.append(f"You may call these from the lesson: {', '.join(calls)}.")
    return " ".join(sentences)
