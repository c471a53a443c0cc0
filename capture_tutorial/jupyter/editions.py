"""Which cells each edition of the lessons had, so that a learner's can be told from ours.

`editions.json` lists the editions, oldest first. Each names the lessons that changed in it, with
a line for each cell: its id, its digest and its slot. `python -m tools.editions` adds to it.
The second edition has a further line for each cell that its site worded differently.
"""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from . import notebook
from .notebook import Notebook

MANIFEST = Path(__file__).with_name("editions.json")
VERSION = 1

Manifest = list[dict[str, list[str]]]


class Edition(NamedTuple):
    """One lesson, as it was given out."""

    lesson: str  # its file's name
    number: int  # from 1
    digests: frozenset[str]
    slots: dict[str, str]  # for each cell's id; "" if the cell asks for nothing


def lesson_source() -> Path:
    """A wheel carries the lessons inside the package; a checkout has them beside it."""
    package = Path(__file__).parents[1]
    return package / "lessons" if (package / "lessons").is_dir() else package.parent / "notebooks"


def read_manifest() -> Manifest:
    content = json.loads(MANIFEST.read_bytes())
    if content["version"] != VERSION:
        raise ValueError(f"{MANIFEST} has version {content['version']}. Install the package again.")
    return list(content["editions"])


def describe(lesson: Notebook) -> list[str]:
    return [
        f"{cell['id']} {notebook.digest(cell)} {notebook.slot(cell)}".rstrip()
        for cell in lesson["cells"]
    ]


def brought_up_to_date(manifest: Manifest, folder: Path) -> Manifest:
    """With one more edition, if the folder's lessons are not the last that it lists."""
    last = {name: cells for edition in manifest for name, cells in edition.items()}
    changed = {
        path.name: cells
        for path in sorted(folder.glob("*.ipynb"))
        if (cells := describe(notebook.parse(path.read_bytes()))) != last.get(path.name)
    }
    return [*manifest, changed] if changed else manifest


def editions_in(manifest: Manifest) -> list[Edition]:
    found = []
    for number, lessons in enumerate(manifest, 1):
        for name, lines in lessons.items():
            cells = [f"{line} ".split(" ", 2) for line in lines]
            digests = frozenset(digest for _, digest, _ in cells)
            found.append(Edition(name, number, digests, {id: s.strip() for id, _, s in cells}))
    return found


def known() -> list[Edition]:
    """Every edition of every lesson, oldest first, up to those in this package."""
    return editions_in(brought_up_to_date(read_manifest(), lesson_source()))


def recognise(theirs: Notebook, editions: Iterable[Edition]) -> Edition | None:
    """The edition that shares most with a notebook. One cell in common is not enough."""
    digests = {notebook.digest(cell) for cell in theirs["cells"]}
    ids = {cell.get("id") for cell in theirs["cells"]}

    def shared(edition: Edition) -> int:
        return len(edition.digests & digests) + len(edition.slots.keys() & ids)

    best = max(editions, key=lambda e: (shared(e), -len(e.slots), e.number), default=None)
    return best if best and shared(best) > 2 else None
