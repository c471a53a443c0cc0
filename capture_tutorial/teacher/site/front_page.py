"""The site's front page: the course's map, and the way to hand work in."""

import json
import re
import shutil
from pathlib import Path
from typing import NamedTuple

from ...jupyter import notebook
from ...syllabus.course import Course
from ..pages import Templates
from .runtime import WEB

_TEMPLATES = Templates(__package__)


class Listing(NamedTuple):
    """One of the teacher's notebooks."""

    file: str
    title: str
    names: list[str]  # of its exercises and puzzles


def listing(file: str, content: bytes, course: Course) -> Listing:
    cells = notebook.parse(content)["cells"]
    text = "\n".join(notebook.source(cell) for cell in cells if cell["cell_type"] == "markdown")
    heading = re.search(r"(?m)^#+ +(.+)", text)
    calls = re.findall(r"\b(?:check|puzzle)\(([^)]*)\)", "\n".join(map(notebook.code, cells)))
    given = [argument.strip().strip("\"'") for call in calls for argument in call.split(",")]
    names = [name for name in given if name in course.exercises or name in course.puzzles]
    title = heading[1].strip() if heading else file.removesuffix(".ipynb")
    return Listing(file, title, list(dict.fromkeys(names)))


def write(site: Path, teachers_files: dict[str, bytes], course: Course) -> None:
    teachers_notebooks = [
        listing(file, content, course)
        for file, content in teachers_files.items()
        if file.endswith(".ipynb")
    ]
    page = _TEMPLATES.render(
        "front_page.html",
        first_lesson=course.lessons[0].notebook,
        teachers_notebooks=teachers_notebooks,
    )
    (site / "index.html").write_bytes(page)
    for name in ("front.js", "load.js", "choose.js"):
        shutil.copyfile(WEB / name, site / name)
    _list_python(site)


def _list_python(site: Path) -> None:
    """The files to fetch while the page is being read, and the bytes that a start counts."""
    files = sorted((site / "python").iterdir())
    listed = {
        "files": [f"python/{path.name}" for path in files],
        "pythonBytes": sum(path.stat().st_size for path in files if path.suffix != ".js"),
    }
    (site / "prefetch.json").write_text(json.dumps(listed), "utf-8")
