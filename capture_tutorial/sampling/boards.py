"""Find a small board on which something goes wrong."""

import random
from collections.abc import Callable, Iterator, Sequence

from ..core.board import Board
from ..core.players import PLAYERS, Look
from ..core.region import Region


def board_from(rows: Sequence[str], look: Look) -> Board:
    """`Board.from_text` for rows that need no checking. A search makes thousands."""
    board, text = Board(len(rows), len(rows[0]), look), ".".join(rows)[::-1]
    x, o, kings = (
        Region(board.grid, int(text.translate(str.maketrans(".XOKQ", digits)), 2))
        for digits in ("01010", "00101", "00011")
    )
    return board.with_pieces(x, o, kings)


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
    return _aired(board, rng) if go else board


def refilled(board: Board, rng: random.Random, go: bool = False) -> Board:
    """Random pieces on the same board, whatever its shape."""
    board = _scattered(board.put(board.points, None), rng)
    return _aired(board, rng) if go else board


def _scattered(board: Board, rng: random.Random) -> Board:
    pieces = rng.choice(["XO..", "XO.....", "XXOO.", "XXXXXO.", "OOOOOX."])
    drawn = {point: rng.choice(pieces) for point in board}
    for player in PLAYERS:
        board = board.put([point for point in board if drawn[point] == player], player)
    return board


def _aired(board: Board, rng: random.Random) -> Board:
    while not breathes(board):
        choked = [chain for chain in board.chains() if not board.liberties(chain)]
        board = board.put(rng.choice(list(rng.choice(choked))), None)
    return board


def smaller(board: Board) -> Iterator[Board]:
    """The board less one outer row or column, one piece, or one inner row or column."""
    if not board.is_plain:
        yield from (board.put(point, None) for point in board.pieces())
        return
    rows, look = board.lines(), board.look

    def without(row_numbers: Sequence[int], col_numbers: Sequence[int]) -> Iterator[Board]:
        if board.rows > 1:
            for gone in row_numbers:
                yield board_from(rows[:gone] + rows[gone + 1 :], look)
        if board.cols > 1:
            for gone in col_numbers:
                yield board_from([row[:gone] + row[gone + 1 :] for row in rows], look)

    yield from without([0, board.rows - 1], [0, board.cols - 1])
    yield from (board.put(point, None) for point in board.pieces())
    yield from without(range(1, board.rows - 1), range(1, board.cols - 1))


def shrink(board: Board, fails: Callable[[Board], object], go: bool = False) -> Board:
    """Take away rows, columns and pieces, for as long as the board still fails."""
    while less := next((b for b in smaller(board) if (not go or breathes(b)) and fails(b)), None):
        board = less
    return board
