"""What has been solved since the kernel started."""

from collections.abc import Callable
from typing import Any

from ..drawing.note import Note

_solved: set[str] = set()
_watchers: list[Callable[[], None]] = []


def record(name: str, solved: bool) -> None:
    (_solved.add if solved else _solved.discard)(name)
    for watcher in list(_watchers):
        watcher()


class Progress:
    """A note that keeps itself up to date."""

    def __init__(self, names: dict[str, list[str]]) -> None:
        self._names = names

    def _note(self) -> Note:
        every = [name for names in self._names.values() for name in names]
        lines = [
            f"{kind} {status}: {', '.join(chosen)}"
            for kind, names in self._names.items()
            for status, wanted in (("solved", True), ("left", False))
            if (chosen := [name for name in names if (name in _solved) == wanted])
        ]
        done = len(_solved.intersection(every))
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
            _watchers.remove(update)
            close_tree(widget)

        _watchers.append(update)
        on_rerun(close)
        return dict(
            widget._repr_mimebundle_(), **{"text/plain": repr(self), "text/html": widget.value}
        )


def progress(lesson: int) -> Progress:
    """A lesson's puzzles and exercises: which are solved, and which are left."""
    from ..course import BY_LESSON as EXERCISES
    from ..course.catalogue import BY_LESSON as PUZZLES

    if lesson not in PUZZLES and lesson not in EXERCISES:
        raise ValueError(
            f"Lesson {lesson!r} has no puzzle or exercise. Give a number from 0 to 11."
        )
    return Progress(
        {
            "Puzzles": [puzzle.name for puzzle in PUZZLES.get(lesson, ())],
            "Exercises": [exercise.name for exercise in EXERCISES.get(lesson, ())],
        }
    )
