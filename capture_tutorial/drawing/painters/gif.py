"""Paint scenes, and the motion into each, as an animated GIF.

Frames are written as they are painted, because Pillow's own writer would hold them all at once.
"""

from __future__ import annotations

import contextlib
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from ..art import Geometry, piece_shapes
from ..motion import Pose
from ..scene import Scene
from ..shapes import Tile
from ..sheet import board_sheet
from .png import cut_out, need_pillow, paint, palette_of

with contextlib.suppress(ImportError):
    from PIL import GifImagePlugin, Image, ImageChops

_FRAME = 0.04  # seconds
_UNCHANGED = 255  # the transparent entry of the palette


class Shot(NamedTuple):
    """A scene's motion is played, and then the scene is held for some seconds."""

    scene: Scene
    seconds: float


def _put(image: Image.Image, tile: Tile, pose: Pose, geometry: Geometry) -> None:
    cell = geometry.cell
    width, height = round(cell * pose.size * pose.width), round(cell * pose.size)
    if width > 0 and pose.opacity > 0:
        piece = cut_out(tile, cell).resize((width, height), Image.Resampling.BILINEAR)
        cover = piece.getchannel("A").point(lambda alpha: round(alpha * pose.opacity))
        x, y = geometry.place(pose.row, pose.col)
        image.paste(piece, (round(x - width / 2), round(y - height / 2)), cover)


def _frames(shot: Shot, width: int, height: int) -> Iterator[tuple[Image.Image, float]]:
    def painted(scene: Scene) -> Image.Image:
        return paint(board_sheet(scene, width)._replace(width=width, height=height))

    scene = shot.scene
    if motion := scene.motion:
        geometry = Geometry.of(scene)
        still = painted(replace(scene, board=motion.still, marks={}, labels={}))
        for number in range(math.ceil(motion.seconds * motion.pace / _FRAME)):
            image = still.copy()
            for sprite in motion.sprites:
                pose = sprite.at(number * _FRAME / motion.pace)
                _put(image, piece_shapes(sprite.piece, scene.board), pose, geometry)
            yield image, _FRAME
    yield painted(scene), shot.seconds


def _changes(
    shots: Sequence[Shot], width: int, height: int, palette: Image.Image
) -> Iterator[bytes]:
    """Each frame holds only the pixels that differ from the frame before."""
    before = None
    for shot in shots:
        for image, seconds in _frames(shot, width, height):
            change = ImageChops.difference(image, before) if before else None
            box = (change.getbbox() or (0, 0, 1, 1)) if change else (0, 0, width, height)
            part = image.crop(box).quantize(palette=palette, dither=Image.Dither.NONE)
            if change:
                differs = change.crop(box).point([0, *[255] * 255] * 3).convert("L")
                part.paste(_UNCHANGED, mask=differs.point([255, *[0] * 255]))
            yield from GifImagePlugin.getdata(
                part, box[:2], duration=round(seconds * 1000), transparency=_UNCHANGED, disposal=1
            )
            before = image


def gif(shots: Sequence[Shot]) -> tuple[bytes, int]:
    """The file, and its width in pixels."""
    need_pillow()
    width = max(Geometry.of(s).size[0] for s, _ in shots)
    width = max(width, 500)  # room for a caption under a tiny board
    height = max(board_sheet(scene, width).height for scene, _ in shots)
    # Every look, piece and mark must reach the palette, however late it first appears.
    samples = {
        (s.board.look, s.board.grid, *s.marks, bool(s.board.kings)): Shot(s, 0) for s, _ in shots
    }
    palette = palette_of(
        image
        for shot in [*samples.values(), shots[-1]]
        for image, _ in islice(reversed(list(_frames(shot, width, height))), 0, 9, 4)
    )
    screen = Image.new("P", (width, height))
    screen.putpalette(bytes(palette.getpalette() or ()).ljust(768, b"\0"))
    header, _ = GifImagePlugin.getheader(screen, info={"loop": 0, "optimize": False})
    return b"".join([*header, *_changes(shots, width, height, palette), b";"]), width
