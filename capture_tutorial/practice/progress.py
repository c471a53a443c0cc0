"""What has been solved since the kernel started."""

from typing import Any

from ..drawing.note import Note
from .desk import Desk


class Progress:
    """A note that keeps itself up to date."""

    def __init__(self, desk: Desk, names: dict[str, list[str]]) -> None:
        self._desk, self._names = desk, names

    def _note(self) -> Note:
        every = [name for names in self._names.values() for name in names]
        lines = [
            f"{kind} {status}: {', '.join(chosen)}"
            for kind, names in self._names.items()
            for status, wanted in (("solved", True), ("left", False))
            if (chosen := [name for name in names if (name in self._desk.solved) == wanted])
        ]
        done = len(self._desk.solved.intersection(every))
        return Note(
            f"{done} of {len(every)} solved.",
            "\n".join(lines),
            tone="good" if done == len(every) else "plain",
        )

    def __repr__(self) -> str:
        return repr(self._note())

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        import ipywidgets

        from ..widgets.workarounds import close_tree, on_rerun

        widget = ipywidgets.HTML(self._note()._repr_html_())

        def update() -> None:
            widget.value = self._note()._repr_html_()

        def close() -> None:
            self._desk.watchers.remove(update)
            close_tree(widget)

        self._desk.watchers.append(update)
        on_rerun(close)
        return dict(
            widget._repr_mimebundle_(), **{"text/plain": repr(self), "text/html": widget.value}
        )


def progress_of(desk: Desk, number: int | None) -> Progress:
    """A lesson's puzzles and exercises: which are solved, and which are left."""
    lesson = desk.course.lessons.get(number)
    if not lesson or not (lesson.puzzles or lesson.exercises):
        raise ValueError(f"Lesson {number!r} has no puzzle or exercise.")
    puzzles, exercises = (
        [each.name for each in kind] for kind in (lesson.puzzles, lesson.exercises)
    )
    return Progress(desk, {"Puzzles": puzzles, "Exercises": exercises})
