"""All geometry: points, directions, the grid and regions of it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence, Set
from functools import cache
from itertools import compress
from numbers import Real
from typing import Any, NamedTuple, TypeVar

from . import display

MAX_SIZE = 25
COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"  # no I: it looks too much like J and 1

Direction = tuple[int, int]  # (rows down, columns to the right)
ORTHOGONAL: tuple[Direction, ...] = ((-1, 0), (0, -1), (0, 1), (1, 0))
DIAGONAL: tuple[Direction, ...] = ((-1, -1), (-1, 1), (1, -1), (1, 1))
ALL_DIRECTIONS = ORTHOGONAL + DIAGONAL

T = TypeVar("T")
_NUMBER = (int, Real)  # Real takes in numpy's numbers; int alone is quicker to check
_DIGITS_TO_FLAGS = bytes.maketrans(b"01", b"\0\1")


class Point(NamedTuple):
    """A place on the board. Row 0 is on top and column 0 on the left."""

    row: int
    col: int

    def __repr__(self) -> str:
        return f"({self.row}, {self.col})"


PointLike = tuple[int, int] | str
Points = PointLike | Iterable[Any]  # one point, or any collection of points or of regions


class OffBoard(IndexError, ValueError):
    """The point is well formed, but this board does not have it."""


def is_one_point(value: Any) -> bool:
    """Tell "D4" and (3, 4) from collections such as ["D4", "D5"]."""
    if isinstance(value, (str, Point)):
        return True
    try:
        return len(value) == 2 and isinstance(value[0], _NUMBER) and isinstance(value[1], _NUMBER)
    except (TypeError, LookupError):
        return False


@cache
def grid_of(rows: int, cols: int) -> Grid:
    """The one grid of this shape, shared by all its boards."""
    return Grid(rows, cols)


class Grid:
    """The points of a rectangle, each with a name and a bit of its own.

    Each row has one spare bit after it. A step off the side lands there and
    is masked away, so it cannot wrap around to the next row.
    """

    def __init__(self, rows: int, cols: int) -> None:
        self.rows, self.cols, self.stride = rows, cols, cols + 1
        self.by_bit = [Point(*divmod(i, self.stride)) for i in range(rows * self.stride)]
        on_board = {point: 1 << i for i, point in enumerate(self.by_bit) if point.col < cols}
        self.names = {point: f"{COLUMNS[point.col]}{rows - point.row}" for point in on_board}
        self._bits: dict[Any, int] = {self.names[point]: bit for point, bit in on_board.items()}
        self._bits.update(on_board)
        self.mask = sum(on_board.values())
        self.everywhere, self.nowhere = Region(self, self.mask), Region(self, 0)

    def __reduce__(self) -> tuple[Any, ...]:
        return grid_of, (self.rows, self.cols)

    def bit(self, point: PointLike) -> int:
        try:
            return self._bits[point]
        except (KeyError, TypeError):
            return self._read(point)

    def _read(self, point: Any) -> int:
        """The slow way to a point's bit: tidy it up, or say what is wrong with it."""
        key: Any
        if isinstance(point, str):
            key = "".join(point.split()).upper()
            if not re.fullmatch("[A-Z][0-9]+", key):
                raise ValueError(f"{point!r} is not a point. A name is a letter and a number: B2.")
            hint = f"It runs from A1 to {self.name((0, self.cols - 1))}"
            hint += ", and there is no column I." if key[0] == "I" else "."
        elif is_one_point(point) and all(number == int(number) for number in point):
            key = (int(point[0]), int(point[1]))
            hint = f"Rows run from 0 to {self.rows - 1} and columns from 0 to {self.cols - 1}."
        else:
            raise TypeError(f"{point!r} is not a point. Give a (row, col) pair or a name like B2.")
        if key not in self._bits:
            raise OffBoard(f"{key} is off the board. {hint}")
        return self._bits[key]

    def point(self, point: PointLike) -> Point:
        return self.by_bit[self.bit(point).bit_length() - 1]

    def name(self, point: PointLike) -> str:
        return self.names[self.point(point)]

    def bits(self, points: Any) -> int:
        """The bits of one point, or of any collection of points."""
        if type(points) is Region and points.grid is self:
            return points.bits
        if is_one_point(points) or not isinstance(points, Iterable):
            return self.bit(points)
        bits = 0
        for item in points:
            bits |= self.bits(item)
        return bits

    def rectangle(self, corner: Point, opposite: Point) -> Region:
        top, bottom = sorted((corner.row, opposite.row))
        left, right = sorted((corner.col, opposite.col))
        row = (2 << right) - (1 << left)
        return Region(self, sum(row << line * self.stride for line in range(top, bottom + 1)))

    def spread(self, bits: int) -> int:
        """One step up, down, left and right, not yet masked."""
        return bits << 1 | bits >> 1 | bits << self.stride | bits >> self.stride

    def flood(self, inside: int, seeds: int) -> int:
        """`Region.flood` on bits."""
        reached, grown, stride = 0, seeds & inside, self.stride
        while grown != reached:
            reached = grown
            grown |= (grown << 1 | grown >> 1 | grown << stride | grown >> stride) & inside
        return reached

    def sealed(self, inside: int, seeds: int, air: int) -> int:
        """`Region.sealed` on bits. Each flood stops at its first breath."""
        sealed, breathing = 0, self.spread(air)
        left = seeds & inside & ~breathing
        while left:
            reached, grown = 0, left & -left
            while grown != reached and not grown & breathing:
                reached = grown
                grown |= self.spread(grown) & inside
            if grown == reached:
                sealed |= grown
            left &= ~grown
        return sealed


