"""Give each point of a grid a bit, and move sets of points about as integers."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ..grid import SIDES, Direction, Grid, Layout, Point, PointLike

# Each point that steps in one direction lead to, with its bit: to the edge, or round to the start.
Ray = list[tuple[Point, int]]


class _Slides(dict[Direction, list[tuple[int, int]]]):
    """For a step in each direction: each amount by which bits move, with the bits that do."""

    def __init__(self, grid: FlatBits) -> None:
        self._grid = grid

    def __missing__(self, direction: Direction) -> list[tuple[int, int]]:
        grid = self._grid
        groups: dict[int, int] = {}
        for point in grid.names:
            if end := grid.step(point, direction):
                by = (end.row - point.row) * grid.stride + end.col - point.col
                groups[by] = groups.get(by, 0) | grid.bit(point)
        return self.setdefault(direction, list(groups.items()))


class FlatBits(Grid):
    """A grid that gives each point a bit.

    Each row has one spare bit after it. A step off the side lands there and
    is masked away, so it cannot wrap around to the next row.
    """

    stride: int
    mask: int
    by_bit: tuple[Point, ...]
    _bits: dict[Any, int]  # by pair and by name
    _rays: dict[tuple[Point, tuple[Direction, ...]], list[Ray]]
    _slides: _Slides

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        rows, stride = layout.rows, layout.cols + 1
        bits = {key: 1 << row * stride + col for key, (row, col) in self._points.items()}
        vars(self).update(  # a grid refuses plain assignment
            stride=stride,
            mask=sum(set(bits.values())),
            by_bit=tuple(Point(*divmod(i, stride)) for i in range(rows * stride)),
            _bits=bits,
            _rays={},
            _slides=_Slides(self),
        )

    def bit(self, point: PointLike) -> int:
        try:
            return self._bits[point]
        except (KeyError, TypeError):
            return self._bits[self._tidied(point)]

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


class UnevenBits(FlatBits):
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
