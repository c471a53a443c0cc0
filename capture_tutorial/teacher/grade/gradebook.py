"""Put the scores into the class list that a school's system exports, in a form that it imports.

A cell is written only if every reading of the files gives it that value, and nothing that the
teacher wrote is replaced unasked.
"""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from . import numbers
from .class_list import ClassList
from .matching import Matching
from .results import Results
from .roster import Roster

_CANVAS_ID = r" \(\d+\)$"  # HW4 (555)
_BLACKBOARD_ID = r" *(\[[^\]]*\])? *\|\d+$"  # HW4 [Total Pts: 10 Score] |9001
_BLACKBOARDS_BLANKS = ("needs grading", "needs marking", "in progress")


class Wishes(NamedTuple):
    """What the teacher has said about the list."""

    column: str = ""
    name_columns: Sequence[str] = ()
    out_of: float | None = None
    replace: bool = False


class Filled(NamedTuple):
    content: bytes
    left: list[tuple[str, str]]  # each student whose cell held something else, and what
    replaced: list[tuple[str, str]]


class Gradebook:
    """All that can be refused is refused here, before any work is graded."""

    def __init__(self, path: Path, roster: Roster, title: str, wishes: Wishes) -> None:
        """If no column is named, the scores go under `title`, if the system takes a new column."""
        self._table = table = ClassList(
            path, list(filter(None, [wishes.column, *wishes.name_columns]))
        )
        self._title, self._wishes = title, wishes
        self.matching = Matching(table, roster, tuple(map(self._find, wishes.name_columns)))
        self._system = roster.system if self.matching.id_column is not None else ""
        self._refuse_what_only_looks_like_moodles()
        self._column = self._find(wishes.column) if wishes.column else self._usual_column()
        self._is_new = self._column == len(table.headings)
        self._heading = title if self._is_new else table.headings[self._column]
        self._maximum = self._find_maximum()

    @property
    def how(self) -> str:
        where = f'{"a new column, " if self._is_new else ""}"{self._heading}"'
        if self._maximum:
            return f"{self.matching.how} Scores go in {where}, out of {self._maximum:g}."
        return (
            f"{self.matching.how} Scores go in {where}, as the number of exercises passed. "
            "To scale them, add --out-of."
        )

    def _refuse_what_only_looks_like_moodles(self) -> None:
        if self._system == "Moodle" or "Maximum Grade" not in self._table.headings:
            return
        if not (self._wishes.out_of and self._wishes.column):
            raise ValueError(
                f"{self._table.name} has a column Maximum Grade, but its ids are not those of a "
                "Moodle download that it goes with. Say what the mark is out of, and where it "
                "goes, as in --out-of 100 --column Grade."
            )

    def _usual_column(self) -> int:
        headings, name = self._table.headings, self._table.name
        if self._system == "Moodle":
            if "Grade" in headings:
                return headings.index("Grade")
            raise ValueError(
                f"Moodle takes marks only from the column of grades in {name}. "
                f"Name it with --column. {self._choices()}"
            )
        if _plain(self._title) in map(_plain, headings):
            return self._find(self._title)
        is_blackboards = self._system == "Blackboard" and "Last Name" in headings
        if is_blackboards or any(re.search(_BLACKBOARD_ID, heading) for heading in headings):
            raise ValueError(
                "Blackboard reads a new column as text, so --column is needed. Make the column "
                f"in Blackboard, download the list, and name the column. {self._choices()}"
            )
        return len(headings)

    def _find(self, name: str) -> int:
        headings = self._table.headings
        exact = [
            at for at, each in enumerate(headings) if each.casefold() == name.casefold().strip()
        ]
        alike = [at for at, each in enumerate(headings) if _plain(each) == _plain(name)]
        has_an_id = name.strip() != _without_id(name)
        found = exact if exact or has_an_id else alike
        if len(found) != 1:
            how_many = "more than one" if found else "no"
            raise ValueError(f"{self._table.name} has {how_many} column {name}. {self._choices()}")
        return found[0]

    def _choices(self) -> str:
        return f"Its columns are: {'; '.join(self._table.headings)}."

    def _stated_maximum(self) -> str:
        """As Moodle's worksheet, Canvas's row or Blackboard's heading writes it, or else ""."""
        table = self._table
        if self._is_new:
            return ""
        if self._system == "Moodle":
            maxima = {table.cell(row, self._column + 1) for row in table.students} - {""}
            return " or ".join(sorted(maxima)) or "missing"
        if table.points_possible:
            return table.cell(table.points_possible, self._column)
        if self._system == "Canvas" and re.search(_CANVAS_ID, self._heading):
            return "missing"
        found = re.search(r"\[\D*(\d[\d.,\s]*)[^\]]*\] *\|\d+$", self._heading)
        return found[1].strip() if found else ""

    def _find_maximum(self) -> float | None:
        text, out_of = self._stated_maximum(), self._wishes.out_of
        stated = numbers.value_of(text)
        if text and stated is None and not out_of:
            raise ValueError(
                f"The maximum of {self._heading} is not plainly a number, but {text[:40]!r}. "
                "Choose a column that is marked in points, or give its maximum with --out-of."
            )
        if stated and out_of and stated != out_of:
            raise ValueError(
                f"{self._table.name} says that {self._heading} is out of {text}, and --out-of says "
                f"{out_of:g}. Leave --out-of out, or change the maximum and export the list anew."
            )
        return stated or out_of

    def _decimal_mark(self) -> str:
        """The column's own, or else the list's. Semicolons are the custom where it is a comma."""
        table = self._table
        return (
            numbers.decimal_mark_in(table.cell(row, self._column) for row in table.rows)
            or numbers.decimal_mark_in([self._stated_maximum()])
            or numbers.decimal_mark_in(cell for row in table.rows.values() for cell in row)
            or ("," if table.separator == ";" else ".")
        )

    def _held(self, row: int) -> str:
        """What a cell holds. A system's own placeholder is nothing."""
        held = self._table.cell(row, self._column)
        if re.search(_BLACKBOARD_ID, self._heading) and held.casefold() in _BLACKBOARDS_BLANKS:
            return ""
        return "" if self._system == "Moodle" and held == "-" else held

    def out_of(self, results: Results) -> float:
        return self._maximum or len(results.scored)

    def scaled(self, results: Results, student: str) -> float | None:
        """The student's score, on the column's scale."""
        if (score := results.score(student)) is None:
            return None
        return round(score * self.out_of(results) / len(results.scored), 2)

    def filled(self, results: Results) -> Filled:
        """The file, in which only the cells of certain scores have changed."""
        table, mark = self._table, self._decimal_mark()
        cells: dict[int, str] = {}
        left, replaced = [], []
        if self._is_new:
            cells = dict.fromkeys(table.rows, "") | {table.top: self._title}
            if table.points_possible:
                cells[table.points_possible] = numbers.written(self.out_of(results), mark)
        for student, row in self.matching.rows.items():
            if (value := self.scaled(results, student.name)) is None:
                continue
            held, text = self._held(row), numbers.written(value, mark)
            if not held:
                cells[row] = text
            elif numbers.value_of(held) == value:
                continue
            elif self._wishes.replace and numbers.is_number(held):
                cells[row] = text
                replaced.append((student.name, f"{held} is now {text}."))
            else:
                advice = " --replace would write it." if numbers.is_number(held) else ""
                why = f"Their cell holds {held}, and stays so. Their score is {text}.{advice}"
                left.append((student.name, why))
        return Filled(table.with_cells(self._column, cells), left, replaced)


def _without_id(heading: str) -> str:
    return re.sub(f"{_CANVAS_ID}|{_BLACKBOARD_ID}", "", heading.strip())


def _plain(heading: str) -> str:
    """So that "capture 04" is the column that Canvas exports as "Capture 4 (777)"."""
    return re.sub(r"\b0+(?=\d)", "", _without_id(heading).casefold())
