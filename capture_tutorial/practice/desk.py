"""One learner's place in a course."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

from .course import Course


class Desk:
    """The course, what has been solved, and how many hints have been given."""

    def __init__(self, course: Course, folder: Path | None = None) -> None:
        self.folder = folder
        self.course = course
        self.solved: set[str] = set()
        self.hints_given: Counter[str] = Counter()
        self.watchers: list[Callable[[], None]] = []

    def record(self, name: str, solved: bool = True) -> None:
        if solved:
            self.solved.add(name)
        else:
            self.solved.discard(name)
        for watcher in list(self.watchers):
            watcher()
