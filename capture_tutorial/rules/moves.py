"""Rules that say where a piece may move or be placed."""

from collections.abc import Iterator, Sequence

from ..core.board import Board
from ..core.game import Game
from ..core.grid import AROUND, SIDES, Direction, Point, PointLike
from ..core.move import Move
from ..core.players import Player, opponent
from ..core.region import Region

Directions = Sequence[Direction]


def enemies_of(board: Board, point: PointLike) -> Region:
    """The pieces that oppose the one on this point."""
    return board.pieces(opponent(board.owner(point)))


def anywhere(board: Board, player: Player) -> Region:
    """Place a new piece on any empty point."""
    return board.empty


def steps(board: Board, start: PointLike, directions: Directions = AROUND) -> Region:
    """One step onto an empty cell."""
    return board.neighbours(start, directions) & board.empty


def attacks(board: Board, start: PointLike, directions: Directions = AROUND) -> Region:
    """One step onto an enemy."""
    return board.neighbours(start, directions) & enemies_of(board, start)


def slides(board: Board, start: PointLike, directions: Directions = SIDES) -> Region:
    """Any distance in a straight line, over empty cells. On squares, not diagonally by default."""
    reached, free = board.region(), board.empty - board.region(start)
    for direction in board.grid.directions(directions):
        front = board.region(start)
        while front := front.shift(direction) & free:
            reached |= front
    return reached


def hops(board: Board, start: PointLike, directions: Directions = AROUND) -> Region:
    """Over an adjacent enemy, to the empty cell just beyond."""
    here, enemies = board.region(start), enemies_of(board, start)
    ways = board.grid.directions(directions)
    return board.region((here.shift(way) & enemies).shift(way) for way in ways) & board.empty


def hop_chains(
    board: Board, start: PointLike, directions: Directions = AROUND
) -> list[tuple[Point, ...]]:
    """Hop, and keep hopping while you can. Each route lists its landings."""
    if not attacks(board, start, directions):
        return []
    free = board.empty | board.region(start)

    def onwards(here: Region, enemies: Region) -> Iterator[tuple[Point, ...]]:
        for way in board.grid.directions(directions):
            over = here.shift(way) & enemies
            if over and (landing := over.shift(way) & free):
                for rest in list(onwards(landing, enemies - over)) or [()]:
                    yield (*landing, *rest)

    return list(onwards(board.region(start), enemies_of(board, start)))


def forward(board: Board, start: PointLike, directions: Directions = AROUND) -> Directions:
    """Those directions that lead this piece on: up for X, down for O, and all for a king."""
    if board.kings and start in board.kings:
        return directions
    ahead = -1 if board.owner(start) == "X" else 1
    return [way for way in board.grid.directions(directions) if way[0] * ahead > 0]


def crown(board: Board, move: Move) -> Board:
    """An effect: a piece that ends its move on the far row becomes a king."""
    if move.end.row == 0 and board[move.end] == "X":
        return board.put(move.end, "K")
    if move.end.row == board.rows - 1 and board[move.end] == "O":
        return board.put(move.end, "Q")
    return board


def makes_kings(game: Game) -> bool:
    return crown in game.effects
