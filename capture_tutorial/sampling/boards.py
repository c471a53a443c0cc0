"""Random boards."""

import random
from collections.abc import Sequence

from ..core.board import Board
from ..core.players import PLAYERS, Look
from ..core.region import Region


def filled(board: Board, rows: Sequence[str]) -> Board:
    """A board of this shape, with the pieces of these rows. Nothing is checked, so it is quick."""
    text = ".".join(rows)[::-1]
    x, o, kings = (
        Region(board.grid, int(text.translate(str.maketrans("~.XOKQ", digits)), 2))
        for digits in ("001010", "000101", "000011")
    )
    return board.with_pieces(x, o, kings)


def board_from(rows: Sequence[str], look: Look) -> Board:
    return filled(Board(len(rows), len(rows[0]), look), rows)


def transposed(board: Board) -> Board:
    return board_from(["".join(column) for column in zip(*board.lines(), strict=True)], board.look)


def breathes(board: Board) -> bool:
    """Whether every chain has a liberty, as in any position of Go."""
    return not any(board.pieces(p).sealed(board.points, board.empty) for p in PLAYERS)


def random_board(
    rng: random.Random, largest: int, look: Look, like: Board | None = None, go: bool = False
) -> Board:
    """A board from scratch, or one like another: turned, recoloured and a little changed.

    With `go`, every chain on it has a liberty.
    """
    if like:
        across, down = rng.choice([1, -1]), rng.choice([1, -1])
        rows = [row[::across] for row in like.lines()][::down]
        if rng.random() < 0.5:
            rows = [row.translate(str.maketrans("XOKQ", "OXQK")) for row in rows]
        board = board_from(rows, look)
        board = transposed(board) if rng.random() < 0.5 else board
        for _ in range(rng.randrange(4)):
            board = board.put(rng.choice(list(board)), rng.choice([*PLAYERS, None]))
    else:
        board = _scattered(Board(rng.randint(1, largest), rng.randint(2, largest), look), rng)
    return _with_liberties(board, rng) if go else board


def refilled(board: Board, rng: random.Random, go: bool = False) -> Board:
    """Random pieces on the same board, whatever its shape."""
    board = _scattered(board.put(board.points, None), rng)
    return _with_liberties(board, rng) if go else board


def _scattered(board: Board, rng: random.Random) -> Board:
    pieces = rng.choice(["XO..", "XO.....", "XXOO.", "XXXXXO.", "OOOOOX."])
    drawn = {point: rng.choice(pieces) for point in board}
    for player in PLAYERS:
        board = board.put([point for point in board if drawn[point] == player], player)
    return board


def _with_liberties(board: Board, rng: random.Random) -> Board:
    while not breathes(board):
        choked = [chain for chain in board.chains() if not board.liberties(chain)]
        board = board.put(rng.choice(list(rng.choice(choked))), None)
    return board
