"""A region is an immutable set of points, stored as one integer with a bit for each point."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from functools import lru_cache
from itertools import compress
from operator import attrgetter
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from . import display
from .grid import SIDES, Direction, Layout, Point, PointLike, Points, is_one_point
from .internals.bits import FlatBits, UnevenBits
from .players import Player

T = TypeVar("T")
_DIGITS_TO_FLAGS = bytes.maketrans(b"01", b"\0\1")


def read_only(name: str) -> Any:
    """An attribute that shows `_name` and cannot be set."""
    return property(attrgetter("_" + name))


def picked(by_bit: Sequence[T], bits: int) -> Iterator[T]:
    """The entries of a table that belong to these bits."""
    return compress(by_bit, bin(bits)[:1:-1].encode().translate(_DIGITS_TO_FLAGS))


_GRIDS_IN_USE: WeakValueDictionary[Layout, BitGrid] = WeakValueDictionary()


@lru_cache(maxsize=16)  # the latest few stay, even if no board uses them
def grid_of(layout: Layout) -> BitGrid:
    """The one grid of this layout."""
    kind = BitGrid if layout.is_flat else _UnevenGrid
    return _GRIDS_IN_USE.get(layout) or _GRIDS_IN_USE.setdefault(layout, kind(layout))


class _Tables(dict[Any, Any]):
    """`grid.tables[make]` is `make(grid)`, worked out once and freed with the grid."""

    def __init__(self, grid: BitGrid) -> None:
        self._grid = grid

    def __missing__(self, make: Callable[[BitGrid], Any]) -> Any:
        return self.setdefault(make, make(self._grid))


class BitGrid(FlatBits):
    """A grid with its regions."""

    tables: _Tables
    everywhere: Region
    nowhere: Region
    _singles: dict[Any, Region]
    _rings: dict[Any, Region]  # by point and directions, as they are asked for

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        vars(self).update(
            tables=_Tables(self),
            everywhere=Region(self, self.mask),
            nowhere=Region(self, 0),
            _singles={key: Region(self, bit) for key, bit in self._bits.items()},
            _rings={},
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return grid_of, (self.layout,)

    def bits(self, points: Any) -> int:
        """The bits of one point, or of any collection of points."""
        if type(points) is Region:
            if points._grid is self:
                return points._bits
            self.refuse_renaming(points)
        elif is_one_point(points) or not isinstance(points, Iterable):
            return self.bit(points)
        bits = 0
        for item in points:
            bits |= self.bits(item)
        return bits

    def refuse_renaming(self, region: Region) -> None:
        """Pairs count rows from the top and names from the bottom, so on a board of another
        height no point keeps both."""
        if region and region._grid.rows != self.rows:
            raise ValueError(
                f"{region!r:.40} belongs to a {region._grid} board, and this one is {self}. "
                "To mean the same (row, col) pairs, give list(region)."
            )

    def region(self, points: Points) -> Region:
        kind = type(points)
        if kind is Point and points in self._singles:
            return self._singles[points]
        if kind is Region and points._grid is self:  # type: ignore[union-attr]
            return points  # type: ignore[return-value]
        return Region(self, self.bits(points))

    def ring(self, point: PointLike, directions: Iterable[Direction]) -> Region:
        """The neighbours of one point."""
        try:
            ways = directions if directions is SIDES else tuple(self.directions(directions))
            key = point, ways is SIDES or ways
            return self._rings[key]
        except KeyError:
            ring = self._rings[key] = self.region(self.point(point)).neighbours(ways)
            return ring
        except TypeError:  # a point or a direction is a list
            return self.ring(self.point(point), tuple(map(tuple, self.directions(directions))))  # type: ignore[arg-type]

    def owner(self, point: PointLike, x: Region, o: Region) -> Player | None:
        """Which player's region holds a point of this grid."""
        try:
            bit = self._bits[point]
        except (KeyError, TypeError):
            bit = self.bit(point)
        return "X" if bit & x._bits else "O" if bit & o._bits else None

    def rectangle(self, corner: Point, opposite: Point) -> Region:
        top, bottom = sorted((corner.row, opposite.row))
        left, right = sorted((corner.col, opposite.col))
        row = (2 << right) - (1 << left)
        return Region(self, sum(row << line * self.stride for line in range(top, bottom + 1)))


class _UnevenGrid(UnevenBits, BitGrid):
    pass


