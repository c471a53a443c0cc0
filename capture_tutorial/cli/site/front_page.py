"""The site's front page: the course's map, and the way to hand work in."""

import re
import shutil
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import quote

from ...course import COURSE
from ..lessons import editions, notebook
from .contents import CLASSROOM
from .runtime import PACKAGE, WEB


def write(site: Path, own: list[str]) -> None:
    """`own` names the teacher's notebooks."""
    first, *others = COURSE.lessons.values()
    about = _what_you_write(first.notebook)
    rows = [
        f'<li><a href="{_address(each.notebook)}"><b>{each.number:02}</b> {escape(each.title)}</a> '
        f"<span>{escape(about.get(each.notebook, ''))}</span></li>"
        for each in (first, *others)
    ]
    links = [f'<li><a href="{_address(name)}">{escape(Path(name).stem)}</a></li>' for name in own]
    page = Template((WEB.parents[1] / "templates/front_page.html").read_text("utf-8")).substitute(
        first=_address(first.notebook),
        lessons="\n".join(rows),
        own=f"<h2>From your teacher</h2><ul>{''.join(links)}</ul>" if own else "",
        classroom=_address(CLASSROOM),
    )
    (site / "index.html").write_text(page, "utf-8")
    shipped, in_a_clone = WEB / "captures.gif", PACKAGE.parent / "docs/captures.gif"
    shutil.copyfile(shipped if shipped.exists() else in_a_clone, site / "captures.gif")


def _address(name: str) -> str:
    return f"lab/index.html?path={quote(name)}"


def _what_you_write(name: str) -> dict[str, str]:
    """From the map in the first lesson, by each notebook's name."""
    cells = notebook.parse((editions.lesson_source() / name).read_bytes())["cells"]
    text = "\n".join(map(notebook.source, cells))
    return dict(re.findall(r"\]\((\w+\.ipynb)\) \| (.+) \|", text))
