"""What a lesson's notebook says about its exercises, reworded for someone who holds a pencil."""

import re

from ..lessons import notebook
from ..lessons.notebook import Cell

# Each pattern, and what stands in its place on paper.
_ON_PAPER = {
    r"(?m)^Replace the dots with your code.*": "",
    r" ?(When you are stuck, press|Then play it, with) \*\*[^*]+\*\*\.": "",
    r" ?(The check shows|You were the loop|Then you will see)[^.]*\.": "",
    r"(Then run|Run) it\b[^.]*?(, then|, and|\. Then) mend": "Mend",
    r"what does it count for the move on \w+ above[^?]*": "for which moves does it count wrongly",
    r", in the same cell": "",
    r"and clicks a cell": "and tries a cell",
    r"\bClick\b": "Circle",
    r"\bgreen dot\b": "dot",
    r"!?\[([^\]]+)\]\([^)]+\.ipynb\)": r"\1",
}


def on_paper(text: str) -> str:
    for pattern, words in _ON_PAPER.items():
        text = re.sub(pattern, words, text)
    return text.strip()


def _sections(cell: Cell) -> list[str]:
    """The text between a cell's headings."""
    return [text.strip() for text in re.split(r"(?m)^#+ .*", notebook.source(cell))]


def opening(cells: list[Cell]) -> str:
    """The lesson's first paragraph, which says what it is about."""
    return on_paper(_sections(cells[0])[-1].partition("\n\n")[0])


def tasks(cells: list[Cell]) -> dict[str, str]:
    """The Markdown that sets each exercise, by its name, in the notebook's order.

    That is the last section above it, after any earlier one that opens with the call.
    """
    found = {}
    for index, cell in enumerate(cells):
        if "exercise" in cell["metadata"].get("tags", ()):
            name = notebook.slot(cell)
            *earlier, above = [c for c in cells[:index] if c["cell_type"] == "markdown"]
            call = "`" + notebook.source(cell).partition("\n")[0][len("def ") : -1] + "`"
            parts = [text for c in earlier for text in _sections(c) if text.startswith(call)]
            found[name] = on_paper("\n\n".join([*parts, _sections(above)[-1]]))
    return found
