"""Check a class's homework, and write the table, the report and what goes back to the class."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from ...core.messages import counted
from ...course import COURSE
from ...formats import atomic
from ...syllabus.course import Course
from ...syllabus.material import NAME, with_material
from . import report, table
from .gradebook import Filled, Gradebook, Wishes
from .marks import GradedFile
from .outputs import Outputs
from .results import Results
from .roster import Roster, read_roster
from .steps import plan_for, read_notebook
from .submissions import File, handed_in
from .supervisor import Job, run_all

__all__ = ["Wishes", "grade"]
WARNING = "The students' code runs on this computer with your rights. It is not in a sandbox."
_NO_WISHES = Wishes()


def grade(
    folder: Path,
    csv: Path | None = None,
    html: Path | None = None,
    material: Path | None = None,
    only: Sequence[str] = (),
    gradebook: Path | None = None,
    feedback: Path | None = None,
    names: str = "",
    wishes: Wishes = _NO_WISHES,
) -> None:
    """`folder` may be a zip. A bad path raises ValueError, before any student's code is run."""
    if not folder.is_dir() and not (folder.is_file() and folder.suffix.lower() == ".zip"):
        raise ValueError(
            f"{folder} is not a folder or a zip. Give the one that holds the homework."
        )
    if material and material.is_dir():
        material = material / NAME
    for given in filter(None, [material, gradebook]):
        if not given.is_file():
            raise ValueError(f"There is no file {given}.")
    if any(wishes) and not gradebook:
        raise ValueError(
            "--column, --name-column, --out-of and --replace are about your class list. "
            "Give that with --gradebook."
        )
    home = folder if folder.is_dir() else folder.parent
    csv, material = csv or home / "grades.csv", material or home / NAME
    outputs = Outputs(folder, csv, html or csv.with_suffix(".html"))
    outputs.refuse_if_taken()  # before the class is read, since that passes over these files
    course = with_material(COURSE, material)
    that_were_set = _exercises_named(only, course)
    ours = [csv, outputs.report, outputs.mistakes, material, feedback, *_class_lists(gradebook)]
    roster = read_roster(folder, {path.resolve() for path in ours if path}, names)
    if not roster.students:
        raise ValueError(f"{folder} holds no sub-folder, zip or notebook.")
    if gradebook and not that_were_set:
        raise _only_is_needed(roster, course)
    title = " ".join(["Capture", *re.findall(r"\w+", " ".join(only), re.ASCII)])
    book = Gradebook(gradebook, roster, title, wishes) if gradebook else None
    if book:
        roster = roster.named(book.matching.spelling)
    if feedback:
        outputs.add_pages(feedback, roster.students)
    files, jobs = _read_class(roster, course, material, that_were_set)
    results = Results(course, roster, files, that_were_set)
    outputs.set_homework(results.scored, roster.students)

    print(f"{roster.how}: {counted(len(roster.students), 'student')}.", *course.faults, sep="\n")
    if book:
        print(book.how)
    print(WARNING, flush=True)
    run_all(jobs)  # which puts the marks in the files
    filled = book.filled(results) if book else Filled(b"", [], [])
    notes = _notes(results, book, filled)
    _write(outputs, results, folder.resolve().stem, notes)
    if feedback:
        print(f"A page for each student: {feedback}")
    if gradebook:
        copy = gradebook.with_stem(f"{gradebook.stem}-graded")
        print(f"The gradebook: {atomic.keep(copy, filled.content)}")
    for heading, entries in notes.lists.items():
        if entries:
            print(f"{heading}:", *(f"{who}: {words}" for who, words in entries), sep="\n  ")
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
                f"--only takes exercises, and lessons that have some. {word} is neither. "
                f"If it is your own, give its file with --material {NAME}."
            )
    return list(dict.fromkeys(names))


