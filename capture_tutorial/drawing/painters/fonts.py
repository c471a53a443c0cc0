"""Write text with Pillow.

Roboto is installed with the package, so Latin, Greek and Cyrillic look the same everywhere.
Any other letter is looked for in the fonts that systems usually have.
"""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby

from ..sheet import Style, Text, printable

with contextlib.suppress(ImportError):
    from PIL import ImageDraw, ImageFont

_OURS = {
    "Roboto": ("fontpkg_roboto", "Roboto[wdth,wght].ttf"),
    "Roboto Mono": ("fontpkg_roboto_mono", "RobotoMono[wght].ttf"),
}
SYSTEM_FONTS = (  # Pillow looks for each in the system's font folders
    *("NotoSansCJK-Regular.ttc", "NotoSansCJK-VF.ttc", "SourceHanSans-Regular.ttc"),  # Linux
    *("wqy-microhei.ttc", "wqy-zenhei.ttc", "NanumGothic.ttf", "DroidSansFallbackFull.ttf"),
    *("Hiragino Sans GB.ttc", "PingFang.ttc", "AppleSDGothicNeo.ttc"),  # macOS
    *("msyh.ttc", "msjh.ttc", "YuGothR.ttc", "meiryo.ttc", "malgun.ttf"),  # Windows
    *("DejaVuSans.ttf", "Arial Unicode.ttf", "seguisym.ttf"),  # arrows and other signs
)


@lru_cache(maxsize=128)
def _font(name: str, size: int, bold: bool = False) -> ImageFont.FreeTypeFont:
    if name not in _OURS:
        return ImageFont.truetype(name, size, layout_engine=ImageFont.Layout.BASIC)
    package, file = _OURS[name]
    path = str(files(package) / "files" / file)
    font = ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
    if bold:
        font.set_variation_by_axes([700, 100])  # weight and width
    return font


@cache
def _found(name: str) -> ImageFont.FreeTypeFont | None:
    try:
        return _font(name, 24)
    except OSError:
        return None


def _has(name: str, letter: str) -> bool:
    """A font draws every letter that it lacks alike, and none has U+FFFF."""
    font = _found(name)
    return font is not None and bytes(font.getmask(letter)) != bytes(font.getmask("\uffff"))


@lru_cache(maxsize=4096)
def _font_for(letter: str, style: Style, others: tuple[str, ...]) -> str | None:
    first = "Roboto Mono" if style == "code" else "Roboto"
    if letter.isascii():
        return first
    return next((name for name in (first, "Roboto", *others) if _has(name, letter)), None)


def missing(text: str) -> str:
    """The letters that no font here can draw."""
    letters = dict.fromkeys(printable(text))
    return "".join(letter for letter in letters if not _font_for(letter, "plain", SYSTEM_FONTS))


def _runs(text: Text) -> Iterator[tuple[str, ImageFont.FreeTypeFont]]:
    for name, run in groupby(
        printable(text.text), lambda letter: _font_for(letter, text.style, SYSTEM_FONTS)
    ):
        letters = "".join(letter if name else "?" for letter in run)
        yield letters, _font(name or "Roboto", text.size, text.style == "bold")


def write(draw: ImageDraw.ImageDraw, text: Text, colour: str) -> None:
    runs, x = list(_runs(text)), float(text.x)
    if text.centred:
        x -= sum(font.getlength(letters) for letters, font in runs) / 2
    for letters, font in runs:
        draw.text((x, text.baseline), letters, colour, font, "ls")
        x += font.getlength(letters)
