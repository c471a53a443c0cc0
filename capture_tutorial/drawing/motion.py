"""How one position turns into the next. It is worked out from the two boards and the move's path,
and knows no rule. The live canvas and the GIF play the same motion."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, product
from typing import NamedTuple

from ..core.board import Board
from ..core.grid import Direction, Point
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
    ways = [(a, _way(lifted, a, b, changed)) for a, b in pairwise(path)]
    poses = _journey(lifted, ways, leg) if travels else _descent(end, leg)
    landing = poses[-1].time

    sprites = _change(end, lifted[end], None, landing - _CHANGE / 2)
    for point in changed:
        passed = [i for i, (a, way) in enumerate(ways, 1) if point in _between(before, a, way)]
        distance = min(_length(before, way) for way in _ways(before, end, point))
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


def _ways(board: Board, a: Point, b: Point) -> list[Direction]:
    """The rows and columns from one point to another: directly, then across edges that wrap."""
    spans = ((b.row - a.row, board.rows), (b.col - a.col, board.cols))
    rows, cols = (
        [span, span - size if span > 0 else span + size] if span and board.wrap else [span]
        for span, size in spans
    )
    return list(product(rows, cols))


def _length(board: Board, way: Direction) -> int:
    """In steps, of which a diagonal one on squares counts as one."""
    rows, cols = way
    return max(abs(rows), abs(cols), abs(rows + cols) if board.tiling == "hex" else 0)


def _way(board: Board, a: Point, b: Point, changed: Sequence[Point]) -> Direction:
    """A path names only its ends. Take a hop over what changed, or the shortest open line."""

    def doubts(way: Direction) -> tuple[bool, bool, bool, int, bool]:
        passed = _between(board, a, way)
        over = bool(board.pieces() & passed)
        takes = over and len(passed) == 1 and passed[0] in changed
        blocked = any(point not in board for point in passed) or (over and len(passed) > 1)
        straight = 0 in way or abs(way[0]) == abs(way[1])
        return not takes, not straight, blocked, _length(board, way), not over

    return min(_ways(board, a, b), key=doubts)


def _between(board: Board, start: Point, way: Direction) -> list[Point]:
    """The points that lie exactly on the way."""
    (rows, cols), steps = way, math.gcd(*way)
    line = ((start.row + rows * i // steps, start.col + cols * i // steps) for i in range(1, steps))
    return [Point(row % board.rows, col % board.cols) for row, col in line]


def _journey(board: Board, ways: Sequence[tuple[Point, Direction]], leg: float) -> list[Pose]:
    poses = [Pose(0, *ways[0][0])]
    for number, (a, (rows, cols)) in enumerate(ways):
        hops = bool(board.pieces() & _between(board, a, (rows, cols)))
        was = (0, 0)
        for sample in range(1, _SAMPLES + 1):
            share = sample / _SAMPLES
            eased = (1 - math.cos(math.pi * share)) / 2
            height = 4 * eased * (1 - eased) if hops else 0
            row, col = a.row + rows * eased, a.col + cols * eased
            lap = (_lap(row, board.rows), _lap(col, board.cols))
            if cols == 0:  # an arc upwards would not show
                col += 0.35 * height
            else:
                row -= 0.45 * height
            pose = Pose((number + share) * leg, row - lap[0], col - lap[1], 1 + 0.25 * height)
            if lap != was:
                poses += _crossing(poses[-1], pose, lap[0] - was[0], lap[1] - was[1])
            poses.append(pose)
            was = lap
    return poses


def _lap(place: float, size: int) -> int:
    """What to take from a row or column beyond the edge, to bring it back on the board."""
    return math.floor((place + 0.5) / size) * size


def _crossing(a: Pose, b: Pose, rows: int, cols: int) -> list[Pose]:
    """Between two poses, the piece fades out at one edge and comes in at the other."""
    row, col = (a.row + b.row + rows) / 2, (a.col + b.col + cols) / 2
    leaving = Pose((a.time + b.time) / 2, row, col, a.size, opacity=0)
    return [leaving, leaving._replace(row=row - rows, col=col - cols)]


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
