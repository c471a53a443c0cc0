"""Check a class's homework: a table of who solved what, and a report of the commonest mistakes."""

import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from tqdm import tqdm

from ...core.messages import counted
from ...course import COURSE
from ...exercises.material import NAME, with_material
from ...formats import atomic
from ..lessons import editions
from . import report as page
from . import table
from .submissions import Student, handed_in, students_in
from .steps import plan_for, read_notebook
from .results import Results
from .supervisor import Task, run_all, supervised

__all__ = ["grade"]
WARNING = "The students' code runs on this computer with your rights. It is not in a sandbox."


class _Bar(tqdm):  # type: ignore[type-arg]
    monitor_interval = 0  # or tqdm starts a thread


def grade(
    folder: Path, csv: Path | None = None, report: Path | None = None, material: Path | None = None
) -> None:
    """Raises ValueError, before any student's code is run, if a path cannot be used."""
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder. Give the folder that holds the homework.")
    if material and not material.is_file():
        raise ValueError(f"There is no file {material}.")
    csv = csv or folder / "grades.csv"
    report = report or csv.with_suffix(".html")
    if csv.resolve() == report.resolve():
        raise ValueError(f"The table and the report cannot both be {csv}. Name two files.")
    _refuse_if_taken(csv, table.is_ours)
    _refuse_if_taken(report, page.is_ours)
    material = material or folder / NAME
    results = Results(with_material(COURSE, material))
    students, others = students_in(folder, but=[csv, report, material])
    if not students:
        raise ValueError(f"{folder} holds no sub-folder, zip or notebook.")
    for path in others:
        results.trouble("", path.name, "It is not a notebook or a zip, so it was left out.")

    print(WARNING, flush=True)
    with tempfile.TemporaryDirectory(prefix="grade-", ignore_cleanup_errors=True) as scratch:
        run_all(_tasks(students, results, material, Path(scratch)))

    for path, content, is_ours in [
        (csv, table.written(results), table.is_ours),
        (report, page.written(results, folder.resolve().name), page.is_ours),
    ]:
        _refuse_if_taken(path, is_ours)
        atomic.replace(path, content)
    print(f"Checked {counted(len(students), 'student')}.\nThe table: {csv}\nThe report: {report}")
    if results.troubles:
        print(f"The report ends with {counted(len(results.troubles), 'note')} on files and cells.")


def _refuse_if_taken(path: Path, is_ours: Callable[[bytes], bool]) -> None:
    if not path.parent.is_dir():
        raise ValueError(f"There is no folder {path.parent} to hold {path.name}.")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise ValueError(f"{path} cannot be written. Name another file with --csv or --report.")
    if path.exists() and not (path.is_file() and is_ours(path.read_bytes())):
        raise ValueError(
            f"{path} is there already, and is not as an earlier grading left it. "
            "Move it, or name another file with --csv or --report."
        )


def _tasks(
    students: list[Student], results: Results, material: Path, scratch: Path
) -> Iterator[Task]:
    """Each notebook is read only when its turn comes, so a large class needs no more memory."""
    known = editions.known()
    ours = {NAME: material.read_bytes()} if material.is_file() else {}
    for student in _Bar(students, unit="student", file=sys.stderr):
        results.enrol(student.name)
        found = False
        for file in handed_in(student):
            found, sheet = True, results.sheet(student.name, file.name)
            if file.trouble:
                sheet.trouble(file.trouble)
                continue
            notebook, damage = read_notebook(file.content)
            plan = plan_for(notebook, results.course, known)
            if damage:
                sheet.trouble(damage)
            elif not plan:
                sheet.trouble("It is not one of the lessons, so it was not run.")
            if plan:
                sheet.begin(plan)
                if any(step.kind == "check" for step in plan.steps):
                    yield supervised(plan.steps, file.beside | ours, scratch, sheet)
        if not found:
            results.trouble(student.name, student.path.name, "It holds no notebook.")
