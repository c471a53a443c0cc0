"""A lesson's puzzles and exercises as a worksheet to print, and its key. Each is one HTML file."""

import hashlib
import inspect
from collections.abc import Collection
from dataclasses import replace
from html import escape
from pathlib import Path

import mistune

from ...core.board import Board
from ...core.messages import side
from ...course import COURSE
from ...drawing.ground import FRAMES
from ...drawing.painters.svg import svg
from ...drawing.scene import Mark, Scene
from ...drawing.shapes import PAPER
from ...drawing.sheet import board_sheet
from ...exercises import material
from ...exercises.course import Lesson
from ...exercises.exercise import Call, Exercise
from ...exercises.puzzles.goals import Take
from ...exercises.puzzles.panel import solving
from ...exercises.puzzles.puzzle import Puzzle
from ...exercises.puzzles.questions import Question
from ...exercises.scenes import given_in_words, scene_for
from ...formats import atomic
from ..lessons import notebook
from ..lessons.editions import lesson_source
from . import examples, wording

VERSION = 1
# By shape, as the page may be printed without colour.
_PUZZLE_MARKS: dict[Mark, str] = {
    "found": "Marked: {}.",
    "selected": "Framed: {}.",
    "last": "Triangle: the last move.",
    "captured": "Ring of dots: just captured.",
}
_EXAMPLE_MARKS: dict[Mark, str] = {
    "selected": "Framed: what is asked about.",
    "move": "Dot: the end.",
    "found": "Dark corner: what is returned.",
}


def write(lesson: int, folder: Path) -> None:
    """Write worksheet-NN.html and worksheet-NN-key.html, and print their paths."""
    chosen = _lesson(lesson, folder)
    pages = {
        folder / f"worksheet-{lesson:02}.html": _page(chosen, key=False),
        folder / f"worksheet-{lesson:02}-key.html": _page(chosen, key=True),
    }
    for path in pages:
        if path.exists() and not _is_ours(path):
            raise ValueError(
                f"{path} was changed, or is not a worksheet, so nothing was written. "
                "Rename it, or choose another folder."
            )
    folder.mkdir(parents=True, exist_ok=True)
    for path, page in pages.items():
        atomic.replace(path, _stamped(page.encode()))
    print("Open each in a browser, and print it:", *pages, sep="\n")


def _lesson(number: int, folder: Path) -> Lesson:
    course = COURSE
    if number not in course.lessons:  # a fault in the teacher's file must not stop our lessons
        course = material.with_material(course, folder / material.NAME)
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
    """The first line holds a digest of the rest, so that an edited copy is never replaced."""
    stamp = f"<!-- capture-tutorial worksheet {VERSION} {hashlib.sha256(page).hexdigest()} -->\n"
    return stamp.encode() + page


def _is_ours(path: Path) -> bool:
    content = path.read_bytes() if path.is_file() else b""
    return content == _stamped(content.partition(b"\n")[2])


def _page(lesson: Lesson, key: bool) -> str:
    opening, tasks = "", {each.name: _own_task(each) for each in lesson.exercises}
    if lesson.notebook:
        cells = notebook.parse((lesson_source() / lesson.notebook).read_bytes())["cells"]
        opening, tasks = wording.opening(cells), wording.tasks(cells)
    exercises = sorted(lesson.exercises, key=lambda each: list(tasks).index(each.name))
    names = [each.name for each in lesson.puzzles] + [each.name for each in exercises]
    heading = {
        name: f"<h2>{number}. <code>{escape(name)}</code>"
        f"{' <small>(more practice)</small>' if name in lesson.extra else ''}</h2>"
        for number, name in enumerate(names, 1)
    }
    title = escape(f"{lesson.number:02} · {lesson.title}{': key' if key else ''}")
    parts = [f"<h1>{title}</h1>"]
    if not key:
        parts += ['<p class="blank">Name</p>', _markdown(opening), _legend(lesson)]
    puzzles = [
        f"<section>{heading[each.name]}{(_puzzle_key if key else _puzzle)(each)}</section>"
        for each in lesson.puzzles
    ]
    parts += [
        f'<div class="row">{"".join(puzzles[i : i + 2])}</div>' for i in range(0, len(puzzles), 2)
    ]
    boards = {each.start().board for each in lesson.puzzles}
    for each in exercises:
        body = _exercise_key(each, boards) if key else _exercise(each, tasks[each.name], boards)
        parts.append(f'<section class="exercise">{heading[each.name]}{body}</section>')
        if not key and _is_long(each):
            parts += [f"<section>{_lines(31)}</section>" for _ in range(2)]
    style = (Path(__file__).parents[1] / "templates/worksheet.css").read_text("utf-8")
    head = f'<meta charset="utf-8"><title>{title}</title><style>\n{style}</style>'
    return "\n".join(['<!doctype html>\n<html lang="en">', head, *parts, "</html>\n"])


def _own_task(exercise: Exercise) -> str:
    return inspect.getdoc(exercise.reference) or f"Write `{exercise.name}`, to match the example."


def _legend(lesson: Lesson) -> str:
    looks = {each.start().board.look for each in lesson.puzzles}
    looks |= {each.look for each in lesson.exercises}
    said = ["Red pieces carry a cross, and Blue pieces a ring."] if "cells" in looks else []
    if lesson.exercises:
        sides = {
            f'`"X"` is {side(b, "X")} and `"O"` is {side(b, "O")}.'
            for e in lesson.exercises
            for b in e.chosen_boards
        }
        said += [*sorted(sides), "A point is `(row, col)`, counted from 0 at the top left."]
    own = {each.name for each in lesson.exercises}
    if given := [each for each in lesson.helpers if each.__name__ not in own]:
        calls = (f"`{f.__name__}({', '.join(inspect.signature(f).parameters)})`" for f in given)
        said.append(f"You may call these from the lesson: {', '.join(calls)}.")
    return f'<div class="legend">{_markdown(" ".join(said))}</div>'


