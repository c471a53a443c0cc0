"""What a learner calls: check, hint, solution and try_out."""

import difflib
from collections.abc import Sized
from dataclasses import replace
from typing import Any

from ..core.board import Board
from ..core.grid import Point
from ..core.players import Piece
from ..core.region import Region
from ..drawing.note import Note, Tone, present
from ..drawing.picture import Picture, show
from ..panels.clickable import Clickable
from ..panels.panel import Panel, Problem
from ..panels.table import play
from .answers import in_words
from .checker import Check, Status, Verdict
from .desk import Desk
from .exercise import Arguments, Call, Exercise, Function
from .running import Outcome, run

_NEXT_PIECE: dict[Piece | None, Piece | None] = {None: "X", "X": "O", "O": None}
_TONES: dict[Status, Tone] = {"passed": "good", "failed": "bad", "not attempted": "plain"}


def _exercise(desk: Desk, which: Function | str) -> Exercise:
    name: str | None = which if isinstance(which, str) else getattr(which, "__name__", None)
    if name is None:
        raise TypeError("Give the function itself, with no brackets after it: check(find_pieces).")
    if name not in desk.course.exercises:
        close = difflib.get_close_matches(name, desk.course.exercises, 1)
        advice = (
            f"Did you mean {close[0]}?"
            if close
            else "Keep the name that the lesson gave the function."
        )
        raise ValueError(f"There is no exercise called {name}. {advice}")
    return desk.course.exercises[name]


def _own(desk: Desk, function: Function) -> Exercise:
    if isinstance(function, str):
        raise TypeError(f"Give the function itself, with no quotes: {function}.")
    return _exercise(desk, function)


def check(desk: Desk, function: Function) -> None:
    """Check your function against the exercise of the same name, and show the result."""
    exercise = _own(desk, function)
    verdict = Check(exercise, function).verdict()
    desk.record(exercise.name, verdict.status == "passed")
    present(*_report(exercise, verdict))


def _report(exercise: Exercise, verdict: Verdict) -> list[Note | Picture]:
    name, yours = exercise.name, verdict.yours
    tone = _TONES[verdict.status]
    text = "\n".join(filter(None, [verdict.message, verdict.mistake]))
    code = "\n".join(filter(None, [yours.code, yours.printed and f"It printed:\n{yours.printed}"]))
    advice = (
        f"To run it on a board: try_out({name})"
        if verdict.status == "passed"
        else f"For a hint: hint({name})"
    )
    if not verdict.call:
        return [Note(f"{name}: {verdict.status}.", f"{text}\n{advice}", code, tone)]
    scalar = exercise.answer not in ("points", "point") or yours.accident
    differ = (
        set() if scalar else _marked(exercise, yours.answer) ^ _marked(exercise, verdict.expected)
    )
    pictures = _picture(exercise, verdict.call, "Yours", yours, differ)
    pictures += _picture(exercise, verdict.call, "Expected", Outcome(verdict.expected), differ)
    keys = [
        "",
        "Yellow is the point asked about. ",
        "Yellow is the start, and the dot is the end. ",
    ]
    key = keys[len(_points_asked(exercise, verdict.call[1]))]
    key += "Violet is what each returns, and red corners show where they differ. " if differ else ""
    return [
        Note(f"{name}: {verdict.status}.", text, code, tone),
        pictures,
        Note("", f"{key}{advice}\nTo make this call yourself:", exercise.call_text(verdict.call)),
    ]


def _marked(exercise: Exercise, answer: Any) -> set[Any]:
    if exercise.answer == "points":
        return set(answer)
    return {answer} if exercise.answer == "point" else set()


def _points_asked(exercise: Exercise, arguments: Arguments) -> list[Any]:
    named = zip(exercise.parameters[1:], arguments, strict=True)
    return [value for name, value in named if isinstance(value, tuple) and name != "direction"]


def _picture(
    exercise: Exercise, call: Call, title: str, outcome: Outcome, differ: set[Any]
) -> Picture:
    board, arguments = call
    found = set() if outcome.accident else _marked(exercise, outcome.answer)
    words = "no answer" if outcome.accident else in_words(board, exercise.answer, outcome.answer)
    given = ", ".join(
        f"{n} = {v!r}" for n, v in zip(exercise.parameters[1:], arguments, strict=True)
    )
    asked = _points_asked(exercise, arguments)  # one point, or a start and an end
    return show(
        board,
        f"{title}: {words}\n{given}",
        selected=asked[:1],
        move=asked[1:],
        found=board.points & found,
        cause=board.points & differ,
    )


def hint(desk: Desk, exercise: Function | str) -> None:
    """Show the next hint. After the last one comes the solution."""
    found = _exercise(desk, exercise)
    number, count = desk.hints_given[found.name], len(found.hints)
    if number >= count:
        return solution(desk, exercise)
    desk.hints_given[found.name] += 1
    following = "the next hint" if number + 1 < count else "the solution"
    present(
        Note(
            f"Hint {number + 1} of {count}.",
            f"{found.hints[number]}\nRun this again for {following}.",
        )
    )


def solution(desk: Desk, exercise: Function | str) -> None:
    """Show one solution, and why it works."""
    found = _exercise(desk, exercise)
    present(Note("One solution.", found.why, found.solution))


def _not_asked(exercise: Exercise, board: Board, point: Point, asked: Region) -> str:
    name = board.name(point)
    if board[point] and asked <= board.empty:
        return f"{name} is occupied. Click an empty point."
    if not board[point] and asked <= board.pieces():
        return f"{name} is empty. Click a piece."
    return f"{exercise.name} is not asked about {name}. Try another point."


def try_out(desk: Desk, function: Function) -> Panel:
    """A board that runs your function, whether it is right or wrong."""
    exercise = _own(desk, function)
    title = f"This board runs your {exercise.name}."
    if exercise.game:
        table = play(exercise.game(function).start(exercise.chosen_boards[0]))
        table.title = title
        return table

    def draw(call: Call) -> Picture:
        outcome = run(exercise, function, call)
        scene = _picture(exercise, call, "It returns", outcome, set()).scenes[0]
        how = (
            "Click a point to ask about it."
            if pointed
            else "Click a point to change what stands there."
        )
        trouble = f"{outcome.message}\n{outcome.code}".strip()
        return Picture(replace(scene, caption=f"{scene.caption}\n{trouble or how}"))

    def on_click(call: Call, point: Point) -> Call:
        board, arguments = call
        if not pointed:
            return board.put(point, _NEXT_PIECE[board[point]]), arguments
        questions = [(about(board, a), a) for a in exercise.asks(board)]
        options = [a for subject, a in questions if subject == point]
        if not options:
            asked = board.points & {subject for subject, _ in questions}
            raise Problem(_not_asked(exercise, board, point, asked), point)
        return board, options[
            (options.index(arguments) + 1) % len(options) if arguments in options else 0
        ]

    def about(board: Board, arguments: Arguments) -> Any:
        points = _points_asked(exercise, arguments)
        if exercise.answer == "point":
            return exercise.reference(board, *arguments)
        return points[-1] if points else None

    board = exercise.chosen_boards[0]
    asks = list(exercise.asks(board))
    pointed = any(about(board, arguments) for arguments in asks)

    def interest(arguments: Arguments) -> float:
        answer = run(exercise, exercise.reference, (board, arguments), None).answer
        return len(answer) if isinstance(answer, Sized) else float(answer)

    return Clickable(draw, (board, max(asks, key=interest)), on_click, title)
