"""Calls whose board is a plain dictionary from each point to "X", "O" or "."."""

from dataclasses import dataclass
from typing import Any

from ...checker.answers import Answer, WrongType
from ...checker.calls.base import Calls
from ...checker.calls.cases import Arguments, Call
from ...checker.difference import Difference, named
from ...core.board import Board
from ...core.messages import side
from ...drawing.scene import Scene
from ...execution.values import board_in


class PlainBoardCalls(Calls):
    def given(self, call: Call) -> Arguments:
        board, *others = super().given(call)
        return {tuple(point): board[point] or "." for point in board}, *others

    def call_text(self, call: Call) -> str:
        board, *others = self.given(call)
        return f"{self.task.name}({', '.join(map(repr, [board, *others]))})"


@dataclass(eq=False, kw_only=True)
class StonePlacingCalls(PlainBoardCalls):
    """A call is (board, (point, player)), and the answer is the board after that move."""

    answer: Answer = "text"

    def read(self, call: Call, value: Any) -> Board:
        if not isinstance(value, dict):
            raise WrongType
        for point in call[0]:
            if point not in value:
                raise WrongType(f"The dictionary that your function returned has no {point}.")
            if value[point] is None:
                raise WrongType(f"The dictionary that your function returned has None at {point}.")
        if len(value) != len(call[0].points) or not (board := board_in(value, call[0])):
            raise WrongType
        return board

    @property
    def wanted(self) -> str:
        return 'a dictionary that has "X", "O" or "." for every point of the board'

    def in_words(self, call: Call, answer: Any) -> str:
        return f"the board {' / '.join(answer.lines())}"

    def difference(self, call: Call, answer: Any) -> Difference:
        board, (point, player) = call
        if answer is None:
            return Difference("", Scene(board).marked(asked=point))
        right = self.right_answer(call)
        wrong = [p for p in board if answer[p] != right[p]]
        extra, missed = answer.pieces() & wrong, answer.empty & wrong
        fault = f"{named(board, missed)} should not be empty"
        if extra:
            fault = (
                f"{named(board, extra)} should {'be empty' if extra <= right.empty else 'differ'}"
            )
        return Difference(
            f"After {side(board, player)} plays {board.name(point)}, {fault}.",
            Scene(answer).marked(asked=point, extra=extra, missed=missed),
        )
