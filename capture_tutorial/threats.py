"""Find a fork: a move after which two different moves would win, and no reply stops both.

It knows no game. It tries only moves that land next to the mover's own pieces, nearest the
latest first, so it is quick, and may miss one. Any that it reports is real.
"""

import time
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from .core.grid import AROUND
from .core.move import IllegalMove, Move
from .core.referee import advance, judge, offered
from .core.state import State, edited


class Fork(NamedTuple):
    move: Move
    wins: list[Move]  # each would win on the next turn


def forks(state: State, deadline: float) -> Iterator[Fork]:
    """Those of the player whose turn it is, until the time is up."""
    player = state.to_play
    for move in _near_own_pieces(state):
        if time.monotonic() > deadline:
            return
        if (after := _after(state, move)) and after.to_play != player and not after.is_over:
            again = edited(after, to_play=player)
            wins = list(islice(_winning(again, _near_own_pieces(again)), 2))
            if len(wins) == 2 and _is_lost(after, wins):
                yield Fork(move, wins)


def stops(state: State, move: Move, fork: Fork) -> bool:
    """Whether a move spoils a fork that the opponent would have if it were their turn."""
    after = advance(state, move)
    if after.is_over or after.to_play == state.to_play:
        return True
    if not (forked := _after(after, fork.move)):
        return True
    return len(list(_winning(edited(forked, to_play=after.to_play), fork.wins))) < 2


def _is_lost(state: State, wins: list[Move]) -> bool:
    """Whether every move leaves the opponent one of these."""
    for reply in state.legal_moves():
        after = advance(state, reply)
        if after.is_over or after.to_play == state.to_play or not any(_winning(after, wins)):
            return False
    return True


def _winning(state: State, moves: Iterable[Move]) -> Iterator[Move]:
    for move in moves:
        if (after := _after(state, move)) and after.winner == state.to_play:
            yield move


def _after(state: State, move: Move) -> State | None:
    try:
        return judge(state, move)
    except IllegalMove:
        return None


def _near_own_pieces(state: State) -> list[Move]:
    own = state.board.pieces(state.to_play)
    near = own.neighbours(AROUND)
    recent = [each.move for each in (state, state.previous) if each and each.move]
    row, col = next((move.end for move in recent if move.path and move.end in own), (0, 0))
    moves = [move for move in offered(state) if move.end in near]
    return sorted(moves, key=lambda move: max(abs(move.end.row - row), abs(move.end.col - col)))
