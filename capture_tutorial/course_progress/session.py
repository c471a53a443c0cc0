"""One learner's place in a course."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path

from ..drawing.note import Note, present
from ..syllabus import material
from ..syllabus.course import Course
from . import progress_file


class Session:
    """The course, what has been solved, and how many hints have been given.

    What is solved is kept in the folder, where other kernels see it. Hints start afresh.
    """

    def __init__(self, course: Course, folder: Path | None = None) -> None:
        self._given = self._course = course
        self._material = folder / material.NAME if folder else None
        self._material_text: bytes | None = None
        self.hints_given: Counter[str] = Counter()
        self.watchers: list[Callable[[], None]] = []
        self.trouble = ""  # why progress is not being kept
        self.unread = ""  # why what was kept cannot be read
        self._path = progress_file.path_in(folder) if folder else None
        self._last_read: set[str] = set()
        self._unsaved: dict[str, bool] = {}
        self._solved_here: set[str] = set()

    @property
    def course(self) -> Course:
        """With the folder's own material, as it is now. A fault in that stops no lesson."""
        path = self._material
        text = path.read_bytes() if path and path.is_file() else None
        if path and text != self._material_text:
            self._course, self._material_text = self._given, text
            try:
                self._course = material.with_material(self._given, path)
            except ValueError as error:
                present(Note("", str(error), tone="bad"))
            for fault in self._course.faults:
                present(Note("", fault, tone="bad"))
        return self._course

    @property
    def solved(self) -> set[str]:
        self.unread = ""
        try:
            if self._path:
                self._last_read = progress_file.read(self._path)
        except (OSError, ValueError) as error:
            self.unread = f"Earlier progress cannot be read ({error})."
            # What we knew is written down again at the next chance.
            self._unsaved = dict.fromkeys(self._last_read, True) | self._unsaved
        return progress_file.changed(self._last_read, self._unsaved)

    @property
    def is_kept(self) -> bool:
        """Whether the folder's file holds all that is solved."""
        return bool(self._path) and not self.trouble

    def record(self, name: str, solved: bool = True, attempted: bool = True) -> None:
        """Progress follows the last check.

        But an exercise that is not attempted undoes only what this kernel saw solved. It may
        stand in a fresh copy of the lesson, with the answer safe in another.
        """
        if solved:
            self._solved_here.add(name)
        if (name in self.solved) != solved and (attempted or name in self._solved_here):
            self._unsaved[name] = solved
        if self._path and self._unsaved:
            self._save(self._path)
        for watcher in list(self.watchers):
            watcher()

    def _save(self, path: Path) -> None:
        try:
            copy = progress_file.write(path, self._unsaved)
        except (OSError, progress_file.TooNew) as error:
            why = f"{path}: {error.strerror}" if isinstance(error, OSError) else error
            said = self.trouble
            self.trouble = f"Progress cannot be kept ({why}). It lasts until the kernel stops."
            if not said:
                present(Note("", self.trouble))
            return
        self._last_read = progress_file.changed(self._last_read, self._unsaved)
        self._unsaved, self.trouble = {}, ""
        if copy:
            text = f"{path.name} was damaged, so a new one was started. The old one is {copy.name}."
            present(Note("", text))
