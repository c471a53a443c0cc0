"""The files that a learner finds on the site: our lessons, and a teacher's own."""

import hashlib
import re
from pathlib import Path

from ...course import COURSE
from ...jupyter import editions, notebook
from ...jupyter.notebook import Notebook
from ...syllabus import material

_KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
_PARTS_OF_AN_ADDRESS = "#%?:"  # JupyterLite cannot open a file that has one in its name


def course_files() -> dict[str, bytes]:
    source = editions.lesson_source()
    files = {path.name: path.read_bytes() for path in source.glob("*.sgf")}
    for path in source.glob("*.ipynb"):
        lesson = notebook.parse(path.read_bytes())
        # A saved copy keeps this, so the page can tell that it is out of date: see web/newer.js.
        edition = hashlib.sha256("".join(editions.describe(lesson)).encode()).hexdigest()[:10]
        lesson["metadata"]["capture_tutorial_edition"] = edition
        files[path.name] = _for_the_site(lesson)
    return files


def teachers_files(folder: Path) -> dict[str, bytes]:
    """Read notebooks, modules and records, but no copy of our lessons: it may hold answers."""
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder. Give --lessons the folder of your notebooks.")
    if faults := material.with_material(COURSE, folder / material.NAME).faults:
        raise ValueError("\n".join(faults))  # here, and not in the class
    ours = {path.name for path in editions.lesson_source().iterdir()}
    files, known = {}, editions.known()
    for path in sorted(folder.glob("[!.]*")):
        if path.suffix not in (".ipynb", ".py", ".sgf") or not path.is_file():
            continue
        if path.name.lower() in ours:
            print(f"Left out {path.name}: the course has a file of that name. Rename it to add it.")
            continue
        content = path.read_bytes()
        if why := _why_it_may_hold_answers(path, content, known):
            print(f"Left out {path.name}: {why}, and may hold answers.")
            continue
        if marks := " or ".join(mark for mark in _PARTS_OF_AN_ADDRESS if mark in path.name):
            raise ValueError(f"Rename {path}: the site cannot open a name with {marks} in it.")
        files[path.name] = _for_the_site(_read(path)) if path.suffix == ".ipynb" else content
    if not files:
        raise ValueError(f"{folder} holds no notebook of your own, and no {material.NAME}.")
    print(f"Adding {', '.join(files)}. Anyone who opens the site can read them.")
    return files


def _read(path: Path) -> Notebook:
    try:
        return notebook.parse(path.read_bytes())
    except ValueError as error:
        raise ValueError(f"{path} cannot be read: {error}.") from None


def _why_it_may_hold_answers(path: Path, content: bytes, known: list[editions.Edition]) -> str:
    if path.suffix == ".ipynb" and (edition := editions.recognise(_read(path), known)):
        return f"it is a copy of {edition.lesson}"
    if path.suffix == ".py" and path.name != material.NAME:  # a lesson may be exported as a script
        for name in re.findall(r"(?m)^check\((\w+)\)", content.decode(errors="replace")):
            if name in COURSE.exercises:
                return f"it checks our exercise {name}"
    return ""


def _for_the_site(lesson: Notebook) -> bytes:
    """Name the site's kernel, and put its `site_text` in place of each cell tagged `local-only`."""
    lesson.setdefault("metadata", {})["kernelspec"] = _KERNEL
    for cell in lesson["cells"]:
        if "local-only" in notebook.tags(cell):
            cell["source"] = cell["metadata"].pop("site_text", "")
        if cell["cell_type"] == "code":
            cell["metadata"]["trusted"] = True  # or a saved output loses its styles and its SVG
            for output in cell.get("outputs", ()):
                if "text" in output:  # the site would join a list of lines with commas
                    output["text"] = "".join(output["text"])
    return notebook.dump(lesson)
