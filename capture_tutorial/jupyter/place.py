"""Which lesson to go on with. The extension records the place: see labextension/learner.js."""

import contextlib
import json
import re
from pathlib import Path
from typing import Any, NamedTuple

from ..course_progress import progress_file

NAME = "capture-learner.json"
_MAP = Path(__file__).with_name("labextension") / "course.json"
_KEPT_COPY = re.compile(r" \((replaced|loaded|old)( \d+)?\)\.ipynb$")


class _Place(NamedTuple):
    notebook: str
    lesson: int
    is_practice: bool


def notebook_to_continue(folder: Path) -> str:
    """The one that was last worked in, or the next unfinished lesson if that one is done."""
    lessons, solved = json.loads(_MAP.read_bytes())["lessons"], _solved(folder)
    numbers = [int(lesson["number"]) for lesson in lessons]

    def unfinished(among: list[dict[str, Any]]) -> list[str]:
        return [each["notebook"] for each in among if not solved.issuperset(each["core"])]

    place = _last_place(folder)
    if not place or place.lesson not in numbers:
        return next(iter(unfinished(lessons)), lessons[0]["notebook"])
    index = numbers.index(place.lesson)
    exists = place.notebook in [path.name for path in folder.glob("*.ipynb")]
    is_usable = exists and not _KEPT_COPY.search(place.notebook)
    current: str = place.notebook if is_usable else lessons[index]["notebook"]
    if place.is_practice or unfinished([lessons[index]]):
        return current
    return next(iter(unfinished(lessons[index:] + lessons[:index])), current)


def _solved(folder: Path) -> set[str]:
    with contextlib.suppress(OSError, ValueError):  # the first check reports any damage
        if path := progress_file.path_in(folder):
            return progress_file.read(path)
    return set()


def _last_place(folder: Path) -> _Place | None:
    with contextlib.suppress(OSError, ValueError, RecursionError):
        match json.loads((folder / NAME).read_bytes()):
            case {"version": 1, "last": str(notebook), "places": dict(places)}:
                match places.get(notebook):
                    case {"lesson": int(lesson), "practice": bool(is_practice)}:
                        return _Place(notebook, lesson, is_practice)
    return None
