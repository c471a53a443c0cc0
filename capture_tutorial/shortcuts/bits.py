"""What the shortcuts share."""

from ..core.internals.cache import open_moves, result_of
from ..core.internals.quick import QuickReferee
from ..core.move import Move
from ..core.state import State


class Shortcut(QuickReferee):
    """A referee that plays plainly legal moves on bitboards, and passes the rest to the rules.

    The rest includes every move on hexagons, and on a board that wraps.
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


def few_picked(table: list[Move] | dict[int, Move], bits: int) -> list[Move]:
    """The table's moves for a few bits."""
    moves = []
    while bits:
        lowest = bits & -bits
        moves.append(table[lowest.bit_length() - 1])
        bits ^= lowest
    return moves
