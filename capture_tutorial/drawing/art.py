"""How a scene looks, as plain shapes for the painters.

Lengths are in cells, from the centre of a point. Nothing reaches outside its own cell,
so a painter can redraw one point without touching the others.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple
from unicodedata import east_asian_width

from ..core.board import Board
from ..core.grid import COLUMNS, Layout, Point, Tiling
from ..core.players import PLAYERS, Look, Piece
from .ground import FRAMES, HEX_INSIDE, Ground, colour_of, floor, grounds, owned_sides, surroundings
from .scene import Mark, Scene
from .shapes import INK, PAPER, ROW_HEIGHT, Shape, Tile, corners, disc, polygon, square, wedges

RED, AMBER = "#c4161c", "#ffc933"
_IN_A_HEXAGON = 0.88  # how large a piece or a sign is there, so that the cell shows around it


class Geometry(NamedTuple):
    """A board's measurements, in whole pixels so that tiles meet without a seam."""

    layout: Layout
    cell: int  # from one centre to the next
    rim: int = 0  # how many cells are left free all round, for points that are off the board

    @classmethod
    def of(cls, scene: Scene) -> Geometry:
        """Twice the pixels that it takes on the page, to be sharp on a dense screen."""
        board, rim = scene.board, int(bool(scene.outside))
        slant = board.rows // 2 if board.tiling == "hex" else 0
        longest = max(board.rows, board.cols + slant) + 2 * rim
        usual = max(24, min(52, 400 // longest))
        cell = {
            "usual": usual,
            "close-up": max(usual, min(80, 320 // longest)),
            "card": max(9, min(56, 196 // (board.rows + 2 * rim), 340 // longest)),
            "screen": 900 // (longest + 1),
        }[scene.size]
        return cls(board.grid.layout, 2 * cell, rim)

    @property
    def is_hex(self) -> bool:
        return self.layout.tiling == "hex"

    @property
    def _band(self) -> int:
        """The part of the margin that holds the coordinates."""
        return max(44, round(self.cell * (0.9 if self.layout.rows > 12 else 0.5)))

    @property
    def margin(self) -> int:
        arrows = round(self.cell * 0.22) if self.layout.wrap else 0
        return self._band + max(arrows, self.rim * self.cell)

    @property
    def _half_height(self) -> int:
        return round(self.cell / 2 / ROW_HEIGHT) if self.is_hex else self.cell // 2

    @property
    def size(self) -> tuple[int, int]:
        x, y = self.centre(Point(self.layout.rows - 1, self.layout.cols - 1))
        return x + self.cell // 2 + self.margin, y + self._half_height + self.margin

    def place(self, row: float, col: float) -> tuple[float, float]:
        """Where a point is, or a piece on its way between points."""
        slant, down = (0.5, round(self.cell * ROW_HEIGHT)) if self.is_hex else (0, self.cell)
        x = self.margin + (col + row * slant + 0.5) * self.cell
        return x, self.margin + (row + 0.5) * down + (self._half_height - down / 2)

    def centre(self, point: Point) -> tuple[int, int]:
        x, y = self.place(*point)
        return round(x), round(y)

    def point_at(self, x: float, y: float) -> Point | None:
        """The point whose cell holds this pixel. A hole has none."""
        rows, cols = range(self.layout.rows), range(self.layout.cols)
        if self.is_hex:
            cells = (Point(row, col) for row in rows for col in cols)
            point = min(cells, key=lambda cell: math.dist(self.place(*cell), (x, y)))
            across, down = (abs(a - b) for a, b in zip(self.place(*point), (x, y), strict=True))
            inside = max(across, across / 2 + down * ROW_HEIGHT) <= self.cell / 2 + 1
        else:
            point = Point(int((y - self.margin) // self.cell), int((x - self.margin) // self.cell))
            inside = point.row in rows and point.col in cols
        return point if inside and point not in self.layout.holes else None

    def coordinates(self) -> Iterator[tuple[str, float, float, int]]:
        """Each label of the frame, beside the end of its row or column: its text, x, y and size."""
        rows, size, middle = self.layout.rows, round(self._band * 0.56), self._band / 2
        for row in range(rows):
            x, y = self.centre(Point(row, 0))
            yield str(rows - row), x - self.cell // 2 - self.margin + middle, y, size
        bottom = self.size[1] - middle
        for col in range(self.layout.cols):
            yield COLUMNS[col], self.centre(Point(rows - 1, col))[0], bottom, size
            if self.is_hex and rows > 1:  # a column leans, so both its ends are named
                yield COLUMNS[col], self.centre(Point(0, col))[0], middle, size


def _cross(colour: str, reach: float, width: float) -> list[Shape]:
    return [Shape("line", colour, (-reach, -y, reach, y), width) for y in (reach, -reach)]


def _outlined(colour: str, edge: str, *corners: float) -> list[Shape]:
    return [
        Shape("polygon", edge, tuple(c * 1.35 for c in corners)),
        Shape("polygon", colour, corners),
    ]


def _corner(x: int, y: int) -> Shape:
    """It stands in from the cell's edge, or those of neighbouring points would join up."""
    outline = [(0.45, 0.45), (0.2, 0.45), (0.2, 0.37), (0.37, 0.37), (0.37, 0.2), (0.45, 0.2)]
    return Shape("polygon", RED, tuple(c for a, b in outline for c in (a * x, b * y)))


def _penned(*strokes: tuple[float, float, float, float]) -> list[Shape]:
    """Lines with round ends and a pale edge, which show on either stone and on wood."""
    return [
        shape
        for colour, width in ((PAPER, 0.11), (_PEN, 0.06))
        for line in strokes
        for shape in (
            Shape("line", colour, line, width),
            *(disc(colour, width / 2, *end) for end in (line[:2], line[2:])),
        )
    ]


def _loop(*spots: tuple[float, float]) -> list[Shape]:
    return _penned(*((*spots[i - 1], *spot) for i, spot in enumerate(spots)))


def _tick() -> list[Shape]:
    strokes = [(0.18, 0.28, 0.25, 0.36), (0.23, 0.36, 0.38, 0.19)]
    return [disc(_GREEN, 0.19, 0.28, 0.28), *(Shape("line", PAPER, s, 0.055) for s in strokes)]


def _dotted(colour: str) -> list[Shape]:
    return [
        disc(shade, radius, 0.41 * math.cos(i * math.pi / 6), 0.41 * math.sin(i * math.pi / 6))
        for shade, radius in ((PAPER, 0.065), (colour, 0.045))
        for i in range(12)
    ]


def _framed(colour: str) -> list[Shape]:
    spots = corners("square", 0.43)
    return [Shape("line", colour, (*spots[i - 1], *spot), 0.08) for i, spot in enumerate(spots)]


def _tag(word: str, colour: str) -> list[Shape]:
    """A word along the foot of a cell, so that the mark needs no legend."""
    box = Shape("box", colour, (-0.47, 0.19, 0.47, 0.48))
    return [box, Shape("text", PAPER, (0, 0.33, 0.235), text=word)]


_PEN, _GREEN, _MISSED = "#1553c7", "#1c8a3c", "#1553c7"
_CROWN = (-0.22, 0.15, -0.26, -0.16, -0.11, -0.02, 0, -0.22, 0.11, -0.02, 0.26, -0.16, 0.22, 0.15)
_SHADOW = disc("#00000038", 0.44, 0.02, 0.035)
_PIECES = {  # by colour: the body, and the sign that tells the sides apart without colour
    "red": ([disc("#7d1512", 0.41), disc("#c62f27", 0.375)], _cross(PAPER, 0.15, 0.075)),
    "blue": (
        [disc("#143f7a", 0.41), disc("#3b86dd", 0.375)],
        [Shape("ring", PAPER, (0, 0, 0.18), 0.07)],
    ),
    "black": (
        [
            _SHADOW,
            disc("#151517", 0.455),
            disc("#ffffff14", 0.27, -0.1, -0.11),
            disc("#ffffff14", 0.15, -0.15, -0.16),
        ],
        [],
    ),
    "white": (
        [_SHADOW, disc("#6b665c", 0.455), disc("#f0eee8", 0.43), disc(PAPER, 0.27, -0.1, -0.11)],
        [],
    ),
}
_BACKGROUNDS = {"selected": "#ffe45e", "asked": "#fff3b0", "found": "#bf9bf7"}
_UNDER = {
    "selected": [Shape("line", "#8a6d00", (-0.5, y, 0.5, y), 0.05) for y in (-0.475, 0.475)]
    + [Shape("line", "#8a6d00", (x, -0.5, x, 0.5), 0.05) for x in (-0.475, 0.475)],
    "asked": wedges("square", INK, 0.48, 0.22),
    "found": [Shape("polygon", "#5b21b6", (-0.5, -0.5, -0.1, -0.5, -0.5, -0.1))],
}
_OVER = {
    "captured": _dotted("#a3400a"),
    "capture": [
        Shape("ring", INK, (0, 0, 0.425), 0.135),
        Shape("ring", "#ff9412", (0, 0, 0.425), 0.095),
    ],
    "move": [disc(PAPER, 0.18), disc("#1c8a3c", 0.145)],
    "liberty": _outlined("#067a87", PAPER, 0, -0.2, 0.2, 0, 0, 0.2, -0.2, 0),
    "black_territory": [square(PAPER, 0.19), square(INK, 0.17)],
    "white_territory": _outlined(
        PAPER, INK, -0.075, -0.13, 0.075, -0.13, 0.15, 0, 0.075, 0.13, -0.075, 0.13, -0.15, 0
    ),
    "dead": _cross(RED, 0.3, 0.09),
    "last": _outlined(AMBER, INK, 0, -0.15, 0.13, 0.08, -0.13, 0.08),
    "forbidden": [
        disc(PAPER, 0.31),
        disc(RED, 0.28),
        Shape("box", PAPER, (-0.19, -0.055, 0.19, 0.055)),
    ],
    "atari": [
        disc(PAPER, 0.2, 0.29, -0.29),
        disc(RED, 0.175, 0.29, -0.29),
        Shape("text", PAPER, (0.29, -0.29, 0.3), text="!"),
    ],
    "cause": [_corner(x, y) for x in (-1, 1) for y in (-1, 1)],
    "triangle": _loop((0, -0.27), (0.24, 0.16), (-0.24, 0.16)),
    "square": _loop(*corners("square", 0.2)),
    "circle": [Shape("ring", PAPER, (0, 0, 0.23), 0.11), Shape("ring", _PEN, (0, 0, 0.23), 0.06)],
    "right": _tick(),
    "missed": [*_dotted(_MISSED), *_tag("missed", _MISSED)],
    "extra": [*_framed(RED), *_tag("extra", RED)],
    "cross": _penned((-0.19, -0.19, 0.19, 0.19), (-0.19, 0.19, 0.19, -0.19)),
}


def _hex_rim(colour: str, width: float, share: float) -> list[Shape]:
    """A band inside a hexagon's border, along this share of each side from both its ends."""
    outer, inner = corners("hex", HEX_INSIDE), corners("hex", HEX_INSIDE - width)

    def bend(spots: list[tuple[float, float]], i: int) -> list[tuple[float, float]]:
        x, y = spots[i]
        ends = (spots[i - 1], spots[i], spots[(i + 1) % 6])
        return [(x + (a - x) * share, y + (b - y) * share) for a, b in ends]

    return [polygon(colour, *bend(outer, i), *bend(inner, i)[::-1]) for i in range(6)]


# What lies along a square's sides or in its corners has another form on a hexagon.
_HEX_UNDER = {
    "selected": _hex_rim("#8a6d00", 0.04, 0.55),
    "asked": wedges("hex", INK, HEX_INSIDE, 0.3),
    "found": wedges("hex", "#5b21b6", HEX_INSIDE, 0.75)[:1],
}
_HEX_OVER = {
    "cause": [shape.scaled(1 / _IN_A_HEXAGON) for shape in _hex_rim(RED, 0.075, 0.3)],
    "atari": [shape.moved(-0.07, 0.05) for shape in _OVER["atari"]],
}

# A point shows one sign, on at most one background: the first of each list that it has.
# What the person must act on comes before what they may do, and that before what has happened.
_SIGNS_FIRST: tuple[Mark, ...] = (
    *(
        "extra",
        "missed",
        "right",
        "forbidden",
        "cause",
        "dead",
        "black_territory",
        "white_territory",
    ),
    *("triangle", "square", "circle", "cross"),
    *("capture", "move", "atari", "liberty", "captured", "last"),
)
_BACKGROUNDS_FIRST: tuple[Mark, ...] = ("selected", "asked", "found")


def _foremost(scene: Scene, kinds: tuple[Mark, ...]) -> dict[Point, Mark]:
    return {point: kind for kind in reversed(kinds) for point in scene.marks.get(kind, ())}


def _colour(piece: Piece, look: Look) -> str:
    colours = ("black", "white") if look in ("go", "discs") else ("red", "blue")
    return colours[piece in "OQ"]


def _fitted(shapes: list[Shape], tiling: Tiling) -> Tile:
    return tuple(shape.scaled(_IN_A_HEXAGON) if tiling == "hex" else shape for shape in shapes)


def _piece(piece: Piece, look: Look) -> list[Shape]:
    body, sign = _PIECES[_colour(piece, look)]
    return [*body, *([Shape("polygon", AMBER, _CROWN)] if piece in "KQ" else sign)]


def piece_shapes(piece: Piece, board: Board) -> Tile:
    """A piece alone, as this board shows it, with no ground beneath it and no mark on it."""
    return _fitted(_piece(piece, board.look), board.tiling)


def around_the_board(scene: Scene) -> list[tuple[Point, Tile]]:
    """Holes, the arrows of edges that wrap, the players' sides, and answers that are off the board.

    One that is far off is drawn just outside the nearest edge, with its own numbers.
    """
    board, outside = scene.board, {}
    for row, col in reversed(scene.outside):
        place = Point(max(-1, min(row, board.rows)), max(-1, min(col, board.cols)))
        shapes = [square(RED, 0.47), square(PAPER, 0.44), *_cross(RED, 0.13, 0.08)]
        shapes[2:] = [shape.moved(0, -0.14) for shape in shapes[2:]]
        outside[place] = (*shapes, *_tag(f"{row}, {col}"[:7], RED))
    return [*surroundings(board), *(owned_sides(board) if scene.sides else ()), *outside.items()]


def tiles(scene: Scene) -> dict[Point, Tile]:
    """The shapes of each point, in the order they are painted."""
    board = scene.board
    signs, backgrounds = _foremost(scene, _SIGNS_FIRST), _foremost(scene, _BACKGROUNDS_FIRST)
    pieces: dict[Point, Piece | None] = {
        point: player for player in PLAYERS for point in board.pieces(player)
    }
    pieces |= {point: board[point] for point in board.kings}
    labels, tints = scene.labels, scene.tints
    return {
        p: _tile(
            ground, pieces.get(p), backgrounds.get(p), signs.get(p), labels.get(p, ""), tints.get(p)
        )
        for p, ground in grounds(board.look, board.grid.layout).items()
    }


@lru_cache(maxsize=4096)
def _tile(
    ground: Ground,
    piece: Piece | None,
    background: Mark | None,
    sign: Mark | None,
    label: str,
    tint: str | None,
) -> Tile:
    tint = _BACKGROUNDS[background] if background else tint
    is_hex = ground.tiling == "hex"
    under = (_HEX_UNDER if is_hex else _UNDER)[background] if background else []
    shapes: list[Shape] = []
    ink = INK
    if piece:
        colour = _colour(piece, ground.look)
        shapes += _PIECES[colour][0] if label else _piece(piece, ground.look)
        ink = INK if colour == "white" else PAPER
    if sign == "last" and (label or ground.look in ("cells", "checkered") or piece in ("K", "Q")):
        corner = (0.16, 0.3) if is_hex else (0.3, 0.36)  # the centre is taken
        shapes += [shape.moved(*corner) for shape in _OVER[sign]]
    elif sign:
        shapes += (_OVER | _HEX_OVER if is_hex else _OVER)[sign]
    if label:
        if not piece and (ground.look == "go" or sign):
            plain = colour_of(ground) if ground.marked or is_hex else FRAMES[ground.look]
            shapes.append(disc(tint or plain, 0.3))
        length = sum(1.8 if east_asian_width(letter) in "WF" else 1 for letter in label)
        shapes.append(Shape("text", ink, (0, 0, min(0.5, 1.25 / length)), text=label))
    return (*floor(ground, tint), *under, *_fitted(shapes, ground.tiling))
