"""Put the scores into the class list that a school's system exports, in a form that it imports."""

import re
from pathlib import Path

from .class_list import ClassList
from .matching import Matching
from .results import Results
from .roster import Roster

_NUMBER = r"\d+(?:[.,]\d+)?"
_CANVAS_ID = r" \(\d+\)$"  # HW4 (555)
_BLACKBOARD_ID = r" *(\[[^\]]*\])? *\|\d+$"  # HW4 [Total Pts: 10 Score] |9001


class Gradebook:
    """All that can be refused is refused here, before any work is graded."""

    def __init__(self, path: Path, roster: Roster, column: str, title: str) -> None:
        """With no `column`, the scores go in a new one called `title`, if the system takes that."""
        self._table = table = ClassList(path)
        # Canvas has this row under its headings, and sometimes one with no name above it.
        possible = [row for row in table.rows if "Points Possible" in table.rows[row]]
        self._possible = possible[0] if possible else None
        self._students = [row for row in table.rows if row > (self._possible or 0)]
        self.matching = Matching(table, self._students, roster)
        self._is_moodles = self._is_a_moodle_worksheet(roster)
        self._title, self._is_from_canvas = title, roster.system == "Canvas"
        self._column = self._find(column) if column else self._usual_column(roster)
        self._maxima = {row: self._maximum(row) for row in self.matching.rows.values()}

    def _is_a_moodle_worksheet(self, roster: Roster) -> bool:
        """It has "Participant 700", in the teacher's language, and usually in its first column."""
        if roster.system == "Moodle" and self.matching.id_column is not None:
            if any(student.id for student in self.matching.rows):
                return True
        firsts = [re.fullmatch(r"(\D+)\d+", self._table.cell(row, 0)) for row in self._students]
        if not all(firsts) or len({match[1] for match in firsts if match}) != 1:
            return False
        return roster.system == "Moodle" or len(self._table.headings) >= 6

    def _usual_column(self, roster: Roster) -> int:
        headings, name = self._table.headings, self._table.name
        if self._is_moodles:
            if "Grade" in headings:
                return headings.index("Grade")
            raise ValueError(
                f"Moodle takes marks only from the column of grades in {name}. "
                f"Name it with --column. {self._choices()}"
            )
        has_usernames = roster.system == "Blackboard" and self.matching.id_column is not None
        if has_usernames or any(re.search(_BLACKBOARD_ID, heading) for heading in headings):
            raise ValueError(
                "Blackboard reads a new column as text, so --column is needed. Make the column "
                f"in Blackboard, download the list, and name the column. {self._choices()}"
            )
        return headings.index(self._title) if self._title in headings else len(headings)

    def _find(self, name: str) -> int:
        headings = [each.casefold() for each in self._table.headings]
        wanted = name.casefold().strip()
        if wanted not in headings:
            headings = [re.sub(f"{_CANVAS_ID}|{_BLACKBOARD_ID}", "", each) for each in headings]
        if headings.count(wanted) != 1:
            how_many = "more than one" if wanted in headings else "no"
            raise ValueError(f"{self._table.name} has {how_many} column {name}. {self._choices()}")
        return headings.index(wanted)

    def _choices(self) -> str:
        return f"Its columns are: {'; '.join(self._table.headings)}."

    def _maximum(self, row: int) -> str:
        """As the list writes it, or "" if it gives none."""
        if self._column == len(self._table.headings):
            return ""
        heading = self._table.headings[self._column]
        if self._is_moodles:
            written = self._table.cell(row, self._column + 1) or "missing"
        elif self._possible:
            written = self._table.cell(self._possible, self._column)
        elif re.search(_CANVAS_ID, heading) and self._is_from_canvas:
            written = "missing"
        else:
            found = re.search(rf"\[\D*({_NUMBER})[^\]]*\] *\|\d+$", heading)
            written = found[1] if found else ""
        if written and not re.fullmatch(_NUMBER, written):
            raise ValueError(
                f"The maximum of {heading} is not a number, but {written[:40]!r}. "
                "Choose a column that is marked in points."
            )
        return written if re.search("[1-9]", written) else ""

    def with_scores(self, results: Results) -> bytes:
        """The file, in which only the cells of certain scores have changed."""
        out_of, cells = len(results.scored), {}
        if self._column == len(self._table.headings):
            cells = dict.fromkeys(self._table.rows, "") | {self._table.top: self._title}
            if self._possible:
                cells[self._possible] = str(out_of)
        for student, row in self.matching.rows.items():
            if (score := results.score(student.name)) is not None:
                cells[row] = _scaled(score, out_of, self._maxima[row])
        return self._table.with_cells(self._column, cells)


def _scaled(score: int, out_of: int, maximum: str) -> str:
    if not maximum:
        return str(score)
    value = f"{round(score / out_of * float(maximum.replace(',', '.')), 2):g}"
    return value.replace(".", ",") if "," in maximum else value
