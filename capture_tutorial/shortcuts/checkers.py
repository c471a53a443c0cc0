"""Checkers on raw bits."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import pairwise

from ..core.game import Game
from ..core.internals.bitboards import next_state, sides
from ..core.internals.cache import open_moves
from ..core.move import Move, move_along
from ..core.region import BitGrid
from ..core.state import State
from .bits import Shortcut, each, few_picked, steps_on


class CheckersShortcut(Shortcut):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        if game.passing == "never":
            vars(self).update(moves=self.board_moves)  # one call fewer for each position

    def surely(self, state: State, move: Move) -> State | None:
        if (
            not move.path
            or not move.grid.is_flat
            or not tuple.__contains__(open_moves(state), move)
        ):
            return None
        grid, mine, theirs, kings = sides(state)
        start, end, taken, row = _parts(move)
        crowned = kings & start or row == (0 if state.to_play == "X" else grid.rows - 1)
        kings = kings & ~(start | taken) | (end if crowned else 0)
        return next_state(state, move, mine ^ start | end, theirs ^ taken, kings, taken)

    def board_moves(self, state: State) -> Iterable[Move]:
        """Find who can jump, a direction at a time; if nobody can, list the steps."""
        grid, mine, theirs, kings = sides(state)
        if not grid.is_flat:
            return super().board_moves(state)
        empty, kings = grid.mask ^ mine ^ theirs, mine & kings
        ups, downs = (mine, kings) if state.to_play == "X" else (kings, mine)
        near, far = grid.stride - 1, grid.stride + 1
        jumpers = 0
        moves: tuple[Move, ...] = ()
        if ups:
            left, right = empty << far, empty << near
            jumpers = ups & ((left & theirs) << far | (right & theirs) << near)
            moves = _steps(grid, 0, ups & left, ups & right)
        if downs:
            left, right = empty >> near, empty >> far
            jumpers |= downs & ((left & theirs) >> near | (right & theirs) >> far)
            moves += _steps(grid, 2, downs & left, downs & right)
        if not jumpers:
            return moves
        jumps: list[Move] = []
        for start in each(jumpers):
            ways = ((-far, -near) if start & ups else ()) + ((near, far) if start & downs else ())
            _add_jumps(grid, (start.bit_length() - 1,), ways, theirs, empty | start, jumps)
        return jumps


@cache
def _parts(move: Move) -> tuple[int, int, int, int]:
    """The bits of a move's start, its end and the cells that it jumps; and the row of its end."""
    grid, jumped = move.grid, 0
    for (a, b), (c, d) in pairwise(move.path):
        if abs(a - c) == 2:
            jumped |= grid.bit(((a + c) // 2, (b + d) // 2))
    return grid.bit(move.path[0]), move.landing.bits, jumped, move.end.row


@lru_cache(maxsize=4096)  # the same pieces can step in many positions of one search
def _steps(grid: BitGrid, diagonal: int, leftwards: int, rightwards: int) -> tuple[Move, ...]:
    left, right = steps_on(grid)[diagonal : diagonal + 2]
    return (*few_picked(left, leftwards), *few_picked(right, rightwards))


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
