"""Endings. Each returns a Result, or None to play on."""

import math
from functools import partial
from numbers import Integral

from ..core.contract import Result, Rule
from ..core.messages import counted, has
from ..core.players import PLAYERS, opponent
from ..core.state import State


def capture_target(count: int) -> Rule:
    """The first player to have captured this many pieces wins."""
    return partial(enough_captured, count)


def enough_captured(count: int, state: State) -> Result | None:
    """A side wins once it has captured this many pieces."""
    if not state.taken:
        return None
    for player, captured in state.captured.items():
        if captured >= count:
            return Result(player, f"first to capture {counted(count, 'piece')}")
    return None


def fewer_than(count: int) -> Rule:
    """A side loses once it has fewer pieces than this, on the board and in hand together."""
    return partial(too_few, count)


def too_few(count: int, state: State) -> Result | None:
    """A side that has fewer pieces than this, on the board and in hand, has lost."""
    for player in PLAYERS:
        if len(state.board.pieces(player)) + state.in_hand[player] < count:
            why = f"{has(state.board, player)} fewer than {counted(count, 'piece')}"
            return Result(opponent(player), why)
    return None


def most_pieces(state: State) -> Result | None:
    """When there is no legal move, the side with more pieces wins."""
    if state.legal_moves():
        return None
    x, o = len(state.board.pieces("X")), len(state.board.pieces("O"))
    return Result("X" if x > o else "O" if o > x else None, f"{max(x, o)} pieces to {min(x, o)}")


def quiet_limit(moves: int) -> Rule:
    """A draw after this many moves in a row, by both sides together, without a capture."""
    return partial(too_quiet, _checked_limit(moves))


def progress_limit(moves: int) -> Rule:
    """Like `quiet_limit`, but the count also starts again when a piece that is no king moves."""
    return partial(no_progress, _checked_limit(moves))


def _checked_limit(moves: int) -> int:
    if not isinstance(moves, Integral) and moves != math.inf:
        raise ValueError(f"The limit is a whole number of moves, not {moves!r:.60}.")
    return moves


def no_progress(moves: int, state: State) -> Result | None:
    """This many moves in a row by kings alone, with no capture, draw the game."""
    if state.number < moves:
        return None
    for _ in range(moves):
        before, move = state.previous, state.move
        if (
            state.taken
            or before is None
            or (move and move.start and move.start not in before.board.kings)
        ):
            return None
        state = before
    return Result(None, f"{moves} moves by kings alone, without a capture")


def too_quiet(moves: int, state: State) -> Result | None:
    """This many moves in a row with no capture draw the game."""
    if state.number < moves:
        return None
    for _ in range(moves):
        if state.taken or state.previous is None:
            return None
        state = state.previous
    return Result(None, f"{moves} moves without a capture")
