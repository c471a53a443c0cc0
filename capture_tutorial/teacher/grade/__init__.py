"""Check a class's homework, and write the table, the report and what goes back to the class."""

import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from ...core.messages import counted
from ...course import COURSE
from ...formats import atomic
from ...jupyter import editions
from ...syllabus.course import Course
from ...syllabus.material import NAME, with_material
from . import report, table
from .gradebook import Gradebook
from .results import GradedFile, Results
from .roster import Roster, read_roster
from .steps import plan_for, read_notebook
from .submissions import handed_in
from .supervisor import Job, run_all
from .systems import Student

__all__ = ["grade"]
WARNING = "The students' code runs on this computer with your rights. It is not in a sandbox."


def grade(
    folder: Path,
    csv: Path | None = None,
    html: Path | None = None,
    material: Path | None = None,
    only: Sequence[str] = (),
    gradebook: Path | None = None,
    feedback: Path | None = None,
) -> None:
    """`folder` may be a zip. A bad path raises ValueError, before any student's code is run."""
    if not folder.is_dir() and not (folder.is_file() and folder.suffix.lower() == ".zip"):
        raise ValueError(
            f"{folder} is not a folder or a zip. Give the one that holds the homework."
        )
    for given in filter(None, [material, gradebook]):
        if not given.is_file():
            raise ValueError(f"There is no file {given}.")
    home = folder if folder.is_dir() else folder.parent
    csv, material = csv or home / "grades.csv", material or home / NAME
    html = html or csv.with_suffix(".html")
    mistakes = html.with_stem(f"{html.stem}-mistakes")
    if csv.resolve() == html.resolve():
        raise ValueError(f"The table and the report cannot both be {csv}. Name two files.")
    outputs = {csv: table.is_ours, html: report.is_ours, mistakes: report.is_ours}
    for path, is_ours in outputs.items():
        _refuse_if_taken(path, is_ours)
    course = with_material(COURSE, material)
    that_were_set, book = _exercises_named(only, course), gradebook and Gradebook(gradebook)
    ours = [csv, html, mistakes, material, feedback, gradebook, *_graded_copies(gradebook)]
    roster = read_roster(folder, but={path.resolve() for path in ours if path})
    if not roster.students:
        raise ValueError(f"{folder} holds no sub-folder, zip or notebook.")
    pages = _pages_in(feedback, roster.students) if feedback else {}
    for path in pages.values():
        outputs.setdefault(path, report.is_ours)
        _refuse_if_taken(path, outputs[path])

    print(f"{roster.how}: {counted(len(roster.students), 'student')}.", *course.faults, sep="\n")
    print(WARNING, flush=True)
    results = Results(course, roster, _grade_class(roster, course, material), that_were_set)
    title = folder.resolve().stem
    contents = {
        csv: table.as_csv(results),
        html: report.for_the_teacher(results, title),
        mistakes: report.for_the_projector(results),
    } | {path: report.for_a_student(results, name) for name, path in pages.items()}
    for path, content in contents.items():
        _refuse_if_taken(path, outputs[path])
        atomic.replace(path, content)
    print(f"The table: {csv}\nThe report: {html}\nFor the projector: {mistakes}")
    if feedback:
        print(f"A page for each student: {feedback}")
    if book and gradebook:
        _write_gradebook(book, gradebook, results, only)
    if troubles := results.troubles():
        print(f"The report ends with {counted(len(troubles), 'note')} on files and cells.")


def _exercises_named(only: Sequence[str], course: Course) -> list[str]:
    """A lesson's number stands for its exercises above "More practice"."""
    names = []
    for word in re.findall(r"[^\s,]+", " ".join(only)):
        if word.isdecimal() and (lesson := course.lessons.get(int(word))) and lesson.exercises:
            names += [each.name for each in lesson.exercises if each.name not in lesson.extra]
        elif word in course.exercises:
            names.append(word)
        else:
            raise ValueError(
                f"--only takes exercises, and lessons that have some. {word} is neither."
            )
    return list(dict.fromkeys(names))


def _graded_copies(gradebook: Path | None) -> list[Path]:
    if not gradebook:
        return []
    prefix = f"{gradebook.stem}-graded"
    return [path for path in gradebook.parent.iterdir() if path.name.startswith(prefix)]


def _write_gradebook(book: Gradebook, path: Path, results: Results, only: Sequence[str]) -> None:
    scores = {student: results.score(student) for student in results.files}
    title = " ".join(["Capture", *re.findall(r"\w+", " ".join(only), re.ASCII)])
    content, notes = book.with_scores(results.roster, scores, title, len(results.scored))
    copy = atomic.keep(path.with_stem(f"{path.stem}-graded"), content)
    print(f"The gradebook, with scores out of {len(results.scored)}: {copy}")
    if notes:
        print("Their cells were left empty, as were any that might be theirs:", *notes, sep="\n  ")


def _pages_in(folder: Path, students: list[Student]) -> dict[str, Path]:
    folder.mkdir(parents=True, exist_ok=True)
    pages: dict[str, Path] = {}
    for student in students:
        stem = re.sub(r"[^\w ()-]", "_", student.name)[:80]
        while f"{stem}.html".casefold() in (page.name.casefold() for page in pages.values()):
            stem += "_"
        pages[student.name] = folder / f"{stem}.html"
    return pages


def _refuse_if_taken(path: Path, is_ours: Callable[[bytes], bool]) -> None:
    if not path.parent.is_dir():
        raise ValueError(f"There is no folder {path.parent} to hold {path.name}.")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise ValueError(f"{path} cannot be written. Name another file with --csv or --report.")
    if path.is_file() and _is_open_elsewhere(path):
        raise ValueError(
            f"{path} is open in another program, such as a spreadsheet. Close it first."
        )
    if path.exists() and not (path.is_file() and is_ours(path.read_bytes())):
        raise ValueError(
            f"{path} is there already, and is not as an earlier grading left it. "
            "Move it, or name another file with --csv or --report."
        )


def _is_open_elsewhere(path: Path) -> bool:
    """Excel on Windows locks the file. LibreOffice, and Excel elsewhere, put a file beside it."""
    try:
        path.open("r+b").close()
    except PermissionError:
        return True
    return any(path.with_name(name).exists() for name in (f".~lock.{path.name}#", f"~${path.name}"))


def _grade_class(roster: Roster, course: Course, material: Path) -> dict[str, list[GradedFile]]:
    known = editions.known()
    teachers_files = {NAME: material.read_bytes()} if material.is_file() else {}
    files: dict[str, list[GradedFile]] = {student.name: [] for student in roster.students}
    jobs = []
    for student in roster.students:
        for file in handed_in(student):
            files[student.name].append(graded := GradedFile(file.name))
            if file.trouble:
                graded.troubles.append(file.trouble)
                continue
            notebook, damage = read_notebook(file.content)
            if damage:
                graded.troubles.append(damage)
            if plan := plan_for(notebook, course, known):
                graded.add_plan(plan)
                jobs.append(Job(plan.steps, file.side_files | teachers_files, graded))
            elif not damage:
                graded.troubles.append("It is not one of the lessons, so it was not run.")
        if not files[student.name]:
            files[student.name].append(GradedFile("", ["No notebook was handed in."]))
    run_all(jobs)
    return files