def _markdown(text: str) -> str:
    return str(mistune.create_markdown(escape=True, plugins=["table"])(text))


def _figure(scene: Scene, *captions: str, style: str = "") -> str:
    scene = replace(scene, caption="", close_up=True)
    caption = "<br>".join(escape(line) for text in captions for line in text.splitlines())
    picture = svg(board_sheet(scene), scene.alt())
    picture = picture.replace(f'"{FRAMES[scene.board.look]}"', f'"{PAPER}"')  # marks show in grey
    return f'<figure class="{style}">{picture}<figcaption>{caption}</figcaption></figure>'


def _meanings(scene: Scene, marks: dict[Mark, str]) -> str:
    named = {mark: ", ".join(map(scene.board.name, at)) for mark, at in scene.marks.items()}
    return " ".join(words.format(named[mark]) for mark, words in marks.items() if mark in named)


def _lines(count: int) -> str:
    return '<div class="line"></div>' * count


def _posed(puzzle: Puzzle) -> Scene:
    """As the live board sets it, but with no ko mark, which could answer the puzzle beside it."""
    (scene,) = solving(puzzle, lambda name: None).frame().scenes
    return replace(scene, marks={m: at for m, at in scene.marks.items() if m != "forbidden"})


def _puzzle(puzzle: Puzzle) -> str:
    scene, goal = _posed(puzzle), puzzle.goal
    how, blank = "Circle every such point.", "Points"
    if not isinstance(goal, Question):
        how = f"You are {side(scene.board, 'X')}."
        blank = "First move" if isinstance(goal, Take) and goal.within > 1 else "Move"
    return (
        f"<p>{escape(wording.on_paper(puzzle.text))} {how}</p>"
        f'{_figure(scene, _meanings(scene, _PUZZLE_MARKS))}<p class="blank">{blank}</p>'
    )


def _puzzle_key(puzzle: Puzzle) -> str:
    goal, paths = puzzle.goal, [each.split("-") for each in puzzle.answers if each != "pass"]
    scene = _posed(puzzle).marked(
        cause=[path[-1] for path in paths], selected=[path[0] for path in paths if path[1:]]
    )
    answer = (", " if isinstance(goal, Question) else " or ").join(puzzle.answers)
    line = examples.line_of_play(puzzle, goal) if isinstance(goal, Take) else []
    played = f"One line of play: {', '.join(line)}." if line[1:] else ""
    return (
        f"<p>{escape(wording.on_paper(puzzle.text))}</p>{_figure(scene, played)}"
        f"<p><b>{escape(answer)}</b>. {escape(puzzle.why)}</p>"
    )


def _call(exercise: Exercise, call: Call, title: str, *more: str) -> str:
    """A call with its right answer. One that is a whole game is shown move by move."""
    right = examples.right_answer(exercise, call)
    if story := [scene for _, scene in exercise.story(call, exercise.reference)]:
        figures = "".join(_figure(scene, scene.caption) for scene in story)
        return f'<p>{title}:</p><div class="story">{figures}</div>'
    scene = scene_for(exercise, call, "The answer", right)
    given = given_in_words(exercise, call)
    heading = f"{title}: {given}" if given else title
    marks = _meanings(scene, _EXAMPLE_MARKS)
    return _figure(scene, heading, scene.caption, *more, marks, style="beside")


def _example(exercise: Exercise, puzzles: Collection[Board]) -> str:
    if exercise.stages:
        whole = examples.staged_call(exercise)
        answer = exercise.reference(*exercise.given(whole))
        _, last = exercise.story(whole, exercise.reference)[-1]
        caption = f"Example: {exercise.call_text(whole)} returns {answer!r}"
        return _figure(last, caption, style="small")
    call = examples.worked_call(exercise, puzzles)
    return _call(exercise, call, "Example") if call else ""


def _is_long(exercise: Exercise) -> bool:
    """Whether it is a whole program, which needs pages of its own."""
    return not exercise.bug_hunt and exercise.solution.count("\n") > 35


def _exercise(exercise: Exercise, task: str, puzzles: Collection[Board]) -> str:
    if _is_long(exercise):
        example = _example(exercise, puzzles)
        return f"{_markdown(task)}<p>Write it on the next two pages.</p>{example}"
    example, text = _example(exercise, puzzles), _markdown(task)
    if exercise.bug_hunt:
        work = f'<pre class="mend">{escape(exercise.starter)}</pre>{_lines(2)}'
    else:
        room = min(max(exercise.solution.count("\n") + 1, 6), 18)
        work = f"<pre>{escape(exercise.heading)}</pre>{_lines(room)}"
    first = example + text if example.startswith("<figure") else text + example
    return first + work


def _exercise_key(exercise: Exercise, puzzles: Collection[Board]) -> str:
    if _is_long(exercise):
        return f'<p>{escape(exercise.why)}</p><pre class="long">{escape(exercise.solution)}</pre>'
    said = [exercise.why]
    if exercise.bug_hunt and (exposed := examples.exposing_call(exercise)):
        call, wrong = exposed
        buggy = f"The code on the worksheet gives: {exercise.in_words(call, wrong.answer)}"
        figure = _call(exercise, call, "Where it goes wrong", buggy)
        said.insert(0, f"The bug: {exercise.mistakes[0].message}")
    else:
        figure = _example(exercise, puzzles)
    text = "".join(f"<p>{escape(words)}</p>" for words in said if words)
    return f'{figure}{text}<pre class="work">{escape(exercise.solution)}</pre>'
