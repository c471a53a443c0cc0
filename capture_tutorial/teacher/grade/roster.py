"""Work out who is in the class. What could be read in two ways is refused, and never merged."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from .files import Entry, entry_for, in_folder, in_zip
from .steps import edition_of, read_notebook
from .submissions import handed_in
from .systems import LESSON_FILE, LESSON_STEM, READERS, Student, declared, two_readings

Groups = dict[str, list[Entry]]  # by the folder, zip or notebook that they are at the top


class Roster(NamedTuple):
    system: str  # or "" if no school system named the files
    students: list[Student]
    others: list[str]  # the files that are nobody's homework

    @property
    def how(self) -> str:
        if self.system:
            return f"Read as a download from {self.system}"
        if len(self.students) == 1:
            return "Read as one student's work"
        return "Read by the names of the folders and files"

    def named(self, spelling: Callable[[Student], str]) -> "Roster":
        """In alphabetical order. Two with one name are told apart by their ids, or by number."""
        counts = Counter(spelling(student).casefold() for student in self.students)
        taken = set()
        for student in self.students:
            student.name = name = spelling(student)
            if counts[name.casefold()] > 1 and student.id:
                student.name = f"{name} ({student.id})"
            number = 1
            while student.name.casefold() in taken:
                number += 1
                student.name = f"{name} ({number})"
            taken.add(student.name.casefold())
        students = sorted(self.students, key=lambda s: unicodedata.normalize("NFD", s.name.lower()))
        return self._replace(students=students)


class _Level(NamedTuple):
    """The download, or the inside of a lone folder or zip in it."""

    name: str
    entries: list[Entry]
    outside: list[str]  # the files beside the folders and zips that were opened to reach it


def read_roster(path: Path, but: set[Path], names: str = "") -> Roster:
    if path.is_dir():
        entries = in_folder(path, but)
    else:
        entries = in_zip(entry_for(path, (path.name,)), limited=False)
    levels = _levels(_Level(path.resolve().stem, entries, []))
    if names:
        roster = _as_declared(levels, names)
    else:
        roster = next(filter(None, map(_from_a_system, levels)), None) or _from_folders(levels)
    return roster.named(lambda student: student.given_name)


def _levels(top: _Level) -> list[_Level]:
    groups, others = _groups(top.entries)
    if len(groups) == 1:
        ((name, group),) = groups.items()
        if inside := _inside(group):
            return [top, *_levels(_Level(_name_of(name, group), inside, top.outside + others))]
    return [top]


def _unclaimed(entries: list[Entry], students: Iterable[Student]) -> list[Entry]:
    claimed = {each.open for student in students for each in student.files}
    return [each for each in entries if each.open not in claimed]


def _as_declared(levels: list[_Level], names: str) -> Roster:
    """The pattern starts inside the lone folders and zips, or else as few of them out as it can."""
    for level in reversed(levels):
        if students := declared(level.entries, names):
            left = [each.path for each in _unclaimed(level.entries, students)]
            return Roster("", students, level.outside + left)
    example = next((each.path for each in levels[-1].entries), "Ann.ipynb")
    raise ValueError(
        f'--names "{names}" fits no file. It stands for a whole path, such as {example}.'
    )


def _from_a_system(level: _Level) -> Roster | None:
    entries = [each for each in level.entries if each.parts[0] != "Working files"]  # Teams' drafts
    found = {system: students for system, read in READERS.items() if (students := read(entries))}
    if not found:
        return None
    system, students = next(iter(found.items()))
    left = _unclaimed(entries, students.values())
    for other, theirs in found.items():
        if len(_unclaimed(left, theirs.values())) < len(left):
            raise ValueError(
                f"Some files are named as {system} names them, and some as {other} does. "
                "Grade one download at a time."
            )
    groups, others = _groups(left)
    if len(groups) > len(students):
        return None  # a name or two that only look like the system's
    others = [path for path in others if not re.search(r"_attempt_[\d-]+\.txt$", path)]
    return Roster(system, [*students.values(), *_one_each(groups)], level.outside + others)


def _from_folders(levels: list[_Level]) -> Roster:
    level, is_wrapped = levels[-1], len(levels) > 1
    groups, others = _groups(level.entries)
    lessons = {name: group for name, group in groups.items() if re.fullmatch(LESSON_FILE, name)}
    rest = {name: group for name, group in groups.items() if name not in lessons}
    if is_wrapped and (lessons or len(groups) < 2) and _is_one_students(groups):
        return Roster("", [Student(levels[1].name, files=level.entries)], level.outside)
    if lessons and not rest and not _repeats_a_lesson(lessons):
        return Roster("", [Student(level.name, files=level.entries)], [])
    if is_wrapped and (lessons or not _repeats_a_lesson(rest)):
        raise _class_or_student(level.name, groups)
    return Roster("", _one_each(groups), level.outside + others)


def _one_each(groups: Groups) -> list[Student]:
    """A student for each folder, zip or notebook, if each can only be one student's."""
    for name, group in groups.items():
        inside = _levels(_Level(name, _inside(group), []))
        if (inner := next(filter(None, map(_from_a_system, inside)), None)) and inner.students[1:]:
            raise ValueError(
                f"{name} is a whole download from {inner.system}, with other work beside it. "
                f"Give {name} alone."
            )
        if not _is_one_students(parts := _groups(inside[-1].entries)[0]):
            raise _class_or_student(name, parts)
    titled = {
        match[0]: name
        for name in groups
        if (match := re.search(LESSON_STEM, name)) and not re.fullmatch(LESSON_FILE, name)
    }
    if len(titled) > 1:
        first, second, *_ = titled.values()
        raise two_readings(f"{first} and {second} may be one student's work or two students'.")
    students = [Student(_name_of(name, group), files=group) for name, group in groups.items()]
    counts = Counter(student.given_name.casefold() for student in students)
    for student in students:
        if counts[student.given_name.casefold()] > 1:
            student.given_name = student.files[0].parts[0]
    return students


