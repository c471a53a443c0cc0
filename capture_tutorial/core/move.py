"""Moves, and the refusal of one."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

from .grid import Point
from .region import BitGrid, Region


class IllegalMove(ValueError):
    """A refused move. `reason` is a short code, and `points` is what the board should mark."""

    __module__ = "capture_tutorial.move"  # the released name, which tracebacks show

    def __init__(self, message: str, reason: str = "banned", points: Iterable[Any] = ()) -> None:
        super().__init__(message)
        self.reason = reason
        self.points = points


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Move:
    """The points that a move visits: none for a pass, one for a placement, more for a journey.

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


@cache
def move_along(grid: BitGrid, path: tuple[Point, ...]) -> Move:
    """The one move of this grid that visits these points."""
    if not path:
        return Move(path, None, None, grid, grid.nowhere)  # type: ignore[arg-type]
    start = path[0] if len(path) > 1 else None
    return Move(path, start, path[-1], grid, grid.region(path[-1]))
