"""Who is in the class, and which notebooks each one handed in. No archive is ever unpacked."""

import os
import re
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from ...exercises.material import NAME

MOST_BYTES = 50_000_000  # in a notebook
MOST_ZIPPED_BYTES, MOST_ZIPPED_FILES = 300_000_000, 5000
_MOST_SIDE_BYTES = 2_000_000
_SIDE_SUFFIXES = (".py", ".txt", ".json", ".csv", ".sgf")  # what an answer might import or read
_SKIPPED = ("old-lessons", "__MACOSX", "__pycache__", "site-packages", "Thumbs.db", "desktop.ini")
Opener = Callable[[], IO[bytes]]


class Student(NamedTuple):
    name: str
    path: Path


class File(NamedTuple):
    name: str
    content: bytes = b""
    side_files: dict[str, bytes] = {}  # the student's own modules and data
    trouble: str = ""  # why it cannot be read


def _is_skipped(name: str) -> bool:
    return name in _SKIPPED or (name.startswith(".") and name not in (".", ".."))


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _is_notebook(name: str, opener: Opener) -> bool:
    """Judge by the ending or, as mail and browsers change endings, by how the file begins."""
    if name.lower().endswith(".ipynb"):
        return True
    try:
        with opener() as file:
            return bool(re.match(rb'(?s)\W{0,9}\{.*"(cells|nbformat)"\s*:', file.read(2000)))
    except Exception:  # each kind of compression has errors of its own
        return False


def _opener(path: Path) -> Opener:
    return lambda: path.open("rb")


def _printable(name: str) -> str:
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())


def students_in(folder: Path, but: list[Path]) -> tuple[list[Student], list[Path]]:
    """The students by name, and the files that are nobody's homework."""
    named, others, ours = [], [], {path.resolve() for path in but}
    for path in sorted(folder.iterdir()):
        if _is_skipped(path.name) or path.name == NAME or path.resolve() in ours:
            continue
        if path.is_dir():
            named.append(Student(_printable(path.name), path))
        elif path.is_file() and (_is_zip(path.name) or _is_notebook(path.name, _opener(path))):
            named.append(Student(_printable(path.stem.removesuffix(".ipynb")), path))
        else:
            others.append(path)
    counts = Counter(name.casefold() for name, _ in named)
    students: dict[str, Student] = {}
    for name, path in named:
        unique = name = name if counts[name.casefold()] == 1 else _printable(path.name)
        number = 1
        while unique.casefold() in students:
            number += 1
            unique = f"{name} ({number})"
        students[unique.casefold()] = Student(unique, path)
    alphabetical = sorted(students, key=partial(unicodedata.normalize, "NFD"))
    return [students[key] for key in alphabetical], others


def handed_in(student: Student) -> Iterator[File]:
    top, paths = student.path, []
    unread: list[OSError] = []
    if top.is_dir():
        for folder, folders, names in os.walk(top, onerror=unread.append):
            folders[:] = sorted(name for name in folders if not _is_skipped(name))
            paths += [Path(folder, name) for name in sorted(names) if not _is_skipped(name)]
    for error in unread:
        yield File(Path(error.filename).name, trouble=f"It cannot be read ({error.strerror}).")
    files = {
        _printable(path.relative_to(top.parent).as_posix()): path
        for path in paths or [top]
        if os.path.isfile(path)
    }
    yield from _notebooks({name: _opener(p) for name, p in files.items() if not _is_zip(name)})
    for name, path in files.items():
        if _is_zip(name):
            yield from _zipped(name, path)


def _zipped(name: str, path: Path) -> Iterator[File]:
    try:
        archive = zipfile.ZipFile(path)
    except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile) as error:
        yield File(name, trouble=f"This zip cannot be read ({error}). Ask for it again.")
        return
    with archive:
        members = {
            "/".join([name, *parts]): member
            for member in archive.infolist()
            if not any(map(_is_skipped, parts := re.split(r"[/\\]", member.filename))) and parts[-1]
        }
        size = sum(member.file_size for member in members.values())
        if size > MOST_ZIPPED_BYTES or len(members) > MOST_ZIPPED_FILES:
            limit = f"{MOST_ZIPPED_BYTES // 10**6} MB or {MOST_ZIPPED_FILES} files"
            yield File(name, trouble=f"This zip holds more than {limit}, so it was not read.")
            return
        for inner in filter(_is_zip, members):
            yield File(inner, trouble="A zip inside a zip is not read. Unpack the outer one.")
        yield from _notebooks({n: partial(archive.open, each) for n, each in members.items()})


def _notebooks(files: dict[str, Opener]) -> Iterator[File]:
    for name, opener in files.items():
        if not _is_notebook(name, opener):
            continue
        try:
            content = _read(opener, MOST_BYTES)
        except ValueError as error:
            yield File(name, trouble=f"It cannot be read ({error}).")
        else:
            yield File(name, content, _side_files(PurePosixPath(name), files))


def _read(opener: Opener, most: int) -> bytes:
    try:
        with opener() as file:
            content = file.read(most + 1)
    except Exception as error:  # each kind of compression has errors of its own
        raise ValueError(getattr(error, "strerror", None) or str(error)) from None
    if len(content) > most:
        raise ValueError(f"it is larger than {most // 10**6} MB")
    return content


def _side_files(notebook: PurePosixPath, files: dict[str, Opener]) -> dict[str, bytes]:
    """Read the modules and data beside a notebook, but not a copy of the teacher's material."""
    found, room = {}, _MOST_SIDE_BYTES
    for name, opener in files.items():
        path = PurePosixPath(name)
        plain = re.fullmatch(r"[\w .-]{1,60}", path.name) and path.name.lower() != NAME
        if plain and path.parent == notebook.parent and path.suffix in _SIDE_SUFFIXES:
            try:
                found[path.name] = _read(opener, room)
            except ValueError:
                continue  # an answer that needs it fails with its name
            room -= len(found[path.name])
    return found