def _is_one_students(groups: Groups) -> bool:
    """Lessons under their own names are. So are others, if they cannot be a class's folders."""
    rest = {name: group for name, group in groups.items() if not re.fullmatch(LESSON_FILE, name)}
    folders = [group for group in rest.values() if _inside(group) and _lessons_in(group)]
    return len(rest) < 2 or (len(folders) < 2 and not _repeats_a_lesson(rest))


def _class_or_student(name: str, groups: Groups) -> ValueError:
    held = ", ".join(list(groups)[:4])
    return two_readings(f"{name} may be a class or one student: it holds {held}.")


def _groups(entries: list[Entry]) -> tuple[Groups, list[str]]:
    groups, others = defaultdict(list), []
    for entry in entries:
        if entry.parts[1:] or entry.is_zip or entry.is_notebook:
            groups[entry.parts[0]].append(entry)
        else:
            others.append(entry.path)
    return groups, others


def _name_of(name: str, group: list[Entry]) -> str:
    return name if group[0].parts[1:] else Path(name).stem.removesuffix(".ipynb")


def _inside(group: list[Entry]) -> list[Entry]:
    """What a folder or a zip holds. A notebook, or a zip that cannot be read, holds nothing."""
    if group[0].parts[1:]:
        return [entry._replace(parts=entry.parts[1:]) for entry in group]
    try:
        return in_zip(group[0], limited=False) if group[0].is_zip else []
    except ValueError:
        return []


def _lessons_in(group: list[Entry]) -> set[str]:
    notebooks = [read_notebook(file.content)[0] for file in handed_in(group) if file.content]
    found = [edition_of(each) for each in notebooks]
    return {edition.lesson if edition else "the teacher's" for edition in found}


def _repeats_a_lesson(groups: Groups) -> bool:
    """Whether two of them hold the same lesson, as the students of a class do."""
    held = Counter(lesson for group in groups.values() for lesson in _lessons_in(group))
    return any(count > 1 for count in held.values())
