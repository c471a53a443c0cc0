"""What is to be shown: a board, with marks and labels on its points."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, get_args

from ..core.board import Board
from ..core.grid import Grid, Point
from ..core.internals.cache import history_of
from ..core.lines import whole_lines
from ..core.messages import side
from ..core.move import IllegalMove, move_along
from ..core.notation import MoveLike, read_move
from ..core.outcome import landings, outcome
from ..core.players import PLAYERS, Look, Piece
from ..core.referee import objection, offered, open_points
from ..core.region import Region
from ..core.state import State
from .motion import Motion, motion_of, there_and_back

Mark = Literal[
    "selected",
    "found",
    "move",
    "capture",
    "captured",
    "last",
    "liberty",
    "forbidden",
    "cause",
    "atari",
    "dead",
    "black_territory",
    "white_territory",
    "triangle",
    "square",
    "circle",
    "cross",
    "asked",
    "right",
    "missed",
    "extra",
]
Size = Literal["usual", "close-up", "card", "screen"]
MARKS: tuple[Mark, ...] = get_args(Mark)


@dataclass(frozen=True)
class Scene:
    board: Board
    marks: Mapping[Mark, Region] = field(default_factory=dict)
    labels: Mapping[Point, str] = field(default_factory=dict)
    tints: Mapping[Point, str] = field(default_factory=dict)  # a background colour for a point
    caption: str = ""
    size: Size = "usual"
    outside: tuple[tuple[int, int], ...] = ()  # wrong answers that are off the board
    sides: bool = False  # whether the edges show whose they are, as in Hex
    motion: Motion | None = None  # how this board came about; it is played once
    ghost: Piece | None = None  # shown faintly on the empty point under the pointer

    def marked(self, **marks: Any) -> Scene:
        """The scene with more marks. Each is given one point, several, or None."""
        merged: dict[Any, Region] = dict(self.marks)
        for kind, points in marks.items():
            if kind not in MARKS:
                raise TypeError(f"There is no mark {kind!r}. The marks are {', '.join(MARKS)}.")
            if region := self.board.region(points) | merged.get(kind, ()):
                merged[kind] = region
        return replace(self, marks=merged)

    def _annotations(self) -> list[str]:
        name = self.board.name
        lines = [f"{kind}: {' '.join(map(name, points))}" for kind, points in self.marks.items()]
        lines += [f"off the board: {point}" for point in self.outside]
        labels = " ".join(f"{name(point)}={text}" for point, text in sorted(self.labels.items()))
        return [*lines, f"labels: {labels}"] if labels else lines

    def text(self) -> str:
        """The diagram and its marks, which is what nbval compares."""
        return "\n".join(filter(None, [self.board.to_text(), *self._annotations(), self.caption]))

    def alt(self) -> str:
        """The scene in words, for a screen reader."""
        board = self.board
        parts = _layout_in_words(board)
        for player in PLAYERS:
            men, kings = board.pieces(player) - board.kings, board.pieces(player) & board.kings
            names = [
                *map(men.grid.names.__getitem__, men),
                *(f"{board.name(p)} (king)" for p in kings),
            ]
            parts.append(f"{side(board, player)}: {' '.join(names) or 'none'}")
        return ". ".join(filter(None, [*parts, *self._annotations(), self.caption]))


def _layout_in_words(board: Board) -> list[str]:
    layout, kind = board.grid.layout, " of hexagons" if board.tiling == "hex" else ""
    parts = [f"A board of {board.rows} rows and {board.cols} columns{kind}"]
    if layout.wrap:
        parts.append("Its edges wrap round")
    if lines := [f"{layout.name(a)} to {layout.name(b)}" for a, b in whole_lines(layout.links)]:
        parts.append(f"Its lines: {', '.join(lines)}")
    for title, points in (("Holes", layout.holes), ("Marked", layout.marked)):
        if names := [layout.name(point) for point in sorted(points)]:
            parts.append(f"{title}: {' '.join(names)}")
    return parts


def empty_board(grid: Grid) -> Board:
    rows, cols, holes, wrap, tiling, marked, links = grid.layout
    look: Look = "go" if links else "cells"
    return Board(
        rows, cols, look, holes=holes, wrap=wrap, tiling=tiling, marked=marked, lines=links
    )


def closed_points(state: State) -> dict[Point, str]:
    """Where a ban forbids taking a lone piece back, or repeating a board; each with its reason."""
    if not (state.previous and state.game.placements and state.game.bans):
        return {}
    just_taken = state.taken if len(state.taken) == 1 else state.board.region()
    closed = {}
    for point in (just_taken | history_of(state).ever_held[state.to_play]) & open_points(state):
        way, *_ = landings(state, move_along(state.board.grid, (point,)))
        after = outcome(state, way.move)
        if after.taken and (point in just_taken or state.times_seen(after.board)):
            if after.board != state.board and (refusal := objection(after)):
                closed[point] = refusal.reason
    return closed


def motion_into(state: State) -> Motion | None:
    """The move that led to this state."""
    before, move = state.previous, state.move
    if not (before and move and move.path):
        return None
    return motion_of(before.board, state.board, move.path, before.to_play)


def repetition_by(state: State, move: MoveLike) -> Motion | None:
    """If a refused move would bring back an earlier board: that board, for a moment."""
    try:
        move = read_move(state.board.grid, move)
    except IllegalMove:
        return None
    if not move.path or move not in offered(state):
        return None
    after = outcome(state, move)
    motion = motion_into(after) if state.times_seen(after.board) else None
    return motion and there_and_back(motion)


def scene_of(state: State, closed: Mapping[Point, str] | None = None) -> Scene:
    """`closed` is `closed_points(state)`, for a caller that has it already."""
    last = state.move.path[-1:] if state.move else None
    forbidden = list(closed_points(state) if closed is None else closed)
    marks = {"last": last, "captured": state.taken, "forbidden": forbidden, "dead": state.dead}
    return Scene(state.board).marked(**marks)
