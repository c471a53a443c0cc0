"""The words and figures that the worksheet and its key show for each puzzle and exercise."""

from collections.abc import Collection
from dataclasses import replace
from typing import Literal, NamedTuple

from markupsafe import Markup

from ...checker.attempt import expected
from ...checker.calls.cases import Call
from ...checker.exercise import Exercise
from ...checker.scenes import given_in_words, scene_for
from ...core.board import Board
from ...core.messages import side
from ...drawing.ground import FRAMES
from ...drawing.painters.svg import svg
from ...drawing.scene import Mark, Scene
from ...drawing.shapes import PAPER
from ...drawing.sheet import board_sheet
from ...puzzles.goals import Take
from ...puzzles.panel import solving
from ...puzzles.puzzle import Puzzle
from ...puzzles.questions import Question
from . import examples

# Marks are named by shape, as the page may be printed without colour.
_PUZZLE_MARKS: dict[Mark, str] = {
    "found": "Marked: {}.",
    "selected": "Framed: {}.",
    "move": "Dot: {}.",
    "last": "Triangle: the last move.",
    "captured": "Ring of dots: just captured.",
}
_EXAMPLE_MARKS: dict[Mark, str] = {
    "asked": "Four dark corners: what is asked about.",
    "move": "Dot: the end.",
    "found": "One dark corner: what is returned.",
}


class Figure(NamedTuple):
    svg: Markup
    caption: list[str]  # its lines


class Example(NamedTuple):
    layout: Literal["beside", "small", "story"]  # a class in worksheet.css
    figures: list[Figure]
    title: str = ""


class PuzzleItem(NamedTuple):
    puzzle: Puzzle
    text: str
    instruction: str
    blank: str  # the label of the line to write on
    question: Figure
    solution: Figure
    answer: str


class ExerciseItem(NamedTuple):
    exercise: Exercise
    task: str  # in Markdown
    example: Example | None
    bug: Example | None  # where a bug hunt's code goes wrong
    blank_lines: int
    is_long: bool  # a whole program, which needs pages of its own


def puzzle_item(puzzle: Puzzle) -> PuzzleItem:
    (scene,) = solving(puzzle, lambda name: None).frame().scenes
    # The mark of a ko could answer the puzzle beside this one.
    scene = replace(scene, marks={m: at for m, at in scene.marks.items() if m != "forbidden"})
    goal = puzzle.goal
    if isinstance(goal, Question):
        instruction, blank = "Circle every such point.", "I circled"
        answer = ", ".join(puzzle.answers)
    else:
        instruction, answer = (
            f"You are {side(scene.board, puzzle.start().to_play)}.",
            " or ".join(puzzle.answers),
        )
        blank = "First move" if isinstance(goal, Take) and goal.within > 1 else "Move"
    paths = [each.split("-") for each in puzzle.answers if each != "pass"]
    solved = scene.marked(
        cause=[path[-1] for path in paths], selected=[path[0] for path in paths if path[1:]]
    )
    line = examples.line_of_play(puzzle, goal) if isinstance(goal, Take) else []
    question = _figure(scene, _explain_marks(scene, _PUZZLE_MARKS))
    solution = _figure(solved, f"One line of play: {', '.join(line)}." if line[1:] else "")
    text = puzzle.text.replace("Click", "Circle")
    return PuzzleItem(puzzle, text, instruction, blank, question, solution, answer)


def exercise_item(exercise: Exercise, task: str, puzzle_boards: Collection[Board]) -> ExerciseItem:
    example = bug = None
    if exercise.calls.stages:
        example = _program_example(exercise)
    elif call := examples.worked_call(exercise, puzzle_boards):
        example = _call_example(exercise, call, "Example")
    if exercise.bug_hunt and (exposed := examples.exposing_call(exercise)):
        call, wrong = exposed
        note = f"The code on the worksheet gives: {exercise.calls.in_words(call, wrong.answer)}"
        bug = _call_example(exercise, call, "Where it goes wrong", note)
    length = len(exercise.solution.splitlines())
    is_long = length > 36 and not exercise.bug_hunt
    return ExerciseItem(exercise, task, example, bug, min(max(length, 6), 18), is_long)


def _call_example(exercise: Exercise, call: Call, title: str, note: str = "") -> Example:
    """Show a call with its right answer. One that is a whole game is shown move by move."""
    if story := exercise.calls.story(call):
        return Example("story", [_figure(scene, scene.caption) for scene in story], title)
    scene = scene_for(exercise, call, "The answer", expected(exercise, call))
    if given := given_in_words(exercise, call):
        title = f"{title}: {given}"
    marks = _explain_marks(scene, _EXAMPLE_MARKS)
    return Example("beside", [_figure(scene, title, scene.caption, note, marks)])


def _program_example(exercise: Exercise) -> Example:
    """Show a call of a whole program, and the board that it ends with."""
    call = examples.staged_call(exercise)
    answer = exercise.reference(*exercise.calls.given(call))
    last = exercise.calls.story(call)[-1]
    caption = f"Example: {exercise.calls.call_text(call)} returns {answer!r}"
    return Example("small", [_figure(last, caption)])


def _figure(scene: Scene, *captions: str) -> Figure:
    scene = replace(scene, caption="", size="close-up")
    picture = svg(board_sheet(scene), scene.alt())
    picture = picture.replace(f'"{FRAMES[scene.board.look]}"', f'"{PAPER}"')  # marks show in grey
    return Figure(Markup(picture), [line for text in captions for line in text.splitlines()])


def _explain_marks(scene: Scene, marks: dict[Mark, str]) -> str:
    named = {mark: ", ".join(map(scene.board.name, at)) for mark, at in scene.marks.items()}
    return " ".join(words.format(named[mark]) for mark, words in marks.items() if mark in named)
