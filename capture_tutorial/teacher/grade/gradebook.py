"""Add a column of scores to the class list that a school's system exports."""

import csv
import io
import re
import unicodedata
from collections import Counter
from pathlib import Path

import chardet

from .roster import Roster
from .systems import ID_COLUMNS, Student

_WHOLE_NAMES = ("student", "student name", "full name", "name", "username", "email address")
_FIRST_NAMES, _LAST_NAMES = ("first name", "given name"), ("last name", "surname", "family name")


class Gradebook:
    """Each record keeps its own text, so that nothing but the new column changes."""

    def __init__(self, path: Path) -> None:
        content = path.read_bytes()
        self._encoding = chardet.detect(content)["encoding"] or ""
        if not self._encoding or content.startswith(b"PK"):
            raise ValueError(f"{path.name} is not a CSV file. Save the class list as CSV.")
        self._encoding = "utf-8" if self._encoding == "ascii" else self._encoding
        self._lines = io.StringIO(content.decode(self._encoding), newline="").readlines()
        self._preamble = self._lines.pop(0) if content and "sep=" in self._lines[0][:6] else ""
        self._separator = max(",;\t", key="".join(self._lines[:1]).count)
        reader = csv.reader(self._lines, delimiter=self._separator)
        records = [(row, reader.line_num - 1) for row in reader if any(row)]
        self._rows, self._last_lines = [row for row, _ in records], [line for _, line in records]
        self._columns = [cell.strip().casefold() for row in self._rows[:1] for cell in row]
        if not {*_WHOLE_NAMES, *_LAST_NAMES, *ID_COLUMNS.values()} & {*self._columns}:
            raise ValueError(
                f"{path.name} has no column of names. Its first row should have a heading such "
                "as Student, Full name, or First name and Last name."
            )
        self._names = [self._spellings(row) for row in range(len(self._rows))]

    def _cell(self, row: int, *headings: str) -> str:
        cells = zip(self._columns, self._rows[row], strict=False)
        return next((cell.strip() for heading, cell in cells if heading in headings), "")

    def _spellings(self, row: int) -> set[str]:
        """The row's name with its parts in either order, and without spaces, as Canvas has it."""
        names = [self._cell(row, heading) for heading in _WHOLE_NAMES]
        pairs = [name.split(",") for name in names if name.count(",") == 1]
        pairs.append([self._cell(row, *_FIRST_NAMES), self._cell(row, *_LAST_NAMES)])
        return set(map(_letters, names + [a + b for x, y in pairs for a, b in ((x, y), (y, x))]))

    def _rows_of(self, student: Student, system: str) -> list[int]:
        rows = range(1, len(self._rows))
        if student.id and (column := ID_COLUMNS[system]) in self._columns:
            wanted = student.id.casefold()
            return [r for r in rows if self._cell(r, column).casefold().split()[-1:] == [wanted]]
        name = _letters(student.given_name)
        return [row for row in rows if name and name in self._names[row]]

    def with_scores(
        self, roster: Roster, scores: dict[str, int | None], title: str, out_of: int
    ) -> tuple[bytes, list[str]]:
        """The new file, and a note for each student whose score is not in it."""
        found = {each.name: self._rows_of(each, roster.system) for each in roster.students}
        claims = Counter(row for rows in found.values() for row in rows)
        cells, notes = {0: title}, []
        for name, rows in found.items():
            if not rows:
                notes.append(f"{name} is not on the class list under that name.")
            elif len(rows) > 1 or claims[rows[0]] > 1:
                notes.append(f"{name} cannot be told from another student of that name.")
            elif scores[name] is None:
                notes.append(f"{name} has an answer that could not be checked.")
            else:
                cells[rows[0]] = str(scores[name])
        # A row that nobody claimed may belong to someone who was not found.
        nothing = "0" if all(found.values()) else ""
        lines = self._lines.copy()
        for row, line in enumerate(self._last_lines):
            first = self._rows[row][0].strip()
            if first == "Points Possible":  # Canvas has this row under its headings
                cells[row] = str(out_of)
            is_student = any(self._names[row])
            cell = cells.get(row, nothing if is_student and row not in claims else "")
            text = lines[line].rstrip("\r\n")
            gap = self._separator * max(1, len(self._columns) - len(self._rows[row]) + 1)
            lines[line] = f"{text}{gap}{cell}{lines[line][len(text) :]}"
        return "".join([self._preamble, *lines]).encode(self._encoding), notes


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name.casefold()))