class Region(Set[Point]):
    """An immutable set of points. It mixes with ordinary sets."""

    __slots__ = ("_bits", "_grid")

    grid: BitGrid = read_only("grid")
    bits: int = read_only("bits")

    def __init__(self, grid: BitGrid, bits: int) -> None:
        self._grid = grid
        self._bits = bits

    def shift(self, direction: Direction) -> Region:
        """Every point moved one step. Those that fall off the board are lost."""
        rows, cols = direction
        return Region(self._grid, self._grid.shift(self._bits, (rows, cols)))

    def neighbours(self, directions: Iterable[Direction] = SIDES) -> Region:
        """The points one step from a point of the region, which may lie inside it too."""
        grid, near = self._grid, 0
        if directions is SIDES:
            return Region(grid, grid.spread(self._bits) & grid.mask)
        for rows, cols in grid.directions(directions):
            near |= grid.shift(self._bits, (rows, cols))
        return Region(grid, near)

    def lines_from(
        self, start: Point, directions: Iterable[Direction]
    ) -> Iterator[tuple[Region, Point | None]]:
        """Each unbroken line of this region's points that follows `start`, and the next point."""
        grid, bits = self._grid, self._bits
        for ray in grid.rays(start, directions):
            line, stop = 0, None
            for point, bit in ray:
                if not bit & bits:
                    stop = point
                    break
                line |= bit
            if line:
                yield Region(grid, line), stop

    def flood(self, seeds: Points) -> Region:
        """The part of this region that is joined to the seeds along the lines."""
        return Region(self._grid, self._grid.flood(self._bits, self._grid.bits(seeds)))

    def parts(self, seeds: Points | None = None) -> Iterator[Region]:
        """The joined parts of this region: all of them, or those that hold a seed."""
        grid = self._grid
        left = self._bits if seeds is None else self._bits & grid.bits(seeds)
        while left:
            part = grid.flood(self._bits, left & -left)
            yield Region(grid, part)
            left &= ~part

    def sealed(self, seeds: Points, air: Points) -> Region:
        """The joined parts of this region that hold a seed and are next to no point of `air`."""
        grid = self._grid
        return Region(grid, grid.sealed(self._bits, grid.bits(seeds), grid.bits(air)))

    def _common(self, other: Iterable[Any]) -> int:
        """The bits of `other`, leaving out what is not on this board."""
        grid = self._grid
        if type(other) is Region:
            if other._grid is grid:
                return other._bits
            grid.refuse_renaming(other)
        points = [other] if is_one_point(other) else other
        return grid.bits([point for point in points if point in grid.everywhere])

    def __iter__(self) -> Iterator[Point]:
        bits, by_bit = self._bits, self._grid.by_bit
        if bits.bit_count() > 5:
            return picked(by_bit, bits)
        points = []
        while bits:
            points.append(by_bit[(bits & -bits).bit_length() - 1])
            bits &= bits - 1
        return iter(points)

    def __len__(self) -> int:
        return self._bits.bit_count()

    def __bool__(self) -> bool:
        return self._bits != 0

    def __contains__(self, point: Any) -> bool:
        try:
            if type(point) is tuple or type(point) is Point:
                return self._bits & self._grid._bits.get(point, 0) != 0
            return self._bits & self._grid.bit(point) != 0
        except (ValueError, TypeError):
            return False

    def __and__(self, other: Iterable[Any]) -> Region:
        if type(other) is Region and other._grid is self._grid:
            return Region(self._grid, self._bits & other._bits)
        return Region(self._grid, self._bits & self._common(other))

    def __sub__(self, other: Iterable[Any]) -> Region:
        if type(other) is Region and other._grid is self._grid:
            shared = self._bits & other._bits
            return Region(self._grid, self._bits ^ shared) if shared else self
        return Region(self._grid, self._bits & ~self._common(other))

    def __or__(self, other: Iterable[Any]) -> Region:
        if type(other) is Region and other._grid is self._grid:
            return Region(self._grid, self._bits | other._bits) if self._bits else other
        return Region(self._grid, self._bits | self._grid.bits(other))

    def __xor__(self, other: Iterable[Any]) -> Region:
        return Region(self._grid, self._bits ^ self._grid.bits(other))

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__

    def __rsub__(self, other: Iterable[T]) -> set[T]:
        return {point for point in other if point not in self}

    def __le__(self, other: Set[Any]) -> bool:
        if type(other) is not Region:
            return not self - other
        if other._grid is self._grid:
            return not self._bits & ~other._bits
        return not self - set(other)

    def __eq__(self, other: object) -> bool:
        if type(other) is Region and other._grid is self._grid:
            return self._bits == other._bits
        return isinstance(other, Set) and len(self) == len(other) and self <= other

    def __hash__(self) -> int:
        return hash(frozenset(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return Region, (self._grid, self._bits)

    def __repr__(self) -> str:
        return "{" + ", ".join(map(self._grid.name, self)) + "}"

    _repr_mimebundle_ = display.as_output


def fingerprint(x: Region, o: Region, kings: Region) -> tuple[BitGrid, int, int, int]:
    """Equal for equal positions, and quick to compare and to hash."""
    return x._grid, x._bits, o._bits, kings._bits
