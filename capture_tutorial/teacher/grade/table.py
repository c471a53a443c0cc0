"""The CSV: a row for each student, and a column for each exercise. What was set has a score."""

import csv
import io
import re

from .results import Results

_MONTHS = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    "|oct(ober)?|nov(ember)?|dec(ember)?"
)
_PART_OF_A_VALUE = re.compile(f"e|t|z|am?|pm?|{_MONTHS}", re.IGNORECASE)  # 1e5, 3pm, May 4


def as_text(name: str) -> str:
    """Put an apostrophe first, if a spreadsheet would read a formula, a number or a date."""
    words = re.findall(r"[^\W\d]+", name)
    is_value = re.search(r"\d", name) and all(map(_PART_OF_A_VALUE.fullmatch, words))
    is_formula = re.match(r"\s*[-=+@#'＝＋－＠]|[\t\r\n]", name)
    return f"'{name}" if is_value or is_formula or name.lower() in ("true", "false") else name


def as_csv(results: Results) -> bytes:
    text, names = io.StringIO(), results.scored
    # Where the separator is a semicolon, a name with one in it would start a second cell.
    plain, quoting = csv.writer(text), csv.writer(text, quoting=csv.QUOTE_ALL)
    plain.writerow(["student", *names, "score"] if results.were_set else ["student", *names])
    for student in results.files:
        row = [as_text(student), *(results.mark(student, name).status for name in names)]
        if results.were_set:
            score = results.score(student)
            row.append("" if score is None else str(score))
        (quoting if re.search(r"[;\t]", student) else plain).writerow(row)
    return text.getvalue().encode("utf-8-sig")
