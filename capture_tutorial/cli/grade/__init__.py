"""Check a class's homework: a table of who solved what, and a report of the commonest mistakes."""

import os
from collections.abc import Callable
from pathlib import Path

from ...core.messages import counted
from ...course import COURSE
from ...exercises.course import Course
from ...exercises.material import NAME, with_material
from ...formats import atomic
from ..lessons import editions
from . import report, table
from .results import GradedFile, Mark, Results
from .steps import plan_for, read_notebook
from .submissions import Student, handed_in, students_in
from .supervisor import Job, run_all

__all__ = ["grade"]
WARNING = "The students' code runs on this computer with your rights. It is not in a sandbox."


def grade(
    folder: Path, csv: Path | None = None, html: Path | None = None, material: Path | None = None
) -> None:
    """Raises ValueError, before any student's code is run, if a path cannot be used."""
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder. Give the folder that holds the homework.")
    if material and not material.is_file():
        raise ValueError(f"There is no file {material}.")
    csv = csv or folder / "grades.csv"
    html = html or csv.with_suffix(".html")
    if csv.resolve() == html.resolve():
        raise ValueError(f"The table and the report cannot both be {csv}. Name two files.")
    _refuse_if_taken(csv, table.is_ours)
    _refuse_if_taken(html, report.is_ours)
    material = material or folder / NAME
    course = with_material(COURSE, material)
    students, others = students_in(folder, but=[csv, html, material])
    if not students:
        raise ValueError(f"{folder} holds no sub-folder, zip or notebook.")

    print(WARNING, flush=True)
    results = _grade_class(students, course, material)
    left_out = "It is not a notebook or a zip, so it was left out."
    troubles = [("", path.name, left_out) for path in others] + results.troubles()
    for path, content, is_ours in [
        (csv, table.as_csv(results), table.is_ours),
        (html, report.as_html(results, troubles, folder.resolve().name), report.is_ours),
    ]:
        _refuse_if_taken(path, is_ours)
        atomic.replace(path, content)
    print(f"Checked {counted(len(students), 'student')}.\nThe table: {csv}\nThe report: {html}")
    if troubles:
        print(f"The report ends with {counted(len(troubles), 'note')} on files and cells.")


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


def _grade_class(students: list[Student], course: Course, material: Path) -> Results:
    known = editions.known()
    teachers_files = {NAME: material.read_bytes()} if material.is_file() else {}
    files: dict[str, list[GradedFile]] = {student.name: [] for student in students}
    jobs = []
    for student in students:
        for file in handed_in(student):
            files[student.name].append(graded := GradedFile(file.name))
            if file.trouble:
                graded.troubles.append(file.trouble)
                continue
            notebook, damage = read_notebook(file.content)
            if damage:
                graded.troubles.append(damage)
            if plan := plan_for(notebook, course, known):
                graded.lessons = plan.lessons
                graded.troubles += plan.troubles
                for name, cell, error in plan.broken:
                    graded.add_mark(
                        name, Mark("failed", "Its cell has a syntax error.", error, cell)
                    )
                jobs.append(Job(plan.steps, file.side_files | teachers_files, graded))
            elif not damage:
                graded.troubles.append("It is not one of the lessons, so it was not run.")
        if not files[student.name]:
            files[student.name].append(GradedFile(student.path.name, ["It holds no notebook."]))
    run_all(jobs)
    return Results(course, files)
