"""The pages that grading writes. Each is one HTML file that loads nothing, and runs no script."""

from collections import Counter, defaultdict
from typing import NamedTuple

from ..pages import Templates
from .marks import Drawing, Mark
from .results import Results

_TEMPLATES = Templates(__package__)


class CommonMistake(NamedTuple):
    exercise: str
    cause: str
    marks: dict[str, Mark]  # by student

    @property
    def drawing(self) -> Drawing | None:
        """The smallest."""
        return min((mark.drawing for mark in self.marks.values() if mark.drawing), default=None)


def _common_mistakes(results: Results) -> list[CommonMistake]:
    failures: dict[tuple[str, str], dict[str, Mark]] = defaultdict(dict)
    for name in results.scored:
        for student in results.files:
            if (mark := results.mark(student, name)).status == "failed":
                failures[name, mark.cause][student] = mark
    mistakes = [CommonMistake(name, cause, marks) for (name, cause), marks in failures.items()]
    # Those with no named cause need not be one mistake, so they come last.
    return sorted(mistakes, key=lambda mistake: (not mistake.cause, -len(mistake.marks)))


class Notes(NamedTuple):
    """What the teacher is told first, in the terminal and in the report."""

    gradebook: str  # how it was read and filled
    lists: dict[str, list[tuple[str, str]]]  # under each heading: students, and words about them


def for_the_teacher(results: Results, title: str, notes: Notes) -> bytes:
    totals = Counter(
        (name, results.mark(student, name).status)
        for name in results.scored
        for student in results.files
    )
    mistakes = _common_mistakes(results)
    values = {"title": f"Homework: {title}", "totals": totals, "mistakes": mistakes}
    return _TEMPLATES.render("report.html", results=results, notes=notes, **values)


def for_the_projector(results: Results) -> bytes:
    mistakes, title = _common_mistakes(results)[:8], "The commonest mistakes"
    return _TEMPLATES.render("mistakes.html", title=title, mistakes=mistakes)


def for_a_student(results: Results, student: str) -> bytes:
    return _TEMPLATES.render(
        "feedback.html",
        title=f"Homework: {student}",
        score=results.score(student),
        why_no_score=results.why_no_score(student),
        marks={name: results.mark(student, name) for name in results.scored},
        notes=[(file, text) for name, file, text in results.troubles() if name == student],
    )
