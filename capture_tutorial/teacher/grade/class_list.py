"""A CSV file in which single cells can be changed, and every other byte stays as it was."""

import csv
import io
import re
from collections.abc import Collection
from pathlib import Path

import chardet


class ClassList:
    def __init__(self, path: Path, named: Collection[str] = ()) -> None:
        """`named` are headings that the teacher has given, by which their row is known."""
        self.name, content = path.name, path.read_bytes()
        encoding = chardet.detect(content)["encoding"]
        if not encoding or not content.strip() or content.startswith(b"PK"):
            raise ValueError(f"{path.name} is not a CSV file. Save the class list as CSV.")
        self._encoding = "utf-8" if encoding == "ascii" else encoding
        lines = io.StringIO(content.decode(self._encoding), newline="").readlines()
        self._preamble = lines.pop(0) if "sep=" in lines[0][:6] else ""
        self.separator = _separator_in(lines)
        self._texts: list[str] = []  # each row as it is written
        self.rows: dict[int, list[str]] = {}  # those that are not blank, by their place in `_texts`
        self._read(lines)
        self._drop_the_titles({name.casefold() for name in named})
        if len(self.rows) < 2:
            raise ValueError(f"{path.name} has no row of headings with students under it.")
        self.top = min(self.rows)
        self.headings = self.rows.pop(self.top)
        for row, cells in self.rows.items():
            if any(cells[len(self.headings) :]):
                raise self._fault(row, "has more cells than there are headings")
        # Canvas has this row under its headings, and sometimes one with no name above it.
        possible = (row for row, cells in self.rows.items() if "Points Possible" in cells)
        self.points_possible = next(possible, None)
        self.students = [row for row in self.rows if row > (self.points_possible or 0)]

    def _drop_the_titles(self, named: set[str]) -> None:
        """Rows at the top with a single cell are no headings, unless the list has one column."""
        wide = [row for row, cells in self.rows.items() if len(list(filter(None, cells))) > 1]
        known = [row for row in wide if named & {cell.casefold() for cell in self.rows[row]}]
        top = min(known or wide, default=0)
        self.rows = {row: cells for row, cells in self.rows.items() if row >= top}

    def _read(self, lines: list[str]) -> None:
        reader, start = csv.reader(lines, delimiter=self.separator, strict=True), 0
        try:
            for cells in reader:
                if any(cell.strip() for cell in cells):
                    self.rows[len(self._texts)] = [cell.strip() for cell in cells]
                self._texts.append("".join(lines[start : reader.line_num]))
                start = reader.line_num
        except csv.Error:
            raise self._fault(len(self._texts), "has a quotation mark out of place") from None

    def _fault(self, row: int, what: str) -> ValueError:
        return ValueError(f"Row {row + 1} of {self.name} {what}. Mend it, or export the list anew.")

    def cell(self, row: int, column: int) -> str:
        return "".join(self.rows[row][column : column + 1])

    def with_cells(self, column: int, values: dict[int, str]) -> bytes:
        """The file, with these values, given by row, in one column."""
        texts = self._texts.copy()
        field = re.compile(f'{self.separator}("(?:[^"]|"")*"|[^{self.separator}]*)')
        for row, value in values.items():
            text = texts[row].rstrip("\r\n")
            fields = field.findall(self.separator + text)
            fields += [""] * (column + 1 - len(fields))
            is_quoted = fields[column].startswith('"') or self.separator in value
            fields[column] = f'"{value}"' if is_quoted else value
            texts[row] = self.separator.join(fields) + texts[row][len(text) :]
        return "".join([self._preamble, *texts]).encode(self._encoding)


def _separator_in(lines: list[str]) -> str:
    """The one that most lines have. A comma before a space is part of a name or a title."""
    unquoted = re.sub(r'"[^"]*"', "", "".join(lines)).splitlines()
    patterns = {"\t": "\t", ";": ";", ",": ",(?! )"}
    counts = {
        separator: sum(bool(re.search(pattern, line)) for line in unquoted)
        for separator, pattern in patterns.items()
    }
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] else ","
