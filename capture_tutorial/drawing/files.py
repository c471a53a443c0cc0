"""What saving any picture has in common."""

import warnings
from collections.abc import Collection
from pathlib import Path

from .painters.fonts import missing


def suffix_of(path: Path, known: Collection[str]) -> str:
    """The format that the name asks for. A name with no suffix gets the first."""
    suffix = path.suffix.lower() or next(iter(known))
    if suffix not in known:
        raise ValueError(
            f"This picture cannot be saved as {path.suffix!r}. "
            f"Use a name that ends in {' or '.join(known)}."
        )
    return suffix


def warn_of_missing_letters(words: str) -> None:
    if letters := missing(words):
        warnings.warn(
            f"No font was found for {letters}, so the file has question marks there. Install a "
            "font such as Noto Sans CJK, or save a still picture as .svg, which keeps the text.",
            stacklevel=3,
        )
