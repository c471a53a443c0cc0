"""Still pictures of boards."""

from __future__ import annotations

import base64
import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..core.board import Board
from ..core.game import Game
from ..core.grid import PointLike, Points
from ..core.messages import status_and_hands
from ..core.region import Region
from ..core.state import State
from ..formats import atomic
from .files import suffix_of, warn_of_missing_letters
from .painters.fonts import missing
from .painters.png import encoded, has_pillow
from .painters.svg import svg
from .scene import Scene, empty_board, scene_of
from .sheet import Sheet, lay_out

_FORMATS = {
    ".png": "PNG",
    ".svg": "SVG",
    ".gif": "GIF",
    ".jpg": "JPEG",
    ".jpeg": "JPEG",
    ".pdf": "PDF",
}


class Picture:
    """One or more boards. `a + b` puts two pictures side by side."""

    def __init__(self, *scenes: Scene) -> None:
        self.scenes = scenes

    def __add__(self, other: Picture) -> Picture:
        if not isinstance(other, Picture):
            return NotImplemented
        return Picture(*self.scenes, *other.scenes)

    def save(self, path: str | os.PathLike[str], overwrite: bool = False) -> None:
        """Write a .png, .svg, .gif, .jpg or .pdf file, as its name asks.

        An existing file raises FileExistsError, unless `overwrite`.
        """
        kind, sheet = _FORMATS[suffix_of(Path(path), _FORMATS)], self._sheet()
        if kind == "SVG":
            atomic.save(path, self.svg().encode(), overwrite)
        else:
            atomic.save(path, encoded(sheet, kind), overwrite)
            warn_of_missing_letters(sheet.words())

    def svg(self) -> str:
        return svg(self._sheet(), self._alt())

    def _sheet(self) -> Sheet:
        return lay_out(self.scenes)

    def _alt(self) -> str:
        return " Next: ".join(scene.alt() for scene in self.scenes)

    def __repr__(self) -> str:
        return "\n\n".join(scene.text() for scene in self.scenes)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        sheet, alt = self._sheet(), self._alt()
        images = {}
        if has_pillow():
            images["image/png"] = base64.b64encode(encoded(sheet)).decode()
        if not images or missing(sheet.words()):  # the reader's browser may have the font
            images["image/svg+xml"] = svg(sheet, alt)
        about = {kind: {"width": sheet.width // 2, "alt": alt} for kind in images}
        return {"text/plain": repr(self), **images}, about


def show(
    what: Board | State | Region | str | Any,
    caption: str | None = None,
    labels: Mapping[PointLike, object] | None = None,
    **marks: Points | None,
) -> Picture:
    """A picture of a board, game, state, region, diagram or numpy array.

    Each other keyword puts a mark on a point or on several: selected, found, move, capture,
    captured, last, liberty, forbidden, cause, atari, dead, black_territory, white_territory.
    """
    if isinstance(what, Game):
        what = what.start()
    if not isinstance(labels, Mapping | None):
        raise TypeError('labels gives each point its text, as in labels={"A1": "a"}.')
    if isinstance(what, State):
        scene = replace(scene_of(what), caption=status_and_hands(what))
    elif isinstance(what, Region):
        scene = Scene(empty_board(what.grid)).marked(found=what)
    elif isinstance(what, Board):
        scene = Scene(what)
    else:
        scene = Scene(Board.from_text(what) if isinstance(what, str) else Board.from_numpy(what))
    texts = {scene.board.point(point): str(text) for point, text in (labels or {}).items()}
    caption = scene.caption if caption is None else str(caption)
    return Picture(replace(scene, labels=texts, caption=caption).marked(**marks))
