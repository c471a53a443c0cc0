"""What the shortcuts share."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

from ..core.grid import DIAGONAL, Point
from ..core.internals.cache import open_moves, result_of
from ..core.internals.quick import QuickReferee
from ..core.move import Move, move_along
from ..core.region import BitGrid
from ..core.state import State


class Shortcut(QuickReferee):
    """A referee that never refuses a move itself: when in doubt, it leaves it to the rules.

    That includes every move on hexagons, and on a board that wraps.
    """

    def surely(self, state: State, move: Move) -> State | None:
        """The outcome of a move that is surely legal, or else None."""
        raise NotImplementedError

    def play(self, state: State, move: Move) -> State:
        return (not result_of(state) and self.surely(state, move)) or super().play(state, move)

    def judge(self, state: State, move: Move) -> State:
        return self.surely(state, move) or super().judge(state, move)

    def advance(self, state: State, move: Move) -> State:
        return self.surely(state, move) or super().advance(state, move)

    def can_move(self, state: State) -> bool:
        return bool(open_moves(state))


def each(bits: int) -> Iterator[int]:
    while bits:
        yield (lowest := bits & -bits)
        bits ^= lowest


def few_picked(table: list[Move], bits: int) -> list[Move]:
    """The table's moves for a few bits."""
    moves = []
    while bits:
        lowest = bits & -bits
        moves.append(table[lowest.bit_length() - 1])
        bits ^= lowest
    return moves


def _by_bit(grid: BitGrid, path_from: Callable[[Point], tuple[Point, ...]]) -> list[Any]:
    paths = map(path_from, grid.by_bit)
    return [move_along(grid, path) if grid.everywhere >= set(path) else None for path in paths]


@cache
def placements_on(grid: BitGrid) -> list[Move]:
    """The placement on each bit of the grid, and then the pass."""
    return [*_by_bit(grid, lambda point: (point,)), move_along(grid, ())]


@cache
def steps_on(grid: BitGrid) -> list[list[Move]]:
    """For each of the DIAGONAL directions, the step from each bit of the grid."""

    def step(rows: int, cols: int, point: Point) -> tuple[Point, ...]:
        return point, Point(point.row + rows, point.col + cols)

    return [_by_bit(grid, partial(step, *direction)) for direction in DIAGONAL]
