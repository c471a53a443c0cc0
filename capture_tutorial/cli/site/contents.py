"""The files that a learner finds on the site: our lessons, the classroom, and a teacher's own."""

import re
from pathlib import Path

from ...course import COURSE
from ...exercises import material
from ..lessons import editions, notebook
from ..lessons.notebook import Notebook

CLASSROOM = "classroom.ipynb"
_KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
# What our lessons say about installing, and what is true on the site.
REWORDED = {
    r"The package is installed\.": "Python is ready.",
    r"If you see an error there, this JupyterLab does not have the package\.[^\n]*": (
        "Python runs inside this page, so there is nothing to install. It takes a while to load, "
        "and a cell shows `[*]` while it waits.\n\n"
        "Your work is saved as you go, in this browser only. "
        "To keep a copy or hand it in, press **Download my work** at the top of the page."
    ),
    r"In a terminal, `capture-tutorial gtp`[^\n]*": (
        "With the course installed on a computer, any Go program can play against this engine, "
        "and `GtpProgram` lets you play against GNU Go. "
        "Neither works here, because a web page cannot start another program."
    ),
}


def course_files() -> dict[str, bytes]:
    source = editions.lesson_source()
    files = {path.name: path.read_bytes() for path in source.glob("*.sgf")}
    for path in source.glob("*.ipynb"):
        files[path.name] = _for_the_site(_reworded(notebook.parse(path.read_bytes())))
    return files | {CLASSROOM: _for_the_site(_classroom())}


def teachers_files(folder: Path) -> dict[str, bytes]:
    """Notebooks, modules and records. A copy of one of our lessons may hold the answers."""
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder. Give --lessons the folder of your notebooks.")
    material.with_material(COURSE, folder / material.NAME)  # fail here, and not in the class
    ours = {CLASSROOM, *(path.name for path in editions.lesson_source().iterdir())}
    files = {}
    for path in sorted(folder.glob("[!.]*")):
        if path.suffix not in (".ipynb", ".py", ".sgf") or not path.is_file():
            continue
        if path.name.lower() in ours:
            print(f"Left out {path.name}: the course has a file of that name. Rename it to add it.")
            continue
        files[path.name] = path.read_bytes()
        if path.suffix == ".ipynb":
            try:
                files[path.name] = _for_the_site(notebook.parse(files[path.name]))
            except ValueError as error:
                raise ValueError(f"{path} cannot be read: {error}.") from None
    if not files:
        raise ValueError(f"{folder} holds no notebook of your own, and no {material.NAME}.")
    print(f"Adding {', '.join(files)}. Anyone who opens the site can read them.")
    return files


def _reworded(lesson: Notebook) -> Notebook:
    def reword(lines: list[str]) -> list[str]:
        text = "".join(lines)
        for pattern, words in REWORDED.items():
            text = re.sub(pattern, words, text)
        return text.splitlines(keepends=True)

    for cell in lesson["cells"]:
        cell["source"] = reword(cell["source"])
        for output in cell.get("outputs", []):
            if "text" in output:
                output["text"] = reword(output["text"])
    return lesson


def _for_the_site(lesson: Notebook) -> bytes:
    lesson.setdefault("metadata", {})["kernelspec"] = _KERNEL
    for cell in lesson["cells"]:
        if cell["cell_type"] == "code":
            cell["metadata"]["trusted"] = True  # or a saved output loses its styles and its SVG
    return notebook.dump(lesson)


def _classroom() -> Notebook:
    text = "# The classroom board\n\nClick the grey cell below and press **Shift+Enter**."
    code = "from capture_tutorial import classroom\n\nclassroom()"
    unrun: dict[str, object] = {"outputs": [], "execution_count": None}
    cells = [
        {"id": "room-text", "cell_type": "markdown", "metadata": {}, "source": text},
        {"id": "room-board", "cell_type": "code", "metadata": {}, "source": code, **unrun},
    ]
    return {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
