"""A viewer for game records."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import replace

from ..core import messages
from ..core.game import Game
from ..core.grid import Point
from ..core.state import State
from ..drawing.motion import Motion
from ..drawing.note import Tone
from ..drawing.scene import Scene, closed_points, motion_into, scene_of
from ..formats import saved_game, sgf
from ..formats.sgf.files import read_bytes
from ..formats.sgf.header import how_it_counts
from ..formats.sgf.record import Record, Step
from ..rules.scoring import both_passed
from .host import Host, for_a_clicker
from .panel import Control, Frame, Problem, button, quiet
from .stepper import slider_controls
from .table import Table
from .tallies import counts

_MARKS = {"TR": "triangle", "SQ": "square", "CR": "circle", "MA": "cross", "M": "cross"}
_MARKS |= {"SL": "found", "TB": "black_territory", "TW": "white_territory"}
_A_CHOICE = "#a9e58b"  # behind a point where the record goes on, unless a plain dot shows that


def review(
    record: Record | State | str | os.PathLike[str] | None = None, game: Game | None = None
) -> Review:
    """Step through a record, a game up to a state, or a saved file. With none, it waits for one.

    `game` gives the rules for a saved game that is not ready-made.
    """
    if isinstance(record, State):
        game = game or record.game
        record = Record.of(record)
    elif isinstance(record, str | os.PathLike):
        record = _read(read_bytes(record), game)
    elif not isinstance(record, Record | None):
        raise TypeError("review takes a record, a file's path or a state, such as a board's state.")
    return Review(record, game=game)


def _read(data: bytes, game: Game | None) -> Record:
    return (
        Record.of(saved_game.loads(data, game))
        if saved_game.is_saved_game(data)
        else sgf.loads(data)
    )


class Review(Host):
    """`state` is the position on show. Playing on puts a table in the viewer's place."""

    def __init__(
        self, record: Record | None, to_disk: bool = True, game: Game | None = None
    ) -> None:
        super().__init__()
        self._to_disk, self.game = to_disk, game
        self._table: Table | None = None  # where the person plays on, and from which step
        self._left_at: Step | None = None
        self.open(
            record or sgf.loads("(;SZ[9]C[Press Open to choose an SGF record or a saved game.])")
        )

    @property
    def state(self) -> State:
        return self.inner.state if isinstance(self.inner, Table) else self._line[self._index].state

    def go_to(self, move: int) -> None:
        """Show the position after this move of the current line."""
        reached = [i for i, step in enumerate(self._line) if step.state.number <= move]
        self.act(self._go, max(reached, default=0))

    def open(self, record: Record) -> None:
        self._record, self._line, self._index = record, list(record.steps), 0
        self._motion: Motion | None = None
        self.host(None)

    def _upload(self, data: bytes) -> None:
        try:
            self.open(_read(data, self.game))
        except ValueError as error:
            raise Problem(str(error)) from None

    def _go(self, index: int) -> None:
        before, self._index = self._index, max(0, min(index, len(self._line) - 1))
        step = self._line[self._index]
        self._motion = motion_into(step.state) if step.move and self._index > before else None
        self.host(None)

    def _play_on(self) -> None:
        """One table serves throughout, so that its Undo reaches every move that was tried."""
        step = self._line[self._index]
        state = step.state.resigned_by(None)
        if self._table is None:
            self._table = Table(state, to_disk=self._to_disk)
        elif step is not self._left_at:
            self._table.switch_to(state)
            self.say("Play on from here. Undo brings back the moves that you tried before.")
        self._left_at = step
        self.host(self._table)

    def _back_to_the_record(self) -> None:
        if self._left_at and self.state.previous is not self._left_at.state.previous:
            self.say("Your moves are kept. Press Play on to return to them.")
        self._motion = None
        self.host(None)

    def _jump(self, what: str, wanted: Callable[[Step], object], onward: bool = True) -> None:
        later, earlier = range(self._index + 1, len(self._line)), range(self._index - 1, 0, -1)
        for index in later if onward else earlier:
            if self._line[index].move and wanted(self._line[index]):
                return self._go(index)
        raise Problem(f"There is no {'later' if onward else 'earlier'} {what} on this line.")

    def _branch(self, index: int) -> None:
        if index < 0:  # the menu's title
            return
        self._line[self._index + 1 :] = self._line[self._index].child(index).onwards()
        self._go(self._index + 1)

    def _shared_with_main_line(self) -> int:
        """How many steps of this line, from the first, are the main line's."""
        return sum(step.on_main_line for step in self._line)

    def _to_main_line(self) -> None:
        fork, self._line = self._shared_with_main_line() - 1, list(self._record.steps)
        self._go(min(self._index, fork))

    def own_click(self, point: Point) -> None:
        choices = self._line[self._index].choices()
        if point not in choices:
            raise Problem("The record does not go on there. Press Play on to try your own moves.")
        self._branch(choices[point])
        while not self._line[self._index].move:
            self._go(self._index + 1)

    def around(self, frame: Frame) -> Frame:
        back = button("Back to the record", self._back_to_the_record)
        return replace(frame, controls=[*frame.controls, [back]])

    def own_frame(self) -> Frame:
        step, record = self._line[self._index], self._record
        scene, notes = replace(_drawn(step), motion=self._motion), [*record.warnings]
        notes.append(messages.move_played(step.state) if step.move else "")
        if step.illegal:
            notes.append(f"This move is illegal ({step.illegal.reason}). {step.illegal}")
            scene = scene.marked(cause=step.illegal.points)
        elif step.repeats:
            notes.append("This position has been on the board before.")
        if step.forks > 1:
            how = (
                " The dot goes straight on, and a number branches off. Click one."
                if step.choices()
                else ""
            )
            notes.append(f"There are {step.forks} variations from here.{how}")
        if not self._line[-1].on_main_line:
            fork = self._line[self._shared_with_main_line() - 1].state.number
            where = "This line leaves" if step.on_main_line else "It left"
            notes.insert(0, f"{where} the main line after move {fork}.")
        elif step is self._line[-1] and _is_counted(step):
            notes.append(how_it_counts(record.info.get("rules", "")))
        black, white = (record.info.get(side, "")[:40] or "?" for side in ("black", "white"))
        result = f" Result: {record.info['result'][:30]}" if record.info.get("result") else ""
        players = "" if black == white == "?" else f"Black: {black}. White: {white}."
        message = f"{players}{result}\n{' '.join(filter(None, notes))}".lstrip()
        status = f"Move {step.state.number} of {self._line[-1].state.number}"
        status += "" if step.on_main_line else ", in a variation"
        tone: Tone = "bad" if step.illegal or record.warnings else "plain"
        controls = self._controls(step)
        return Frame(
            [scene],
            status,
            f"{_turn(step, record)} {counts(step.state)}".strip(),
            controls,
            message,
            comment=step.comment[:20_000],
            tone=tone,
        )

    def _controls(self, step: Step) -> list[list[Control]]:
        record, forks = self._record, step.forks
        jumps = [
            button("Next capture", lambda: self._jump("capture", lambda s: s.state.taken)),
            button("Previous ko", lambda: self._jump("ko", _is_ko, onward=False)),
            button("Next ko", lambda: self._jump("ko", _is_ko)),
            button(
                "Next oddity",
                lambda: self._jump("illegal move or repetition", lambda s: s.illegal or s.repeats),
            ),
        ]
        last = len(self._line) - 1
        last_row = [
            button("First", lambda: self._go(0), self._index > 0),
            button("Last", lambda: self._go(last), self._index < last),
            button("Play on", self._play_on),
            Control("upload", "Open", self._upload),
        ]
        menus = []
        if record.games_in_file > 1:
            numbers = range(1, min(record.games_in_file, 5000) + 1)
            menus.append(
                Control(
                    "menu",
                    "Game",
                    lambda n: self.open(record.other(n)),
                    record.number,
                    numbers,
                )
            )
        if forks > 1:
            options = [
                ("choose", -1),
                ("1 (main line)", 0),
                *((str(i + 1), i) for i in range(1, min(forks, 400))),
            ]
            menus.append(Control("menu", "Variation", self._branch, -1, options))
        if not self._line[-1].on_main_line:
            menus.append(button("Main line", self._to_main_line))
        back, slider, onward = slider_controls("Move", self._index, last, self._go)
        back, onward = for_a_clicker(back, onward)
        return [[back, slider, onward], quiet(jumps), quiet(last_row), menus]


