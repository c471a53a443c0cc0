"""Boards made from other boards, and the extreme boards that chance never draws.

Padding, cropping and tiling are all one thing: a list that says which old row
each new row copies, and another for the columns. None stands for an empty one.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from ..core.board import Board
from ..core.diagram import HOLE
from ..core.grid import MAX_SIZE, is_one_point
from ..core.players import PLAYERS, Look, Player
from .boards import board_from, filled, transposed

Plan = Sequence[int | None]


def reshaped(board: Board, rows: Plan, cols: Plan) -> Board:
    """The board's pieces and holes in their new places. Its look, wrap and tiling stay."""
    lines = ["".join("." if c is None else line[c] for c in cols) for line in board.lines()]
    lines = ["." * len(cols) if r is None else lines[r] for r in rows]
    holes = [(r, c) for r, line in enumerate(lines) for c, sign in enumerate(line) if sign == HOLE]
    shape = Board(
        len(rows), len(cols), board.look, holes=holes, wrap=board.wrap, tiling=board.tiling
    )
    return filled(shape, lines)


def carried(arguments: tuple[Any, ...], rows: Plan, cols: Plan) -> list[tuple[Any, ...]]:
    """What the arguments may become on the new board. A pair may be a point or a direction."""

    def places(old: int, plan: Plan) -> list[int]:
        copies = [new for new, copied in enumerate(plan) if copied == old]
        return copies[-1:] + copies[:1]

    def forms(value: Any) -> list[Any]:
        if not (isinstance(value, tuple) and is_one_point(value)):
            return [value]
        return [*product(places(value[0], rows), places(value[1], cols)), value]

    return list(dict.fromkeys(product(*map(forms, arguments))))


def padded(size: int, before: int, after: int) -> Plan:
    return [*(None for _ in range(before)), *range(size), *(None for _ in range(after))]


def tiled(size: int, to: int = MAX_SIZE) -> Plan:
    """Whole copies, pushed against the far end."""
    return [*(None for _ in range(to % size)), *(i % size for i in range(to - to % size))]


def snake(board: Board, player: Player) -> Board:
    """One chain that winds to and fro: from top to bottom for X, and from left to right for O."""
    width = board.cols if player == "X" else board.rows

    def is_on_it(along: int, across: int) -> bool:
        return along % 2 == 0 or across == (width - 1 if along % 4 == 1 else 0)

    return board.put([p for p in board if is_on_it(*(p if player == "X" else p[::-1]))], player)


def extremes(look: Look) -> Iterator[Board]:
    """The longest lines, the fullest rings, the most winding chains and the fullest boards."""
    last = MAX_SIZE - 1
    for line in ["X" + "." * last, "X" + "O" * (last - 1) + "X", "X" + "." * (last - 2) + "O."]:
        strip = board_from([line], look)
        yield from (strip, transposed(strip))
        yield board_from([("." * i + p).ljust(MAX_SIZE, ".") for i, p in enumerate(line)], look)
    for line in [".O" + "X" * 22 + ".", "." + "X" * 21 + ".O.", "." + "X" * 20 + "..O."]:
        yield board_from([line], look)  # in Go, a long chain with its liberties at the ends
    yield board_from([".....", ".OOO.", ".OXO.", ".OOO.", "....."], look)
    for size in (5, 7, 11, MAX_SIZE):
        yield from (snake(Board(size, look=look), player) for player in PLAYERS)
    yield snake(Board(MAX_SIZE, 6, look), "X")  # long, and still small enough for a slow function
    largest = Board(MAX_SIZE, look=look)
    full = largest.put(largest.points, "X")
    yield from (largest.put((12, 12), "X"), full, full.put((last, last), None).put((0, 0), "O"))
