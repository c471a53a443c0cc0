"""How an empty board looks: its cells or lines, its holes, and the edges that wrap."""

from __future__ import annotations

import math
from functools import lru_cache, partial
from typing import NamedTuple

from ..core.board import Board
from ..core.grid import DIAGONAL, SIDES, Direction, Grid, Layout, Point, Tiling, heading
from ..core.lines import passed
from ..core.players import Look
from .shapes import ROW_HEIGHT, Shape, Spot, Tile, cell_shape, disc, polygon, square, wedges

FRAMES = {"cells": "#e4dac4", "checkered": "#e4dac4", "discs": "#bcd8c0", "go": "#e6bd72"}
HEX_INSIDE = 0.47  # all beyond this is a hexagon's border, which its neighbours paint too
_GO_LINE, _MARKED, _MARKED_CORNER = "#4d3813", "#8fd6dc", "#0b5563"
_CELLS = {  # the border, then each shade of cell
    "cells": ("#b5a788", "#fbf7ec"),
    "checkered": ("#b5a788", "#fbf7ec", "#c9b088", "#e9d8b4"),
    "discs": ("#1f5c38", "#4aa06c"),
    "go": ("#7a5a22", "#f0cf8e"),  # on hexagons; on squares, Go has lines and no cells
}


class Ground(NamedTuple):
    look: Look
    tiling: Tiling
    marked: bool
    shade: int  # of a checkered cell
    arms: tuple[bool, ...]  # whether a line leaves up, left, right and down; none in a cell
    star: bool
    slants: tuple[Direction, ...] = ()  # the diagonal lines that leave it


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
def grounds(look: Look, layout: Layout) -> dict[Point, Ground]:
    """Star points say how far the edges are, so only a whole rectangle has them."""
    grid = Grid(layout)
    has_lines = (look == "go" and layout.tiling == "square") or bool(layout.links)
    has_stars = has_lines and layout.is_flat and not layout.holes
    stars = star_points(grid.rows, grid.cols) if has_stars else set()
    shades = 1
    if look == "checkered":
        shades = 3 if layout.tiling == "hex" else 2
    return {
        point: Ground(
            look,
            layout.tiling,
            point in layout.marked,
            (grid.rows - point.row + point.col) % shades,
            tuple(grid.step(point, way) is not None for way in SIDES) if has_lines else (),
            point in stars
            or bool(layout.links),  # own lines may also cross where there is no point
            tuple(way for way in DIAGONAL if layout.links and grid.step(point, way)),
        )
        for point in grid.names
    }


def colour_of(ground: Ground) -> str:
    if ground.marked:
        return _MARKED
    return FRAMES[ground.look] if ground.arms else _CELLS[ground.look][1 + ground.shade]


def floor(ground: Ground, tint: str | None) -> list[Shape]:
    """It covers all that was on the point. A marked point keeps its corners under any tint."""
    colour, border = tint or colour_of(ground), _CELLS[ground.look][0]
    if ground.arms:
        up, left, right, down = (0.5 if arm else 0.018 for arm in ground.arms)
        inside = 0.5
        shapes = [
            square(colour, inside),
            Shape("box", _GO_LINE, (-left, -0.018, right, 0.018)),
            Shape("box", _GO_LINE, (-0.018, -up, 0.018, down)),
        ]
        shapes += map(_half_line, ground.slants)
        if ground.star or not (max(up, down) == max(left, right) == 0.5):  # where no lines cross
            shapes.append(disc(_GO_LINE, 0.09))
    else:
        outside, inside = (0.51, HEX_INSIDE) if ground.tiling == "hex" else (0.5, 0.48)
        shapes = [
            cell_shape(ground.tiling, border, outside),
            cell_shape(ground.tiling, colour, inside),
        ]
    if ground.marked:
        shapes += wedges(ground.tiling, _MARKED_CORNER, min(inside, 0.48), 0.24)
    return shapes


