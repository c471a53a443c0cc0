"""How a scene looks, as plain shapes for the painters.

Lengths are in cells, from the centre of a point. Nothing reaches outside its own cell,
so a painter can redraw one point without touching the others.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple
from unicodedata import east_asian_width

from ..core.board import Board
from ..core.grid import COLUMNS, Point
from ..core.players import PLAYERS, Look, Piece
from .scene import Mark, Scene

INK, PAPER, RED, AMBER = "#22201c", "#ffffff", "#c4161c", "#ffc933"
FRAMES = {"cells": "#e4dac4", "checkered": "#e4dac4", "discs": "#bcd8c0", "go": "#e6bd72"}


class Shape(NamedTuple):
    """`at` is x, y, radius for a disc or a ring; x, y, size for text; else a list of corners."""

    kind: Literal["box", "disc", "ring", "polygon", "line", "text"]  # a box has two corners
    colour: str
    at: tuple[float, ...]
    width: float = 0
    text: str = ""


Tile = tuple[Shape, ...]


class Geometry(NamedTuple):
    """A board's measurements, in whole pixels so that tiles meet without a seam."""

    rows: int
    cols: int
    cell: int

    @classmethod
    def of(cls, board: Board, large: bool = False, close_up: bool = False) -> Geometry:
        """Twice the pixels that it takes on the page, to be sharp on a dense screen."""
        longest = max(board.rows, board.cols)
        cell = 900 // (longest + 1) if large else max(24, min(52, 400 // longest))
        if close_up:
            cell = max(cell, min(80, 320 // longest))
        return cls(board.rows, board.cols, 2 * cell)

    @property
    def margin(self) -> int:
        return max(44, round(self.cell * 0.5))

    @property
    def size(self) -> tuple[int, int]:
        return self.cols * self.cell + 2 * self.margin, self.rows * self.cell + 2 * self.margin

    def centre(self, point: Point) -> tuple[int, int]:
        first = self.margin + self.cell // 2
        return first + point.col * self.cell, first + point.row * self.cell

    def point_at(self, x: float, y: float) -> Point | None:
        row, col = int((y - self.margin) // self.cell), int((x - self.margin) // self.cell)
        return Point(row, col) if 0 <= row < self.rows and 0 <= col < self.cols else None

    def coordinates(self) -> Iterator[tuple[str, float, float, int]]:
        """Each label of the frame: its text, x, y and size."""
        size, middle = round(self.margin * 0.56), self.margin / 2
        for row in range(self.rows):
            yield str(self.rows - row), middle, self.centre(Point(row, 0))[1], size
        for col in range(self.cols):
            yield COLUMNS[col], self.centre(Point(0, col))[0], self.size[1] - middle, size


def _square(colour: str, half: float) -> Shape:
    return Shape("box", colour, (-half, -half, half, half))


def _disc(colour: str, radius: float, x: float = 0, y: float = 0) -> Shape:
    return Shape("disc", colour, (x, y, radius))


def _cross(colour: str, reach: float, width: float) -> list[Shape]:
    return [Shape("line", colour, (-reach, -y, reach, y), width) for y in (reach, -reach)]


def _outlined(colour: str, edge: str, *corners: float) -> list[Shape]:
    return [
        Shape("polygon", edge, tuple(c * 1.35 for c in corners)),
        Shape("polygon", colour, corners),
    ]


def _corner(x: int, y: int) -> Shape:
    outline = [(0.5, 0.5), (0.2, 0.5), (0.2, 0.42), (0.42, 0.42), (0.42, 0.2), (0.5, 0.2)]
    return Shape("polygon", RED, tuple(c for a, b in outline for c in (a * x, b * y)))


_CROWN = (-0.22, 0.15, -0.26, -0.16, -0.11, -0.02, 0, -0.22, 0.11, -0.02, 0.26, -0.16, 0.22, 0.15)
_SHADOW = _disc("#00000038", 0.44, 0.02, 0.035)
_PIECES = {  # by colour: the body, and the sign that tells the sides apart without colour
    "red": ([_disc("#7d1512", 0.41), _disc("#c62f27", 0.375)], _cross(PAPER, 0.15, 0.075)),
    "blue": (
        [_disc("#143f7a", 0.41), _disc("#3b86dd", 0.375)],
        [Shape("ring", PAPER, (0, 0, 0.18), 0.07)],
    ),
    "black": (
        [
            _SHADOW,
            _disc("#151517", 0.455),
            _disc("#ffffff14", 0.27, -0.1, -0.11),
            _disc("#ffffff14", 0.15, -0.15, -0.16),
        ],
        [],
    ),
    "white": (
        [_SHADOW, _disc("#6b665c", 0.455), _disc("#f0eee8", 0.43), _disc(PAPER, 0.27, -0.1, -0.11)],
        [],
    ),
}
_BACKGROUNDS = {"selected": "#ffe45e", "found": "#bf9bf7"}
_UNDER = {
    "selected": [Shape("line", "#8a6d00", (-0.5, y, 0.5, y), 0.05) for y in (-0.475, 0.475)]
    + [Shape("line", "#8a6d00", (x, -0.5, x, 0.5), 0.05) for x in (-0.475, 0.475)],
    "found": [Shape("polygon", "#5b21b6", (-0.5, -0.5, -0.1, -0.5, -0.5, -0.1))],
}
_OVER = {
    "captured": [
        _disc(colour, radius, 0.41 * math.cos(i * math.pi / 6), 0.41 * math.sin(i * math.pi / 6))
        for colour, radius in ((PAPER, 0.065), ("#a3400a", 0.045))
        for i in range(12)
    ],
    "capture": [
        Shape("ring", INK, (0, 0, 0.425), 0.135),
        Shape("ring", "#ff9412", (0, 0, 0.425), 0.095),
    ],
    "move": [_disc(PAPER, 0.18), _disc("#1c8a3c", 0.145)],
    "liberty": _outlined("#067a87", PAPER, 0, -0.2, 0.2, 0, 0, 0.2, -0.2, 0),
    "black_territory": [_square(PAPER, 0.19), _square(INK, 0.17)],
    "white_territory": _outlined(
        PAPER, INK, -0.075, -0.13, 0.075, -0.13, 0.15, 0, 0.075, 0.13, -0.075, 0.13, -0.15, 0
    ),
    "dead": _cross(RED, 0.3, 0.09),
    "last": _outlined(AMBER, INK, 0, -0.15, 0.13, 0.08, -0.13, 0.08),
    "forbidden": [
        _disc(PAPER, 0.31),
        _disc(RED, 0.28),
        Shape("box", PAPER, (-0.19, -0.055, 0.19, 0.055)),
    ],
    "atari": [
        _disc(PAPER, 0.2, 0.29, -0.29),
        _disc(RED, 0.175, 0.29, -0.29),
        Shape("text", PAPER, (0.29, -0.29, 0.3), text="!"),
    ],
    "cause": [_corner(x, y) for x in (-1, 1) for y in (-1, 1)],
}

# A point shows one sign, on at most one background: the first of each list that it has.
# What the person must act on comes before what they may do, and that before what has happened.
_SIGNS_FIRST: tuple[Mark, ...] = (
    *("forbidden", "cause", "dead", "black_territory", "white_territory"),
    *("capture", "move", "atari", "liberty", "captured", "last"),
)
_BACKGROUNDS_FIRST: tuple[Mark, ...] = ("selected", "found")


def _foremost(scene: Scene, kinds: tuple[Mark, ...]) -> dict[Point, Mark]:
    return {point: kind for kind in reversed(kinds) for point in scene.marks.get(kind, ())}


def _colour(piece: Piece, look: Look) -> str:
    colours = ("black", "white") if look in ("go", "discs") else ("red", "blue")
    return colours[piece in "OQ"]


def piece_shapes(piece: Piece, look: Look) -> Tile:
    """A piece alone, with no ground beneath it and no mark on it."""
    body, sign = _PIECES[_colour(piece, look)]
    return (*body, *([Shape("polygon", AMBER, _CROWN)] if piece in "KQ" else sign))


def tiles(scene: Scene) -> dict[Point, Tile]:
    """The shapes of each point, in the order they are painted."""
    board = scene.board
    signs, backgrounds = _foremost(scene, _SIGNS_FIRST), _foremost(scene, _BACKGROUNDS_FIRST)
    grounds = _grounds(board.look, board.rows, board.cols)
    pieces: dict[Point, Piece | None] = {
        point: player for player in PLAYERS for point in board.pieces(player)
    }
    pieces |= {point: board[point] for point in board.kings}
    labels, tints = scene.labels, scene.tints
    return {
        p: _tile(
            ground, pieces.get(p), backgrounds.get(p), signs.get(p), labels.get(p, ""), tints.get(p)
        )
        for p, ground in grounds.items()
    }


class _Ground(NamedTuple):
    look: Look
    arms: tuple[bool, ...]  # whether a line leaves up, left, right and down
    special: bool  # a star point, or a dark cell


def star_points(rows: int, cols: int) -> set[tuple[int, int]]:
    def lines(size: int) -> list[int]:
        edge = 3 if size >= 13 else 2
        if size < 7:
            return []
        middle = [size // 2] if size % 2 and size >= 15 else []
        return [edge, size - 1 - edge, *middle]

    centre = {(rows // 2, cols // 2)} if rows % 2 and cols % 2 and min(rows, cols) >= 7 else set()
    return {(row, col) for row in lines(rows) for col in lines(cols)} | centre


@lru_cache(maxsize=64)
def _grounds(look: Look, rows: int, cols: int) -> dict[Point, _Ground]:
    stars = star_points(rows, cols)
    return {
        Point(r, c): _Ground(look, (r > 0, c > 0, c < cols - 1, r < rows - 1), (r, c) in stars)
        if look == "go"
        else _Ground(look, (), look == "checkered" and (rows - r + c) % 2 == 1)
        for r in range(rows)
        for c in range(cols)
    }


@lru_cache(maxsize=4096)
def _tile(
    ground: _Ground,
    piece: Piece | None,
    background: Mark | None,
    sign: Mark | None,
    label: str,
    tint: str | None,
) -> Tile:
    tint = _BACKGROUNDS[background] if background else tint
    shapes = _floor(ground, tint) + (_UNDER[background] if background else [])
    ink = INK
    if piece:
        colour = _colour(piece, ground.look)
        shapes += _PIECES[colour][0] if label else piece_shapes(piece, ground.look)
        ink = INK if colour == "white" else PAPER
    if sign == "last" and (label or ground.look in ("cells", "checkered") or piece in ("K", "Q")):
        shapes += map(_in_corner, _OVER[sign])  # the centre is taken
    elif sign:
        shapes += _OVER[sign]
    if label:
        if not piece and (ground.look == "go" or sign):
            shapes.append(_disc(tint or FRAMES[ground.look], 0.3))
        length = sum(1.8 if east_asian_width(letter) in "WF" else 1 for letter in label)
        shapes.append(Shape("text", ink, (0, 0, min(0.5, 1.25 / length)), text=label))
    return tuple(shapes)


def _in_corner(shape: Shape) -> Shape:
    return shape._replace(at=tuple(c + (0.36 if i % 2 else 0.3) for i, c in enumerate(shape.at)))


def _floor(ground: _Ground, tint: str | None) -> list[Shape]:
    if ground.look != "go":
        line, cell = ("#1f5c38", "#4aa06c") if ground.look == "discs" else ("#b5a788", "#fbf7ec")
        return [_square(line, 0.5), _square(tint or ("#c9b088" if ground.special else cell), 0.48)]
    up, left, right, down = (0.5 if arm else 0.018 for arm in ground.arms)
    star = [_disc("#4d3813", 0.09)] if ground.special else []
    return [
        _square(tint or FRAMES["go"], 0.5),
        Shape("box", "#4d3813", (-left, -0.018, right, 0.018)),
        Shape("box", "#4d3813", (-0.018, -up, 0.018, down)),
        *star,
    ]


def pixel_box(shape: Shape, cell: int) -> tuple[int, int, int, int]:
    """A box's left, top, right and bottom, snapped to pixels so that thin lines stay crisp."""
    left, top, right, bottom = (round(c * cell) for c in shape.at)
    return left, top, right, bottom
