"""The marks and troubles of one notebook."""

import re
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from .steps import Plan

Status = Literal["passed", "failed", "not attempted", "not checked"]
_BEST_LAST: list[Status] = ["not attempted", "failed", "not checked", "passed"]
_SVG_TAG = re.compile(
    r'</?(svg|title|g|rect|circle|text|polygon|polyline)( (?!on|style)[\w:-]+="[^"<>]*")*/?>'
)


class Action(NamedTuple):
    """One thing that a worker does."""

    what: str  # "run LINE:COLUMN", "check" or "check again"
    cell: int
    name: str  # of the exercise that it defines or checks, if any


class Drawing(NamedTuple):
    size: int
    svg: str  # the board on which an answer went wrong

    @property
    def is_safe(self) -> bool:
        """A student's process drew it, so it may hold only our painter's tags."""
        return "<" not in _SVG_TAG.sub("", self.svg)


class Mark(NamedTuple):
    status: Status = "not attempted"
    cause: str = ""  # the same words for all who made this mistake
    detail: str = ""
    cell: int = 0
    drawing: Drawing | None = None

    @property
    def worth(self) -> int:
        return _BEST_LAST.index(self.status)


@dataclass
class GradedFile:
    """One file's marks. Of several attempts in it, one that passes counts, or else the last."""

    name: str
    plan: Plan = field(default_factory=Plan)
    unread: str = ""  # why some or all of it was not read
    is_other: bool = False  # it is no notebook
    modules: dict[str, str] = field(default_factory=dict)  # the student's .py files beside it
    troubles: list[str] = field(default_factory=list)
    marks: dict[str, Mark] = field(default_factory=dict)
    attempts: dict[str, dict[int, Status]] = field(default_factory=dict)  # by the answer's cell

    def __post_init__(self) -> None:
        for name, cell, why, is_too_new in self.plan.unreadable:
            if is_too_new:
                self.add_mark(name, Mark("not checked", "", why, cell))
            else:
                self.add_mark(name, Mark("failed", "Its cell has a syntax error.", why, cell))

    @property
    def own_cells(self) -> dict[int, str]:
        """The code of those that the student wrote or changed."""
        return {s.cell: s.code for s in self.plan.steps if not s.is_ours and s.code.strip()}

    def has(self, exercise: str) -> bool:
        """Whether it is work on this exercise, even if that is left blank."""
        return exercise in self.plan.held or exercise in self.marks

    def module_with(self, exercise: str) -> str:
        """The name of a file beside it that defines this function, or ""."""
        pattern = rf"(?m)^def {exercise}\("
        return next((name for name, text in self.modules.items() if re.search(pattern, text)), "")

    def add_mark(self, exercise: str, mark: Mark) -> None:
        self.attempts.setdefault(exercise, {})[mark.cell] = mark.status
        earlier = self.marks.get(exercise, mark)
        self.marks[exercise] = max(mark, earlier, key=lambda each: (each.worth, each.cell))

    def notes(self) -> list[str]:
        repeats = [
            f"It has {len(cells)} attempts at {name}. That in cell {self.marks[name].cell} counts."
            for name, cells in self.attempts.items()
            if len(cells) > 1 and set(cells.values()) != {"passed"}
        ]
        return list(filter(None, [self.unread, *self.plan.troubles, *self.troubles, *repeats]))

    def add_error(self, action: Action, why: str) -> None:
        """Note an error outside any call of an answer, or the loss of the process."""
        _, cell, name = action
        self.troubles.append(f"Cell {cell}{f', {name}' if name else ''}: {why}")
        if name and self.marks.get(name, Mark()).cell != cell:
            self.add_mark(name, Mark("failed", "It could not be run to its end.", why, cell))

    def add_event(self, action: Action, event: dict[str, Any]) -> None:
        """Take in a line of the worker's log."""
        match event:
            case {"error": str(why)}:
                self.add_error(action, why[:500])
            case {"status": status, "cause": str(cause), "detail": str(text)}:
                if status in _BEST_LAST:
                    self.add_mark(action.name, Mark(status, cause[:500], text[:1000], action.cell))
            case {"size": int(size), "svg": str(svg)}:
                mark, drawing = self.marks.get(action.name), Drawing(size, svg)
                if mark and mark.cell == action.cell and drawing.is_safe:
                    self.marks[action.name] = mark._replace(drawing=drawing)
