"""Capture rules. Each rule sees the board with the piece already on `move.end`."""

from itertools import pairwise

from ..core.board import Board
from ..core.contract import Capture, Rule
from ..core.grid import ALL_DIRECTIONS, AROUND, SIDES
from ..core.move import Move
from ..core.region import Region
from .moves import Directions, enemies_of


def remove(find: Rule) -> Capture:
    """The pieces that `find(board, move)` returns leave the board."""
    return Capture(find, converts=False)


def convert(find: Rule) -> Capture:
    """The pieces that `find(board, move)` returns join the mover's side."""
    return Capture(find, converts=True)


def hopped(board: Board, move: Move, directions: Directions = AROUND) -> Region:
    """The enemies that the move jumped over.

    On a small board that wraps, several ways lead to one cell. Then the first of `directions`
    that passes over an enemy counts.
    """
    if board.wrap:
        is_small = min(board.rows, board.cols) < 5
        return _hopped_on_a_torus(board, move, directions if is_small else ALL_DIRECTIONS)
    middles = [
        ((a.row + b.row) // 2, (a.col + b.col) // 2)
        for a, b in pairwise(move.path)
        if (a.row - b.row) % 2 == 0 == (a.col - b.col) % 2
    ]
    return enemies_of(board, move.end) & middles if middles else board.region()


def _hopped_on_a_torus(board: Board, move: Move, directions: Directions) -> Region:
    enemies, taken = enemies_of(board, move.end), board.region()
    for start, end in pairwise(move.path):
        for direction in board.grid.directions(directions):
            over = board.region(start).shift(direction) & (enemies - taken)
            if end in over.shift(direction):
                taken |= over
                break
    return taken


def flanked(board: Board, move: Move, directions: Directions = SIDES) -> Region:
    """The unbroken lines of enemies between the piece that moved and a friend."""
    here, captured, enemies = board.region(move.end), board.region(), enemies_of(board, move.end)
    friends = board.pieces(board.owner(move.end)) - here  # a scan that comes round closes nothing
    if not board.neighbours(move.end, directions) & enemies:
        return captured
    for direction in board.grid.directions(directions):
        line, front = board.region(), here.shift(direction)
        while front & enemies:
            line, front = line | front, front.shift(direction)
        if line and front & friends:
            captured |= line
    return captured


def enclosed(board: Board, move: Move, edges: bool = False) -> Region:
    """The enemies next to the piece that moved with every cell around them held by its side.

    A piece by an edge or a hole lacks some of those cells, and is safe unless `edges` is true.
    """
    friends, captured = board.pieces(board.owner(move.end)), []
    for enemy in board.neighbours(move.end, AROUND) & enemies_of(board, move.end):
        ring = [board.grid.step(enemy, way) for way in board.grid.directions(AROUND)]
        if all(cell in friends if cell else edges for cell in ring):
            captured.append(enemy)
    return board.region(captured)


def smothered(board: Board, move: Move) -> Region:
    """The enemy chains that this move left without a liberty."""
    touched = board.chains(board.neighbours(move.end) & enemies_of(board, move.end))
    return board.region(chain for chain in touched if not board.liberties(chain))


def self_smothered(board: Board, move: Move) -> Region:
    """The mover's own chain, if it has no liberty."""
    chain = board.chain(move.end)
    return board.region() if board.liberties(chain) else chain
