"""The plain shapes that every painter knows. Lengths are in cells, from the centre of a point."""

from __future__ import annotations

import math
from typing import Literal, NamedTuple

from ..core.grid import Tiling

INK, PAPER = "#22201c", "#ffffff"
ROW_HEIGHT = math.sqrt(3) / 2  # from one row of hexagons to the next


class Shape(NamedTuple):
    """`at` is x, y, radius for a disc or a ring; x, y, size for text; else a list of corners."""

    kind: Literal["box", "disc", "ring", "polygon", "line", "text"]  # a box has two corners
    colour: str
    at: tuple[float, ...]
    width: float = 0
    text: str = ""

    def moved(self, x: float, y: float) -> Shape:
        shifts = (x, y, 0) if self.kind in ("disc", "ring", "text") else (x, y) * len(self.at)
        return self._replace(at=tuple(c + by for c, by in zip(self.at, shifts, strict=False)))

    def scaled(self, by: float) -> Shape:
        return self._replace(at=tuple(c * by for c in self.at), width=self.width * by)


Tile = tuple[Shape, ...]
Spot = tuple[float, float]


def square(colour: str, half: float) -> Shape:
    return Shape("box", colour, (-half, -half, half, half))


def disc(colour: str, radius: float, x: float = 0, y: float = 0) -> Shape:
    return Shape("disc", colour, (x, y, radius))


def polygon(colour: str, *spots: Spot) -> Shape:
    return Shape("polygon", colour, tuple(round(c, 4) for spot in spots for c in spot))


def corners(tiling: Tiling, half: float) -> list[Spot]:
    """Clockwise from the top left, of a cell whose sides are `half` from its centre."""
    if tiling == "square":
        return [(-half, -half), (half, -half), (half, half), (-half, half)]
    tip = half / ROW_HEIGHT
    left = [(0, tip), (-half, tip / 2), (-half, -tip / 2)]
    return [left[2], *((-x, -y) for x, y in left), *left[:2]]


def cell_shape(tiling: Tiling, colour: str, half: float) -> Shape:
    return square(colour, half) if tiling == "square" else polygon(colour, *corners(tiling, half))


def wedges(tiling: Tiling, colour: str, half: float, share: float) -> list[Shape]:
    """A triangle in each corner of a cell, which takes this share of both its sides."""
    spots = corners(tiling, half)
    return [
        polygon(
            colour,
            (x, y),
            *((x + (a - x) * share, y + (b - y) * share) for a, b in (spots[i - 1], after)),
        )
        for i, ((x, y), after) in enumerate(zip(spots, [*spots[1:], spots[0]], strict=True))
    ]


def pixel_box(shape: Shape, cell: int) -> tuple[int, int, int, int]:
    """A box's left, top, right and bottom, snapped to pixels so that thin lines stay crisp."""
    left, top, right, bottom = (round(c * cell) for c in shape.at)
    return left, top, right, bottom
