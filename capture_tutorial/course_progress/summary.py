"""What has been solved, and what to do next."""

from collections.abc import Iterable
from typing import Any

from IPython.display import display

from ..drawing.note import Note
from ..syllabus.course import Lesson
from .session import Session


class Progress:
    """A note that keeps itself up to date."""

    def __init__(self, session: Session, lesson: Lesson | None) -> None:
        self._session, self._lesson = session, lesson

    @property
    def solved(self) -> set[str]:
        """The names of all the puzzles and exercises that are solved, in any lesson."""
        return set(self._session.solved)

    def _note(self) -> Note:
        lessons, solved = list(self._session.course.lessons.values()), self._session.solved
        if self._lesson:
            every, lines, table = self._lesson.core, _by_name(self._lesson, solved), ""
        else:
            every = [name for lesson in lessons for name in lesson.core]
            lines, table = [], _table(lessons, solved)
        lines += [
            _next(lessons, self._lesson, solved),
            self._session.trouble or self._session.unread,
        ]
        return Note(
            f"{_count(every, solved)} solved." if every else "Nothing here has to be solved.",
            "\n".join(filter(None, lines)),
            table,
            tone="good" if every and solved.issuperset(every) else "plain",
        )

    def __repr__(self) -> str:
        return repr(self._note())

    def _repr_html_(self) -> str:
        return self._note()._repr_html_()

    def _output(self) -> tuple[Note, dict[str, Any]]:
        """With metadata that lets the page compare it with the file, and see that it is old."""
        note, session = self._note(), self._session
        return note, {"capture_tutorial_solved": sorted(session.solved)} if session.is_kept else {}

    def _ipython_display_(self) -> None:
        """Update the output itself. What a widget shows would not be saved with the notebook."""
        from ..widgets.workarounds import on_rerun

        shown = self._output()
        handle = display(shown[0], display_id=True, metadata=shown[1])

        def update() -> None:
            nonlocal shown
            latest = self._output()
            if latest != shown:
                shown = latest
                handle.update(shown[0], metadata=shown[1])

        self._session.watchers.append(update)
        on_rerun(lambda: self._session.watchers.remove(update))


def _count(names: Iterable[str], solved: set[str]) -> str:
    every = set(names)
    return f"{len(every & solved)} of {len(every)}"


def _by_name(lesson: Lesson, solved: set[str]) -> list[str]:
    kinds = {
        "Puzzles": [each.name for each in lesson.puzzles],
        "Exercises": [each.name for each in lesson.exercises],
    }
    return [
        f"{heading}{kind} {status}: {', '.join(chosen)}"
        for heading, part in (("", lesson.core), ("More practice. ", lesson.extra))
        for kind, names in kinds.items()
        for status, wanted in (("solved", True), ("left", False))
        if (chosen := [name for name in names if name in part and (name in solved) == wanted])
    ]


def _table(lessons: list[Lesson], solved: set[str]) -> str:
    width = max((len(lesson.title) for lesson in lessons), default=0)
    rows = []
    for lesson in lessons:
        core = _count(lesson.core, solved) if lesson.core else "nothing to check"
        done = "done" if lesson.core and solved.issuperset(lesson.core) else ""
        extra = f"more practice {_count(lesson.extra, solved)}" if lesson.extra else ""
        rows.append(f"{lesson.number:02} {lesson.title:{width}}  {core:8} {done:4}  {extra}")
    return "\n".join(row.rstrip() for row in rows)


def _next(lessons: list[Lesson], here: Lesson | None, solved: set[str]) -> str:
    """The first thing left, from this lesson on and then from the start. Extras are skipped."""
    start = lessons.index(here) if here else 0
    for lesson in lessons[start:] + lessons[:start]:
        where = f"lesson {lesson.number:02}, {lesson.title}"
        where += f" ({lesson.notebook})" if lesson.notebook else ""
        left = [name for name in lesson.core if name not in solved]
        if left and lesson is here:
            return f"Next: {left[0]}."
        if left:
            return f"Next: {left[0]} in {where}."
        if not lesson.core and lesson is not here:  # we cannot tell whether it has been read
            later = lessons[lessons.index(lesson) + 1 :]
            if not any(solved.intersection(each.core) for each in later):
                return f"Next: {where}."
    return "Nothing is left in the course but what you choose to practise."
