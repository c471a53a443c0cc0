"""The games, sizes, positions and comparisons that the classroom board offers."""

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
    sizes: tuple[int, ...]  # the first is the usual one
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
}

_KO = "...../.XO../XO.O./.XO../....."
_TRIPLE_KO = ".XO...XO./XO.O.X.XO/.XO...XO./........./...XO..../..XO.O.../...XO...."
_STAR = "..X.X/..OO./XO.OO/.X.../....."
_CORNER = "OX../X.X./...."
_SUICIDE = "...../...../...../OO.../X.O.."

# Each is a position from the lesson whose number it bears: the game, the diagram, the options.
POSITIONS: dict[str, tuple[str, str, dict[str, Any]]] = {
    "00 A first capture": ("Simple", "...O./...../..O../.X.../...X.", {}),
    "01 Corner and edge": ("Simple", "X...O/...../..O../O...X", {}),
    "02 Blocked steps": ("Surround", ".O.../.XO../X..../...O.", {}),
    "03 Diagonal captures": ("Simple", "...../.O.O./.OXX./...../....O", {}),
    "04 Which are hops?": ("Hop", "...../.OO../.XXOO/..O../.....", {}),
    "05 Lines": ("Surround", _STAR, {}),
    "05 The gap": ("Surround", "X.O../...X./.....", {}),
    "06 A full ring": ("Full surround", "XXX../XO.X./XXX../....O", {}),
    "06 The corner": ("Full surround", _CORNER, {}),
    "07 Chains": ("Go", "...../.XXO./.X.O./..XX./O....", {}),
    "08 Two chains at once": ("Go", "...../...../...../XX.X./OO.OX", {}),
    "08 Capture or suicide": ("Go", ".OX../OX.../X..../....O/...O.", {}),
    "09 Ko": ("Go", _KO, {}),
    "09 The endless loop": ("Go", _KO, {"ko": "none"}),
    "09 Snapback": ("Go", "...../...../XX.../OOXX./..OO.", {}),
    "09 Triple ko": ("Go", _TRIPLE_KO, {"ko": "positional"}),
    "10 Ready to count": ("Go", ".XO../.XO.X/.XO../.XO../.XO..", {}),
    "11 Reversi": ("Reversi", "....../....../..OX../..XO../....../......", {}),
}

# The left game, the right game, a position on which they soon part, and the moves to try.
COMPARISONS = {
    "ko off | ko on": (games.go(ko="none"), games.go(), _KO, "C3, then B3"),
    "simple ko | superko": (games.go(), games.go(ko="positional"), _TRIPLE_KO, "C6 G6 E2 B6 H6 D2"),
    "suicide off | suicide on": (games.go(), games.go(suicide=True), _SUICIDE, "B1"),
    "no diagonals | diagonals": (games.surround(), games.surround(True), _STAR, "B2-C3"),
    "safe edge | edge is a wall": (
        games.full_surround(),
        games.full_surround(True),
        _CORNER,
        "C2-B2",
    ),
}


def board_of(diagram: str) -> Board:
    return Board.from_text(diagram.replace("/", "\n"))
