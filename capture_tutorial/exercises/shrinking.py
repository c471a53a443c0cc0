"""Cut a failing call down to a position that is small, and still shows the mistake."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import product
from typing import TYPE_CHECKING

from ..core.board import Board
from ..sampling.reshaping import Plan, carried, padded, reshaped

if TYPE_CHECKING:
    from .exercise import Call, Exercise

LEAST = 3  # rows and columns: a single line does not look like a position
_READABLE = 30  # points
_Change = tuple[Board, Plan, Plan]


def is_thin(board: Board) -> bool:
    return min(board.rows, board.cols) < LEAST


def _widths(count: int) -> Iterator[int]:
    """Large bites first."""
    while count:
        yield count
        count //= 2


def _fewer_lines(board: Board, keep_stones: bool) -> Iterator[_Change]:
    whole: list[Plan] = [range(board.rows), range(board.cols)]
    for axis, size in enumerate((board.rows, board.cols)):
        used = {point[axis] for point in board.pieces()} if keep_stones else set()
        for width in _widths(max(0, size - LEAST)):
            for first in dict.fromkeys([size - width, *range(0, size - width, width)]):
                gone = range(first, first + width)
                if used.intersection(gone):
                    continue
                plans = list(whole)
                plans[axis] = [line for line in range(size) if line not in gone]
                yield reshaped(board, *plans), plans[0], plans[1]


def _fewer_pieces(board: Board) -> Iterator[_Change]:
    pieces = list(board.pieces())
    for width in _widths(len(pieces) // 4 or 1):
        for first in range(0, len(pieces), width):
            less = board.put(pieces[first : first + width], None)
            yield less, range(board.rows), range(board.cols)


def _padded_out(board: Board) -> Iterator[_Change]:
    def ways(size: int) -> list[Plan]:
        short = max(0, LEAST - size)
        befores = dict.fromkeys([short // 2, 0, short])
        return [padded(size, before, short - before) for before in befores]

    for rows, cols in product(ways(board.rows), ways(board.cols)):
        yield reshaped(board, rows, cols), rows, cols


def shrunk(exercise: Exercise, call: Call, fails: Callable[[Call], bool]) -> Call:
    """No change takes away all that the right answer had to show."""

    def has_answer(call: Call) -> bool:
        return bool(exercise.read(call, exercise.reference(*exercise.given(call))))

    def first_failing(call: Call, changes: Iterator[_Change]) -> Call | None:
        needs_answer = has_answer(call)
        for board, rows, cols in changes:
            options = list(exercise.asks(board)) if exercise.allows(board) else []
            same = [each for each in carried(call[1], rows, cols) if each in options]
            if not same and not any(isinstance(each, tuple) for each in call[1]):
                same = options[-8:] + options[:8]  # a move or a chain is not carried over
            for arguments in same:
                less = (board, arguments)
                if fails(less) and (not needs_answer or has_answer(less)):
                    return less
        return None

    def smaller(board: Board) -> Iterator[_Change]:
        # In Go the edge can stand in for stones, but then a ko does not look like one.
        yield from _fewer_lines(board, exercise.go and len(board.points) <= _READABLE)
        yield from _fewer_pieces(board)

    if is_thin(call[0]):
        call = first_failing(call, _padded_out(call[0])) or call
    while less := first_failing(call, smaller(call[0])):
        call = less
    return call
