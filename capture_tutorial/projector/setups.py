"""The games and sizes that the classroom board offers."""

from collections.abc import Callable
from typing import Any, NamedTuple

from .. import games
from ..core.board import Board
from ..core.game import Game


def _two_each(size: int) -> Board:
    return (
        Board(size)
        .put([(0, 1), (0, size - 2)], "O")
        .put([(size - 1, 1), (size - 1, size - 2)], "X")
    )


def _home_rows(size: int, depth: int, dark_only: bool = False) -> Board:
    board = Board(size)
    cells = [p for p in board if not dark_only or (size - p.row + p.col) % 2]
    return board.put([p for p in cells if p.row < depth], "O").put(
        [p for p in cells if p.row >= size - depth], "X"
    )


def _centre_four(size: int) -> Board:
    low, high = size // 2 - 1, size // 2
    return Board(size).put([(low, high), (high, low)], "X").put([(low, low), (high, high)], "O")


class Choice(NamedTuple):
    make: Callable[..., Game]
    board: Callable[[int], Board]
    sizes: tuple[int, ...]  # the first is the usual one; 0 for a board that is not square
    options: dict[str, Any] = {}  # the maker's keywords, with their defaults


GAMES = {
    "Go": Choice(games.go, Board, (9, 5, 7, 13, 19), {"ko": "simple", "suicide": False}),
    "First capture": Choice(games.first_capture, Board, (7, 5, 9, 13)),
    "Simple": Choice(games.simple, _two_each, (5, 4, 6, 7, 8)),
    "Hop": Choice(games.hop, _two_each, (5, 4, 6, 7, 8)),
    "Surround": Choice(games.surround, _two_each, (5, 4, 6, 7, 8), {"diagonals": False}),
    "Full surround": Choice(
        games.full_surround, lambda n: _home_rows(n, 2), (6, 5, 7, 8), {"edges": False}
    ),
    "Reversi": Choice(games.reversi, _centre_four, (8, 4, 6, 10)),
    "Checkers": Choice(games.checkers, lambda n: _home_rows(n, n // 2 - 1, True), (8, 6, 10)),
    "Nine Men's Morris": Choice(games.morris, lambda _: games.morris().start().board, (7,)),
    "Fanorona": Choice(games.fanorona, lambda _: games.fanorona().start().board, (0,)),
}


def board_of(diagram: str) -> Board:
    return Board.from_text(diagram.replace("/", "\n"))
