"""Faster ways to the same answers, for Go, Reversi and checkers.

None of this is a rule, and you can skip it: it works on the boards' raw bits. A game whose
rules are changed loses its shortcut, and tests show that each agrees with the rules it speeds up.
"""

from collections.abc import Iterable
from functools import lru_cache

from ..core.board import Board
from ..core.game import Game, Shortcut, State, history_of, objection, outcome
from ..core.grid import Grid, Region
from ..core.move import Move, move_along, placements_on, steps_on


def with_shortcut(game: Game, shortcut: Shortcut) -> Game:
    object.__setattr__(game, "_shortcut", shortcut)
    return game


def _sides(state: State) -> tuple[Grid, int, int]:
    """The grid, the mover's pieces and the opponent's."""
    board = state._board
    if state._to_play == "X":
        return board._grid, board._x, board._o
    return board._grid, board._o, board._x


def _after(state: State, move: Move, mine: int, theirs: int, kings: int, taken: int) -> State:
    old, board, (by_x, by_o) = state._board, object.__new__(Board), state._captured
    board._grid, board._look, board._kings = old._grid, old._look, kings
    region = Region(old._grid, taken) if taken else old._grid.nowhere
    if state._to_play == "X":
        board._x, board._o = mine, theirs
        captured = (by_x + taken.bit_count(), by_o) if taken else state._captured
        return State(state._game, board, "O", state, move, region, captured)
    board._x, board._o = theirs, mine
    captured = (by_x, by_o + taken.bit_count()) if taken else state._captured
    return State(state._game, board, "X", state, move, region, captured)


def _pick(table: list[Move], bits: int) -> list[Move]:
    """The table's moves for a few bits."""
    moves = []
    while bits:
        lowest = bits & -bits
        moves.append(table[lowest.bit_length() - 1])
        bits ^= lowest
    return moves


class GoShortcut:
    def __init__(self, suicide: bool, superko: bool) -> None:
        self.suicide, self.superko = suicide, superko

    def play(self, state: State, move: Move) -> State | None:
        grid, mine, theirs = _sides(state)
        empty, stone = grid.mask ^ mine ^ theirs, move._end_bit
        if move.start or not stone & empty:
            return None
        empty, mine, near = empty ^ stone, mine | stone, grid.spread(stone)
        taken = grid.sealed(theirs, near, empty) if near & theirs else 0
        if taken:
            if not near & (empty | mine):
                return None  # it may be a ko
        elif not near & empty and grid.sealed(mine, stone, empty):
            return None  # suicide
        after = _after(state, move, mine, theirs ^ taken, state._board._kings & ~taken, taken)
        if (self.superko or (taken and self.suicide)) and objection(after):
            return None
        return after

    def moves(self, state: State) -> Iterable[Move]:
        """Rule out the suicides by their neighbours, and try only the moves that may repeat."""
        grid, mine, theirs = _sides(state)
        legal = empty = grid.mask ^ mine ^ theirs
        holes = empty & ~grid.spread(empty)  # any other point has a liberty of its own
        if holes and not self.suicide:
            # A hole is fine beside a chain of mine with another liberty, or if it captures.
            airy = _with_two_neighbours(grid, empty)
            shut = holes & ~grid.spread(grid.flood(mine, airy))
            for hole in _each(shut & grid.spread(mine)):
                if not grid.sealed(mine | hole, hole, empty ^ hole):
                    shut ^= hole
            if shut:
                legal ^= shut & ~_captures_among(grid, shut, theirs, empty)
        doubtful = holes & state._taken.bits  # the only place for a ko
        if self.superko:
            doubtful |= self._may_repeat(state, empty, holes)
        table = placements_on(grid)
        for move in _pick(table, doubtful & legal):
            if objection(outcome(state, move)):
                legal ^= move._end_bit
        return Region(grid, legal)._pick(table)

    def _may_repeat(self, state: State, empty: int, holes: int) -> int:
        """A repeat needs a point where the mover once had a stone, or else a suicide."""
        grid, mine, theirs = _sides(state)
        history, player = history_of(state), state._to_play
        suspects = empty & history.ever_held[player].bits
        doubtful = 0
        if suspects:
            doubtful = _captures_among(grid, suspects, theirs, empty)
            for earlier in history.boards_with((mine | theirs).bit_count() + 1):
                if (earlier._o if player == "X" else earlier._x) == theirs:
                    doubtful |= (earlier._x | earlier._o) & empty
        return doubtful | holes if self.suicide else doubtful


