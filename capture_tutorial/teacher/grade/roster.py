"""Work out who is in the class. What could be read in two ways is refused, and never merged."""

import re
import unicodedata
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

from ...jupyter import editions
from .files import Entry, entry_for, in_folder, in_zip
from .steps import read_notebook
from .submissions import handed_in
from .systems import LESSON_FILE, READERS, Student

Groups = dict[str, list[Entry]]  # by the folder, zip or notebook that they are at the top


class Roster(NamedTuple):
    system: str  # or "" for a folder, zip or notebook for each student
    students: list[Student]
    others: list[str]  # the files that are nobody's homework

    @property
    def how(self) -> str:
        if self.system:
            return f"Read as a download from {self.system}"
        if len(self.students) == 1:
            return "Read as one student's work"
        return "Read as a folder, zip or notebook for each student"


def read_roster(path: Path, but: set[Path]) -> Roster:
    if path.is_dir():
        entries = in_folder(path, but)
    else:
        entries = in_zip(entry_for(path, (path.name,)), limited=False)
    roster = _from_a_system(entries) or _from_folders(entries, path.resolve().stem)
    return roster._replace(students=_named_apart(roster.students))


def _from_a_system(entries: list[Entry]) -> Roster | None:
    found = {system: students for system, read in READERS.items() if (students := read(entries))}
    if not found:
        return None
    system, students = next(iter(found.items()))
    claimed = {each.open for student in students.values() for each in student.files}
    for other, theirs in found.items():
        if any(each.open not in claimed for s in theirs.values() for each in s.files):
            raise ValueError(
                f"Some files are named as {system} names them, and some as {other} does. "
                "Grade one download at a time."
            )
    work = [each for each in entries if each.is_zip or each.is_notebook]
    work = [each for each in work if "Working files" not in each.parts]  # Teams keeps drafts
    if 2 * sum(each.open in claimed for each in work) < len(work):
        return None  # a name or two that only look like the system's
    left = [each.path for each in entries if each.open not in claimed]
    left = [path for path in left if not re.search(r"_attempt_[\d-]+\.txt$|\?$", path)]
    return Roster(system, list(students.values()), left)


def _groups(entries: list[Entry]) -> tuple[Groups, list[str]]:
    groups, others = defaultdict(list), []
    for entry in entries:
        if entry.parts[1:] or entry.is_zip or entry.is_notebook:
            groups[entry.parts[0]].append(entry)
        else:
            others.append(entry.path)
    return groups, others


def _inside(group: list[Entry]) -> list[Entry]:
    """What a folder or a zip holds. A notebook, or a zip that cannot be read, holds nothing."""
    if group[0].parts[1:]:
        return [entry._replace(parts=entry.parts[1:]) for entry in group]
    try:
        return in_zip(group[0], limited=False) if group[0].is_zip else []
    except ValueError:
        return []


def _from_folders(entries: list[Entry], title: str) -> Roster:
    groups, others = _groups(entries)
    if len(groups) == 1 and (wrapped := _class_inside(*groups.items())):
        return wrapped._replace(others=others + wrapped.others)
    if groups and _are_lessons(groups) and not _repeats_a_lesson(groups):
        return Roster("", [Student(title, files=entries)], [])
    for name, group in groups.items():
        if (inner := _from_a_system(_inside(group))) and len(inner.students) > 1:
            raise ValueError(
                f"{name} is a whole download from {inner.system}, with other work beside it. "
                f"Give {name} alone."
            )
    students = [
        Student(name if group[0].parts[1:] else Path(name).stem.removesuffix(".ipynb"), files=group)
        for name, group in groups.items()
    ]
    counts = Counter(student.name.casefold() for student in students)
    for student in students:
        if counts[student.name.casefold()] > 1:
            student.name = student.files[0].parts[0]
    return Roster("", students, others)


def _class_inside(only: tuple[str, list[Entry]]) -> Roster | None:
    """The class that a lone folder or zip is wrapped round. None if it is one student's work."""
    name, entries = only[0], _inside(only[1])
    if roster := _from_a_system(entries):
        return roster
    groups, _ = _groups(entries)
    if len(groups) == 1:
        return _class_inside(*groups.items())
    if _are_lessons(groups):
        return None
    has_loose_lessons = any(re.fullmatch(LESSON_FILE, each) for each in groups)
    if _repeats_a_lesson(groups) and not has_loose_lessons:
        return _from_folders(entries, name)
    if has_loose_lessons and all(g[0].is_notebook and not g[0].parts[1:] for g in groups.values()):
        if not _repeats_a_lesson({n: g for n, g in groups.items() if not _are_lessons({n: g})}):
            return None  # lessons, with a notebook or two of the student's own
    raise ValueError(
        f"{name} may be a class or one student: it holds {', '.join(list(groups)[:4])}. If those "
        f"are students, give {name} itself. If it is one student, put their lessons side by side "
        "in it, under the names that they came with."
    )


def _are_lessons(groups: Groups) -> bool:
    return all(re.fullmatch(LESSON_FILE, name) for name in groups)


def _repeats_a_lesson(groups: Groups) -> bool:
    """Whether two of them hold the same lesson, as the students of a class do."""
    known, seen = editions.known(), set[str]()
    for name, group in groups.items():
        notebooks = [file.content for file in handed_in(Student(name, files=group)) if file.content]
        found = [editions.recognise(read_notebook(each)[0], known) for each in notebooks]
        lessons = {edition.lesson if edition else "the teacher's" for edition in found}
        if lessons & seen:
            return True
        seen |= lessons
    return False


def _named_apart(students: list[Student]) -> list[Student]:
    """In alphabetical order. Two with one name are told apart by their ids, or else by number."""
    counts, taken = Counter(student.name.casefold() for student in students), set[str]()
    for student in students:
        student.given_name = name = student.name
        if counts[name.casefold()] > 1 and student.id:
            student.name = f"{name} ({student.id})"
        number = 1
        while student.name.casefold() in taken:
            number += 1
            student.name = f"{name} ({number})"
        taken.add(student.name.casefold())
    return sorted(students, key=lambda each: unicodedata.normalize("NFD", each.name.casefold()))
