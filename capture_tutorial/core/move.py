"""Moves, and the refusal of one."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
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
    choice: Point | None = None  # a piece of the group that it captures, if it had a choice

    @property
    def plain(self) -> Move:
        """The same path, with no choice made."""
        return move_along(self.grid, self.path) if self.choice else self

    def taking(self, choice: Point) -> Move:
        """The same path, with the choice of the group that holds this piece."""
        moves: dict[tuple[Move, Point], Move] = self.grid.tables[_moves_by_choice]
        key = self.plain, choice
        return moves.get(key) or moves.setdefault(key, replace(self, choice=choice))

    @property
    def is_pass(self) -> bool:
        return not self.path

    def __repr__(self) -> str:
        route = "-".join(self.grid.names[point] for point in self.path) or "pass"
        return f"{route}x{self.grid.names[self.choice]}" if self.choice else route

    def __reduce__(self) -> tuple[Any, ...]:
        if self.choice:
            return Move.taking, (self.plain, self.choice)
        return move_along, (self.grid, self.path)


def _moves_by_choice(grid: BitGrid) -> dict[tuple[Move, Point], Move]:
    return {}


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


def moves_to(start: Point, ends: Region) -> list[Move]:
    """The move straight from this point to each of those."""
    moves = ends._grid.tables[MovesByPath]
    return [moves[start, end] for end in ends]