class Region(Set[Point]):
    """An immutable set of points. It mixes with ordinary sets, and is one integer inside."""

    __slots__ = ("bits", "grid")

    def __init__(self, grid: Grid, bits: int) -> None:
        self.grid = grid
        self.bits = bits

    def shift(self, direction: Direction) -> Region:
        """Every point moved one step. Those that fall off the board are lost."""
        rows, cols = direction
        if not -1 <= cols <= 1:
            sideways = 1 if cols > 0 else -1
            return self.shift((0, sideways)).shift((rows, cols - sideways))
        grid = self.grid
        by = rows * grid.stride + cols
        return Region(grid, (self.bits << by if by > 0 else self.bits >> -by) & grid.mask)

    def neighbours(self, directions: Iterable[Direction] = ORTHOGONAL) -> Region:
        """The points one step from a point of the region, which may lie inside it too."""
        if directions is ORTHOGONAL:
            return Region(self.grid, self.grid.spread(self.bits) & self.grid.mask)
        return Region(self.grid, self.grid.bits([self.shift(way) for way in directions]))

    def flood(self, seeds: Points) -> Region:
        """The part of this region that is joined to the seeds, left, right, up or down."""
        return Region(self.grid, self.grid.flood(self.bits, self.grid.bits(seeds)))

    def parts(self, seeds: Points | None = None) -> Iterator[Region]:
        """The joined parts of this region: all of them, or those that hold a seed."""
        left = self.bits if seeds is None else self.bits & self.grid.bits(seeds)
        while left:
            part = self.flood(Region(self.grid, left & -left))
            yield part
            left &= ~part.bits

    def sealed(self, seeds: Points, air: Points) -> Region:
        """The joined parts of this region that hold a seed and are next to no point of `air`."""
        grid = self.grid
        return Region(grid, grid.sealed(self.bits, grid.bits(seeds), grid.bits(air)))

    def _pick(self, by_bit: Sequence[T]) -> Iterator[T]:
        """The entries of a table that belong to this region's points."""
        return compress(by_bit, bin(self.bits)[:1:-1].encode().translate(_DIGITS_TO_FLAGS))

    def _common(self, other: Iterable[Any]) -> int:
        """The bits of `other`, leaving out what is not on this board."""
        if type(other) is Region and other.grid is self.grid:
            return other.bits
        points = [other] if is_one_point(other) else other
        return self.grid.bits([point for point in points if point in self.grid.everywhere])

    def __iter__(self) -> Iterator[Point]:
        return self._pick(self.grid.by_bit)

    def __len__(self) -> int:
        return self.bits.bit_count()

    def __bool__(self) -> bool:
        return self.bits != 0

    def __contains__(self, point: Any) -> bool:
        try:
            return self.bits & self.grid.bit(point) != 0
        except (ValueError, TypeError):
            return False

    def __and__(self, other: Iterable[Any]) -> Region:
        return Region(self.grid, self.bits & self._common(other))

    def __sub__(self, other: Iterable[Any]) -> Region:
        return Region(self.grid, self.bits & ~self._common(other))

    def __or__(self, other: Iterable[Any]) -> Region:
        return Region(self.grid, self.bits | self.grid.bits(other))

    def __xor__(self, other: Iterable[Any]) -> Region:
        return Region(self.grid, self.bits ^ self.grid.bits(other))

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__

    def __rsub__(self, other: Iterable[T]) -> set[T]:
        return {point for point in other if point not in self}

    def __le__(self, other: Set[Any]) -> bool:
        return not self - other

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Set) and len(self) == len(other) and self <= other

    def __hash__(self) -> int:
        return hash(frozenset(self))

    def __repr__(self) -> str:
        return "{" + ", ".join(map(self.grid.name, self)) + "}"

    _repr_mimebundle_ = display.as_picture
