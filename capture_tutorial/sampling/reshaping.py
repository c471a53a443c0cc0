"""Boards made from other boards, and the extreme boards that chance never draws.

Padding, cropping, stretching and tiling are all one thing: a list that says which old row
each new row copies, and another for the columns. None stands for an empty one.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from ..core.board import Board
from ..core.grid import MAX_SIZE, is_one_point
from ..core.players import Look
from .boards import board_from, transposed

Plan = Sequence[int | None]


def reshaped(board: Board, rows: Plan, cols: Plan) -> Board:
    lines = ["".join("." if c is None else line[c] for c in cols) for line in board.lines()]
    return board_from(["." * len(cols) if r is None else lines[r] for r in rows], board.look)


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


def stretched(size: int, which: int, to: int = MAX_SIZE) -> Plan:
    return sorted([*range(size), *(which for _ in range(to - size))])


def tiled(size: int, to: int = MAX_SIZE) -> Plan:
    """Whole copies, pushed against the far end."""
    return [*(None for _ in range(to % size)), *(i % size for i in range(to - to % size))]


def _snake(rows: int, cols: int, look: Look) -> Board:
    """One chain that winds to and fro."""
    turns = ["X" * cols, "X".rjust(cols, "."), "X" * cols, "X".ljust(cols, ".")]
    return board_from([turns[row % 4] for row in range(rows)], look)


def extremes(look: Look) -> Iterator[Board]:
    """The longest lines, the fullest boards and the most winding chains."""
    last = MAX_SIZE - 1
    for line in ["X" + "." * last, "X" + "O" * (last - 1) + "X", "X" + "." * (last - 2) + "O."]:
        strip = board_from([line], look)
        yield from (strip, transposed(strip))
        yield board_from([("." * i + p).ljust(MAX_SIZE, ".") for i, p in enumerate(line)], look)
    for size in (5, 7, 11):
        yield from (_snake(size, size, look), transposed(_snake(size, size, look)))
    yield _snake(MAX_SIZE, MAX_SIZE, look)
    full = board_from(["X" * MAX_SIZE for _ in range(MAX_SIZE)], look)
    far_liberty = full.put((last, last), None)
    yield from (full, far_liberty.put((0, 0), None), far_liberty.put((0, 0), "O"))
