"""Find each student's row in a class list, or say why it is not certain.

A school system's list has its ids and names in known columns. In any other list, each column and
each pair of columns that holds the students' names is a reading, and the readings have to agree.
"""

import re
from collections import Counter
from itertools import combinations

from ...core.messages import joined
from .class_list import ClassList
from .names import is_same, resembles, words
from .roster import Roster
from .systems import Student

Columns = tuple[int, ...]
Reading = dict[Student, set[int]]  # the rows that have each student's name

_MOODLES_ID = r"[^\d@]{3,}(\d+)"  # "Participant 700", in the teacher's language


class Matching:
    def __init__(self, table: ClassList, roster: Roster, declared: Columns = ()) -> None:
        self._table, self._roster = table, roster
        self._rows = table.students
        self.id_column = self._find_id_column()
        self._name_columns = declared or self._find_name_columns()
        self.rows: dict[Student, int] = {}
        self.doubts: dict[Student, str] = {}
        self._mentioned: set[int] = set()  # the rows whose doubts are told under a student's name
        named = self._reading(self._name_columns)
        for student in roster.students:
            self._match(student, named.get(student, set()))
        claims = Counter(self.rows.values())
        for student in [student for student, row in self.rows.items() if claims[row] > 1]:
            del self.rows[student]
            self.doubts[student] = "Other work has the same name or id."

    @property
    def how(self) -> str:
        ids = () if self.id_column is None else (self.id_column,)
        if columns := (*ids, *self._name_columns):
            return f"Students were found in {self._table.name} by {self._titles(columns)}."
        return f"No column of {self._table.name} holds the students' names."

    def spelling(self, student: Student) -> str:
        listed = self._name(self.rows[student], self._name_columns) if student in self.rows else ""
        return listed or student.given_name

    def absentees(self) -> list[str]:
        """The names on the list for which no work was found."""
        names = [
            self._name(row, self._name_columns) or self._listed_id(row)
            for row in self._rows
            if row not in self._mentioned
        ]
        return list(filter(None, names))

    def _titles(self, columns: Columns) -> str:
        return joined([f'"{self._table.headings[column]}"' for column in columns])

    def _name(self, row: int, columns: Columns) -> str:
        return " ".join(filter(None, (self._table.cell(row, column) for column in columns)))

    def _listed_id(self, row: int) -> str:
        return "" if self.id_column is None else self._table.cell(row, self.id_column)

    def _rows_with_id(self, student: Student, column: int) -> set[int]:
        pattern = _MOODLES_ID if self._roster.system == "Moodle" else "(.+)"
        ids = {each.casefold() for each in (student.id, *student.other_ids)}
        found = {row: re.fullmatch(pattern, self._table.cell(row, column)) for row in self._rows}
        return {row for row, match in found.items() if match and match[1].casefold() in ids}

    def _find_id_column(self) -> int | None:
        """There is one only if the list is from the same system as the download."""
        headings, system = self._table.headings, self._roster.system

        def has_an_id(column: int) -> bool:
            return any(self._rows_with_id(student, column) for student in self._roster.students)

        if system == "Moodle":
            return next(filter(has_an_id, range(len(headings) - 1)), None)
        if system == "Blackboard" and "Username" in headings:
            return headings.index("Username")
        if system == "Canvas" and "ID" in headings:
            column = headings.index("ID")
            if self._table.points_possible or (headings[0] == "Student" and has_an_id(column)):
                return column
        return None

    def _find_name_columns(self) -> Columns:
        if self.id_column is None:
            return self._columns_that_agree()
        if self._roster.system != "Moodle":
            return tuple(range(self.id_column))
        after = (self.id_column + 1,)
        return after if self._reading(after) else ()  # blind marking has no names

    def _columns_that_agree(self) -> Columns:
        columns = [
            column
            for column in range(len(self._table.headings))
            if any(_has_letters(self._table.cell(row, column)) for row in self._rows)
        ]
        candidates = [*combinations(columns, 1), *combinations(columns, 2)]
        readings = {each: reading for each in candidates if (reading := self._reading(each))}
        best = max(readings, key=lambda each: _certain(readings[each]), default=())
        for other in readings:
            if not _agree(readings[best], readings[other], are_nested=_are_nested(best, other)):
                raise self._two_readings(best, other)
        for column in columns:
            if best and column not in best and self._looks_like_another(column, readings[best]):
                raise self._two_readings(best, (column,))
        return best

    def _looks_like_another(self, column: int, reading: Reading) -> bool:
        """Whether most students are in other rows here, under names that are spelt another way."""
        elsewhere = 0
        for student, rows in reading.items():
            name = student.given_name
            alike = {row for row in self._rows if resembles(name, self._table.cell(row, column))}
            elsewhere += bool(alike) and not alike & rows
        return 2 * elsewhere > len(reading)

    def _two_readings(self, one: Columns, other: Columns) -> ValueError:
        first, second = map(self._titles, sorted([one, other]))
        options = [f"--name-column {each.replace(' and ', ' ')}" for each in (first, second)]
        advice = f"Say which holds a student's own name: {' or '.join(options)}"
        if first == second:
            advice = "Give each student a row of their own, and each column another heading."
        return ValueError(
            f"{self._table.name} has students' names under {first}, and in other rows under "
            f"{second}. {advice}"
        )

    def _reading(self, columns: Columns) -> Reading:
        names = {row: self._name(row, columns) for row in self._rows}
        reading = {}
        for student in self._roster.students:
            if rows := {row for row in names if _is_called(student, names[row])}:
                reading[student] = rows
        return reading

    def _match(self, student: Student, named: set[int]) -> None:
        rows, by = named, "name"
        if student.id and self.id_column is not None:
            rows, by = self._rows_with_id(student, self.id_column), "id"
        if len(rows) > 1:
            self.doubts[student] = f"The list has {len(rows)} rows that may be theirs."
        elif not rows:
            self.doubts[student] = self._why_not_listed(student, by)
        elif not rows <= named and self._contradicts(student, min(rows)):
            self.doubts[student] = (
                f"The list has their id, {student.id}, under another name. This may be a group."
            )
            return
        else:
            self.rows[student] = min(rows)
        self._mentioned.update(rows)

    def _why_not_listed(self, student: Student, by: str) -> str:
        headings = self._table.headings
        if any(_is_called(student, " ".join(headings[:count])) for count in (1, 2)):
            raise ValueError(
                f"{self._table.name} has {student.given_name} where its headings should be. "
                "It needs a row with a heading for each column. A name with a comma needs quotes."
            )
        if any("?" in self._name(row, self._name_columns or (0, 1)) for row in self._rows):
            return (
                f"Their {by} is not on the list. "
                "The list has ? for some letters: save it as CSV UTF-8."
            )
        return f"Their {by} is not on the list."

    def _contradicts(self, student: Student, row: int) -> bool:
        """It cannot if the file's name is only the id, as in blind marking, or the row has none."""
        given, listed_id = words(student.given_name), self._listed_id(row)
        if student.given_name == student.id or given == words(listed_id)[: len(given)]:
            return False
        return any(_has_letters(cell) for cell in self._table.rows[row] if cell != listed_id)


def _is_called(student: Student, name: str) -> bool:
    return any(is_same(each, name) for each in (student.given_name, *student.other_ids))


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def _certain(reading: Reading) -> int:
    return sum(len(rows) == 1 for rows in reading.values())


def _are_nested(one: Columns, other: Columns) -> bool:
    """As a first name is within a whole name."""
    return {*one} <= {*other} or {*other} <= {*one}


def _agree(best: Reading, other: Reading, are_nested: bool) -> bool:
    """Two readings agree if they are of the same people, and no student or row is in dispute."""
    shared = best.keys() & other.keys()
    if any(not best[student] & other[student] for student in shared):
        return False
    taken = {min(rows) for rows in best.values() if len(rows) == 1}
    further = [rows for student, rows in other.items() if student not in best and len(rows) == 1]
    if any(rows <= taken for rows in further):
        return False
    return bool(shared) or are_nested or not further
