"""Find each student's row in a class list, or say why it is not certain.

The columns of ids and names are known by what they hold, so the list may be in any language.
"""

import re
import unicodedata
from collections import Counter
from functools import cache
from itertools import combinations

from .class_list import ClassList
from .roster import Roster
from .systems import Student

# How a system's list writes the id that is in its file names.
_IDS = {"Canvas": r"(\d+)", "Moodle": r"[^\d@]+(\d+)", "Blackboard": r"(.+)"}
_MOST_NAME_COLUMNS = 12  # names are near the left


class Matching:
    def __init__(self, table: ClassList, rows: list[int], roster: Roster) -> None:
        self._table, self._rows, self._roster = table, rows, roster
        self.id_column = self._find_id_column()
        self._name_columns = self._find_name_columns()
        self.rows: dict[Student, int] = {}
        self.doubts: dict[Student, str] = {}
        self._mentioned: set[int] = set()  # the rows whose doubts are told under a student's name
        for student in roster.students:
            self._match(student)
        claims = Counter(self.rows.values())
        for student in [student for student, row in self.rows.items() if claims[row] > 1]:
            del self.rows[student]
            self.doubts[student] = "Other work has the same name or id."

    def spelling(self, student: Student) -> str:
        listed = self._shown_name(self.rows[student]) if student in self.rows else ""
        return listed or student.given_name

    def absentees(self) -> list[str]:
        """The names on the list for which no work was found."""
        names = [
            self._shown_name(row) or self._cell(row, self.id_column)
            for row in self._rows
            if row not in self._mentioned
        ]
        return list(filter(None, names))

    def _cell(self, row: int, column: int | None) -> str:
        return "" if column is None else self._table.cell(row, column)

    def _name(self, row: int, columns: tuple[int, ...]) -> str:
        return " ".join(filter(None, (self._cell(row, column) for column in columns)))

    def _shown_name(self, row: int) -> str:
        """Blackboard's files hold no name. Its list has the name to the left of the id."""
        return self._name(row, self._name_columns or tuple(range(self.id_column or 0)))

    def _ids(self, column: int) -> dict[int, str]:
        pattern = _IDS[self._roster.system]
        found = {row: re.fullmatch(pattern, self._cell(row, column)) for row in self._rows}
        return {row: match[1].casefold() for row, match in found.items() if match}

    def _find_id_column(self) -> int | None:
        """The one with most of the students' ids. With none, another class's ids still count."""
        if self._roster.system not in _IDS:
            return None
        wanted = {student.id.casefold() for student in self._roster.students}
        hits = {}
        for column in range(len(self._table.headings)):
            ids = set(self._ids(column).values())
            is_all_ids = len(ids) == len(self._rows) and self._roster.system != "Blackboard"
            if ids & wanted or is_all_ids:
                hits[column] = len(ids & wanted)
        return max(hits, key=hits.__getitem__, default=None)

    def _find_name_columns(self) -> tuple[int, ...]:
        """The column, or the two, with most of the students' names."""

        def hits(columns: tuple[int, ...]) -> int:
            names = {self._name(row, columns) for row in self._rows}
            if len(self._rows) > 2 and 2 * len(names) <= len(self._rows):
                return 0  # these are groups
            students = self._roster.students
            return sum(any(_is_same(each.given_name, name) for name in names) for each in students)

        columns = [
            column
            for column in range(min(len(self._table.headings), _MOST_NAME_COLUMNS))
            if column != self.id_column
            and any(_has_letters(self._cell(r, column)) for r in self._rows)
        ]
        return max([(), *combinations(columns, 1), *combinations(columns, 2)], key=hits)

    def _match(self, student: Student) -> None:
        named = [
            row
            for row in self._rows
            if _is_same(student.given_name, self._name(row, self._name_columns))
        ]
        by_id = student.id and self.id_column is not None
        ids = self._ids(self.id_column) if self.id_column is not None else {}
        rows = [row for row in ids if ids[row] == student.id.casefold()] if by_id else named
        if len(rows) > 1:
            self.doubts[student] = f"The list has {len(rows)} rows that may be theirs."
        elif not rows:
            self.doubts[student] = f"Their {'id' if by_id else 'name'} is not on the list."
            if any("?" in self._name(row, self._name_columns or (0, 1)) for row in self._rows):
                self.doubts[student] += " The list has ? for some letters: save it as CSV UTF-8."
        elif rows[0] not in named and self._contradicts(student, rows[0]):
            self.doubts[student] = (
                f"The list has their id, {student.id}, under another name. This may be a group."
            )
            return
        else:
            self.rows[student] = rows[0]
        self._mentioned.update(rows)

    def _contradicts(self, student: Student, row: int) -> bool:
        """It cannot if the file's name is only the id, as in blind marking, or the row has none."""
        listed_id = self._cell(row, self.id_column)
        if _words(student.given_name) == _words(listed_id)[: len(_words(student.given_name))]:
            return False
        return any(_has_letters(cell) for cell in self._table.rows[row] if cell != listed_id)


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


@cache
def _words(name: str) -> list[str]:
    """Accents and vowel signs are kept, because they tell names apart."""
    name = re.sub("['’]", "", unicodedata.normalize("NFKD", name.casefold()))
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in name).split()


def _is_same(in_file: str, on_list: str) -> bool:
    """In any order. A file's name may have lost its spaces, and all of its Latin accents."""
    given, listed = _words(in_file), _words(on_list)
    if in_file.isascii():
        listed = [re.sub("[\u0300-\u036f]", "", word) for word in listed]
    if len(given) == 1:
        return any(given[0] == "".join(listed[at:] + listed[:at]) for at in range(len(listed)))
    return bool(given) and sorted(given) == sorted(listed)
