"""The file that says what is solved: `{"version": 1, "solved": ["first-hop", "slides"]}`."""

import json
import os
from collections.abc import Mapping
from pathlib import Path

from ..formats import atomic

NAME = "capture-progress.json"
VARIABLE = "CAPTURE_TUTORIAL_PROGRESS"  # another file to use; if it is empty, nothing is kept
VERSION = 1


class Damaged(ValueError):
    pass


class TooNew(ValueError):
    pass


def path_in(folder: Path) -> Path | None:
    name = os.environ.get(VARIABLE, NAME)
    return folder.absolute() / name if name else None


def read(path: Path) -> set[str]:
    try:
        content = json.loads(path.read_bytes())
    except FileNotFoundError:
        return set()
    except (ValueError, RecursionError):
        content = None
    match content:
        case {"version": int(version)} if version > VERSION:
            raise TooNew(f"{path.name} was written by a newer capture-tutorial")
        case {"version": 1, "solved": list(names)} if all(isinstance(n, str) for n in names):
            return set(names)
    raise Damaged(f"{path.name} is damaged")


def changed(solved: set[str], changes: Mapping[str, bool]) -> set[str]:
    return {name for name in solved | set(changes) if changes.get(name, True)}


def write(path: Path, changes: Mapping[str, bool]) -> Path | None:
    """Apply changes to what the file holds. If it was damaged, return where a copy was put."""
    with atomic.locked(path):
        try:
            solved, copy = read(path), None
        except Damaged:
            solved = set()
            copy = atomic.keep(path.with_stem(f"{path.stem}-damaged"), path.read_bytes())
        content = {"version": VERSION, "solved": sorted(changed(solved, changes))}
        atomic.replace(path, f"{json.dumps(content, indent=1)}\n".encode())
    return copy
