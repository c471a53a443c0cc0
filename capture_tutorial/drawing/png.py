"""Paint scenes into a PNG, which a notebook shows with no kernel and without being trusted."""

import io
import math
import textwrap
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal

import matplotlib
from PIL import Image, ImageDraw, ImageFont

from .art import FRAMES, INK, PAPER, Geometry, Tile, pixel_box, tiles
from .note import COLOURS, Note
from .scene import Scene

_SMOOTH = 3  # Pillow draws jagged edges, so tiles are drawn this much larger and scaled down
_GAP, _CAPTION, _LINE, _ROW_WIDTH = 32, 27, 36, 1950
_NOTE_WIDTH, _CODE, _CODE_COLUMNS = 1600, 25, 102


@cache
def _font(size: int, style: Literal["", "-Bold", "Mono"] = "") -> ImageFont.FreeTypeFont:
    name = f"DejaVuSans{style}.ttf"
    path = Path(matplotlib.get_data_path(), "fonts", "ttf", name)
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=512)
def _tile_image(tile: Tile, cell: int) -> Image.Image:
    side = cell * _SMOOTH
    image = Image.new("RGB", (side, side))
    draw = ImageDraw.Draw(image, "RGBA")
    for shape in tile:
        kind, colour, at, width, text = shape
        spots, stroke = [(c + 0.5) * side for c in at], round(width * side)
        if kind == "box":
            left, top, right, bottom = (c * _SMOOTH + side // 2 for c in pixel_box(shape, cell))
            draw.rectangle((left, top, right - 1, bottom - 1), colour)
        elif kind in ("disc", "ring"):
            x, y, radius = spots[0], spots[1], (at[2] + width / 2) * side
            fill, outline = (colour, None) if kind == "disc" else (None, colour)
            draw.ellipse((x - radius, y - radius, x + radius, y + radius), fill, outline, stroke)
        elif kind == "polygon":
            draw.polygon(spots, colour)
        elif kind == "line":
            draw.line(spots, colour, stroke)
        else:
            draw.text(
                (spots[0], spots[1]),
                text,
                colour,
                _font(max(1, round(at[2] * side * 0.9)), "-Bold"),
                "mm",
            )
    return image.reduce(_SMOOTH)


def _wrapped(text: str, width: int) -> list[str]:
    lines = []
    for paragraph in text.splitlines():
        lines.append("")
        for word in paragraph.split():
            if lines[-1] and _font(_CAPTION).getlength(f"{lines[-1]} {word}") > width:
                lines.append("")
            lines[-1] = f"{lines[-1]} {word}".strip()
    return lines


def paint(scene: Scene, least_width: int = 0) -> Image.Image:
    geometry = Geometry.of(scene.board, close_up=scene.close_up)
    (width, height), half = geometry.size, geometry.cell // 2
    longest = max(_font(_CAPTION).getlength(line[:99]) for line in scene.caption.split("\n"))
    page = max(width, min(least_width, round(longest) + 20))
    lines = _wrapped(scene.caption[:600], page - 16)
    image = Image.new("RGB", (page, height + (len(lines) * _LINE + 16 if lines else 0)), PAPER)
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, width - 1, height - 1), FRAMES[scene.board.look])
    for text, x, y, size in geometry.coordinates():
        draw.text((x, y), text, INK, _font(round(size * 0.92)), "mm")
    for point, tile in tiles(scene).items():
        x, y = geometry.centre(point)
        image.paste(_tile_image(tile, geometry.cell), (x - half, y - half))
    for number, line in enumerate(lines):
        draw.text((8, height + 8 + number * _LINE), line, INK, _font(_CAPTION))
    return image


def _paint_note(note: Note) -> Image.Image:
    lines = [(note.title, _font(_CAPTION, "-Bold"))] if note.title else []
    for is_code, text in note.parts():
        if is_code:
            folded = (textwrap.wrap(line, _CODE_COLUMNS) or [""] for line in text.splitlines())
            lines += [(part, _font(_CODE, "Mono")) for parts in folded for part in parts]
        else:
            lines += [(line, _font(_CAPTION)) for line in _wrapped(text, _NOTE_WIDTH - 40)]
    width = 40 + round(max((font.getlength(line) for line, font in lines), default=0))
    image = Image.new("RGB", (width, len(lines) * _LINE + 12), PAPER)
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, 7, image.height), COLOURS[note.tone])
    for number, (line, font) in enumerate(lines):
        draw.text((26, 6 + number * _LINE), line, INK, font)
    return image


def render(
    scenes: Sequence[Scene], above: Sequence[Note] = (), below: Sequence[Note] = ()
) -> tuple[bytes, tuple[int, int]]:
    """The scenes side by side, in as many rows as they need, and the size in pixels."""
    placed, x, y = [], 0, 0
    for image in map(_paint_note, above):
        placed.append((image, 0, y))
        y += image.height + _GAP // 2
    bottom = y
    for scene in scenes:
        image = paint(scene, 1000 if len(scenes) == 1 else 400)
        if x and x + image.width > _ROW_WIDTH and len(scenes) > 2:
            x, y = 0, bottom + _GAP
        placed.append((image, x, y))
        x, bottom = x + image.width + _GAP, max(bottom, y + image.height)
    for image in map(_paint_note, below):
        placed.append((image, 0, bottom + _GAP // 2))
        bottom += image.height + _GAP // 2
    page = Image.new("RGB", (max(left + image.width for image, left, _ in placed), bottom), PAPER)
    for image, left, top in placed:
        page.paste(image, (left, top))
    file = io.BytesIO()
    _with_palette(page).save(file, "PNG")
    return file.getvalue(), page.size


def _with_palette(image: Image.Image) -> Image.Image:
    """Keep the 256 commonest colours: the flat ones stay exact, and the file is far smaller."""
    counts: Any = image.getcolors(image.width * image.height)
    kept: list[tuple[int, ...]] = []
    for _, colour in sorted(counts, reverse=True)[:600]:
        # Pillow would take a near twin for the colour itself, and white would turn grey.
        if len(kept) < 256 and all(math.dist(colour, other) > 7 for other in kept):
            kept.append(colour)
    palette = Image.new("P", (1, 1))
    palette.putpalette([part for colour in kept for part in colour])
    return image.quantize(palette=palette, dither=Image.Dither.NONE)
