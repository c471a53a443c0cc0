"""What one move does to the board: it lands, captures, and has its effects."""

from __future__ import annotations

from . import messages
from .board import Board
from .contract import Capture, as_board, as_groups, as_region
from .grid import Point
from .internals.bitboards import with_piece_on_its_end
from .move import Move, Undecided
from .players import opponent
from .region import Region
from .state import State


def landed(state: State, move: Move) -> State:
    """The state after a move, legal or not, with the turn passed on.

    It raises Undecided if a capture leaves a choice, and the move has not made it.
    """
    game, board, player = state._game, state._board, state._to_play
    taken, tally = board._grid.nowhere, state._tally
    if not move.path:
        return State(game, board, opponent(player), state, move, taken, tally)

    if move.end != move.start and board.owner(move.end):  # landing on a piece captures it
        taken, tally = move.landing, _credited(tally, board, move.landing)
    board = with_piece_on_its_end(state, move)

    plain = played = move.plain
    for capture in game.captures:
        if capture.chooses:
            found, played = _chosen(state, board, capture, move)
        else:
            found = as_region("captures", capture.find, board, capture.find(board, plain))
        if found:
            found &= _takeable(state, board, capture)
            taken, tally = taken | found, _credited(tally, board, found)
            board = board.put(found, player if capture.converts else None)

    for effect in game.effects:
        board = as_board(effect, board, effect(board, played))
    return State(game, board, opponent(player), state, played, taken, tally)


def with_each_choice(state: State, move: Move) -> list[Move]:
    """The move alone, or one for each way in which its capture can be made."""
    try:
        landed(state, move)
    except Undecided as undecided:
        return list(undecided.choices)
    return [move]


def _takeable(state: State, board: Board, capture: Capture) -> Region:
    return board.pieces(opponent(state.to_play)) if capture.converts else board.pieces()


def _chosen(state: State, board: Board, capture: Capture, move: Move) -> tuple[Region, Move]:
    """The group that the move takes, and the move as it is listed."""
    takeable = _takeable(state, board, capture)
    groups = as_groups(capture.find, board, capture.find(board, move.plain), takeable)
    if len(groups) == 1:
        choices = {move.plain: groups[0]}
    else:
        choices = {move.taking(_nearest(group, move.end)): group for group in groups}
    for listed, group in choices.items():
        if move is listed or move.choice in group:
            return group, listed
    if move.choice:
        raise messages.cannot_take(state, move, list(choices))
    if choices:
        raise messages.undecided(move, choices)
    return board.region(), move


def _nearest(group: Region, end: Point) -> Point:
    return min(group, key=lambda point: abs(point.row - end.row) + abs(point.col - end.col))


def _credited(tally: tuple[int, int], board: Board, taken: Region) -> tuple[int, int]:
    """Each piece taken counts for its owner's opponent, whoever moved."""
    by_x, by_o = tally
    of_x = len(taken & board.pieces("X"))
    return by_x + len(taken) - of_x, by_o + of_x
