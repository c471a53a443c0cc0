"""A Go board that knows no rule: it hands the moves to a learner's referee, and draws the reply."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np

from ...checker.answers import WrongType
from ...core.board import Board
from ...core.grid import Point
from ...core.messages import counted, side
from ...core.players import Player
from ...drawing.scene import Scene
from ...execution.errors import Stopped
from ...execution.guard import run
from ...panels.panel import Control, Frame, Panel, Problem, button, quiet
from ...panels.undo import UndoStack

WANTED = (
    "a list with one string for each row. Each string has an X, an O or a dot for each point, "
    "and no spaces. "
    'For size 2 that could be ["X.", ".O"]'
)
SIZES = (5, 7, 9, 13, 19)
Try = tuple[int, int] | Literal["pass"]


def rows_of(value: Any, size: int) -> tuple[str, ...]:
    """What a referee returned, if that is the rows of a board of this size."""
    rows = value.tolist() if isinstance(value, np.ndarray) else value
    if not isinstance(rows, list | tuple) or len(rows) != size:
        raise WrongType
    if not all(isinstance(row, str) and len(row) == size and not row.strip("XO.") for row in rows):
        raise WrongType
    return tuple(rows)


def board_from(rows: Sequence[str]) -> Board:
    return Board.from_text("\n".join(rows), "go")


class _Tries(NamedTuple):
    size: int
    moves: list[Try]


class RefereeBoard(Panel):
    """A click adds a move to the list. Even whose turn it is, only the referee knows."""

    def __init__(self, referee: Callable[..., Any], size: int, title: str) -> None:
        super().__init__()
        self._referee, self.title = referee, title
        self._tries = UndoStack(_Tries(size, []))
        self._scene = Scene(Board(size, look="go"))
        self.act(self._draw)

    @property
    def moves(self) -> list[Try]:
        return self._tries.now.moves

    @property
    def board(self) -> Board:
        return self._scene.board

    def functions(self) -> Sequence[Callable[..., Any]]:
        return (self._referee,)

    def functions_changed(self) -> None:
        self.act(self._draw)

    def _board_after(self, moves: list[Try]) -> Board:
        size = self.board.rows
        value = self.guarded(self._referee, size, list(moves)).unwrap()
        try:
            return board_from(rows_of(value, size))
        except WrongType:
            message = f"Your function returned {value!r:.80}. It should return {WANTED}."
            raise Problem(message) from None

    def _show(self, moves: list[Try]) -> None:
        """If the referee fails on these moves, the board and its moves stay as they were."""
        self._scene = Scene(self._board_after(moves))
        self._tries.add(_Tries(self.board.rows, moves))

    def _draw(self) -> None:
        self._scene = Scene(Board(self._tries.now.size, look="go"))
        self._scene = Scene(self._board_after(self.moves))

    def _undo(self) -> None:
        self._tries.undo()
        self._draw()

    def _typed(self, text: str) -> None:
        if text.lower() == "pass":
            self._pass()
        else:
            self.click(text)

    def clicked(self, point: Point) -> None:
        before = self.board
        self._show([*self.moves, (point.row, point.col)])
        if self.board == before:
            self.say(f"{before.name(point)} changed nothing on the board.", cause=point)
        else:
            last = point if self.board[point] else None
            self._scene = self._scene.marked(last=last, captured=before.pieces() & self.board.empty)

    def _pass(self) -> None:
        if self._just_passed():
            raise Problem("Two passes in a row end a game. Play a stone, or press Reset.")
        self._show([*self.moves, "pass"])
        self.say("A pass was added to the moves.")

    def _just_passed(self) -> bool:
        """Whether no click has changed the board since the last pass."""
        for count in reversed(range(len(self.moves))):
            if self.moves[count] == "pass":
                return True
            if self._board_after(self.moves[:count]) != self.board:
                break
        return False

    def _whose_turn(self) -> Player | None:
        """The colour of the stone that the referee would put on an empty point."""
        size, empty = self.board.rows, list(self.board.empty)
        with contextlib.suppress(Exception, Stopped):  # a click will show what goes wrong
            for point in empty[:: max(1, len(empty) // 4)]:
                value = run(self._referee, size, [*self.moves, tuple(point)]).unwrap()
                if player := board_from(rows_of(value, size)).owner(point):
                    return player
        return None

    def _reset(self, size: int) -> None:
        self._tries.add(_Tries(size, []))
        self._draw()

    def frame(self) -> Frame:
        size, player = self.board.rows, self._whose_turn()
        buttons = [
            button("Undo", self._undo, self._tries.past),
            button("Pass", self._pass),
        ]
        others = [
            button("Reset", lambda: self._reset(size), self.moves),
            Control("menu", "Size", self._reset, size, sorted({size, *SIZES})),
            Control("entry", "Move", self._typed, None, ["such as B2, then Enter"]),
        ]
        return Frame(
            [self._scene],
            f"{side(self.board, player)} to play." if player else "Whose turn it is does not show.",
            f"{self.title} {counted(len(self.moves), 'move')} in the list.".strip(),
            [buttons, quiet(others)],
            message="Click a point. Your function alone decides what happens.",
            moves=f"moves = {self.moves}".replace("'", '"') if self.moves else "",
        )
