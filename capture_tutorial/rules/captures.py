"""Capture rules. Each rule sees the board with the piece already on `move.end`."""

from functools import lru_cache
from itertools import pairwise

from ..core.board import Board
from ..core.contract import Capture, Rule
from ..core.grid import ALL_DIRECTIONS, AROUND, SIDES, Direction, Point
from ..core.move import Move
from ..core.players import Player, opponent
from ..core.region import BitGrid, Region
from .moves import Directions, enemies_of


def remove(find: Rule, choose: bool = False) -> Capture:
    """The pieces that `find(board, move)` returns leave the board.

    With `choose`, the mover takes just one of its items: a piece, or a group of pieces.
    """
    return Capture(find, converts=False, chooses=choose)


def convert(find: Rule, choose: bool = False) -> Capture:
    """Like `remove`, but the pieces join the mover's side."""
    return Capture(find, converts=True, chooses=choose)


def hopped(board: Board, move: Move, directions: Directions = AROUND) -> Region:
    """The enemies that the move jumped over.

    On a small board that wraps, several ways lead to one cell. Then the first of `directions`
    that passes over an enemy counts.
    """
    if board.wrap or board.grid.layout.links:
        is_small = board.wrap and min(board.rows, board.cols) < 5
        return _hopped_step_by_step(board, move, directions if is_small else ALL_DIRECTIONS)
    middles = _middles(move.path)
    return enemies_of(board, move.end) & middles if middles else board.region()


@lru_cache(maxsize=4096)
def _middles(path: tuple[Point, ...]) -> frozenset[Point]:
    """The cell half way between each stop and the next, where there is one."""
    return frozenset(
        Point((a.row + b.row) // 2, (a.col + b.col) // 2)
        for a, b in pairwise(path)
        if (a.row - b.row) % 2 == 0 == (a.col - b.col) % 2
    )


def _hopped_step_by_step(board: Board, move: Move, directions: Directions) -> Region:
    enemies, taken = enemies_of(board, move.end), board.region()
    for start, end in pairwise(move.path):
        for direction in board.grid.directions(directions):
            over = board.region(start).shift(direction) & (enemies - taken)
            if end in over.shift(direction):
                taken |= over
                break
    return taken


def flanked(board: Board, move: Move, directions: Directions = SIDES) -> Region:
    """Unbroken lines of enemies from the moved piece to a friend; by default, not diagonal ones."""
    captured = board.region()
    for line, stop in enemies_of(board, move.end).lines_from(move.end, directions):
        if stop and board.owner(stop):  # it is no enemy, so it is a friend
            captured |= line
    return captured


def approached(board: Board, move: Move) -> Region:
    """The unbroken line of enemies straight ahead of a step."""
    return _enemies_beyond(board, move, move.start, move.end) if move.start else board.region()


def withdrawn(board: Board, move: Move) -> Region:
    """The unbroken line of enemies that a step has moved straight away from."""
    return _enemies_beyond(board, move, move.end, move.start) if move.start else board.region()


def _enemies_beyond(board: Board, move: Move, behind: Point, last: Point) -> Region:
    direction, beyond = board.grid.tables[_points_beyond].get((behind, last), (None, None))
    if beyond and beyond in (enemies := enemies_of(board, move.end)):
        for line, _ in enemies.lines_from(last, [direction]):
            return line
    return board.region()


def _points_beyond(grid: BitGrid) -> dict[tuple[Point, Point], tuple[Direction, Point | None]]:
    """For each step from one point to the next: its direction, and where another would lead."""
    return {
        (start, end): (way, grid.step(end, way))
        for start in grid.names
        for end in grid.ring(start, AROUND)
        if (way := grid.direction(start, end))
    }


def mills(board: Board, player: Player) -> Region:
    """The player's pieces that stand in a straight line of three or more."""
    own, found = board.pieces(player), board.region()
    for down, right in board.grid.directions(AROUND):
        middles = own & own.shift((down, right)) & own.shift((-down, -right))
        if middles:
            found |= middles | middles.shift((down, right))
    return found


def milled(board: Board, move: Move) -> Region:
    """If the move makes a mill: the enemies that are in none, or all if there are no others."""
    player = board.owner(move.end)
    own = board.pieces(player)
    if not any(partners <= own for partners in board.grid.tables[_mill_partners][move.end]):
        return board.region()
    enemy = opponent(player)
    return board.pieces(enemy) - mills(board, enemy) or board.pieces(enemy)


def _mill_partners(grid: BitGrid) -> dict[Point, set[Region]]:
    """For each point, the pairs of points that make a straight line of three with it."""
    partners: dict[Point, set[Region]] = {point: set() for point in grid.names}
    for middle in grid.names:
        for down, right in grid.directions(AROUND):
            ahead, behind = grid.step(middle, (down, right)), grid.step(middle, (-down, -right))
            if ahead and behind:
                partners[middle].add(grid.region([ahead, behind]))
                partners[ahead].add(grid.region([middle, behind]))
    return partners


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
    return enemies_of(board, move.end).sealed(board.neighbours(move.end), air=board.empty)


def self_smothered(board: Board, move: Move) -> Region:
    """The mover's own chain, if it has no liberty."""
    chain = board.chain(move.end)
    return board.region() if board.liberties(chain) else chain
