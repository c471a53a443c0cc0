"""A position is all that there is to see at one moment of a game."""

from collections.abc import Mapping
from numbers import Integral
from typing import Any, NamedTuple

from .board import Board
from .move import Move
from .players import PLAYERS, Player

Hands = tuple[int, int]  # how many pieces X has still to place, and how many O has
NO_HANDS: Hands = (0, 0)


class Position(NamedTuple):
    board: Board
    to_play: Player
    hands: Hands = NO_HANDS
    turn: tuple[Move, ...] = ()  # the moves that the player has made in this turn so far


def hands_from(given: Any) -> Hands:
    """Understand one number for both sides, a pair, or a state's `in_hand`."""
    counts = [given.get(player) for player in PLAYERS] if isinstance(given, Mapping) else given
    match [counts, counts] if isinstance(counts, Integral) else counts:
        case [Integral() as x, Integral() as o] if int(x) >= 0 and int(o) >= 0:
            return int(x), int(o)
    raise ValueError(
        f"in_hand is a number for both sides, or a pair such as (20, 0); not {given!r}."
    )


def less_one(hands: Hands, player: Player) -> Hands:
    """The hands once this player has placed a piece."""
    x, o = hands
    return (max(0, x - 1), o) if player == "X" else (x, max(0, o - 1))
