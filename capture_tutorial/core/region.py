"""A region is an immutable set of points, stored as one integer with a bit for each point."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from functools import lru_cache
from itertools import compress
from operator import attrgetter
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from . import display
from .grid import SIDES, Direction, Grid, Layout, Point, PointLike, Points, is_one_point
from .players import Player

T = TypeVar("T")
# Each point that steps in one direction lead to, with its bit: to the edge, or round to the start.
Ray = list[tuple[Point, int]]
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


class _Slides(dict[Direction, list[tuple[int, int]]]):
    """For a step in each direction: each amount by which bits move, with the bits that do."""

    def __init__(self, grid: BitGrid) -> None:
        self._grid = grid

    def __missing__(self, direction: Direction) -> list[tuple[int, int]]:
        grid = self._grid
        groups: dict[int, int] = {}
        for point in grid.names:
            if end := grid.step(point, direction):
                by = (end.row - point.row) * grid.stride + end.col - point.col
                groups[by] = groups.get(by, 0) | grid.bit(point)
        return self.setdefault(direction, list(groups.items()))


class BitGrid(Grid):
    """A grid that gives each point a bit.

    Each row has one spare bit after it. A step off the side lands there and
    is masked away, so it cannot wrap around to the next row.
    """

    stride: int
    mask: int
    by_bit: tuple[Point, ...]
    tables: _Tables
    everywhere: Region
    nowhere: Region
    _bits: dict[Any, int]  # by pair and by name
    _singles: dict[Any, Region]
    _rings: dict[Any, Region]  # by point and directions, as they are asked for
    _rays: dict[tuple[Point, tuple[Direction, ...]], list[Ray]]
    _slides: _Slides

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        rows, stride = layout.rows, layout.cols + 1
        bits = {key: 1 << row * stride + col for key, (row, col) in self._points.items()}
        mask = sum(set(bits.values()))
        vars(self).update(
            stride=stride,
            mask=mask,
            by_bit=tuple(Point(*divmod(i, stride)) for i in range(rows * stride)),
            tables=_Tables(self),
            everywhere=Region(self, mask),
            nowhere=Region(self, 0),
            _bits=bits,
            _singles={key: Region(self, bit) for key, bit in bits.items()},
            _rings={},
            _rays={},
            _slides=_Slides(self),
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return grid_of, (self.layout,)

    def bit(self, point: PointLike) -> int:
        try:
            return self._bits[point]
        except (KeyError, TypeError):
            return self._bits[self._tidied(point)]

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

    def shift(self, bits: int, direction: Direction) -> int:
        """`Region.shift` on bits."""
        moved = 0
        for by, movers in self._slides[direction]:
            moved |= (bits & movers) << by if by > 0 else (bits & movers) >> -by
        return moved

    def beyond(self, bits: int, directions: Iterable[Direction], over: int) -> int:
        """All that is reached from these bits by straight steps over one or more of `over`."""
        reached = 0
        for direction in directions:
            for by, movers in self._slides[direction]:  # on a flat grid, one at most
                front = (bits & movers) << by if by > 0 else (bits & movers) >> -by
                passable = over & movers
                while front := front & passable:
                    front = front << by if by > 0 else front >> -by
                    reached |= front
        return reached

    def rays(self, start: Point, directions: Iterable[Direction]) -> list[Ray]:
        """One for each of the directions in which there is a step."""
        key = start, tuple(self.directions(directions))
        try:
            return self._rays[key]
        except KeyError:
            rays = [self._ray(start, direction) for direction in key[1]]
            return self._rays.setdefault(key, [ray for ray in rays if ray])
        except TypeError:  # a direction is a list
            return self.rays(start, [(down, right) for down, right in key[1]])

    def _ray(self, start: Point, direction: Direction) -> Ray:
        ray, point = [], self.step(start, direction)
        while point and point != start:
            ray.append((point, self._bits[point]))
            point = self.step(point, direction)
        return ray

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

    def spread(self, bits: int) -> int:
        """One step along each line, not yet masked."""
        return bits << 1 | bits >> 1 | bits << self.stride | bits >> self.stride

    def flood(self, inside: int, seeds: int) -> int:
        """`Region.flood` on bits."""
        reached, grown, stride = 0, seeds & inside, self.stride
        while grown != reached:
            reached = grown
            grown |= (grown << 1 | grown >> 1 | grown << stride | grown >> stride) & inside
        return reached

    def sealed(self, inside: int, seeds: int, air: int) -> int:
        """`Region.sealed` on bits. A part is given up as soon as it is next to `air`."""
        sealed, next_to_air = 0, self.spread(air)
        left = seeds & inside & ~next_to_air
        while left:
            reached, grown = 0, left & -left
            while grown != reached and not grown & next_to_air:
                reached = grown
                grown |= self.spread(grown) & inside
            if grown == reached:
                sealed |= grown
            left &= ~grown
        return sealed


class _UnevenGrid(BitGrid):
    """Hexagons, own lines or wrapping edges: a step is not the same shift of bits everywhere."""

    def spread(self, bits: int) -> int:
        near = 0
        for direction in self.directions(SIDES):
            near |= self.shift(bits, direction)
        return near

    def flood(self, inside: int, seeds: int) -> int:
        reached, grown = 0, seeds & inside
        while grown != reached:
            reached, grown = grown, grown | self.spread(grown) & inside
        return reached

    def beyond(self, bits: int, directions: Iterable[Direction], over: int) -> int:
        reached = 0
        for direction in directions:
            front = self.shift(bits, direction) & over
            while front:
                front = self.shift(front, direction)
                reached |= front
                front &= over
        return reached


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
            return Region(self._grid, self._bits | other._bits)
        return Region(self._grid, self._bits | self._grid.bits(other))

    def __xor__(self, other: Iterable[Any]) -> Region:
        return Region(self._grid, self._bits ^ self._grid.bits(other))

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__

    def __rsub__(self, other: Iterable[T]) -> set[T]:
        return {point for point in other if point not in self}

    def __le__(self, other: Set[Any]) -> bool:
        if type(other) is Region and other._grid is not self._grid:
            other = set(other)
        return not self - other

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
