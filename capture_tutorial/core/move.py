"""Moves, and the refusal of one."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from .grid import Point
from .region import BitGrid, Region


class IllegalMove(ValueError):
    """A refused move. `reason` is a short code, and `points` is what the board should mark."""

    def __init__(self, message: str, reason: str = "banned", points: Iterable[Any] = ()) -> None:
        super().__init__(message)
        self.reason = reason
        self.points = points


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Move:
    """The points that a move visits: none for a pass, one for a placement, or else several.

    Each move of a grid exists once, so equal moves are the same object.
    """

    path: tuple[Point, ...]
    start: Point | None  # None for a placement or a pass
    end: Point  # a pass has none, and rules are never asked about a pass
    grid: BitGrid
    landing: Region  # the end, as a region

    @property
    def is_pass(self) -> bool:
        return not self.path

    def __repr__(self) -> str:
        return "-".join(self.grid.names[point] for point in self.path) or "pass"

    def __reduce__(self) -> tuple[Any, ...]:
        return move_along, (self.grid, self.path)


class MovesByPath(dict[tuple[Point, ...], Move]):
    """A grid's table of moves. Each is made when it is first asked for."""

    def __init__(self, grid: BitGrid) -> None:
        self._grid = grid
        self[()] = Move((), None, None, grid, grid.nowhere)  # type: ignore[arg-type]

    def __missing__(self, path: tuple[Point, ...]) -> Move:
        start, end = path[0] if len(path) > 1 else None, path[-1]
        return self.setdefault(path, Move(path, start, end, self._grid, self._grid.region(end)))


def move_along(grid: BitGrid, path: tuple[Point, ...]) -> Move:
    """The one move of this grid that visits these points."""
    move: Move = grid.tables[MovesByPath][path]
    return move
