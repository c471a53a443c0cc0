"""The classroom board: the course first, and every game and tool behind More."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Literal, get_args

from ..core.state import State
from ..formats.sgf.record import Record
from ..panels.host import Host, for_a_clicker
from ..panels.overlays import OVERLAYS, toggled
from ..panels.panel import Control, Frame, button
from ..panels.review import Review
from ..panels.table import NOBODY, Group
from ..puzzles.panel import PuzzleSet
from ..rules.go import unlike_go
from ..syllabus.course import Course
from .chooser import Chooser
from .compare import Comparison
from .editor import PositionEditor

Drawer = Literal["Lessons", "Games", "Marks", "Tools"]
Rows = list[list[Control]]
_CHOOSE = "choose"


class Classroom(Host):
    """The table, the editor, the viewer and each comparison keep their work while out of sight."""

    def __init__(
        self,
        course: Course,
        own: State | None = None,
        full_screen: bool = False,
        to_disk: bool = True,
    ) -> None:
        super().__init__()
        self._course, self.full_screen = course, full_screen
        self._chooser = Chooser(course, own, to_disk, self._show_table)
        self._table = self._chooser.table
        self._editor, self._viewer = PositionEditor(), Review(None, to_disk)
        self._recorded: State | None = None  # as the viewer last had it
        self._comparisons: dict[str, Comparison] = {}
        self._drawer: Drawer | None = None  # which part of More is open
        self._show_table()

    @property
    def state(self) -> State:
        return self._table.state

    def _show_table(self, news: str = "") -> None:
        self.host(self._table)
        self.say(news)

    def _edit(self) -> None:
        self._editor.edit(self.state)
        self.host(self._editor)

    def _leave_editor(self) -> None:
        kept = "Your arrangement is kept. Press Edit to return to it."
        self._show_table(kept if self._editor.changed else "")

    def _play_arrangement(self) -> None:
        self._chooser.play_from(self._editor.position())

    def _record(self) -> None:
        if self._recorded is not self.state:
            self._viewer.open(Record.of(self.state))
            self._viewer.go_to(self.state.number)
            self._recorded = self.state
        self.host(self._viewer)

    def _choose_puzzle(self, name: str) -> None:
        puzzles = self._course.puzzles
        if name in puzzles:
            first = list(puzzles).index(name)
            self.host(PuzzleSet(list(puzzles.values()), lambda _: None, first=first))

    def _compare(self, title: str) -> None:
        if contrast := self._course.contrasts.get(title):
            self.host(self._comparisons.setdefault(title, Comparison(contrast)))

    def _lessons(self) -> Rows:
        course, inner = self._course, self.inner
        puzzles = [
            (f"{number:02} {puzzle.name}", puzzle.name)
            for number, lesson in course.lessons.items()
            for puzzle in lesson.puzzles
        ]
        position = self._chooser.setup.title if inner is self._table else ""
        contrast = inner.title if isinstance(inner, Comparison) else ""
        return [
            [Control("menu", label, action, value or _CHOOSE, options)]
            for label, action, value, options in (
                ("Position", self._chooser.show_position, position, [_CHOOSE, *course.positions]),
                ("Puzzle", self._choose_puzzle, "", [(_CHOOSE, _CHOOSE), *puzzles]),
                ("Compare", self._compare, contrast, [_CHOOSE, *course.contrasts]),
            )
        ]

    def _marks(self) -> Rows:
        shown = self.inner if isinstance(self.inner, Comparison) else self._table

        def toggle(name: str, on: bool) -> None:
            shown.act(setattr, shown, "overlays", toggled(shown.overlays, name, on))

        toggles = [
            Control("toggle", name.capitalize(), partial(toggle, name), name in shown.overlays)
            for name in OVERLAYS
        ]
        return [toggles[:3], toggles[3:]]

    def _open(self, drawer: Drawer | None, _: bool = True) -> None:
        self._drawer = drawer

    def _more(self, drawers: dict[Drawer, Rows]) -> Rows:
        """The More button; or, once it is pressed, its tabs and the drawer that is open."""
        if self._drawer is None:
            return [[button("More", partial(self._open, "Lessons"), weight="quiet")]]
        drawer = self._drawer if self._drawer in drawers else "Lessons"
        tabs = [
            Control("tab", name, partial(self._open, name), name == drawer)
            for name in get_args(Drawer)
            if name in drawers and len(drawers) > 1
        ]
        return [
            [*tabs, button("Less", partial(self._open, None), weight="quiet")],
            *drawers[drawer],
        ]

    def _around_table(self, frame: Frame) -> Frame:
        chooser, position = self._chooser, self._chooser.position

        def controls(*groups: Group) -> list[Control]:
            return [each for row in frame.controls for each in row if each.group in groups]

        playing = controls(Group.UNDO, Group.REDO, Group.REPLAY, Group.GIVE_UP)
        typing, bot = controls(Group.TYPING), controls(Group.BOT)
        if position and position.topic and not self._drawer:  # only what showing a capture needs
            replaying = controls(Group.REPLAY) if self.state.number else []
            playing, typing = controls(Group.UNDO, Group.REDO) + replaying, []
        playing = [each for each in playing if each.enabled or each.group is Group.UNDO]
        tools = [button("Edit", self._edit)]
        if not unlike_go(self.state.game):
            tools.append(button("Record", self._record))
        topics = chooser.topics()
        drawers: dict[Drawer, Rows] = {
            "Lessons": self._lessons(),
            "Games": [*chooser.menus(), bot],
            "Marks": self._marks(),
            "Tools": [tools, controls(Group.SAVING)],
        }
        if self._drawer:
            rows = [playing, typing, *self._more(drawers)]
        else:
            against = bot if self._table.opponent != NOBODY else []
            course, game = [topics[:3], topics[3:]], [typing, against, playing]
            rows = [*course, *game] if position else [playing, typing, against, *course]
            rows[-1] = rows[-1] + self._more(drawers)[0]
        if not position:
            return replace(frame, controls=rows)
        return replace(
            frame,
            status=position.question,
            details=f"{chooser.setup.title}\n{frame.status}",
            controls=[chooser.steps(), *rows],
            moves=frame.moves if self._drawer else "",
        )

    def around(self, frame: Frame) -> Frame:
        inner, rows = self.inner, [list(row) for row in frame.controls]
        back = button("Back to the game", self._show_table)
        if inner is self._table:
            return self._around_table(frame)
        if isinstance(inner, PositionEditor):
            done = button("Play from here", self._play_arrangement, weight="main")
            rows.append([done, replace(back, action=self._leave_editor)])
        elif isinstance(inner, Comparison):
            mine = button("Use my position", lambda: inner.act(inner.begin_at, self.state))
            drawers: dict[Drawer, Rows] = {"Lessons": self._lessons(), "Marks": self._marks()}
            rows += [[mine, back], *self._more(drawers)]
        elif isinstance(inner, PuzzleSet):
            rows[-1] = for_a_clicker(*rows[-1])
            more, *menus = self._more({"Lessons": self._lessons()})
            rows += [[back, *more], *menus]
        else:
            rows.append([back])
        return replace(frame, controls=rows)
