"""The site's front page: the course's map, and the way to hand work in."""

import json
import shutil
from pathlib import Path

from ...course import COURSE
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
    lessons = json.loads((PACKAGE / "labextension/course.json").read_bytes())["lessons"]
    return {lesson["notebook"]: lesson["summary"] for lesson in lessons}
