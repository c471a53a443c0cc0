"""Numbers as class lists write them: with a decimal point, or a decimal comma."""

import re
from collections.abc import Iterable

_GROUPED = r"\d{1,3}(?P<group>[,. \u00a0\u202f])\d{3}(?:(?P=group)\d{3})*"


def is_number(text: str) -> bool:
    return bool(re.fullmatch(rf"-?(?:{_GROUPED}|\d*)(?:[.,]\d+)?", text) and text.strip("-"))


def value_of(text: str) -> float | None:
    """None if it is no number, or may be two, as 1,000 may be a thousand or one."""
    if not is_number(text) or re.fullmatch(r"[1-9]\d{0,2}([.,]\d{3})+", text):
        return None
    whole, fraction = re.findall(r"^(.*?)(?:[.,](\d+))?$", text)[0]
    return float(f"{re.sub('[^-0-9]', '', whole)}.{fraction}0")


def decimal_mark_in(cells: Iterable[str]) -> str:
    """The one that these cells use, or "" if they use neither or both."""
    marks = {found[1] for cell in cells if (found := re.fullmatch(r"\d+([.,])\d\d?", cell))}
    return marks.pop() if len(marks) == 1 else ""


def written(value: float, decimal_mark: str) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".").replace(".", decimal_mark)
