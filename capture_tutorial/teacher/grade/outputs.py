"""Where grading writes, and what it may replace: only its own pages for the same homework.

A school system may give every download the same name. So the homework is the same only if the
name is, and an exercise is, and every student who was graded before is graded again.
"""

import hashlib
import os
import re
import unicodedata
from pathlib import Path

from .systems import Student


class Outputs:
    def __init__(self, download: Path, table: Path, report: Path) -> None:
        if table.resolve() == report.resolve():
            raise ValueError(f"The table and the report cannot both be {table}. Name two files.")
        self._download, self.table, self.report = download.resolve(), table, report
        self.mistakes = report.with_stem(f"{report.stem}-mistakes")
        self.pages: dict[str, Path] = {}  # by student
        self._exercises: set[str] = set()
        self._students: set[str] = set()  # a digest of each name

    def set_homework(self, exercises: list[str], students: list[Student]) -> None:
        """Say what is about to be graded, and refuse to replace the results of anything else."""
        self._exercises = set(exercises)
        self._students = {_digest(student.given_name.encode()) for student in students}
        self.refuse_if_taken()
        for page in filter(Path.is_file, [self.report, self.mistakes, *self.pages.values()]):
            head = page.read_bytes().partition(b"<html")[0].decode()
            exercises_before = _listed("exercises", head)
            if exercises_before and not exercises_before & self._exercises:
                raise _taken(page, "is about other exercises")
            if not _listed("students", head) <= self._students:
                raise _taken(page, f"has a student who is not in {self._download.name}")

    def add_pages(self, folder: Path, students: list[Student]) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for student in students:
            stem = "".join(map(_allowed_in_a_name, student.name)).lstrip(".")[:60]
            while f"{stem}.html".casefold() in (p.name.casefold() for p in self.pages.values()):
                stem += "_"
            self.pages[student.name] = folder / f"{stem}.html"

    def signed(self, page: Path, html: bytes, table: bytes = b"") -> bytes:
        about = _meta("exercises", " ".join(sorted(self._exercises)))
        if page == self.report:
            about += _meta("students", " ".join(sorted(self._students)))
        return self._signature(page, html, table) + about + html

    def _signature(self, page: Path, html: bytes, table: bytes) -> bytes:
        """How a page begins: with digests, by which a later grading can tell what was changed.

        A table has no room for its own, so that is in the report's.
        """
        home = page.resolve().parent
        is_near = self._download.anchor == home.anchor  # then the two may be moved together
        download = os.path.relpath(self._download, home) if is_near else self._download
        digested = {"download": os.fsencode(download), "page": html, "table": table}
        digests = [_meta(name, _digest(content)) for name, content in digested.items() if content]
        start = b"<!doctype html>\n" + _meta("generator", "capture-tutorial grade 3")
        return start + b"".join(digests)

    def refuse_if_taken(self) -> None:
        for path in [self.report, self.table, self.mistakes, *self.pages.values()]:
            _refuse_if_unwritable(path)
            if path.exists() and not (path.is_file() and self._is_ours(path)):
                raise _taken(path, f"is not as a grading of {self._download.name} left it")

    def _is_ours(self, path: Path) -> bool:
        content = path.read_bytes()
        if not content:
            return True
        if path == self.table:
            return self.report.is_file() and self._is_signed(self.report, content)
        return self._is_signed(path)

    def _is_signed(self, page: Path, table: bytes = b"") -> bool:
        head, start, rest = page.read_bytes().partition(b"<html")
        return head.startswith(self._signature(page, start + rest, table))


def _taken(path: Path, why: str) -> ValueError:
    return ValueError(
        f"{path} is there already, and {why}. "
        "Move the earlier results, or name another place with --csv, --report or --feedback."
    )


def _meta(name: str, content: str) -> bytes:
    return f'<meta name="{name}" content="{content}">\n'.encode()


def _listed(name: str, head: str) -> set[str]:
    found = re.search(f'<meta name="{name}" content="(.*)">', head)
    return set(found[1].split()) if found else set()


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _allowed_in_a_name(character: str) -> str:
    is_a_letter = unicodedata.category(character)[0] in "LMN"  # with its accents and vowel signs
    return character if is_a_letter or re.match(r"[ ().,'-]", character) else "_"


def _refuse_if_unwritable(path: Path) -> None:
    if not path.parent.is_dir():
        raise ValueError(f"There is no folder {path.parent} to hold {path.name}.")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise ValueError(f"{path} cannot be written. Name another file with --csv or --report.")
    if path.is_file() and _is_open_elsewhere(path):
        raise ValueError(
            f"{path} is open in another program, such as a spreadsheet. Close it first."
        )


def _is_open_elsewhere(path: Path) -> bool:
    """Excel on Windows locks the file. LibreOffice, and Excel elsewhere, put a file beside it."""
    try:
        path.open("r+b").close()
    except PermissionError:
        return True
    return any(path.with_name(name).exists() for name in (f".~lock.{path.name}#", f"~${path.name}"))
