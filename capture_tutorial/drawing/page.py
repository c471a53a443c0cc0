"""A still picture with words above it and below it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .note import Note
from .picture import Picture
from .scene import Scene
from .sheet import Sheet, board_sheet, in_a_row, lay_out, note_sheet

_CARD_TEXT_WIDTH = 1200  # pixels


class Page(Picture):
    """The words are painted into the PNG: nbval would compare a picture inside HTML bit by bit."""

    def __init__(
        self,
        above: Sequence[Note],
        scenes: Sequence[Scene],
        below: Sequence[Note] = (),
        column: int = 0,
    ) -> None:
        super().__init__(*scenes)
        self.above, self.below, self._column = above, below, column

    def _sheet(self) -> Sheet:
        return lay_out(self.scenes, self.above, self.below, self._column)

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


class Card(Page):
    """One board with a note beside it, or the note alone."""

    def __init__(self, note: Note, scenes: Sequence[Scene]) -> None:
        super().__init__([note], scenes)
        self.note = note

    def _sheet(self) -> Sheet:
        return in_a_row(*map(board_sheet, self.scenes), note_sheet(self.note, _CARD_TEXT_WIDTH))


class Row(Picture):
    """Pictures of any kind, side by side."""

    def __init__(self, *pictures: Picture) -> None:
        super().__init__()
        self._pictures = pictures

    def _sheet(self) -> Sheet:
        return in_a_row(*(picture._sheet() for picture in self._pictures))

    def _alt(self) -> str:
        return " Next: ".join(picture._alt() for picture in self._pictures)

    def __repr__(self) -> str:
        return "\n\n".join(map(repr, self._pictures))
