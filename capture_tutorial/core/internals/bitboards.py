"""Read and build states as bitboards, with no validation."""

from collections.abc import Iterator

from ..board import Board
from ..move import Move
from ..players import Player
from ..region import BitGrid, Region
from ..state import State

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
    after._verdict = after._moves = after._history = None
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


def with_capture(
    board: Board, found: Region, converted_by: Player | None
) -> tuple[Board, int, int]:
    """The board once the pieces on `found` are removed or converted, and X's and O's losses."""
    grid, x, o, after = board._grid, board._x._bits, board._o._bits, _new(Board)
    from_x = 0 if converted_by == "X" else found._bits & x
    from_o = 0 if converted_by == "O" else found._bits & o
    after._grid, after._look, after._sides = grid, board._look, board._sides
    after._x = Region(grid, x ^ from_x | (from_o if converted_by else 0))
    after._o = Region(grid, o ^ from_o | (from_x if converted_by else 0))
    after._kings = board._kings
    if board._kings._bits:
        after._kings = Region(grid, board._kings._bits & ~(from_x | from_o))
    return after, from_x, from_o
