"""Moves, and the refusal of one."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from .grid import DIAGONAL, Grid, OffBoard, Point, PointLike, is_one_point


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
    _grid: Grid
    _end_bit: int

    @property
    def is_pass(self) -> bool:
        return not self.path

    def __repr__(self) -> str:
        return "-".join(self._grid.names[point] for point in self.path) or "pass"

    def __reduce__(self) -> tuple[Any, ...]:
        return move_along, (self._grid, self.path)


class Moves(tuple[Move, ...]):
    """A tuple of moves, in which `in` also finds "D4" and (3, 4)."""

    __slots__ = ()

    def __contains__(self, move: object) -> bool:
        try:
            known = move if type(move) is Move or not self else read_move(self[0]._grid, move)
        except IllegalMove:
            return False
        return tuple.__contains__(self, known)


MoveLike = Move | PointLike | Iterable[PointLike]


@cache
def move_along(grid: Grid, path: tuple[Point, ...]) -> Move:
    if not path:
        return Move(path, None, None, grid, 0)  # type: ignore[arg-type]
    return Move(path, path[0] if len(path) > 1 else None, path[-1], grid, grid.bit(path[-1]))


def _by_bit(grid: Grid, path_from: Callable[[Point], tuple[Point, ...]]) -> list[Any]:
    paths = map(path_from, grid.by_bit)
    return [move_along(grid, path) if grid.everywhere >= set(path) else None for path in paths]


@cache
def placements_on(grid: Grid) -> list[Move]:
    """The placement on each bit of the grid."""
    return _by_bit(grid, lambda point: (point,))


@cache
def steps_on(grid: Grid) -> list[list[Move]]:
    """For each of the DIAGONAL directions, the step from each bit of the grid."""

    def step(rows: int, cols: int, point: Point) -> tuple[Point, ...]:
        return point, Point(point.row + rows, point.col + cols)

    return [_by_bit(grid, partial(step, *direction)) for direction in DIAGONAL]


def read_move(grid: Grid, move: Any) -> Move:
    """Understand "D4", "a1-b2", "pass", a point, a list of points or a Move."""
    if type(move) is Move and move._grid is grid:
        return move
    try:
        return placements_on(grid)[grid._bits[move].bit_length() - 1]
    except (KeyError, TypeError):
        pass  # it is not plainly one point
    try:
        if isinstance(move, str | Move):
            return _read_text(grid, str(move))
        stops = [move] if is_one_point(move) else move
        if path := tuple(map(grid.point, stops)):
            return move_along(grid, path)
    except OffBoard as error:
        raise IllegalMove(str(error), "off_board") from None
    except (ValueError, TypeError):
        pass
    raise IllegalMove(
        f"{move!r:.40} is not a move. Write a point such as B2, a route such as A1-B2, or pass.",
        "unreadable",
    )


def _read_text(grid: Grid, text: str) -> Move:
    text = text.strip().upper()
    if text == "PASS":
        return move_along(grid, ())
    stops = re.findall(r"[A-Z]\s*[0-9]+|[^-–—>→,\s]", text) or [text]
    return move_along(grid, tuple(map(grid.point, stops)))
