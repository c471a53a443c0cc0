"""List the lessons' cells as a new edition: `python -m tools.editions [--replace]`.

Run it after changing a lesson's text. `--replace` writes the last edition afresh, and is only
for one that nobody has been given: an update cannot tell a forgotten cell from a learner's.
"""

import json
import sys

from capture_tutorial.formats import atomic
from capture_tutorial.jupyter import editions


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
    print("The lessons are edition", record(replace=bool(sys.argv[1:])))
