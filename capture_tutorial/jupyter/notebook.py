"""Read and write a notebook as plain JSON, so that nothing in it is mended or dropped."""

import hashlib
import json
import re
from typing import Any

Cell = dict[str, Any]
Notebook = dict[str, Any]


def parse(content: bytes) -> Notebook:
    """Raises ValueError, with the reason, if this is not a notebook."""
    try:
        notebook = json.loads(content)
    except json.JSONDecodeError as error:
        raise ValueError(f"its JSON is damaged at line {error.lineno}") from None
    except (UnicodeError, RecursionError):
        raise ValueError("it is not JSON in UTF-8") from None
    if not isinstance(notebook, dict) or not isinstance(notebook.get("cells"), list):
        raise ValueError("it has no list of cells")
    for number, cell in enumerate(notebook["cells"], 1):
        if not _is_cell(cell):
            raise ValueError(f"its cell {number} is damaged")
    return notebook


def _is_cell(cell: Any) -> bool:
    match cell:
        case {"cell_type": str(), "source": str() | list() as lines, "metadata": dict(metadata)}:
            return (
                all(isinstance(line, str) for line in lines)
                and isinstance(metadata.get("tags", []), list)
                and isinstance(cell.get("id", ""), str)
            )
    return False


def dump(notebook: Notebook) -> bytes:
    text = json.dumps(notebook, indent=1, ensure_ascii=False, sort_keys=True)
    return f"{text}\n".encode(errors="backslashreplace")


def source(cell: Cell) -> str:
    return "".join(cell["source"])


def code(cell: Cell) -> str:
    """Return the source of a code cell, and "" for any other."""
    return source(cell) if cell["cell_type"] == "code" else ""


def tags(cell: Cell) -> list[str]:
    return list(cell["metadata"].get("tags", ()))


def new_cell(kind: str, text: str) -> Cell:
    """Return a cell with no id."""
    cell = {"cell_type": kind, "metadata": {}, "source": text.splitlines(keepends=True)}
    return cell | {"outputs": [], "execution_count": None} if kind == "code" else cell


def digest(cell: Cell) -> str:
    """Hash a cell's text. Running it, saving it and trimming its lines change nothing."""
    text = "\n".join(line.rstrip() for line in source(cell).strip().splitlines())
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:10]


def slot(cell: Cell) -> str:
    """What a lesson's cell asks for: an exercise's name, or a comment such as `# Your Pente`."""
    text = code(cell).strip()
    named = re.search(r"^def (\w+)", text, re.MULTILINE)
    if named and "exercise" in tags(cell):
        checked = re.findall(r"^check\((\w+)\)", text, re.MULTILINE)
        return str(checked[-1] if checked else named[1])
    lines = text.splitlines()
    is_theirs = "own-work" in tags(cell) or all(line.startswith("#") for line in lines)
    return lines[0].rstrip() if lines and is_theirs else ""


def printed(cell: Cell) -> str:
    """The plain text of a cell's saved outputs."""
    texts = []
    for output in outputs if isinstance(outputs := cell.get("outputs"), list) else ():
        match output:
            case {"data": {"text/plain": str() | list() as text}} | {
                "text": str() | list() as text
            }:
                texts.append("".join(map(str, text)))
    return "\n".join(texts)
