"""How each school system names the files in its bulk download. Each reader gives its students."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field

from ...course import COURSE
from .files import Entry

_STEMS = "|".join(lesson.notebook.removesuffix(".ipynb") for lesson in COURSE.lessons.values())
# A lesson under the name that we gave it, or its number, with what copying adds to a name.
LESSON_FILE = rf"(?:Copy of )?(?P<lesson>{_STEMS}|\d\d)(?:-Copy\d+|-\d| ?\([\w ]+\))*\.ipynb"


@dataclass
class Student:
    name: str
    id: str = ""  # as the system's class list has it
    files: list[Entry] = field(default_factory=list)
    is_late: bool = False
    attempts: set[str] = field(default_factory=set)
    trouble: str = ""
    given_name: str = ""  # before anything was added to tell it from another


Students = dict[str, Student]  # under whatever tells them apart


def _renamed(entry: Entry, *parts: str) -> Entry:
    """Under the name that the student gave it, so that a module can still be imported."""
    return entry._replace(parts=tuple(filter(None, parts)))


def _canvas(entries: list[Entry]) -> Students:
    pattern = r"(anon|.+?)(_LATE|_late)?_(\d+|(?<=anon_)\w{5})_(?:(\d+)_(.+)|(?:text|link)\.html)"
    found = [(each, m) for each in entries if (m := re.fullmatch(pattern, each.name))]
    numbers = [(each.parts[:-1], match[4]) for each, match in found if match[4]]
    if len(set(numbers)) < len(numbers):  # Canvas numbers every file, so these may be dates
        return {}
    students: Students = {}
    for entry, match in found:
        student = students.setdefault(match[1] + match[3], Student(match[1], match[3]))
        student.files.append(_renamed(entry, match[5] or entry.name))
        student.is_late |= bool(match[2]) or match[1] == "LATE_anon"
    return students


def _moodle(entries: list[Entry]) -> Students:
    students: Students = {}
    for entry in entries:
        pattern = r"(?:.*/)?([^/]+)_(\d+)_assignsubmission_(?:file|onlinetext)_?/?(.+)"
        if match := re.fullmatch(pattern, entry.path):
            student = students.setdefault(match[2], Student(match[1], match[2]))
            student.files.append(_renamed(entry, *match[3].split("/")))
    return students


def _blackboard(entries: list[Entry]) -> Students:
    pattern = r"(.+_.+?)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)"
    found = [(each, m) for each in entries if (m := re.fullmatch(pattern, each.name))]
    assignment = os.path.commonprefix([match[1] for _, match in found]).rpartition("_")[0]
    students: Students = {}
    for entry, match in found:
        user = match[1].removeprefix(f"{assignment}_")
        student = students.setdefault(user, Student(user, user))
        student.attempts.add(match[2])
        if match[3]:  # the .txt is Blackboard's own receipt
            student.files.append(_renamed(entry, match[2], match[3]))
    return students


def _teams(entries: list[Entry]) -> Students:
    students: Students = {}
    for entry in entries:
        if match := re.fullmatch(r"(?:.*/)?Submitted files/([^/]+)/(.+)", entry.path):
            student = students.setdefault(match[1], Student(match[1]))
            student.files.append(_renamed(entry, *match[2].split("/")))
            student.attempts.update(re.findall(r"(?:^|/)(Version \d+)/", match[2]))
    return students


def _classroom(entries: list[Entry]) -> Students:
    """There is only a name to go by, so a second copy of a lesson is kept in a row of its own."""
    work = [entry for entry in entries if entry.is_notebook or entry.is_zip]
    names = {m[1] for each in work if (m := re.fullmatch(rf"(.+?) - {LESSON_FILE}", each.name))}
    if 2 * sum(" - " in each.name for each in work) <= len(work):
        return {}
    if len({entry.parts[:-1] for entry in work}) > 1:
        return {}
    students: Students = {}
    for entry in entries:
        name, _, rest = entry.name.partition(" - ")
        if names and rest:
            is_again = any(_lesson(each.name) == _lesson(rest) for each in _files(students, name))
            key = entry.name if _lesson(rest) and is_again else name
            students.setdefault(key, Student(name)).files.append(_renamed(entry, rest))
            if key != name:
                students[key].trouble = (
                    "This name has the same lesson twice. That may be two attempts or two "
                    "students, so they have a row each."
                )
    return students


def _files(students: Students, key: str) -> list[Entry]:
    return students[key].files if key in students else []


def _lesson(name: str) -> str:
    match = re.fullmatch(LESSON_FILE, name)
    return match["lesson"][:2] if match else ""


READERS: dict[str, Callable[[list[Entry]], Students]] = {
    "Moodle": _moodle,
    "Blackboard": _blackboard,
    "Teams": _teams,
    "Canvas": _canvas,
    "Google Classroom": _classroom,
}
ID_COLUMNS = {"Canvas": "id", "Moodle": "identifier", "Blackboard": "username"}  # in a class list
