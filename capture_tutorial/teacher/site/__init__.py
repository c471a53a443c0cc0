"""Build the course as a static JupyterLite site, where Python runs in the learner's browser."""

import tempfile
from pathlib import Path

from ...browser_python.fetch import fetch_pyodide, fetch_wheels
from ...course import COURSE
from ...syllabus.material import NAME, with_material
from . import boards, contents, front_page, lab, publish, runtime

__all__ = ["build"]


def build(folder: Path, lessons: Path | None = None) -> None:
    """Write the site into a new folder, or over an earlier site. `lessons` adds a teacher's own."""
    folder = folder.expanduser()
    lab.require_jupyterlite()
    publish.earlier_files(folder)  # refuse before the slow part
    own = contents.teachers_files(lessons.expanduser()) if lessons else {}
    course = with_material(COURSE, lessons.expanduser() / NAME) if lessons else COURSE
    pyodide, wheels = fetch_pyodide(), fetch_wheels()
    print("Building the site.", flush=True)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        site = lab.build(Path(scratch), contents.course_files() | own, wheels)
        runtime.write(site / "python", pyodide, [*wheels, *lab.kernel_wheels(site)])
        boards.write(site, wheels)
        front_page.write(site, own, course)
        publish.publish(site, folder)
    print(
        f"The site is in {folder.resolve()}. Put that folder on a web server.\n"
        "To try it here, run `python -m http.server` in it and open http://localhost:8000."
    )