def _each(bits: int) -> Iterable[int]:
    while bits:
        yield (lowest := bits & -bits)
        bits ^= lowest


def _with_two_neighbours(grid: Grid, bits: int) -> int:
    a, b, c, d = bits << 1, bits >> 1, bits << grid.stride, bits >> grid.stride
    return a & b | c & d | (a | b) & (c | d)


def _captures_among(grid: Grid, points: int, stones: int, empty: int) -> int:
    """Those of these points that are the last liberty of a chain."""
    unsure = stones ^ grid.flood(stones, _with_two_neighbours(grid, empty))
    found, seeds = 0, unsure & grid.spread(points)
    while seeds:
        chain = grid.flood(unsure, seeds & -seeds)
        if (liberties := grid.spread(chain) & empty).bit_count() == 1:
            found |= liberties
        seeds &= ~chain
    return found & points


class ReversiShortcut:
    def play(self, state: State, move: Move) -> State | None:
        grid, mine, theirs = _sides(state)
        disc, flips, stride = move._end_bit, 0, grid.stride
        if move.start or disc & (mine | theirs):
            return None
        for by in (1, stride - 1, stride, stride + 1):
            line, front = 0, disc << by
            while front & theirs:
                line, front = line | front, front << by
            if front & mine:
                flips |= line
            line, front = 0, disc >> by
            while front & theirs:
                line, front = line | front, front >> by
            if front & mine:
                flips |= line
        kings = state._board._kings & ~flips
        return (
            _after(state, move, mine | disc | flips, theirs ^ flips, kings, flips)
            if flips
            else None
        )

    def moves(self, state: State) -> Iterable[Move]:
        """Scan from all the mover's pieces at once."""
        grid, mine, theirs = _sides(state)
        ends, stride = 0, grid.stride
        for by in (1, stride - 1, stride, stride + 1):
            down, up = mine << by & theirs, mine >> by & theirs
            while down or up:
                down, up = down << by, up >> by
                ends |= down | up
                down, up = down & theirs, up & theirs
        return _pick(placements_on(grid), ends & (grid.mask ^ mine ^ theirs))


class CheckersShortcut:
    def play(self, state: State, move: Move) -> State | None:
        if not tuple.__contains__(state._moves or tuple(self.moves(state)), move):
            return None
        grid, mine, theirs = _sides(state)
        path, kings, end, taken = move.path, state._board._kings, move._end_bit, 0
        start = grid._bits[path[0]]
        if path[0][0] - path[1][0] in (2, -2):
            for (a, b), (c, d) in zip(path, path[1:], strict=False):
                taken |= grid._bits[(a + c) // 2, (b + d) // 2]
        crowned = kings & start or move.end[0] == (0 if state._to_play == "X" else grid.rows - 1)
        kings = kings & ~(start | taken) | (end if crowned else 0)
        return _after(state, move, mine ^ start | end, theirs ^ taken, kings, taken)

    def moves(self, state: State) -> Iterable[Move]:
        """Find who can jump, a direction at a time; if nobody can, list the steps."""
        grid, mine, theirs = _sides(state)
        empty, kings = grid.mask ^ mine ^ theirs, mine & state._board._kings
        ups, downs = (mine, kings) if state._to_play == "X" else (kings, mine)
        near, far = grid.stride - 1, grid.stride + 1
        jumpers = 0
        moves: tuple[Move, ...] = ()
        if ups:
            left, right = empty << far, empty << near
            jumpers = ups & ((left & theirs) << far | (right & theirs) << near)
            moves = _steps(grid, 0, ups & left) + _steps(grid, 1, ups & right)
        if downs:
            left, right = empty >> near, empty >> far
            jumpers |= downs & ((left & theirs) >> near | (right & theirs) >> far)
            moves += _steps(grid, 2, downs & left) + _steps(grid, 3, downs & right)
        if not jumpers:
            return moves
        jumps: list[Move] = []
        for start in _each(jumpers):
            ways = ((-far, -near) if start & ups else ()) + ((near, far) if start & downs else ())
            _add_jumps(grid, (start.bit_length() - 1,), ways, theirs, empty | start, jumps)
        return jumps


@lru_cache(maxsize=4096)  # the same pieces can step in many positions of one search
def _steps(grid: Grid, diagonal: int, starts: int) -> tuple[Move, ...]:
    return tuple(_pick(steps_on(grid)[diagonal], starts))


def _add_jumps(
    grid: Grid,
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
