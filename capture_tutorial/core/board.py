"""A board: which piece stands where. It never changes; `put` returns a new one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from numbers import Integral
from typing import TYPE_CHECKING, Any, NoReturn, get_args

from . import display
from .arguments import require_true_or_false
from .diagram import HOLE, heading_of, read_diagram
from .grid import MAX_SIZE, SIDES, Direction, Layout, Point, PointLike, Points, Tiling
from .lines import Line, links_of, passed
from .players import LOOKS, PIECES, Look, Piece, Player, Sides
from .region import BitGrid, Region, fingerprint, grid_of, read_only

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray


class Board:
    """Pieces on a grid. `Board(5)` and `Board(3, 7)` are empty; `from_text` reads a diagram."""

    __slots__ = ("_grid", "_kings", "_look", "_o", "_sides", "_x")

    grid: BitGrid = read_only("grid")
    look: Look = read_only("look")  # how it is drawn; boards that differ only in look are equal
    kings: Region = read_only("kings")

    def __init__(
        self,
        rows: int,
        cols: int | None = None,
        look: Look = "cells",
        *,
        holes: Points = (),
        wrap: bool = False,
        tiling: Tiling = "square",
        marked: Points = (),
        lines: Iterable[Line] = (),
    ) -> None:
        cols = rows if cols is None else cols
        if not all(isinstance(n, Integral) and 1 <= int(n) <= MAX_SIZE for n in (rows, cols)):
            raise ValueError(
                f"A board has 1 to {MAX_SIZE} rows and columns, so {rows!r}×{cols!r} will not do."
            )
        if look not in LOOKS:
            raise ValueError(f"There is no look {look!r}. Choose from {', '.join(LOOKS)}.")
        if tiling not in get_args(Tiling):
            raise ValueError(f'The tiling is "square" or "hex", not {tiling!r}.')
        require_true_or_false(wrap=wrap)
        whole = grid_of(Layout(int(rows), int(cols)))
        gone = whole.region(holes)
        if links := links_of(whole, lines):
            if wrap or tiling == "hex":
                raise ValueError(
                    "A board with lines of its own cannot also wrap, or be of hexagons."
                )
            if crossed := gone & whole.region(links):
                raise ValueError(f"A line stops at {crossed}, where the board has a hole.")
            gone = whole.everywhere - whole.region(links)
        if gone == whole.everywhere:
            raise ValueError("Every point of this board is a hole. Leave at least one.")
        special = frozenset(whole.region(marked) - gone)
        self._grid = grid_of(
            Layout(int(rows), int(cols), frozenset(gone), bool(wrap), tiling, special, links)
        )
        self._look = look
        self._sides: Sides | None = None
        self._x = self._o = self._kings = self._grid.nowhere

    @classmethod
    def from_text(cls, text: str, look: Look = "cells") -> Board:
        """Read a diagram: X and O for pieces, a dot for an empty point, the top row first.

        A ~ is a hole, and a first line such as "hex wrap marked C3" says the rest.
        """
        rows, options = read_diagram(text)
        return cls._from_rows(rows, look, **options)

    @classmethod
    def _from_rows(cls, rows: Sequence[Sequence[Any]], look: Look, **options: Any) -> Board:
        def where(symbol: str) -> list[tuple[int, int]]:
            return [
                (r, c) for r, row in enumerate(rows) for c, it in enumerate(row) if it == symbol
            ]

        if "lines" in options:  # a diagram gives each line's ends, and its points lie between
            whole, holes = cls(len(rows), len(rows[0])), where(HOLE)
            options["lines"] = [
                [p for p in passed(whole.grid, *map(whole.point, ends)) if p not in holes]
                for ends in options["lines"]
            ]
        board = cls(len(rows), len(rows[0]), look, holes=where(HOLE), **options)
        for piece in PIECES:
            board = board.put(where(piece), piece)
        return board

    @classmethod
    def from_numpy(cls, array: ArrayLike, look: Look = "cells") -> Board:
        """Read an array of "X", "O" and ".", indexed [row, col] with row 0 on top."""
        import numpy as np

        cells = np.asarray(array)
        if cells.ndim != 2:
            raise ValueError(f"A board needs rows and columns, not the shape {cells.shape}.")
        cls(*cells.shape)  # refuses a size that is out of bounds
        rows = cells.tolist()
        for row, col in np.ndindex(cells.shape):
            if rows[row][col] not in (".", None, HOLE, *PIECES):
                fault = f"{rows[row][col]!r} at {(row, col)}"
                raise ValueError(f'The array has {fault}. Use "X", "O" and ".".')
        return cls._from_rows(rows, look)

    def _cells(self) -> list[list[str]]:
        cells = [[HOLE] * self.cols for _ in range(self.rows)]
        for point in self:
            cells[point.row][point.col] = self[point] or "."
        return cells

    def lines(self) -> list[str]:
        """Each row as a string with no spaces."""
        return ["".join(row) for row in self._cells()]

    def to_text(self) -> str:
        slant = " " if self.tiling == "hex" else ""
        rows = [slant * number + " ".join(row) for number, row in enumerate(self._cells())]
        return heading_of(self._grid) + "\n".join(rows)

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
    def holes(self) -> frozenset[Point]:
        return self._grid.layout.holes

    @property
    def wrap(self) -> bool:
        return self._grid.layout.wrap

    @property
    def tiling(self) -> Tiling:
        return self._grid.layout.tiling

    @property
    def marked(self) -> Region:
        return self._grid.region(self._grid.layout.marked)

    @property
    def sides(self) -> Sides:
        """What X and O are called: by the game, or else by their colours."""
        return self._sides or LOOKS[self._look]

    @property
    def is_plain(self) -> bool:
        """Whether it is a whole rectangle of squares, with edges and no marked cell."""
        return self._grid.layout == Layout(self.rows, self.cols)

    @property
    def points(self) -> Region:
        return self._grid.everywhere

    @property
    def empty(self) -> Region:
        return Region(self._grid, self._grid.mask ^ self._x._bits ^ self._o._bits)

    def pieces(self, player: Piece | None = None) -> Region:
        """Where this player's pieces stand, kings included; with no player, all pieces."""
        if player == "X":
            return self._x
        if player == "O":
            return self._o
        if player is None:
            return self._x | self._o
        raise ValueError(f'A player is "X" or "O", not {player!r}.')

    def owner(self, point: PointLike) -> Player | None:
        """Whose piece stands here. It differs from `board[point]` only for a king."""
        return self._grid.owner(point, self._x, self._o)

    def __getitem__(self, point: PointLike) -> Piece | None:
        owner = self._grid.owner(point, self._x, self._o)
        if owner and self._kings._bits and point in self._kings:
            return "K" if owner == "X" else "Q"
        return owner

    def put(self, where: Points, piece: Piece | None) -> Board:
        """A new board with `piece` on this point, or these points. None empties them."""
        if piece is not None and piece not in PIECES:
            raise ValueError(f'A piece is "X", "O", "K" or "Q", or None for empty; not {piece!r}.')
        grid, x, o, kings = self._grid, self._x, self._o, self._kings
        bits = grid.region(where)._bits
        if bits & x._bits or piece in ("X", "K"):
            x = Region(grid, x._bits | bits if piece in ("X", "K") else x._bits & ~bits)
        if bits & o._bits or piece in ("O", "Q"):
            o = Region(grid, o._bits | bits if piece in ("O", "Q") else o._bits & ~bits)
        if bits & kings._bits or piece in ("K", "Q"):
            kings = Region(grid, kings._bits | bits if piece in ("K", "Q") else kings._bits & ~bits)
        return self.with_pieces(x, o, kings)

    def with_pieces(self, x: Region, o: Region, kings: Region) -> Board:
        """A board like this one, with each player's pieces on these points."""
        board = object.__new__(Board)
        board._grid, board._look, board._sides = self._grid, self._look, self._sides
        board._x, board._o, board._kings = x, o, kings
        return board

    def arranged_as(self, other: Board) -> Board:
        """This board's lines with the other's pieces, if that is as large and has no lines."""
        if other.grid.layout.links or (other.rows, other.cols) != (self.rows, self.cols):
            return other
        if astray := [other.name(point) for point in other.pieces() if point not in self]:
            raise ValueError(
                f"There is a piece on {astray[0]}, and no line of the board goes there."
            )
        return self.with_pieces(*map(self.region, (other._x, other._o, other._kings)))

    def with_look(self, look: Look, sides: Sides | None = None) -> Board:
        """The same position, drawn another way, and perhaps with names for its sides."""
        return _restored(look, self._x, self._o, self._kings, sides)

    def point(self, point: PointLike) -> Point:
        """The (row, col) pair of a name such as "B2"."""
        return self._grid.point(point)

    def name(self, point: PointLike) -> str:
        """The name of a (row, col) pair. A1 is at the bottom left."""
        return self._grid.name(point)

    def region(self, points: Points | None = None) -> Region:
        """These points as a Region; with none given, the empty Region."""
        return self._grid.nowhere if points is None else self._grid.region(points)

    def neighbours(self, point: PointLike, directions: Iterable[Direction] = SIDES) -> Region:
        return self._grid.ring(point, directions)

    def step(self, point: PointLike, direction: Direction) -> Point | None:
        """The next point in this direction, or None if no line leads that way."""
        return self._grid.step(self.point(point), direction)

    def direction(self, start: PointLike, end: PointLike) -> Direction | None:
        """The direction in which one step leads from `start` to `end`, or None if none does."""
        return self._grid.direction(self.point(start), self.point(end))

    def chain(self, point: PointLike) -> Region:
        """The stones joined to this one along the lines; nothing for an empty point."""
        player = self.owner(point)
        return self.pieces(player).flood(point) if player else self._grid.nowhere

    def chains(self, points: Points | None = None) -> list[Region]:
        """Each chain once: all of them, or those with a stone on these points."""
        seeds = None if points is None else self.region(points)
        return [*self._x.parts(seeds), *self._o.parts(seeds)]

    def liberties(self, chain: Points) -> Region:
        """The empty points next to a chain. One of its stones stands for the whole."""
        stones = self.region(chain)
        whole = self._x.flood(stones) | self._o.flood(stones)
        return whole.neighbours() - self._x - self._o

    def __contains__(self, point: object) -> bool:
        return point in self._grid.everywhere

    def __iter__(self) -> Iterator[Point]:
        return iter(self.points)

    def __setitem__(self, point: object, piece: object) -> NoReturn:
        raise TypeError("A board never changes. Make a new one: board = board.put(point, piece).")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return False
        mine = fingerprint(self._x, self._o, self._kings)
        return mine == fingerprint(other._x, other._o, other._kings)

    def __hash__(self) -> int:
        return hash(fingerprint(self._x, self._o, self._kings))

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (self._look, self._x, self._o, self._kings, self._sides)

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        text = heading_of(self._grid) + "\n".join(self.lines())
        look = "" if self._look == "cells" else f", look={self._look!r}"
        return f"Board.from_text({text!r}{look})"

    _repr_mimebundle_ = display.as_output


def _restored(look: Look, x: Region, o: Region, kings: Region, sides: Sides | None = None) -> Board:
    board = Board(1, look=look).with_pieces(x, o, kings)
    board._grid, board._sides = x.grid, sides
    return board
