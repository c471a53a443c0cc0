"""A board on which a learner puts questions to their own function."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ..core.board import Board
from ..core.grid import Point
from ..core.players import Piece
from ..drawing.note import Note
from ..drawing.page import Page
from ..drawing.picture import Picture, show
from ..execution.live import Live
from ..panels.clickable import Clickable
from ..panels.panel import Frame, Panel, Problem
from ..panels.stepper import slider_controls
from ..panels.table import play
from .attempt import attempt
from .calls.cases import Arguments, Call
from .calls.declared import ListedCalls
from .exercise import Exercise
from .scenes import asked_in, given_in_words, scene_for
from .task import Function

_NEXT_PIECE: dict[Piece | None, Piece | None] = {None: "X", "X": "O", "O": None}


def board_for(exercise: Exercise, function: Function) -> Panel:
    """A board that runs the function: a game if the exercise has one, or else its questions."""
    # A Live function may stand for ours. The panel's banner says whose it is.
    title = "" if isinstance(function, Live) else f"This board runs your {exercise.name}."
    if own := exercise.calls.own_board(function, title):
        return own
    if isinstance(exercise.calls, ListedCalls):
        return CallList(exercise, function, title)
    if not exercise.game:
        return QueryBoard(exercise, function, title)
    table = play(exercise.game(function).start(exercise.chosen_boards[0]))
    table.title = title
    return table


def opening_call(exercise: Exercise) -> Call:
    """A call with much to show: the one with the largest answer on the first chosen board."""

    boards = exercise.chosen_boards[:1]
    calls = [(board, arguments) for board in boards for arguments in exercise.calls.asks(board)]
    return max(calls, key=exercise.calls.cases.size) if calls else exercise.calls.all[0]


class CallList(Panel):
    """Goes through the calls that a teacher has listed."""

    def __init__(self, exercise: Exercise, function: Function, title: str) -> None:
        super().__init__()
        self._exercise, self._function, self._title = exercise, function, title
        self._index = 0

    def functions(self) -> Sequence[Function]:
        return [self._function]

    def _go(self, index: int) -> None:
        self._index = max(0, min(index, len(self._exercise.calls.all) - 1))

    def frame(self) -> Frame:
        exercise, calls = self._exercise, self._exercise.calls.all
        call = calls[self._index]
        outcome = attempt(exercise, self._function, call)
        scene = scene_for(exercise, call, "It returns", outcome)
        scenes = [replace(scene, caption="")] if exercise.calls.shows_a_board(call) else []
        controls = [slider_controls("Call", self._index, len(calls) - 1, self._go)]
        message = f"{given_in_words(exercise, call)}\n{outcome.message}".strip()
        return Frame(scenes, scene.caption, self._title, controls, message, code=outcome.code)

    def picture(self) -> Picture:
        frame = self.current()
        return Page([Note(frame.status, f"{frame.details}\n{frame.message}")], frame.scenes)


class Query(NamedTuple):
    board: Board
    arguments: Arguments
    start: Point | None = None  # chosen for the next question, whose end is still to come


class QueryBoard(Clickable):
    """A click chooses the point to ask about. If the function takes none, it edits the board."""

    def __init__(self, exercise: Exercise, function: Function, title: str) -> None:
        self._exercise, self._function = exercise, function
        board, arguments = opening_call(exercise)
        self._about = {a: self._subjects((board, a)) for a in exercise.calls.asks(board)}
        self._points = max(len(asked_in(exercise, (board, a)).points) for a in self._about)
        super().__init__(self._answer, Query(board, arguments), self._next_question, title)

    def functions(self) -> Sequence[Function]:
        return [self._function]

    def _subjects(self, call: Call) -> list[Any]:
        if self._exercise.calls.answer == "point" and not asked_in(self._exercise, call).points:
            return [self._exercise.calls.right_answer(call)]
        asked = asked_in(self._exercise, call)
        return asked.points or asked.group

    def _answer(self, question: Query) -> Picture:
        exercise, (board, arguments, start) = self._exercise, question
        if start:
            return show(board, f"The start is {board.name(start)}.\nClick the end.", selected=start)
        how = "Click a point to change what stands there."
        if any(self._about.values()):
            how = (
                "Click a start, then an end."
                if self._points > 1
                else "Click a point to ask about it."
            )
        call = board, arguments
        outcome = attempt(exercise, self._function, call)
        scene = scene_for(exercise, call, "It returns", outcome)
        trouble = f"{outcome.message}\n{outcome.code}".strip()
        lines = [scene.caption, given_in_words(exercise, call), trouble or how]
        return Picture(replace(scene, caption="\n".join(filter(None, lines))))

    def _next_question(self, question: Query, point: Point) -> Query:
        board, arguments, _ = question
        if not any(self._about.values()):
            return Query(board.put(point, _NEXT_PIECE[board[point]]), arguments)
        if self._points > 1:
            return self._start_or_end(question, point)
        options = [a for a, subjects in self._about.items() if point in subjects]
        if not options:
            raise self._refusal(board, point, [p for ps in self._about.values() for p in ps])
        following = options.index(arguments) + 1 if arguments in options else 0
        return Query(board, options[following % len(options)])

    def _start_or_end(self, question: Query, point: Point) -> Query:
        """A new start can be chosen at any time, and a new end for the start that is shown."""
        board, arguments, chosen = question
        start = chosen or self._about[arguments][0]
        ends = {path[-1]: a for a, path in self._about.items() if path[0] == start}
        starts = [path[0] for path in self._about.values()]
        if point in ends and (chosen or point not in starts):
            return Query(board, ends[point])
        if point in starts:
            return Query(board, arguments, point)
        raise self._refusal(board, point, list(ends) if chosen else starts)

    def _refusal(self, board: Board, point: Point, wanted: list[Any]) -> Problem:
        name, asked = board.name(point), board.points & wanted
        if board[point] and asked <= board.empty:
            return Problem(f"{name} is occupied. Click an empty point.", point)
        if not board[point] and asked <= board.pieces():
            return Problem(f"{name} is empty. Click a piece.", point)
        return Problem(
            f"{self._exercise.name} is not asked about {name}. Try another point.", point
        )
