"""Reversi on bitboards."""

from collections.abc import Iterable

from .. import rules
from ..core.contract import Result
from ..core.game import Game
from ..core.internals.bitboards import next_state, sides
from ..core.internals.cache import open_moves
from ..core.move import Move
from ..core.notation import placements_by_bit
from ..core.state import State
from .bits import Shortcut, few_picked


class ReversiShortcut(Shortcut):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.ends_when_stuck = game.endings == (rules.most_pieces,) and not game.repetitions

    def decide(self, state: State) -> Result | None:
        return None if self.ends_when_stuck and open_moves(state) else super().decide(state)

    def moves(self, state: State) -> Iterable[Move]:
        if not state.board.grid.is_flat:
            return super().moves(state)
        moves = self.board_moves(state)
        return moves if moves and self.game.passing != "always" else super().moves(state)

    def surely(self, state: State, move: Move) -> State | None:
        grid, mine, theirs, kings = sides(state)
        disc, flips, stride = move.landing.bits, 0, grid.stride
        if move.start or disc & (mine | theirs) or not grid.is_flat or not disc:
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
        if not flips:
            return None
        return next_state(state, move, mine | disc | flips, theirs ^ flips, kings & ~flips, flips)

    def board_moves(self, state: State) -> Iterable[Move]:
        """Scan from all the mover's pieces at once."""
        grid, mine, theirs, _ = sides(state)
        if not grid.is_flat:
            return super().board_moves(state)
        ends, stride = 0, grid.stride
        for by in (1, stride - 1, stride, stride + 1):
            down, up = mine << by & theirs, mine >> by & theirs
            while down or up:
                down, up = down << by, up >> by
                ends |= down | up
                down, up = down & theirs, up & theirs
        return few_picked(grid.tables[placements_by_bit], ends & (grid.mask ^ mine ^ theirs))
