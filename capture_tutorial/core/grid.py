"""All geometry: points, directions, and the grid that says which point lies next to which."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from numbers import Real
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, NoReturn

MAX_SIZE = 25
COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"  # no I: it looks too much like J and 1

Direction = tuple[int, int]  # (rows down, columns to the right)
ORTHOGONAL: tuple[Direction, ...] = ((-1, 0), (0, -1), (0, 1), (1, 0))
DIAGONAL: tuple[Direction, ...] = ((-1, -1), (-1, 1), (1, -1), (1, 1))
ALL_DIRECTIONS = ORTHOGONAL + DIAGONAL
HEXAGONAL = (*ORTHOGONAL, (-1, 1), (1, -1))
Tiling = Literal["square", "hex"]


class Usual(tuple[Direction, ...]):
    """The directions to use if none are given: these on squares, and otherwise all there are."""


SIDES, AROUND = Usual(ORTHOGONAL), Usual(ALL_DIRECTIONS)

_NUMBER = (int, Real)  # Real takes in numpy's numbers; int alone is quicker to check


class Point(NamedTuple):
    """A place on the board. Row 0 is on top and column 0 on the left."""

    row: int
    col: int

    def __repr__(self) -> str:
        return f"({self.row}, {self.col})"


PointLike = tuple[int, int] | str
Points = PointLike | Iterable[Any]  # one point, or any collection of points or of regions


Link = tuple[Point, Point]  # two neighbours on one of a board's own lines, in reading order


def heading(start: Point, end: Point) -> Direction:
    """The direction of a straight line from one point to another."""
    down = (end.row > start.row) - (end.row < start.row)
    right = (end.col > start.col) - (end.col < start.col)
    return down, right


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


class Layout(NamedTuple):
    """All about a board that no move changes."""

    rows: int
    cols: int
    holes: frozenset[Point] = frozenset()
    wrap: bool = False  # both pairs of edges join
    tiling: Tiling = "square"
    marked: frozenset[Point] = frozenset()  # drawn apart from the rest, as a throne is
    links: frozenset[Link] = frozenset()  # if there are any, only these points are neighbours

    @property
    def is_flat(self) -> bool:
        """Squares that do not wrap, and have no lines of their own. There may be holes."""
        return self.tiling == "square" and not self.wrap and not self.links

    def name(self, point: Point) -> str:
        """A hole has one too."""
        return f"{COLUMNS[point.col]}{self.rows - point.row}"


class Grid:
    """The points of a layout. All its boards share one grid, so that never changes."""

    layout: Layout
    rows: int
    cols: int
    is_flat: bool
    names: Mapping[Point, str]
    _points: dict[Any, Point]  # by pair and by name
    _along: dict[tuple[Point, Direction], Point]  # where each link leads, both ways

    def __init__(self, layout: Layout) -> None:
        rows, cols = layout.rows, layout.cols
        points = [Point(row, col) for row in range(rows) for col in range(cols)]
        names = {p: layout.name(p) for p in points if p not in layout.holes}
        vars(self).update(
            layout=layout,
            rows=rows,
            cols=cols,
            is_flat=layout.is_flat,
            names=MappingProxyType(names),
            _points={key: point for point, name in names.items() for key in (point, name)},
            _along={(a, heading(a, b)): b for link in layout.links for a, b in (link, link[::-1])},
        )

    def directions(self, given: Iterable[Direction]) -> Iterable[Direction]:
        """Those that were given, or the grid's own in place of the usual ones."""
        if self.is_flat or not isinstance(given, Usual):
            return given
        if self._along:
            return ALL_DIRECTIONS
        return HEXAGONAL if self.layout.tiling == "hex" else given

    def step(self, point: Point, direction: Direction) -> Point | None:
        """Where a step leads. None if that is off the board, in a hole, or round to its start.

        On a board's own lines it goes to the next point of the line, however far that is.
        """
        if self._along and any(direction):
            return self._along.get((point, (direction[0], direction[1])))
        row, col = point.row + direction[0], point.col + direction[1]
        if self.layout.wrap:
            row, col = row % self.rows, col % self.cols
        if (row, col) == point and any(direction):
            return None
        return self._points.get((row, col))

    def direction(self, start: Point, end: Point) -> Direction | None:
        """The direction in which one step leads from one point to the other, if any does."""
        ways = self.directions(AROUND)
        if self.layout.wrap:  # a step across the seam seems to head the other way
            return next((way for way in ways if self.step(start, way) == end), None)
        way = heading(start, end)
        return way if way in ways and self.step(start, way) == end else None

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A grid never changes: every board of its shape shares it.")

    def __delattr__(self, name: str) -> NoReturn:
        self.__setattr__(name, None)

    def __str__(self) -> str:
        layout = self.layout
        kinds = {
            "wrapping": layout.wrap,
            "hex": layout.tiling == "hex",
            "lined": bool(layout.links),
        }
        return " ".join([*(kind for kind in kinds if kinds[kind]), f"{self.rows}×{self.cols}"])

    def name(self, point: PointLike) -> str:
        return self.names[self.point(point)]

    def point(self, point: PointLike) -> Point:
        try:
            return self._points[point]
        except (KeyError, TypeError):
            return self._tidied(point)

    def _tidied(self, point: Any) -> Point:
        """Understand " b2" or a numpy pair, or say what is wrong with it."""
        key: Any
        if isinstance(point, str):
            key = "".join(point.split()).upper()
            if not re.fullmatch("[A-Z][0-9]+", key):
                raise ValueError(f"{point!r} is not a point. A name is a letter and a number: B2.")
            hint = f"It runs from A1 to {COLUMNS[self.cols - 1]}{self.rows}"
            hint += ", and there is no column I." if key[0] == "I" else "."
        elif is_one_point(point) and all(number == int(number) for number in point):
            key = (int(point[0]), int(point[1]))
            hint = f"Rows run from 0 to {self.rows - 1} and columns from 0 to {self.cols - 1}."
        else:
            raise TypeError(f"{point!r} is not a point. Give a (row, col) pair or a name like B2.")
        if key not in self._points:
            if key in self.layout.holes or key in map(self.layout.name, self.layout.holes):
                hint = "No line stops there." if self.layout.links else "It is a hole."
            raise OffBoard(f"{key} is off the board. {hint}") from None
        return self._points[key]
