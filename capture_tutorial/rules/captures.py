"""What do I take once I land? Each rule sees the board with the piece already on `move.end`."""

from itertools import pairwise

from ..core.board import Board
from ..core.contract import Capture, Rule
from ..core.grid import ALL_DIRECTIONS, ORTHOGONAL
from ..core.move import Move
from ..core.region import Region
from .moves import Directions, enemies_of


def remove(find: Rule) -> Capture:
    """The pieces that `find(board, move)` returns leave the board."""
    return Capture(find, converts=False)


def convert(find: Rule) -> Capture:
    """The pieces that `find(board, move)` returns join the mover's side."""
    return Capture(find, converts=True)


def hopped(board: Board, move: Move) -> Region:
    """The enemies that the move jumped over."""
    middles = [
        ((a.row + b.row) // 2, (a.col + b.col) // 2)
        for a, b in pairwise(move.path)
        if (a.row - b.row) % 2 == 0 == (a.col - b.col) % 2
    ]
    return enemies_of(board, move.end) & middles if middles else board.region()


def flanked(board: Board, move: Move, directions: Directions = ORTHOGONAL) -> Region:
    """The unbroken lines of enemies between the piece that moved and a friend."""
    friends, enemies = board.pieces(board.owner(move.end)), enemies_of(board, move.end)
    here, captured = board.region(move.end), board.region()
    if not here.neighbours(directions) & enemies:
        return captured
    for direction in directions:
        line, front = board.region(), here.shift(direction)
        while front & enemies:
            line, front = line | front, front.shift(direction)
        if front & friends:
            captured |= line
    return captured


def enclosed(board: Board, move: Move, edges: bool = False) -> Region:
    """The enemies next to the piece that moved with all eight cells around them held by its side.

    A piece on the edge has fewer than eight, and is safe unless `edges` makes the edge a wall.
    """
    friends = board.pieces(board.owner(move.end))
    return board.region(
        enemy
        for enemy in board.neighbours(move.end, ALL_DIRECTIONS) & enemies_of(board, move.end)
        if (ring := board.neighbours(enemy, ALL_DIRECTIONS)) <= friends
        and (edges or len(ring) == 8)
    )
