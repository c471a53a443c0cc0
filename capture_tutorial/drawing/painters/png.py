"""Paint a sheet with Pillow. A notebook shows a PNG with no kernel and without being trusted."""

from __future__ import annotations

import contextlib
import io
import math
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from ..shapes import INK, PAPER, Tile, pixel_box
from ..sheet import Box, Cell, Sheet, Text
from .fonts import write

with contextlib.suppress(ImportError):
    from PIL import Image, ImageChops, ImageDraw

_SMOOTH = 3  # Pillow draws jagged edges, so tiles are drawn this much larger and scaled down


def has_pillow() -> bool:
    """In a browser's own kernel it is missing, or an empty placeholder has its name."""
    try:
        from PIL.ImageFont import truetype  # noqa: F401
    except ImportError:
        return False
    return True


def need_pillow() -> None:
    if not has_pillow():
        raise ImportError(
            "This kind of picture needs Pillow, which is not installed here. "
            "A still picture can be saved without it, under a name that ends in .svg."
        )


@lru_cache(maxsize=512)
def tile_image(tile: Tile, cell: int, ground: str = "black", border: int = 0) -> Image.Image:
    side, edge = cell * _SMOOTH, border * _SMOOTH
    image = Image.new("RGB", (side + 2 * edge, side + 2 * edge), ground)
    draw = ImageDraw.Draw(image, "RGBA")
    for shape in tile:
        kind, colour, at, width, _ = shape
        spots, stroke = [(c + 0.5) * side + edge for c in at], round(width * side)
        if kind == "box":
            middle = side // 2 + edge
            left, top, right, bottom = (c * _SMOOTH + middle for c in pixel_box(shape, cell))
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
            write(draw, Text.of(shape, side)._replace(x=round(spots[0]), y=round(spots[1])), colour)
    return image.reduce(_SMOOTH)


@lru_cache(maxsize=256)
def cut_out(tile: Tile, cell: int, border: int = 0) -> Image.Image:
    """The shapes with no ground. What differs between a black ground and a white one is clear."""
    dark, light = (tile_image(tile, cell, ground, border) for ground in ("black", "white"))
    cover = ImageChops.invert(ImageChops.subtract(light, dark).convert("L"))
    return Image.merge("RGBa", (*dark.split(), cover)).convert("RGBA")


def paint(sheet: Sheet) -> Image.Image:
    need_pillow()
    image = Image.new("RGB", (sheet.width, sheet.height), PAPER)
    draw = ImageDraw.Draw(image)
    for item in sheet.items:
        x, y = item.x, item.y
        if isinstance(item, Box):
            image.paste(item.colour, (x, y, x + item.width, y + item.height))
        elif isinstance(item, Cell) and not item.fills:
            part = cut_out(item.tile, item.side, item.side // 8)  # room for a hexagon's tips
            image.paste(part, (x - part.width // 2, y - part.height // 2), part)
        elif isinstance(item, Cell):
            image.paste(tile_image(item.tile, item.side), (x - item.side // 2, y - item.side // 2))
        else:
            write(draw, item, INK)
    return image


def palette_of(images: Iterable[Image.Image]) -> Image.Image:
    """The 255 commonest colours: the flat ones stay exact, and a file is far smaller."""
    counts: Counter[tuple[int, ...]] = Counter()
    for image in images:
        colours: Any = image.getcolors(1 << 16) or image.getcolors(image.width * image.height)
        counts.update({colour: count for count, colour in colours})
    kept: list[tuple[int, ...]] = []
    for colour, _ in counts.most_common(1200):
        # Pillow would take a near twin for the colour itself, and white would turn grey.
        if len(kept) < 255 and all(math.dist(colour, other) > 7 for other in kept):
            kept.append(colour)
    palette = Image.new("P", (1, 1))
    palette.putpalette([part for colour in kept for part in colour])
    return palette


def encoded(sheet: Sheet, kind: str = "PNG") -> bytes:
    """The file, in a format as Pillow names it."""
    image, file = paint(sheet), io.BytesIO()
    if kind in ("PNG", "GIF"):
        image.quantize(palette=palette_of([image]), dither=Image.Dither.NONE).save(file, kind)
    elif kind == "PDF":
        first, *rest = (image.crop((0, top, sheet.width, end)) for top, end in sheet.pages())
        first.save(file, kind, save_all=True, append_images=rest, quality=92, dpi=(192, 192))
    else:
        image.save(file, kind, quality=92, dpi=(192, 192))
    return file.getvalue()
