"""The site's boards that need no notebook: the classroom, and the front page's first capture."""

import json
import pickle
from pathlib import Path

from ... import games
from ...course.room import served
from ...sharing import runtime
from ...sharing.page import page
from ...sharing.view import table_for

_FIRST_CAPTURE = ". . . O .\n. . . . .\n. . O . .\n. X . . .\n. . . X ."
_PARTS = {
    "loader": "pyodide.js",
    "module": "pyodide.asm.js",
    "wasm": "pyodide.asm.wasm.bin",
    "library": "python_stdlib.zip",
    "lock": "pyodide-lock.json",
}


def write(site: Path, wheels: list[Path]) -> None:
    """They use the lessons' own Python, so a browser fetches it once for all."""
    python, title = site / "python", "The classroom board"
    ours, *others = (
        next(python.glob(f"{name}-*.whl")) for name in ("capture_tutorial", "chardet", "numpy")
    )

    def linked(*packages: Path) -> runtime.Runtime:
        parts = {part: f"python/{name}" for part, name in _PARTS.items()}
        return parts | {"packages": [f"python/{each.name}" for each in packages], "licences": ""}

    parts = {part: (python / name).read_bytes() for part, name in _PARTS.items()}
    whole = runtime.embedded(parts, [each.read_bytes() for each in (ours, *others)])
    whole["licences"] = runtime.licences([w for w in wheels if (python / w.name) in others])
    room = pickle.dumps((served, ()), 4)
    first = pickle.dumps((table_for, (games.simple().start(_FIRST_CAPTURE), "greedy")), 4)
    files = {
        "classroom.html": page(title, room, linked(ours, *others), kind="classroom"),
        "classroom-in-one-file.html": page(title, room, whole, kind="classroom"),
        "first-capture.html": page("A first capture", first, linked(ours), kind="inset"),
        runtime.ON_THE_SITE: json.dumps(runtime.for_a_game()).encode(),
    }
    for name, content in files.items():
        (site / name).write_bytes(content)
