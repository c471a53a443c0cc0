"""Go on bitboards."""

from collections.abc import Iterable

from .. import rules
from ..core.contract import Result
from ..core.game import Game
from ..core.internals.bitboards import each, next_state, sides
from ..core.internals.cache import history_of
from ..core.move import Move
from ..core.notation import placements_by_bit
from ..core.outcome import outcome
from ..core.players import opponent
from ..core.referee import objection
from ..core.region import BitGrid, picked
from ..core.state import State
from .bits import Shortcut, few_picked


class GoShortcut(Shortcut):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.suicide = rules.no_suicide not in game.bans
        self.repeats = next((ban for ban in game.bans if ban is not rules.no_suicide), None)
        self.superko = self.repeats in (rules.positional_superko, rules.situational_superko)
        self.ends_by_passing = (game.endings, game.passing, game.repetitions) == (
            (rules.two_passes,),
            "always",
            None,
        )

    def play(self, state: State, move: Move) -> State:
        last = state.move
        if self.ends_by_passing and last and last.path:  # so the game is not over
            return self.surely(state, move) or self.judge(state, move)
        return super().play(state, move)

    def decide(self, state: State) -> Result | None:
        last = state.move
        return None if self.ends_by_passing and last and last.path else super().decide(state)

    def surely(self, state: State, move: Move) -> State | None:
        grid, mine, theirs, kings = sides(state)
        empty, stone = grid.mask ^ mine ^ theirs, move.landing.bits
        if move.start or not stone & empty or not grid.is_flat:
            return None
        empty, mine, stride = empty ^ stone, mine | stone, grid.stride
        near = stone << 1 | stone >> 1 | stone << stride | stone >> stride
        taken = grid.sealed(theirs, near, empty) if near & theirs else 0
        if not taken and not near & empty and grid.sealed(mine, stone, empty):
            return None  # suicide
        after = next_state(state, move, mine, theirs ^ taken, kings & ~taken, taken)
        if self.superko or (taken and (self.suicide or not near & (empty | mine))):  # maybe a ko
            if self.repeats and self.repeats(after):
                return None
        return after

    def moves(self, state: State) -> Iterable[Move]:
        grid = state.board.grid
        if self.game.passing != "always" or not grid.is_flat:
            return super().moves(state)
        table = grid.tables[placements_by_bit]
        return picked(table, self._legal(state) | 1 << len(table) - 1)

    def board_moves(self, state: State) -> Iterable[Move]:
        if not state.board.grid.is_flat:
            return super().board_moves(state)
        return picked(state.board.grid.tables[placements_by_bit], self._legal(state))

    def _legal(self, state: State) -> int:
        """Rule out the suicides by their neighbours, and try only the moves that may repeat."""
        grid, mine, theirs, _ = sides(state)
        legal = empty = grid.mask ^ mine ^ theirs
        enclosed = empty & ~grid.spread(empty)  # any other point has a liberty of its own
        if enclosed and not self.suicide:
            # Such a point is legal beside a chain of mine with another liberty, or if it captures.
            safe = _with_two_neighbours(grid, empty)
            shut = enclosed & ~grid.spread(grid.flood(mine, safe))
            for point in each(shut & grid.spread(mine)):
                if not grid.sealed(mine | point, point, empty ^ point):
                    shut ^= point
            if shut:
                legal ^= shut & ~_captures_among(grid, shut, theirs, empty)
        doubtful = enclosed & state.taken.bits  # the only place for a ko
        if self.superko:
            doubtful |= self._may_repeat(state, empty, enclosed)
        if doubtful & legal:
            for move in few_picked(grid.tables[placements_by_bit], doubtful & legal):
                if not self.surely(state, move):
                    if not self.suicide or objection(outcome(state, move)):
                        legal ^= move.landing.bits
        return legal

    def _may_repeat(self, state: State, empty: int, enclosed: int) -> int:
        """A repeat needs a point where the mover once had a stone, or else a suicide."""
        grid, mine, theirs, _ = sides(state)
        history, player = history_of(state), state.to_play
        suspects = empty & history.ever_held[player].bits
        doubtful = 0
        if suspects:
            doubtful = _captures_among(grid, suspects, theirs, empty)
            for earlier in history.boards_with((mine | theirs).bit_count() + 1):
                if (earlier.pieces(opponent(player)).bits) == theirs:
                    doubtful |= earlier.pieces().bits & empty
        return doubtful | enclosed if self.suicide else doubtful


def _with_two_neighbours(grid: BitGrid, bits: int) -> int:
    a, b, c, d = bits << 1, bits >> 1, bits << grid.stride, bits >> grid.stride
    return a & b | c & d | (a | b) & (c | d)


def _captures_among(grid: BitGrid, points: int, stones: int, empty: int) -> int:
    """Those of these points that are the last liberty of a chain."""
    unsure = stones ^ grid.flood(stones, _with_two_neighbours(grid, empty))
    found, seeds = 0, unsure & grid.spread(points)
    while seeds:
        part = grid.flood(unsure, seeds & -seeds)
        if (liberties := grid.spread(part) & empty).bit_count() == 1:
            found |= liberties
        seeds &= ~part
    return found & points
