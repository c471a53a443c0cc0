"""Find a fork: a move after which two different moves would win, and no reply stops both.

It knows no game. It tries only moves that land next to the mover's own pieces, nearest the
latest first, so it is quick, and may miss one. Any that it reports is real.
"""

import time
from collections.abc import Iterable, Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from .core.grid import AROUND, Point
from .core.move import IllegalMove, Move
from .core.referee import advance, judge, paths_offered, with_choices
from .core.state import State, with_turn


class Fork(NamedTuple):
    move: Move
    wins: list[Move]  # each would win on the next turn


def in_time(moves: Iterable[Move], deadline: float) -> Iterator[Move]:
    """As many of these as there is time for."""
    return takewhile(lambda _: time.monotonic() <= deadline, moves)


def nearest_first(state: State, moves: Iterable[Move]) -> list[Move]:
    """By their distance from the last two moves, which is where most captures and wins are."""
    recent = [each.move for each in (state, state.previous) if each and each.move]
    ends = [move.end for move in recent if move.path] or [Point(0, 0)]

    def distance(move: Move) -> int:
        end = move.end if move.path else ends[0]
        return min(max(abs(end.row - row), abs(end.col - col)) for row, col in ends)

    return sorted(moves, key=distance)


def forks(state: State, deadline: float) -> Iterator[Fork]:
    """Those of the player whose turn it is, until the time is up."""
    player = state.to_play
    for move in in_time(_near_own_pieces(state), deadline):
        if (after := _after(state, move)) and after.to_play != player and not after.is_over:
            again = with_turn(after, player)
            wins = list(islice(_winning(again, in_time(_near_own_pieces(again), deadline)), 2))
            if len(wins) == 2 and _is_lost(after, wins, deadline):
                yield Fork(move, wins)


def stops(state: State, move: Move, fork: Fork) -> bool:
    """Whether a move spoils a fork that the opponent would have if it were their turn."""
    after = advance(state, move)
    if after.is_over or after.to_play == state.to_play:
        return True
    if not (forked := _after(after, fork.move)):
        return True
    return len(list(_winning(with_turn(forked, after.to_play), fork.wins))) < 2


def _is_lost(state: State, wins: list[Move], deadline: float) -> bool:
    """Whether every move is known to leave the opponent one of these."""
    for reply in state.legal_moves():
        if time.monotonic() > deadline:
            return False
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
    moves = with_choices(state, (move for move in paths_offered(state) if move.end in near))
    return sorted(moves, key=lambda move: max(abs(move.end.row - row), abs(move.end.col - col)))