def _only_is_needed(roster: Roster, course: Course) -> ValueError:
    found: Counter[int] = Counter()
    for student in roster.students:
        plans = [_read(file, course, []).plan for file in handed_in(student.files)]
        found.update({number for plan in plans for number in plan.lessons})
    lessons = [
        f"\n  {number:02} {course.lessons[number].title}, from {counted(found[number], 'student')}"
        for number in sorted(found)
    ]
    example = found.most_common(1)[0][0] if found else 5
    return ValueError(
        f"--gradebook needs to know what was set. Add --only, as in --only {example}. "
        f"The lessons found are:{''.join(lessons) or ' none.'}"
    )


def _class_lists(gradebook: Path | None) -> list[Path]:
    """The list, and the copies of it that have been given scores."""
    if not gradebook:
        return []
    prefix = f"{gradebook.stem}-graded"
    return [gradebook, *(p for p in gradebook.parent.iterdir() if p.name.startswith(prefix))]


def _notes(results: Results, book: Gradebook | None, filled: Filled) -> report.Notes:
    copied = [(student, ", ".join(results.copied(student))) for student in results.files]
    lists = {
        "No mark was written for": _unmarked(results, book) + filled.left,
        "These marks were replaced": filled.replaced,
        "These passed with the solution, word for word": [each for each in copied if each[1]],
    }
    return report.Notes(book.how if book else "", lists)


def _unmarked(results: Results, book: Gradebook | None) -> list[tuple[str, str]]:
    """Each student who has no score, or whose score is not in the gradebook, with the reason."""
    unmarked = []
    for student in results.roster.students:
        if why := results.why_no_score(student.name):
            unmarked.append((student.name, why))
        elif book and (doubt := book.matching.doubts.get(student)):
            score = f"{book.scaled(results, student.name):g} of {book.out_of(results):g}"
            unmarked.append((student.name, f"{doubt} Their score, for you to enter, is {score}."))
    absentees = book.matching.absentees() if book else []
    return unmarked + [(name, "No work was found under this name.") for name in absentees]


def _write(outputs: Outputs, results: Results, title: str, notes: report.Notes) -> None:
    rows = table.as_csv(results)
    teachers_page = report.for_the_teacher(results, title, notes)
    contents = {
        outputs.table: rows,
        outputs.report: outputs.signed(outputs.report, teachers_page, rows),
        outputs.mistakes: outputs.signed(outputs.mistakes, report.for_the_projector(results)),
    }
    for student, path in outputs.pages.items():
        contents[path] = outputs.signed(path, report.for_a_student(results, student))
    outputs.refuse_if_taken()  # again, since the grading took a while
    for path, content in contents.items():
        atomic.replace(path, content)
    print(f"The table: {outputs.table}\nThe report: {outputs.report}")
    print(f"For the projector: {outputs.mistakes}")


def _read_class(
    roster: Roster, course: Course, material: Path, that_were_set: list[str]
) -> tuple[dict[str, list[GradedFile]], list[Job]]:
    """Each student's files, with no marks yet, and the jobs that will check them."""
    teachers_files = {NAME: material.read_bytes()} if material.is_file() else {}
    files: dict[str, list[GradedFile]] = {}
    jobs = []
    for student in roster.students:
        own = [(file, _read(file, course, that_were_set)) for file in handed_in(student.files)]
        nothing = GradedFile("", unread="No notebook was handed in.")
        files[student.name] = [graded for _, graded in own] or [nothing]
        for file, graded in own:
            if graded.own_cells and graded.plan.wanted:
                exercises = [course.exercises[name] for name in graded.plan.wanted]
                calls = {each.name: each.calls.all for each in exercises if each.is_ours}
                jobs.append(Job(graded, file.side_files | teachers_files, calls))
    return files, jobs


def _read(file: File, course: Course, that_were_set: list[str]) -> GradedFile:
    if file.trouble:
        return GradedFile(file.name, unread=file.trouble, is_other=file.is_other)
    notebook, damage = read_notebook(file.content)
    plan = plan_for(notebook, course, that_were_set)
    if not (plan.wanted or plan.title or damage):
        plan.troubles.append("It holds no exercise, so it was not run.")
    modules = {
        name: content.decode("utf-8-sig", "replace")
        for name, content in file.side_files.items()
        if name.endswith(".py")
    }
    return GradedFile(file.name, plan, damage, modules=modules)
