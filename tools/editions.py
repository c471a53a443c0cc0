"""List the lessons' cells as a new edition: `python -m tools.editions [--replace]`.

Run it after changing a lesson's text. `--replace` writes the last edition afresh, and is only
for one that nobody has been given: an update cannot tell a forgotten cell from a learner's.
"""

import json
import sys
from pathlib import Path

from capture_tutorial.formats import atomic
from capture_tutorial.jupyter import editions, notebook

GIVEN = editions.MANIFEST.with_name("labextension") / "given.json"


def checksum(text: str) -> int:
    """The same sum as the extension's versions.js makes. A page without https has no SHA-256."""
    total = 0
    for letter in text.strip():
        total = (total * 31 + ord(letter)) % 2**45
    return total


def checksums_in(lesson: Path) -> set[int]:
    cells = notebook.parse(lesson.read_bytes())["cells"]
    texts = [notebook.source(cell) for cell in cells]
    texts += [cell["metadata"].get("site_text", "") for cell in cells]
    return set(map(checksum, texts))


def record_checksums() -> None:
    """By these a page tells our cells from the learner's, in every edition that was released."""
    released = Path(__file__).parents[1].glob("tests/released/*/lessons/*")
    lessons = [*released, *editions.lesson_source().glob("*.ipynb")]
    checksums = sorted({each for lesson in lessons for each in checksums_in(lesson)})
    atomic.replace(GIVEN, f"{json.dumps(checksums, separators=(',', ':'))}\n".encode())


def record(replace: bool = False) -> int:
    """Returns the last edition's number."""
    manifest = editions.read_manifest()
    if replace and len(manifest) > 1:
        manifest.pop()
    manifest = editions.brought_up_to_date(manifest, editions.lesson_source())
    content = json.dumps({"version": editions.VERSION, "editions": manifest}, indent=0)
    atomic.replace(editions.MANIFEST, f"{content}\n".encode())
    return len(manifest)


if __name__ == "__main__":
    if sys.argv[1:] not in ([], ["--replace"]):
        sys.exit(__doc__)
    record_checksums()
    print("The lessons are edition", record(replace=bool(sys.argv[1:])))
