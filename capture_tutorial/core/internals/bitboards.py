"""Read and build states as bitboards, with no validation."""

from collections.abc import Iterator

from ..board import Board
from ..move import Move
from ..players import Player
from ..position import NO_HANDS
from ..region import BitGrid, Region
from ..state import NOTHING_AGREED, State

_new = object.__new__  # skips __init__, which is a good part of a move's cost


def each(bits: int) -> Iterator[int]:
    """Each bit that is set, the lowest first."""
    while bits:
        lowest = bits & -bits
        yield lowest
        bits ^= lowest


def sides(state: State) -> tuple[BitGrid, int, int, int]:
    """The grid, the mover's pieces, the opponent's, and the kings."""
    board = state._board
    if state._to_play == "X":
        return board._grid, board._x._bits, board._o._bits, board._kings._bits
    return board._grid, board._o._bits, board._x._bits, board._kings._bits


def next_state(state: State, move: Move, mine: int, theirs: int, kings: int, taken: int) -> State:
    """The state after a move that leaves these pieces, and has taken those."""
    old, board, own, after = state._board, _new(Board), _new(Region), _new(State)
    board._grid = own._grid = grid = old._grid
    board._look, board._sides, own._bits = old._look, old._sides, mine
    board._kings = old._kings if kings == old._kings._bits else Region(grid, kings)
    after._game, after._board, after._previous, after._move = state._game, board, state, move
    after._number = state._number + 1
    after._hands, after._turn, after._agreed = NO_HANDS, (), NOTHING_AGREED
    after._verdict = after._moves = after._history = after._landings = None
    if not taken:
        after._taken, after._tally = grid.nowhere, state._tally
        if state._to_play == "X":
            board._x, board._o, after._to_play = own, old._o, "O"
        else:
            board._x, board._o, after._to_play = old._x, own, "X"
        return after
    after._taken, other, (by_x, by_o) = _new(Region), _new(Region), state._tally
    after._taken._grid, after._taken._bits, other._grid, other._bits = grid, taken, grid, theirs
    if state._to_play == "X":
        board._x, board._o, after._to_play = own, other, "O"
        after._tally = by_x + taken.bit_count(), by_o
    else:
        board._x, board._o, after._to_play = other, own, "X"
        after._tally = by_x, by_o + taken.bit_count()
    return after


def with_piece_on_its_end(state: State, move: Move) -> Board:
    """The board once the mover's piece has left its start, if it has one, and landed."""
    grid, mine, theirs, kings = sides(state)
    old, board, end = state._board, _new(Board), move.landing._bits
    start = grid._bits[move.start] if move.start else 0
    own = Region(grid, mine & ~start | end)
    other = old._o if state._to_play == "X" else old._x
    if theirs & end:
        other = Region(grid, theirs ^ end)
    board._grid, board._look, board._sides, board._kings = grid, old._look, old._sides, old._kings
    board._x, board._o = (own, other) if state._to_play == "X" else (other, own)
    if kings & (start | end):
        board._kings = Region(grid, kings & ~(start | end) | (end if kings & start else 0))
    return board


def lands_on_a_piece(board: Board, move: Move) -> bool:
    return bool(move.landing._bits & (board._x._bits | board._o._bits)) and move.end != move.start


def with_pieces_taken(
    board: Board, points: Region, converted_by: Player | None
) -> tuple[Board, Region, int, int]:
    """The board once the pieces on these points are removed or converted.

    With it come the pieces that were taken, how many X has lost, and how many O has.
    """
    grid, x, o, after = board._grid, board._x._bits, board._o._bits, _new(Board)
    from_x = 0 if converted_by == "X" else points._bits & x
    from_o = 0 if converted_by == "O" else points._bits & o
    taken = from_x | from_o
    after._grid, after._look, after._sides = grid, board._look, board._sides
    after._x = Region(grid, x ^ from_x | (from_o if converted_by else 0))
    after._o = Region(grid, o ^ from_o | (from_x if converted_by else 0))
    after._kings = board._kings
    if board._kings._bits:
        after._kings = Region(grid, board._kings._bits & ~taken)
    pieces = points if taken == points._bits else Region(grid, taken)
    return after, pieces, from_x.bit_count(), from_o.bit_count()
