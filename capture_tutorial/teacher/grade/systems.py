"""How each school system names the files in its bulk download. Each reader gives its students."""

import contextlib
import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field

from ...course import COURSE
from .files import Entry

LESSON_STEM = "|".join(lesson.notebook.removesuffix(".ipynb") for lesson in COURSE.lessons.values())
# A lesson under the name that we gave it, or its number, with what copying adds to a name.
LESSON_FILE = rf"(?:Copy of )?(?P<lesson>{LESSON_STEM}|\d\d)(?:-Copy\d+|-\d| ?\([\w ]+\))*\.ipynb"


@dataclass(eq=False)
class Student:
    given_name: str  # as the files have it
    id: str = ""  # as the system's class list has it
    files: list[Entry] = field(default_factory=list)
    is_late: bool = False
    attempts: set[str] = field(default_factory=set)
    trouble: str = ""
    other_ids: tuple[str, ...] = ()  # what the id may be instead, where a file's name leaves doubt
    name: str = ""  # as it is shown, and unlike any other in the class


Students = dict[str, Student]  # under whatever tells them apart


def _renamed(entry: Entry, *parts: str) -> Entry:
    """Under the name that the student gave it, so that a module can still be imported."""
    return entry._replace(parts=tuple(filter(None, parts)))


def two_readings(doubt: str) -> ValueError:
    return ValueError(
        f"{doubt} Say where the student's name is in a path, as in "
        '--names "{name}/*", --names "*/{name}/*" or --names "* - {name} - *".'
    )


def declared(entries: list[Entry], names: str) -> list[Student]:
    """`names` is a path in which * and {name} each stand for as little text as they can."""
    if names.count("{name}") != 1:
        raise ValueError('--names needs {name} once, as in --names "* - {name} - *".')
    pattern = re.escape(names.replace("\\", "/").strip("/")).replace(r"\*", "[^/]*?")
    pattern = pattern.replace(r"\{name\}", "([^/]+?)") + "(?:/.*)?"
    students: dict[tuple[str, str], Student] = {}
    for entry in entries:
        match = re.fullmatch(pattern, entry.path)
        if match and match[1] != entry.name and not match[1].endswith((".ipynb", ".zip")):
            folder = entry.path[: match.start(1)].rpartition("/")[0]  # two classes may have an Ann
            name = match[1].strip()
            students.setdefault((folder, name), Student(name)).files.append(entry)
    return list(students.values())


def _matches(pattern: str, entries: list[Entry]) -> list[tuple[Entry, re.Match[str]]]:
    """Of the files that are not in a folder."""
    loose = [entry for entry in entries if not entry.parts[1:]]
    return [(entry, match) for entry in loose if (match := re.fullmatch(pattern, entry.name))]


def _canvas(entries: list[Entry]) -> Students:
    pattern = r"(anon|.+?)(_LATE|_late)?_(\d+|(?<=anon_)\w{5})_(?:(\d+)_(.+)|(?:text|link)\.html)"
    found = _matches(pattern, entries)
    numbers = [match[4] for _, match in found if match[4]]
    people = {(match[1], match[3]) for _, match in found}
    if len(set(numbers)) < len(numbers) or len({id for _, id in people}) < len(people):
        return {}  # Canvas gives each file and each student a number of their own
    names = {name for name, _ in people} - {"anon", "LATE_anon"}
    works = [entry.name for entry, _ in found if entry.is_notebook or entry.is_zip]
    if len(names) == 1 and len(people) == 1 and len(works) > 1:
        raise two_readings(f"{works[0]} and {works[1]} may be one student's work or two students'.")
    students: Students = {}
    for entry, match in found:
        student = students.setdefault(match[3], Student(match[1], match[3]))
        # Canvas numbers a file that is sent again, and `import mine` does not find mine-1.py.
        student.files.append(_renamed(entry, re.sub(r"-\d+\.py$", ".py", match[5] or entry.name)))
        student.is_late |= bool(match[2]) or match[1] == "LATE_anon"
    return students


def _moodle(entries: list[Entry]) -> Students:
    students: Students = {}
    for entry in entries:
        pattern = r"([^/]+)_(\d+)_assignsubmission_(?:file|onlinetext)_?/?(.+)"
        if match := re.fullmatch(pattern, entry.path):
            student = students.setdefault(match[2], Student(match[1], match[2]))
            student.files.append(_renamed(entry, *match[3].split("/")))
    return students


def _blackboard(entries: list[Entry]) -> Students:
    pattern = r"(.+_.+?)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)"
    found = _matches(pattern, entries)
    shared = os.path.commonprefix([match[1] for _, match in found])
    receipts = {match[1]: entry for entry, match in found if not match[3]}
    students: Students = {}
    for entry, match in found:
        if match[1] not in students:
            user, *others = _users(match[1], shared, receipts.get(match[1]))
            students[match[1]] = Student(user, user, other_ids=tuple(others))
        student = students[match[1]]
        student.attempts.add(match[2])
        if match[3]:  # the .txt is Blackboard's own receipt
            student.files.append(_renamed(entry, match[2], match[3]))
    return students


def _users(stem: str, shared: str, receipt: Entry | None) -> list[str]:
    """The users that `Title_user` may end in, the likeliest first. Both parts may hold a _."""
    users = [stem[at + 1 :] for at, letter in enumerate(shared) if letter == "_"] or [stem]
    with contextlib.suppress(ValueError):
        heading = receipt.read().decode(errors="replace").partition("\n")[0] if receipt else ""
        users = [user for user in users if f"({user})" in heading] or users
    return sorted(users, key=lambda user: bool(re.match(r"\d+_", user)))  # the 3 of HW_3


def _teams(entries: list[Entry]) -> Students:
    students: Students = {}
    for entry in entries:
        if match := re.fullmatch(r"Submitted files/([^/]+)/(.+)", entry.path):
            student = students.setdefault(match[1], Student(match[1]))
            student.files.append(_renamed(entry, *match[2].split("/")))
            student.attempts.update(re.findall(r"(?:^|/)(Version \d+)/", match[2]))
    return students


def _classroom(entries: list[Entry]) -> Students:
    """There is only a name to go by, so a second copy of a lesson is kept in a row of its own."""
    names = {match[1] for _, match in _matches(rf"((?:(?! - ).)+) - {LESSON_FILE}", entries)}
    students: Students = {}
    for entry, match in _matches("(.+?) - (.+)", entries):
        name, rest = match.groups()
        if name in names and " - " not in rest:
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
