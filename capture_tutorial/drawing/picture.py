"""Still pictures of boards."""

from __future__ import annotations

import base64
import os
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..core.board import Board
from ..core.grid import PointLike, Points
from ..core.messages import status
from ..core.region import Region
from ..core.state import State
from .png import render
from .scene import Scene, scene_of


class Picture:
    """One or more boards. `a + b` puts two pictures side by side."""

    def __init__(self, *scenes: Scene) -> None:
        self.scenes = scenes

    def __add__(self, other: Picture) -> Picture:
        if not isinstance(other, Picture):
            return NotImplemented
        return Picture(*self.scenes, *other.scenes)

    def save(self, path: str | os.PathLike[str], overwrite: bool = False) -> None:
        """Write a PNG file. An existing file raises FileExistsError, unless `overwrite`."""
        png, _ = self._png()
        with open(path, "wb" if overwrite else "xb") as file:
            file.write(png)

    def _png(self) -> tuple[bytes, tuple[int, int]]:
        return render(self.scenes)

    def _alt(self) -> str:
        return " Next: ".join(scene.alt() for scene in self.scenes)

    def __repr__(self) -> str:
        return "\n\n".join(scene.text() for scene in self.scenes)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        png, (width, _height) = self._png()
        about = {"width": width // 2, "alt": self._alt()}
        return {"text/plain": repr(self), "image/png": base64.b64encode(png).decode()}, {
            "image/png": about
        }


def show(
    what: Board | State | Region | str | Any,
    caption: str | None = None,
    labels: Mapping[PointLike, object] | None = None,
    **marks: Points | None,
) -> Picture:
    """A picture of a board, state, region, diagram or numpy array.

    Each other keyword puts a mark on a point or on several: selected, found, move, capture,
    captured, last, liberty, forbidden, cause, atari, dead, black_territory, white_territory.
    """
    if isinstance(what, State):
        scene = replace(scene_of(what), caption=status(what))
    elif isinstance(what, Region):
        scene = Scene(Board(what.grid.rows, what.grid.cols)).marked(found=what)
    elif isinstance(what, Board):
        scene = Scene(what)
    else:
        scene = Scene(Board.from_text(what) if isinstance(what, str) else Board.from_numpy(what))
    texts = {scene.board.point(point): str(text) for point, text in (labels or {}).items()}
    caption = scene.caption if caption is None else str(caption)
    return Picture(replace(scene, labels=texts, caption=caption).marked(**marks))
