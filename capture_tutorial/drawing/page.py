"""A still picture with words above it and below it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .note import Note
from .picture import Picture
from .png import render
from .scene import Scene


class Page(Picture):
    """The words are painted into the PNG: nbval would compare a picture inside HTML bit by bit."""

    def __init__(
        self, above: Sequence[Note], scenes: Sequence[Scene], below: Sequence[Note] = ()
    ) -> None:
        super().__init__(*scenes)
        self.above, self.below = above, below

    def _png(self) -> tuple[bytes, tuple[int, int]]:
        return render(self.scenes, self.above, self.below)

    def _alt(self) -> str:
        return " ".join([*map(repr, self.above), super()._alt(), *map(repr, self.below)])

    def __repr__(self) -> str:
        parts = [*map(repr, self.above), super().__repr__(), *map(repr, self.below)]
        return "\n\n".join(filter(None, parts))

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        if self.scenes:
            return super()._repr_mimebundle_()
        html = "".join(note.html() for note in (*self.above, *self.below))
        return {"text/plain": repr(self), "text/html": html}, {}
