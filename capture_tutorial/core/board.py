"""A board: which piece stands where. It never changes; `put` returns a new one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from numbers import Integral
from typing import TYPE_CHECKING, Any, NoReturn

from . import display
from .diagram import PIECES, read_diagram
from .grid import MAX_SIZE, ORTHOGONAL, Direction, Grid, Point, PointLike, Points, Region, grid_of

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

# The ways a board can be drawn, and what each calls the two players.
LOOKS = {
    "cells": {"X": "Red", "O": "Blue"},
    "checkered": {"X": "Red", "O": "Blue"},
    "discs": {"X": "Black", "O": "White"},
    "go": {"X": "Black", "O": "White"},
}


def opponent(player: str | None) -> str:
    """The other player: "O" for "X", and "X" for "O"."""
    if player == "X":
        return "O"
    if player == "O":
        return "X"
    if player is None:
        raise ValueError("An empty point has no opponent. Is there a piece on the point you gave?")
    raise ValueError(f'A player is "X" or "O", not {player!r}.')


class Board:
    """Pieces on a grid. `Board(5)` and `Board(3, 7)` are empty; `from_text` reads a diagram."""

    __slots__ = ("_grid", "_kings", "_look", "_o", "_x")

    def __init__(self, rows: int, cols: int | None = None, look: str = "cells") -> None:
        cols = rows if cols is None else cols
        if not all(isinstance(n, Integral) and 1 <= int(n) <= MAX_SIZE for n in (rows, cols)):
            raise ValueError(
                f"A board has 1 to {MAX_SIZE} rows and columns, so {rows!r}×{cols!r} will not do."
            )
        if look not in LOOKS:
            raise ValueError(f"There is no look {look!r}. Choose from {', '.join(LOOKS)}.")
        self._grid: Grid = grid_of(int(rows), int(cols))
        self._look = look
        self._x = self._o = self._kings = 0

    @classmethod
    def from_text(cls, text: str, look: str = "cells") -> Board:
        """Read a diagram: X and O for pieces, a dot for an empty point, the top row first."""
        rows = read_diagram(text)
        board = cls(len(rows), len(rows[0]), look)
        for piece in PIECES:
            board = board.put([p for p in board.points if rows[p.row][p.col] == piece], piece)
        return board

    @classmethod
    def from_numpy(cls, array: ArrayLike, look: str = "cells") -> Board:
        """Read an array of "X", "O" and ".", indexed [row, col] with row 0 on top."""
        import numpy as np

        cells = np.asarray(array)
        if cells.ndim != 2:
            raise ValueError(f"A board needs rows and columns, not the shape {cells.shape}.")
        board = cls(cells.shape[0], cells.shape[1], look)
        for point, cell in zip(board.points, cells.ravel().tolist(), strict=True):
            if cell not in (".", None, *PIECES):
                raise ValueError(f'The array has {cell!r} at {point}. Use "X", "O" and ".".')
            board = board.put(point, None if cell == "." else cell)
        return board

    def _cells(self) -> list[list[str]]:
        return [[self[row, col] or "." for col in range(self.cols)] for row in range(self.rows)]

    def _lines(self) -> list[str]:
        """Each row as a string with no spaces."""
        return ["".join(row) for row in self._cells()]

    def to_text(self) -> str:
        return "\n".join(" ".join(row) for row in self._cells())

    def to_numpy(self) -> NDArray[Any]:
        import numpy as np

        return np.array(self._cells())

    @property
    def rows(self) -> int:
        return self._grid.rows

    @property
    def cols(self) -> int:
        return self._grid.cols

    @property
    def look(self) -> str:
        """How the board is drawn. Boards that differ only in look are equal."""
        return self._look

    @property
    def points(self) -> Region:
        return self._grid.everywhere

    @property
    def empty(self) -> Region:
        return Region(self._grid, self._grid.mask ^ self._x ^ self._o)

    @property
    def kings(self) -> Region:
        return Region(self._grid, self._kings)

    def pieces(self, player: str | None = None) -> Region:
        """Where this player's pieces stand, kings included; with no player, all pieces."""
        if player == "X":
            return Region(self._grid, self._x)
        if player == "O":
            return Region(self._grid, self._o)
        if player is None:
            return Region(self._grid, self._x | self._o)
        raise ValueError(f'A player is "X" or "O", not {player!r}.')

    def __getitem__(self, point: PointLike) -> str | None:
        bit = self._grid.bit(point)
        if bit & self._x:
            return "K" if bit & self._kings else "X"
        if bit & self._o:
            return "Q" if bit & self._kings else "O"
        return None

    def owner(self, point: PointLike) -> str | None:
        """Whose piece stands here. It differs from `board[point]` only for a king."""
        bit = self._grid.bit(point)
        return "X" if bit & self._x else "O" if bit & self._o else None

    def put(self, where: Points, piece: str | None) -> Board:
        """A new board with `piece` on this point, or these points. None empties them."""
        bits = self._grid.bits(where)
        x, o, kings = self._x & ~bits, self._o & ~bits, self._kings & ~bits
        if piece == "X" or piece == "K":
            x |= bits
        elif piece == "O" or piece == "Q":
            o |= bits
        elif piece is not None:
            raise ValueError(f'A piece is "X", "O", "K" or "Q", or None for empty; not {piece!r}.')
        board = object.__new__(Board)
        board._grid, board._look, board._x, board._o = self._grid, self._look, x, o
        board._kings = kings | bits if piece == "K" or piece == "Q" else kings
        return board

    def with_look(self, look: str) -> Board:
        """The same position, drawn another way."""
        board = Board(self.rows, self.cols, look)
        board._x, board._o, board._kings = self._x, self._o, self._kings
        return board

    def point(self, point: PointLike) -> Point:
        """The (row, col) pair of a name such as "B2"."""
        return self._grid.point(point)

    def name(self, point: PointLike) -> str:
        """The name of a (row, col) pair. A1 is at the bottom left."""
        return self._grid.name(point)

    def region(self, points: Points | None = None) -> Region:
        """These points as a Region; with none given, the empty Region."""
        return self._grid.nowhere if points is None else Region(self._grid, self._grid.bits(points))

    def neighbours(self, point: PointLike, directions: Iterable[Direction] = ORTHOGONAL) -> Region:
        return Region(self._grid, self._grid.bit(point)).neighbours(directions)

    def chain(self, point: PointLike) -> Region:
        """The stones joined to this one along the lines; nothing for an empty point."""
        player = self.owner(point)
        return self.pieces(player).flood(point) if player else self._grid.nowhere

    def chains(self, points: Points | None = None) -> list[Region]:
        """Each chain once: all of them, or those with a stone on these points."""
        seeds = None if points is None else self.region(points)
        return [chain for player in "XO" for chain in self.pieces(player).parts(seeds)]

    def liberties(self, chain: Points) -> Region:
        """The empty points next to a chain. One of its stones stands for the whole."""
        return self.region(self.chains(chain)).neighbours() & self.empty

    def __contains__(self, point: object) -> bool:
        return point in self._grid.everywhere

    def __iter__(self) -> Iterator[Point]:
        return iter(self.points)

    def __setitem__(self, point: object, piece: object) -> NoReturn:
        raise TypeError("A board never changes. Make a new one: board = board.put(point, piece).")

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Board)
            and self._x == other._x
            and self._o == other._o
            and self._kings == other._kings
            and self._grid is other._grid
        )

    def __hash__(self) -> int:
        return hash((self._x, self._o, self._kings))

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        text = "\n".join(self._lines())
        look = "" if self._look == "cells" else f", look={self._look!r}"
        return f"Board.from_text({text!r}{look})"

    _repr_mimebundle_ = display.as_picture
