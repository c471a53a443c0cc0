"""Where each thing goes in a still picture, in pixels. The PNG and the SVG paint the same sheet."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from .art import Geometry, around_the_board, tiles
from .ground import FRAMES
from .note import COLOURS, Note
from .scene import Scene
from .shapes import Shape, Tile

Style = Literal["plain", "bold", "code"]
_GAP, _TEXT, _CODE, _LINE, _ROW_WIDTH, _NOTE_WIDTH = 32, 29, 25, 36, 1950, 1600
_LONGEST_CAPTION = 600  # characters
_PAPER_SHAPE = 1.4  # height over width


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    colour: str


class Cell(NamedTuple):
    """One point of a board, around x and y."""

    x: int
    y: int
    side: int
    tile: Tile
    fills: bool = True  # whether the tile covers its square, and no more


class Text(NamedTuple):
    """One line. It starts at x, unless it is centred there; y is its middle."""

    x: int
    y: int
    text: str
    size: int = _TEXT
    style: Style = "plain"
    centred: bool = False

    @classmethod
    def of(cls, shape: Shape, side: int) -> Text:
        """The text in a tile, from the tile's centre."""
        x, y, size = (round(length * side) for length in shape.at)
        return cls(x, y, shape.text, max(1, size), "bold", centred=True)

    @property
    def baseline(self) -> int:
        return self.y + round(self.size * 0.35)


class Sheet(NamedTuple):
    width: int
    height: int
    items: Sequence[Box | Cell | Text]
    breaks: Sequence[int] = ()  # the heights at which it can be cut without cutting a board

    def pages(self) -> list[tuple[int, int]]:
        """The top and bottom of each part that fits upright on paper, or is a single row."""
        cuts = [0]
        for start, end in pairwise([*self.breaks, self.height]):
            if start > cuts[-1] and end - cuts[-1] > self.width * _PAPER_SHAPE:
                cuts.append(start)
        return list(pairwise([*cuts, self.height]))

    def words(self) -> str:
        """All that is written on it."""
        labels = [s.text for item in self.items if isinstance(item, Cell) for s in item.tile]
        return "".join([*labels, *(item.text for item in self.items if isinstance(item, Text))])


def printable(text: str) -> str:
    """Control characters have no glyph, and XML forbids most. Each is written as Python would."""
    return re.sub(
        "[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]",
        lambda found: ascii(found[0])[1:-1],
        unicodedata.normalize("NFC", text),
    )


def _ems(letter: str, style: Style) -> float:
    if unicodedata.east_asian_width(letter) in "WF" or letter in "mwMW@%—…ЖШЩЮжшщю":
        return 0.6 if style == "code" and letter.isascii() else 1
    if style == "code":
        return 0.61
    if letter in " !'(),-./:;I[]fijlrt|":
        return 0.32
    return 0.7 if letter.isupper() or not letter.isascii() else 0.57


def width_of(text: str, size: int = _TEXT, style: Style = "plain") -> int:
    """A generous estimate. It needs no font, so lines break alike on every machine."""
    ems = sum(_ems(letter, style) for letter in text)
    return round(ems * size * (1.05 if style == "bold" else 1))


def wrapped(text: str, width: int, size: int = _TEXT, style: Style = "plain") -> list[str]:
    """Lines break at spaces, or anywhere in a run too long for one, as in Chinese and Japanese."""
    lines = []
    for paragraph in text.expandtabs(4).splitlines():
        lines.append("")
        for word in re.findall(r" *[^ ]+", printable(paragraph)):
            for part in [word] if width_of(word, size, style) <= width else word:
                if lines[-1] and width_of(lines[-1] + part, size, style) > width:
                    lines.append(part.lstrip())
                else:
                    lines[-1] += part
    return lines


def board_sheet(scene: Scene, room: int = 0) -> Sheet:
    """A board above its caption, which may be wider than the board if it has `room`."""
    geometry = Geometry.of(scene)
    width, height = geometry.size
    lines = wrapped(scene.caption[:_LONGEST_CAPTION], max(width, room) - 16)
    items: list[Box | Cell | Text] = [Box(0, 0, width, height, FRAMES[scene.board.look])]
    items += [
        Text(round(x), round(y), text, size, centred=True)
        for text, x, y, size in geometry.coordinates()
    ]
    for parts, fills in (
        (around_the_board(scene), False),
        (list(tiles(scene).items()), not geometry.is_hex),
    ):
        items += [Cell(*geometry.centre(p), geometry.cell, tile, fills) for p, tile in parts]
    items += [Text(8, height + 26 + row * _LINE, line) for row, line in enumerate(lines)]
    widest = max([width, *(width_of(line) + 16 for line in lines)])
    return Sheet(widest, height + (len(lines) * _LINE + 16 if lines else 0), items)


def note_sheet(note: Note, room: int = _NOTE_WIDTH) -> Sheet:
    parts: list[tuple[str, int, Style]] = [(note.title, _TEXT, "bold")]
    for is_code, text in note.parts():
        parts.append((text, _CODE, "code") if is_code else (text.replace("`", ""), _TEXT, "plain"))
    lines = [
        (line, size, style)
        for text, size, style in parts
        for line in wrapped(text, room - 40, size, style)
    ]
    height = len(lines) * _LINE + 12
    texts = [Text(26, 24 + row * _LINE, *line) for row, line in enumerate(lines)]
    width = 40 + max((width_of(*line) for line in lines), default=0)
    return Sheet(width, height, [Box(0, 0, 8, height, COLOURS[note.tone]), *texts])


def in_a_row(*sheets: Sheet) -> Sheet:
    items: list[Box | Cell | Text] = []
    left = 0
    for sheet in sheets:
        items += [item._replace(x=item.x + left) for item in sheet.items]
        left += sheet.width + _GAP
    return Sheet(left - _GAP, max(sheet.height for sheet in sheets), items)


def lay_out(
    scenes: Sequence[Scene], above: Sequence[Note] = (), below: Sequence[Note] = (), column: int = 0
) -> Sheet:
    """The scenes side by side, in as many rows as they need. Each starts on a `column`, if any."""
    placed, x, y = [], 0, 0
    for sheet in map(note_sheet, above):
        placed.append((sheet, 0, y))
        y += sheet.height + _GAP // 2
    bottom = y
    for scene in scenes:
        sheet = board_sheet(scene, column - _GAP if column else 1000 if len(scenes) == 1 else 400)
        if x and x + sheet.width > (2 * column or _ROW_WIDTH) and len(scenes) > 2:
            x, y = 0, bottom + _GAP
        placed.append((sheet, x, y))
        x, bottom = x + sheet.width + _GAP, max(bottom, y + sheet.height)
        x += -x % column if column else 0
    for sheet in map(note_sheet, below):
        placed.append((sheet, 0, bottom + _GAP // 2))
        bottom += sheet.height + _GAP // 2
    items = [
        item._replace(x=item.x + left, y=item.y + top) if left or top else item
        for sheet, left, top in placed
        for item in sheet.items
    ]
    width = max((left + sheet.width for sheet, left, _ in placed), default=1)
    return Sheet(width, max(1, bottom), items, sorted({top for _, _, top in placed}))
