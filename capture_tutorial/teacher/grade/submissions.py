"""The notebooks that one student handed in, and what else they sent."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...course_progress import progress_file
from ...jupyter import place
from ...syllabus import material
from .files import Entry, in_zip

_MOST_SIDE_BYTES = 2_000_000
_SIDE_SUFFIXES = (".py", ".txt", ".json", ".csv", ".sgf")  # what an answer might import or read
_EXPECTED = (material.NAME, progress_file.NAME, place.NAME, "?")  # "?" stands in an empty folder


class File(NamedTuple):
    name: str
    content: bytes = b""
    side_files: dict[str, bytes] = {}  # the student's own modules and data
    trouble: str = ""  # why it is not graded
    is_other: bool = False  # it is not a notebook


def handed_in(files: list[Entry]) -> Iterator[File]:
    yield from _notebooks([entry for entry in files if not entry.is_zip])
    for archive in (entry for entry in files if entry.is_zip):
        try:
            inside = [each._replace(parts=archive.parts + each.parts) for each in in_zip(archive)]
        except ValueError as error:
            yield File(archive.path, trouble=str(error))
        else:
            yield from _notebooks(inside)


def _notebooks(entries: list[Entry]) -> Iterator[File]:
    for entry in entries:
        if entry.is_zip:
            yield File(entry.path, trouble="A zip inside a student's zip is not read.")
        elif entry.is_notebook:
            try:
                yield File(entry.path, entry.read(), _side_files(entry, entries))
            except ValueError as error:
                yield File(entry.path, trouble=f"It cannot be read ({error}).")
        elif entry.name not in _EXPECTED:
            why = "It is not a notebook, so it was not graded."
            if entry.name.endswith(_SIDE_SUFFIXES):
                why = "It is not a notebook, so it counts only where a notebook uses it."
            yield File(entry.path, trouble=why, is_other=True)


def _side_files(notebook: Entry, entries: list[Entry]) -> dict[str, bytes]:
    """Read the modules and data beside a notebook, but not a copy of the teacher's material."""
    found, room = {}, _MOST_SIDE_BYTES
    for entry in entries:
        plain = re.fullmatch(r"[\w .-]{1,60}", entry.name) and entry.name.lower() != material.NAME
        if (
            plain
            and entry.parts[:-1] == notebook.parts[:-1]
            and entry.name.endswith(_SIDE_SUFFIXES)
        ):
            try:
                found[entry.name] = entry.read(room)
            except ValueError:
                continue  # an answer that needs it fails with its name
            room -= len(found[entry.name])
    return found
