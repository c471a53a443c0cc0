"""Read a move, however it is written."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from .grid import OffBoard, PointLike, is_one_point
from .move import IllegalMove, Move, move_along
from .region import BitGrid, Region, picked

if TYPE_CHECKING:
    from .outcome import Landing

MoveLike = Move | PointLike | Iterable[PointLike]
_TAKES = r"(?<=[0-9])\s*[X×:]\s*(?=[A-Z])"  # the x of D4xF6. The column X has a number after it


def read_move(grid: BitGrid, move: Any) -> Move:
    """Understand "D4", "a1-b2", "D4xF6", "pass", a point, a list of points or a Move."""
    if type(move) is Move and move.grid is grid:
        return move
    try:
        placement: Move = grid.tables[_placements][move]
        return placement
    except (KeyError, TypeError):
        pass  # it is not plainly one point
    try:
        if isinstance(move, Move) and move.choice:
            return read_move(grid, move.plain).taking(grid.point(move.grid.name(move.choice)))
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


def read_as_a_choice(grid: BitGrid, move: Any) -> Move | None:
    """The other reading of "D3-E3xF3": the last point is what is captured, and not a stop."""
    if isinstance(move, str) and re.search(rf"{_TAKES}[A-Z]\s*[0-9]+\s*$", move.upper()):
        *stops, choice = read_move(grid, move).path
        return move_along(grid, tuple(stops)).taking(choice)
    return None


def _placements(grid: BitGrid) -> dict[PointLike, Move]:
    names = grid.names.items()
    return {key: move_along(grid, (point,)) for point, name in names for key in (point, name)}


def placements_in(points: Region) -> Iterator[Move]:
    return picked(points._grid.tables[placements_by_bit], points._bits)


def placements_by_bit(grid: BitGrid) -> list[Move | None]:
    """The placement on each bit of the grid, and then the pass."""
    return [*map(grid.tables[_placements].get, grid.by_bit), move_along(grid, ())]


def _read_text(grid: BitGrid, text: str) -> Move:
    text = text.strip().upper()
    if text == "PASS":
        return move_along(grid, ())
    text = re.sub(_TAKES, "-", text)
    stops = re.findall(r"[A-Z]\s*[0-9]+|[^-–—>→,\s]", text) or [text]
    return move_along(grid, tuple(map(grid.point, stops)))


class Moves(tuple[Move, ...]):
    """A tuple of moves, in which `in` also finds "D4" and (3, 4)."""

    __slots__ = ()

    def __contains__(self, move: object) -> bool:
        try:
            known = move if type(move) is Move or not self else read_move(self[0].grid, move)
        except IllegalMove:
            return False
        return tuple.__contains__(self, known)


class MovesWithChoices(Moves):
    """Here `in` also finds a choice by any piece of its group, as `play` does."""

    landings: Mapping[Move, Sequence[Landing]]  # by the move with no choice made

    def __contains__(self, move: object) -> bool:
        if super().__contains__(move):
            return True
        try:
            chosen = self and (
                read_as_a_choice(self[0].grid, move) or read_move(self[0].grid, move)
            )
        except IllegalMove:
            return False
        if not chosen or not chosen.choice:
            return False
        ways = self.landings.get(chosen.plain, ())
        return any(chosen.choice in way.chosen and way.move in tuple(self) for way in ways)

    def __reduce__(self) -> tuple[Any, ...]:
        return Moves, (tuple(self),)
