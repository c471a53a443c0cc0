"""What can be asked on a board: each function gives the arguments that follow the board."""

from collections.abc import Iterable

from ... import games
from ...core.board import Board
from ...core.grid import ALL_DIRECTIONS, ORTHOGONAL
from ...core.players import PLAYERS
from .cases import Arguments


def some_pieces(board: Board) -> list[tuple[int, int]]:
    """For an exercise with many calls to a piece: all, or on a crowded board those at each end."""
    pieces = [(row, col) for row, col in board.pieces()]
    return pieces if len(pieces) <= 36 else pieces[:4] + pieces[-12:]


def each_player(board: Board) -> Iterable[Arguments]:
    return [("X",), ("O",)]


def each_point(board: Board) -> Iterable[Arguments]:
    return [(tuple(point),) for point in board]


def each_piece(board: Board) -> Iterable[Arguments]:
    return [(tuple(point),) for point in board.pieces()]


def each_ray(board: Board) -> Iterable[Arguments]:
    return [(tuple(point), way) for point in board for way in ALL_DIRECTIONS]


def each_line(board: Board) -> Iterable[Arguments]:
    return [(tuple(point), way) for point in board.pieces() for way in ORTHOGONAL]


def each_placement(board: Board) -> Iterable[Arguments]:
    """Each legal move of Go, ko aside, as (point, player)."""
    go = games.go()
    return [(tuple(m.end), p) for p in PLAYERS for m in go.start(board, p).legal_moves() if m.path]
