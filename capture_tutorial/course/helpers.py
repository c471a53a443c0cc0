"""The helpers that the lessons define before their exercises, for the solutions to call.

Tests hold each lesson's own version against these.
"""

from collections.abc import Sequence
from typing import Any

from .. import rules
from ..core.board import Board, opponent
from ..core.grid import ALL_DIRECTIONS, ORTHOGONAL, Direction, Point, PointLike
from ..core.move import Move, read_move


def _landing(board: Board, point: PointLike) -> Move:
    return read_move(board._grid, point)


def around(board: Board, point: PointLike) -> list[Point]:
    return list(board.neighbours(point, ALL_DIRECTIONS))


def steps(board: Board, start: PointLike) -> list[Point]:
    return list(rules.steps(board, start))


def surrounded(board: Board, point: PointLike, directions: Sequence[Direction]) -> list[Point]:
    return list(rules.flanked(board, _landing(board, point), directions))


def neighbours(board: Board, point: PointLike) -> list[Point]:
    return list(board.neighbours(point))


def chain_at(board: Board, start: PointLike) -> set[Point]:
    same = board.pieces(board[start]) if board[start] else board.empty
    return set(same.flood(start))


def liberties_of(board: Board, chain: set[Point]) -> set[Point]:
    return set(board.region(chain).neighbours() & board.empty)


def captured_by(board: Board, point: PointLike) -> set[Point]:
    return set(rules.smothered(board, _landing(board, point)))


def place(board: Board, point: PointLike, player: str) -> Board:
    board = board.put(point, player)
    return board.put(rules.smothered(board, _landing(board, point)), None)


HELPERS = [around, steps, surrounded, neighbours, chain_at, liberties_of, captured_by, place]
GIVEN: dict[str, Any] = {helper.__name__: helper for helper in HELPERS} | {
    "opponent": opponent,
    "ALL_DIRECTIONS": ALL_DIRECTIONS,
    "ORTHOGONAL": ORTHOGONAL,
}
