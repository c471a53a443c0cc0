"""Checkers on bitboards."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import pairwise

from ..core.game import Game
from ..core.grid import DIAGONAL
from ..core.internals.bitboards import each, next_state, sides
from ..core.internals.cache import open_moves
from ..core.move import Move, move_along
from ..core.region import BitGrid
from ..core.state import State
from .bits import Shortcut, few_picked


class CheckersShortcut(Shortcut):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        if game.passing == "never":
            # This saves a call for each position.
            self.moves = self.board_moves  # type: ignore[method-assign]

    def surely(self, state: State, move: Move) -> State | None:
        if (
            not move.path
            or not move.grid.is_flat
            or not tuple.__contains__(open_moves(state), move)
        ):
            return None
        grid, mine, theirs, kings = sides(state)
        start, end, taken, crowns = grid.tables[_parts_by_move](move)
        kings = kings & ~(start | taken) | (end if crowns or kings & start else 0)
        return next_state(state, move, mine ^ start | end, theirs ^ taken, kings, taken)

    def board_moves(self, state: State) -> Iterable[Move]:
        """Find who can jump, a direction at a time; if nobody can, list the steps."""
        grid, mine, theirs, kings = sides(state)
        if not grid.is_flat:
            return super().board_moves(state)
        empty, kings = grid.mask ^ mine ^ theirs, mine & kings
        ups, downs = (mine, kings) if state.to_play == "X" else (kings, mine)
        near, far = grid.stride - 1, grid.stride + 1
        jumpers, steps = 0, grid.tables[_step_lister]
        moves: tuple[Move, ...] = ()
        if ups:
            left, right = empty << far, empty << near
            jumpers = ups & ((left & theirs) << far | (right & theirs) << near)
            moves = steps(0, ups & left, ups & right)
        if downs:
            left, right = empty >> near, empty >> far
            jumpers |= downs & ((left & theirs) >> near | (right & theirs) >> far)
            moves += steps(2, downs & left, downs & right)
        if not jumpers:
            return moves
        jumps: list[Move] = []
        for start in each(jumpers):
            ways = ((-far, -near) if start & ups else ()) + ((near, far) if start & downs else ())
            _add_jumps(grid, (start.bit_length() - 1,), ways, theirs, empty | start, jumps)
        return jumps


def _parts_by_move(grid: BitGrid) -> Callable[[Move], tuple[int, int, int, bool]]:
    return cache(_parts)


def _parts(move: Move) -> tuple[int, int, int, bool]:
    """The bits of a move's start, its end and the cells that it jumps; and whether it crowns.

    A man only moves forward, so any first or last row that it lands on is its far row.
    """
    grid, jumped = move.grid, 0
    for (a, b), (c, d) in pairwise(move.path):
        if abs(a - c) == 2:
            jumped |= grid.bit(((a + c) // 2, (b + d) // 2))
    return grid.bit(move.path[0]), move.landing.bits, jumped, move.end.row in (0, grid.rows - 1)


def _step_lister(grid: BitGrid) -> Callable[[int, int, int], tuple[Move, ...]]:
    """A function that lists the steps of some pieces along two of the DIAGONAL directions."""
    by_bit = [
        {
            grid.bit(start).bit_length() - 1: move_along(grid, (start, end))
            for start in grid.names
            if (end := grid.step(start, direction))
        }
        for direction in DIAGONAL
    ]

    @lru_cache(maxsize=4096)  # the same pieces can step in many positions of one search
    def steps(first: int, leftwards: int, rightwards: int) -> tuple[Move, ...]:
        return (*few_picked(by_bit[first], leftwards), *few_picked(by_bit[first + 1], rightwards))

    return steps


def _add_jumps(
    grid: BitGrid,
    route: tuple[int, ...],
    ways: tuple[int, ...],
    theirs: int,
    free: int,
    moves: list[Move],
) -> None:
    here, count = route[-1], len(moves)
    for by in ways:
        landing = here + 2 * by
        if landing >= 0 and theirs >> here + by & 1 and free >> landing & 1:
            _add_jumps(grid, (*route, landing), ways, theirs ^ 1 << here + by, free, moves)
    if len(moves) == count:
        moves.append(move_along(grid, tuple([grid.by_bit[index] for index in route])))
