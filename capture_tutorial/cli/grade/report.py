"""The report: one HTML file that loads nothing else, and runs no script."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from ..templates import render
from .results import Drawing, Mark, Results

_SIGNATURE = '<!doctype html>\n<meta name="generator" content="capture-tutorial grade 1">\n'
_SVG_TAG = re.compile(
    r'</?(svg|title|g|rect|circle|text|polygon|polyline)( (?!on|style)[\w:-]+="[^"<>]*")*/?>'
)


class CommonMistake(NamedTuple):
    exercise: str
    cause: str
    marks: dict[str, Mark]  # by student

    @property
    def drawing(self) -> Drawing | None:
        """The smallest. A student's process drew it, so it may hold only our painter's tags."""
        drawings = [mark.drawing for mark in self.marks.values() if mark.drawing]
        return min((d for d in drawings if "<" not in _SVG_TAG.sub("", d.svg)), default=None)


def is_ours(content: bytes) -> bool:
    return not content or content.startswith(_SIGNATURE.encode())


def as_html(results: Results, troubles: list[tuple[str, str, str]], title: str) -> bytes:
    totals: Counter[tuple[str, str]] = Counter()
    failures: dict[tuple[str, str], dict[str, Mark]] = defaultdict(dict)
    for name in results.exercises:
        for student in results.files:
            mark = results.mark(student, name)
            totals[name, mark.status] += 1
            if mark.status == "failed":
                failures[name, mark.cause][student] = mark
    mistakes = [CommonMistake(name, cause, marks) for (name, cause), marks in failures.items()]
    # Those with no named cause need not be one mistake, so they come last.
    mistakes.sort(key=lambda mistake: (not mistake.cause, -len(mistake.marks)))
    return render(
        "report.html",
        signature=_SIGNATURE,
        title=title,
        results=results,
        totals=totals,
        mistakes=mistakes,
        troubles=troubles,
    )
