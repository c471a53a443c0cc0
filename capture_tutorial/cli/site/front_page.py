"""The site's front page: the course's map, and the way to hand work in."""

import re
import shutil
from pathlib import Path

from ...course import COURSE
from ..lessons import editions, notebook
from ..templates import render
from .contents import CLASSROOM
from .runtime import PACKAGE, WEB


def write(site: Path, teachers_notebooks: list[str]) -> None:
    page = render(
        "front_page.html",
        lessons=list(COURSE.lessons.values()),
        summaries=_summaries(),
        teachers_notebooks=teachers_notebooks,
        classroom=CLASSROOM,
    )
    (site / "index.html").write_bytes(page)
    shipped, in_a_clone = WEB / "captures.gif", PACKAGE.parent / "docs/captures.gif"
    shutil.copyfile(shipped if shipped.exists() else in_a_clone, site / "captures.gif")


def _summaries() -> dict[str, str]:
    """Read the table in lesson 00's cell tagged `course-map`: a link, and then a summary."""
    lesson = notebook.parse((editions.lesson_source() / COURSE.lessons[0].notebook).read_bytes())
    (cell,) = (cell for cell in lesson["cells"] if "course-map" in notebook.tags(cell))
    return dict(re.findall(r"\]\((\w+\.ipynb)\) \| (.+) \|", notebook.source(cell)))
