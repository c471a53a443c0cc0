"""The site's front page: the course's map, and the way to hand work in."""

import json
import shutil
from pathlib import Path

from ...course import COURSE
from ..pages import Templates
from .contents import CLASSROOM
from .runtime import PACKAGE, WEB

_TEMPLATES = Templates(__package__)


def write(site: Path, teachers_notebooks: list[str]) -> None:
    page = _TEMPLATES.render(
        "front_page.html",
        first_lesson=COURSE.lessons[0].notebook,
        teachers_notebooks=teachers_notebooks,
        classroom=CLASSROOM,
    )
    (site / "index.html").write_bytes(page)
    for name in ("front.js", "load.js", "choose.js"):
        shutil.copyfile(WEB / name, site / name)
    shipped, in_a_clone = WEB / "captures.gif", PACKAGE.parent / "docs/captures.gif"
    shutil.copyfile(shipped if shipped.exists() else in_a_clone, site / "captures.gif")
    _list_python(site)


def _list_python(site: Path) -> None:
    """The files to fetch while the page is being read, and the bytes that a start counts."""
    files = sorted((site / "python").iterdir())
    listed = {
        "files": [f"python/{path.name}" for path in files],
        "pythonBytes": sum(path.stat().st_size for path in files if path.suffix != ".js"),
    }
    (site / "prefetch.json").write_text(json.dumps(listed), "utf-8")