def surroundings(board: Board) -> list[tuple[Point, Tile]]:
    """What is painted once, before the points, each around a place that is not on the board."""
    grid, tiling = board.grid, board.tiling
    if grid.layout.links:
        return [
            (place, (_half_line(heading(a, b)), _half_line(heading(b, a))))
            for a, b in sorted(grid.layout.links)
            for place in passed(grid, a, b)
            if place not in board
        ]
    found = [(hole, _pit(tiling)) for hole in sorted(_enclosed_holes(grid))]
    for point in board if board.wrap else ():
        for way in grid.directions(SIDES):
            beyond = Point(point.row + way[0], point.col + way[1])
            if not _within(grid, beyond) and grid.step(point, way):
                found.append((beyond, _way_out(tiling, way, board.look)))
    return found


def _half_line(way: Direction) -> Shape:
    """From the middle of a square to its side or its corner, and no further."""
    down, right = way
    if down and right:
        spots = [(0.025, 0.0), (0.5, 0.475), (0.5, 0.5), (0.475, 0.5), (0.0, 0.025)]
        return polygon(_GO_LINE, *((x * right, y * down) for x, y in spots))
    left, top = (-0.5 if by < 0 else -0.018 for by in (right, down))
    far, bottom = (0.5 if by > 0 else 0.018 for by in (right, down))
    return Shape("box", _GO_LINE, (left, top, far, bottom))


def owned_sides(board: Board) -> list[tuple[Point, Tile]]:
    """Bands along the edges: the first player's at the top and bottom, the second's between."""
    is_stones = board.look in ("go", "discs")
    colours = ("#151517", "#ffffff") if is_stones else ("#c62f27", "#3b86dd")
    half = 0.5 / math.sqrt(3) + 0.04 if board.tiling == "hex" else 0.5  # of a cell's side
    found: list[tuple[Point, Tile]] = []
    for point in board:
        for way in board.grid.directions(SIDES):
            beyond = Point(point.row + way[0], point.col + way[1])
            if not _within(board.grid, beyond):
                band = _facing(
                    board.tiling, way, (0.5, -half), (0.6, -half), (0.6, half), (0.5, half)
                )
                found.append((point, (polygon(colours[0 <= beyond.row < board.rows], *band),)))
    return found


def _facing(tiling: Tiling, way: Direction, *lengths: Spot) -> list[Spot]:
    """Spots that are given by how far along a direction they lie, and how far aside."""
    x, y = (way[1] + way[0] / 2, way[0] * ROW_HEIGHT) if tiling == "hex" else way[::-1]
    x, y = x / math.hypot(x, y), y / math.hypot(x, y)
    return [(x * along - y * aside, y * along + x * aside) for along, aside in lengths]


def _within(grid: Grid, point: Point) -> bool:
    return 0 <= point.row < grid.rows and 0 <= point.col < grid.cols


def _enclosed_holes(grid: Grid) -> set[Point]:
    """The others are cut from the edge, and only change the board's outline."""
    holes = set(grid.layout.holes)

    def is_open(hole: Point) -> bool:
        around = (Point(hole.row + r, hole.col + c) for r, c in grid.directions(SIDES))
        return any(point not in holes and point not in grid.names for point in around)

    while not grid.layout.wrap and (opened := set(filter(is_open, holes))):
        holes -= opened
    return holes


def _pit(tiling: Tiling) -> Tile:
    """Grey and hatched, so that it is taken for neither a cell nor a stone."""
    hatching = [(-0.3, 0.3, 0.3, -0.3), (-0.33, 0.03, 0.03, -0.33), (-0.03, 0.33, 0.33, -0.03)]
    return (
        cell_shape(tiling, "#6f6b66", 0.51 if tiling == "hex" else 0.5),
        *(Shape("line", "#96918a", line, 0.045) for line in hatching),
    )


def _way_out(tiling: Tiling, way: Direction, look: Look) -> Tile:
    """An arrow that leaves the board, around the place that the step would reach."""
    spots = partial(_facing, tiling, way)
    colour = "#1f5c38" if look == "discs" else _GO_LINE
    return (
        polygon(colour, *spots((-0.5, -0.018), (-0.37, -0.018), (-0.37, 0.018), (-0.5, 0.018))),
        polygon(colour, *spots((-0.39, -0.085), (-0.24, 0), (-0.39, 0.085))),
    )
