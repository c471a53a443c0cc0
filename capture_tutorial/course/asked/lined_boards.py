"""Calls on boards that have lines of their own."""

import random
from collections.abc import Callable, Iterator

from ... import games
from ...checker.calls.cases import Call
from ...core.board import Board
from ...sampling.boards import refilled
from ...sampling.shrinking import shrink, with_fewer_pieces
from .other_boards import AnyBoardCalls

MORRIS = games.morris().start().board
SIX_MENS_MORRIS = Board(
    5, look="go", lines=["A1 E1 E5 A5 A1", "B2 D2 D4 B4 B2", "A3 B3", "D3 E3", "C1 C2", "C4 C5"]
)
ALQUERQUE = Board(
    5,
    look="go",
    lines=[
        *(f"A{row} B{row} C{row} D{row} E{row}" for row in "12345"),
        *(f"{column}1 {column}5" for column in "ABCDE"),
        *("A1 E5", "A5 E1", "A3 C5 E3 C1 A3"),
    ],
)
_FANORONA = games.fanorona().start().board


class LinedCalls(AnyBoardCalls):
    """Some of its boards have long gaps between their points, and some have diagonals."""

    def _boards(self, rng: random.Random) -> Iterator[Board]:
        for board in (MORRIS, SIX_MENS_MORRIS, ALQUERQUE, _FANORONA):
            for _ in range(70):
                yield refilled(board, rng)

    def shrunk(self, call: Call, fails: Callable[[Call], bool]) -> Call:
        """Only pieces are taken away, since a part of such a board is no board."""

        def smaller(call: Call) -> Iterator[Call]:
            board, arguments = call
            return (
                (less, arguments)
                for less in with_fewer_pieces(board)
                if arguments in self.asks(less)
            )

        return shrink(call, smaller, fails)
