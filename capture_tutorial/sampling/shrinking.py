"""Make a failing example smaller, for as long as it still fails."""

import math
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from itertools import product
from typing import TypeVar

from ..core.board import Board
from .reshaping import Plan

T = TypeVar("T", bound=Hashable)

LEAST = 3  # rows and columns: a single line does not look like a position


def shrink(
    example: T,
    smaller: Callable[[T], Iterable[T]],
    fails: Callable[[T], object],
    max_tries: float = math.inf,
) -> T:
    """Go on to the first smaller example that fails, until there is none."""
    tried = {example}
    while True:
        for candidate in smaller(example):
            if len(tried) > max_tries:
                return example
            if candidate not in tried:
                tried.add(candidate)
                if fails(candidate):
                    example = candidate
                    break
        else:
            return example


def is_thin(board: Board) -> bool:
    return min(board.rows, board.cols) < LEAST


def halvings(count: int) -> Iterator[int]:
    """The count, half of it, and so on down to 1. Large cuts are tried first."""
    while count > 0:
        yield count
        count //= 2


def crops(
    board: Board, keep: Collection[tuple[int, int]] = (), least: int = LEAST, square: bool = False
) -> Iterator[tuple[Plan, Plan]]:
    """Ways to cut out a band of rows or of columns that holds no point of `keep`.

    Give each to `reshaped`. With `square`, as many rows go as columns.
    """

    def without_a_band(axis: int, size: int) -> Iterator[Plan]:
        needed = {point[axis] for point in keep}
        for width in halvings(size - least):
            for first in dict.fromkeys([size - width, *range(0, size - width, width)]):
                if needed.isdisjoint(range(first, first + width)):
                    yield [*range(first), *range(first + width, size)]

    rows, cols = list(without_a_band(0, board.rows)), list(without_a_band(1, board.cols))
    if square:
        plans = [(r, c) for r, c in product(rows, cols) if len(r) == len(c)][:12]
    else:
        plans = [*product(rows, [range(board.cols)]), *product([range(board.rows)], cols)]
    return (plan for plan in plans if any(point in board for point in product(*plan)))


def with_fewer_pieces(board: Board) -> Iterator[Board]:
    pieces = list(board.pieces())
    for width in halvings(len(pieces) // 4 or 1):
        for first in range(0, len(pieces), width):
            yield board.put(pieces[first : first + width], None)
