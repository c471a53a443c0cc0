"""How one position turns into the next. It is worked out from the two boards and the move's path,
and knows no rule. The live canvas and the GIF play the same motion."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from ..core.board import Board
from ..core.grid import Point
from ..core.players import Piece, Player

_ALONE, _LEG, _CHANGE, _STAGGER, _HOLD = 0.22, 0.15, 0.13, 0.04, 0.9  # seconds
_SAMPLES = 6  # poses along a leg


class Pose(NamedTuple):
    """Where a piece is at a time. Between two poses, each number changes evenly."""

    time: float
    row: float
    col: float
    size: float = 1
    width: float = 1  # less than 1 while it turns over
    opacity: float = 1


class Sprite(NamedTuple):
    """A piece in motion. Before its first pose and after its last, it stays as it is there."""

    piece: Piece
    poses: tuple[Pose, ...]

    def at(self, time: float) -> Pose:
        for a, b in pairwise(self.poses):
            if a.time <= time < b.time:
                share = (time - a.time) / (b.time - a.time)
                return Pose(*(x + (y - x) * share for x, y in zip(a, b, strict=True)))
        return self.poses[0] if time < self.poses[0].time else self.poses[-1]


@dataclass(frozen=True, eq=False)
class Motion:
    """Each one is played once, when a scene first carries it."""

    still: Board  # the pieces that take no part
    sprites: tuple[Sprite, ...]  # later ones are painted on top
    pace: float = 1  # how many times longer than its poses say it is to take
    waits: bool = False  # a reply: it starts only once the move before it has been seen
    refused: bool = False  # it ends where it began, and halfway shows what the move would lead to

    @property
    def seconds(self) -> float:
        return max((sprite.poses[-1].time for sprite in self.sprites), default=0)

    @property
    def points(self) -> set[Point]:
        """Where a sprite starts or ends. These show no mark until the motion is over."""
        ends = (pose for _, poses in self.sprites for pose in (poses[0], poses[-1]))
        return {Point(round(pose.row), round(pose.col)) for pose in ends}


def motion_of(before: Board, after: Board, path: Sequence[Point], mover: Player) -> Motion:
    """The piece travels or is put down. Then pieces lift off, turn over or appear."""
    if not path:
        changed = [point for point in before if before[point] != after[point]]
        sprites = [s for p in changed for s in _change(p, before[p], after[p], 0)]
        return Motion(before.put(changed, None), tuple(sprites))
    start, end = path[0], path[-1]
    travels = len(path) > 1
    piece = before[start] if travels else mover
    lifted = before.put(start, None) if travels else before
    changed = [point for point in before if point != end and lifted[point] != after[point]]
    leg = _LEG if changed or lifted[end] or len(path) > 2 else _ALONE
    poses = _journey(lifted, path, leg) if travels else _descent(end, leg)
    landing = poses[-1].time

    sprites = _change(end, lifted[end], None, landing - _CHANGE / 2)
    for point in changed:
        passed = [i for i, (a, b) in enumerate(pairwise(path), 1) if point in _between(a, b)]
        distance = max(abs(point.row - end.row), abs(point.col - end.col))
        turn = _STAGGER * (distance - 1) if lifted[point] and after[point] else 0
        time = (passed[0] - 0.25) * leg if passed else landing + turn
        sprites += _change(point, lifted[point], after[point], time)
    sprite = Sprite(piece or mover, tuple(poses))
    if after[end] != sprite.piece:  # it is crowned, or lost
        gone, *new = _change(end, sprite.piece, after[end], landing)
        sprite = sprite._replace(poses=sprite.poses + gone.poses)
        sprites += new
    return Motion(lifted.put([*changed, end], None), (*sprites, sprite))


def there_and_back(motion: Motion) -> Motion:
    """A refused move: show what it would lead to, hold that, and take it back."""
    last = 2 * motion.seconds + _HOLD
    sprites = [
        Sprite(piece, (*poses, *(pose._replace(time=last - pose.time) for pose in poses[::-1])))
        for piece, poses in motion.sprites
    ]
    return replace(motion, sprites=tuple(sprites), refused=True)


def _between(a: Point, b: Point) -> list[tuple[int, int]]:
    """The points that lie exactly on the way from one to the other."""
    rows, cols = b.row - a.row, b.col - a.col
    steps = math.gcd(rows, cols)
    return [(a.row + rows * i // steps, a.col + cols * i // steps) for i in range(1, steps)]


def _journey(board: Board, path: Sequence[Point], leg: float) -> list[Pose]:
    poses = [Pose(0, *path[0])]
    for number, (a, b) in enumerate(pairwise(path)):
        hops = bool(board.pieces() & _between(a, b))
        for sample in range(1, _SAMPLES + 1):
            share = sample / _SAMPLES
            eased = (1 - math.cos(math.pi * share)) / 2
            height = 4 * eased * (1 - eased) if hops else 0
            row, col = a.row + (b.row - a.row) * eased, a.col + (b.col - a.col) * eased
            if a.col == b.col:  # an arc upwards would not show
                col += 0.35 * height
            else:
                row -= 0.45 * height
            poses.append(Pose((number + share) * leg, row, col, 1 + 0.25 * height))
    return poses


def _descent(point: Point, seconds: float) -> list[Pose]:
    return [Pose(0, *point, size=1.35, opacity=0.45), Pose(seconds * 0.75, *point)]


def _change(point: Point, old: Piece | None, new: Piece | None, time: float) -> list[Sprite]:
    rest, middle, end = Pose(time, *point), time + _CHANGE / 2, time + _CHANGE
    if old and new:
        edge_on = Pose(middle, *point, size=1.12, width=0)
        return [Sprite(old, (rest, edge_on)), Sprite(new, (edge_on, Pose(end, *point)))]
    if old:
        return [Sprite(old, (rest, Pose(end, point.row - 0.35, point.col, 1.35, opacity=0)))]
    if new:
        return [Sprite(new, (rest._replace(opacity=0), Pose(end, *point)))]
    return []