def _drawn(step: Step) -> Scene:
    """The position, with what the record's author drew on it, and its variations."""
    scene = scene_of(step.state)
    labels = {
        point: "".join(filter(str.isprintable, text[:6])) for point, text in step.labels.items()
    }
    covered = set(labels)
    for name, mark in _MARKS.items():
        covered |= set(points := step.marked(name))
        scene = scene.marked(**{mark: points})
    choices = step.choices() if step.forks > 1 else {}
    branches = {
        point: str(index + 1) for point, index in choices.items() if index
    }  # as in the menu
    tints = dict.fromkeys(branches.keys() | choices.keys() & covered, _A_CHOICE)
    scene = replace(scene, labels=branches | labels, tints=tints)
    return scene.marked(move=choices.keys() - branches.keys())


def _is_ko(step: Step) -> bool:
    return bool(closed_points(step.state))


def _is_counted(step: Step) -> bool:
    return bool(step.state.game.scoring) and both_passed(step.state)


def _turn(step: Step, record: Record) -> str:
    state, scoring = step.state, step.state.game.scoring
    if record.resigned and step is record.steps[-1]:
        state = state.resigned_by(record.resigned)
    if state.resigned:
        return messages.status(state)
    if scoring and both_passed(state) and not step.forks:
        count = messages.verdict(state.board, scoring(state.board, state.dead).result)
        return f"By our count: {count}"
    if step.forks or not state.is_over:
        return f"{messages.side(state.board, step.next_player)} to play."
    return messages.status(state)
