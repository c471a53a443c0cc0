"""What one move does to the board: it lands, captures, and has its effects."""

from __future__ import annotations

from . import messages
from .board import Board
from .contract import Capture, as_board, as_groups, as_region
from .grid import Point
from .internals.bitboards import with_capture, with_piece_on_its_end
from .move import Move, Undecided
from .players import opponent
from .region import Region
from .state import State


def landed(state: State, move: Move) -> State:
    """The state after a move, legal or not, with the turn passed on.

    It raises Undecided if a capture leaves a choice, and the move has not made it.
    """
    game, board, following = state._game, state._board, opponent(state._to_play)
    grid = board._grid
    if not move.path:
        return State(game, board, following, state, move, grid.nowhere, state._tally)

    board, played, taken, tally = _with_captures(state, move)
    for effect in game.effects:
        board = as_board(effect, board, effect(board, played))
    region = Region(grid, taken) if taken else grid.nowhere
    return State(game, board, following, state, played, region, tally)


def takes_something(state: State, move: Move) -> bool:
    _, _, taken, _ = _with_captures(state, move)
    return taken != 0


def with_each_choice(state: State, move: Move) -> list[Move]:
    """The move alone, or one for each way in which its capture can be made."""
    try:
        _with_captures(state, move)
    except Undecided as undecided:
        return list(undecided.choices)
    return [move]


def _with_captures(state: State, move: Move) -> tuple[Board, Move, int, tuple[int, int]]:
    """The board before any effect, the move as it is listed, the bits taken, and the new tally.

    Each piece that is taken counts for its owner's opponent, whoever moved.
    """
    board, (by_x, by_o), taken = state._board, state._tally, 0
    if move.landing._bits & (board._x._bits | board._o._bits) and move.end != move.start:
        taken = move.landing._bits  # landing on a piece captures it
        by_x, by_o = (by_x, by_o + 1) if taken & board._x._bits else (by_x + 1, by_o)
    board = with_piece_on_its_end(state, move)

    plain = played = move.plain
    for capture in state._game.captures:
        if capture.chooses:
            found, played = _chosen(state, board, capture, move)
        else:
            found = as_region("captures", capture.find, board, capture.find(board, plain))
        if found._bits:
            converter = state._to_play if capture.converts else None
            board, from_x, from_o = with_capture(board, found, converter)
            taken |= from_x | from_o
            by_x, by_o = by_x + from_o.bit_count(), by_o + from_x.bit_count()
    return board, played, taken, (by_x, by_o)


def _chosen(state: State, board: Board, capture: Capture, move: Move) -> tuple[Region, Move]:
    """The group that the move takes, and the move as it is listed."""
    takeable = board.pieces(opponent(state.to_play)) if capture.converts else board.pieces()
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
