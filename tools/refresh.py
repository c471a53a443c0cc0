"""Run the lessons and save their outputs: `python start.py refresh [NOTEBOOK ...]`."""

import os
import sys
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

from capture_tutorial.course_progress.progress_file import VARIABLE
from capture_tutorial.formats import atomic

from . import course_map

LESSONS = Path(__file__).parent.parent / "notebooks"
WIDGET = "application/vnd.jupyter.widget-view+json"


def drop_widgets(notebook: Any) -> None:
    """Leave each widget's picture. For a widget that is not ours, the cell's `still` holds one."""
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if output.get("data", {}).pop(WIDGET, None):
                output.data.update(cell.metadata.get("still", {}))


def refresh(path: Path) -> None:
    notebook: Any = nbformat.read(path, as_version=4)
    resources = {"metadata": {"path": str(path.parent)}}
    client = NotebookClient(
        notebook,
        resources=resources,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
    )
    client.execute()
    drop_widgets(notebook)
    notebook.metadata.language_info = {"name": "python"}  # the rest changes with the machine
    atomic.replace(path, f"{nbformat.writes(notebook)}\n".encode())


if __name__ == "__main__":
    os.environ[VARIABLE] = ""  # the saved lessons show a learner who has solved nothing
    for lesson in [Path(name) for name in sys.argv[1:]] or sorted(LESSONS.glob("*.ipynb")):
        refresh(lesson)
        print("Refreshed", lesson.name)
    course_map.write()
