"""A board's own lines. They are kept as links, each between two points that are neighbours."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from .grid import Grid, Link, Point, PointLike, heading

Line = str | Iterable[PointLike]  # "A1 D1 G1", or a list of points


def links_of(grid: Grid, lines: Iterable[Line]) -> frozenset[Link]:
    """A line stops at each point that it passes, if any of the lines names that point."""
    if isinstance(lines, str) or not isinstance(lines, Iterable):
        raise TypeError('Give a list of lines, such as lines=["A1 B1 C1", "A1 A2 A3"].')
    routes = [[grid.point(stop) for stop in _stops(line)] for line in lines]
    named = {point for route in routes for point in route}
    links: set[Link] = set()
    for route in routes:
        if len(route) < 2:
            raise ValueError("A line needs at least two points.")
        for start, end in pairwise(route):
            stops = sorted(point for point in passed(grid, start, end) if point in named)
            links.update(pairwise(stops))
    return frozenset(links)


def _stops(line: Line) -> Iterable[PointLike]:
    if not isinstance(line, str):
        return line
    parts = [re.findall(r"[^\s-]+", part) for part in line.split(",")]
    if len(parts) > 1 and any(len(part) > 1 for part in parts):
        raise ValueError(
            f"{line!r} could be one line or several. Give each line a string of its own."
        )
    return [stop for part in parts for stop in part]


def passed(grid: Grid, start: Point, end: Point) -> Iterator[Point]:
    """Every place from one end of a straight line to the other."""
    rows, cols = abs(end.row - start.row), abs(end.col - start.col)
    if start == end or (rows != cols and rows and cols):
        raise ValueError(
            f"No line can join {grid.name(start)} and {grid.name(end)}. "
            "It runs along a row, a column or a diagonal."
        )
    down, right = heading(start, end)
    for count in range(max(rows, cols) + 1):
        yield Point(start.row + count * down, start.col + count * right)


def whole_lines(links: frozenset[Link]) -> list[Link]:
    """The two ends of each straight line."""
    starts: dict[tuple[Point, tuple[int, int]], Point] = {}  # by its end so far, and its direction
    for start, end in sorted(links):
        direction = heading(start, end)
        starts[end, direction] = starts.pop((start, direction), start)
    return sorted((start, end) for (end, _), start in starts.items())
