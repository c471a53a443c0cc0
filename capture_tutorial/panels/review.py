"""A viewer for game records."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from ..core import messages
from ..core.game import Game
from ..core.grid import Point
from ..core.state import State
from ..drawing.motion import Motion
from ..drawing.note import Tone
from ..drawing.scene import closed_points, motion_into, scene_of
from ..formats import kept, sgf
from ..formats.sgf.record import Record, Step
from .host import Host, for_a_clicker
from .panel import Control, Frame, Problem, button
from .stepper import slider_controls
from .table import Table, prisoners


def review(
    record: Record | State | str | os.PathLike[str] | None = None, game: Game | None = None
) -> Review:
    """Step through a record, a game up to a state, or a saved file. With none, it waits for one.

    `game` gives the rules for a saved game that is not ready-made.
    """
    if isinstance(record, State):
        game = game or record.game
        record = Record.of(record)
    elif record is not None and not isinstance(record, Record):
        with Path(record).expanduser().open("rb") as file:
            record = _read(file.read(kept.MAX_BYTES + 1), game)
    return Review(record, game=game)


def _read(data: bytes, game: Game | None) -> Record:
    return Record.of(kept.loads(data, game)) if kept.is_kept(data) else sgf.loads(data)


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
        if self._table is None:
            self._table = Table(step.state, to_disk=self._to_disk)
        elif step is not self._left_at:
            self._table.switch_to(step.state)
            self.say("Play on from here. Undo brings back the moves that you tried before.")
        self._left_at = step
        self.host(self._table)

    def _back_to_the_record(self) -> None:
        if self._left_at and self.state is not self._left_at.state:
            self.say("Your moves are kept. Press Play on to return to them.")
        self._motion = None
        self.host(None)

    def _jump(self, what: str, wanted: Callable[[Step], object]) -> None:
        for index in range(self._index + 1, len(self._line)):
            if self._line[index].move and wanted(self._line[index]):
                return self._go(index)
        raise Problem(f"There is no later {what} on this line.")

    def _branch(self, index: int) -> None:
        self._line[self._index + 1 :] = self._line[self._index].child(index).onwards()
        self._go(self._index + 1)

    def own_click(self, point: Point) -> None:
        raise Problem("This is the record. Press Play on to try your own moves from here.")

    def around(self, frame: Frame) -> Frame:
        back = button("Back to the record", self._back_to_the_record)
        return replace(frame, controls=[*frame.controls, [back]])

    def own_frame(self) -> Frame:
        step, record = self._line[self._index], self._record
        scene, notes = replace(scene_of(step.state), motion=self._motion), [*record.warnings]
        notes.append(messages.move_played(step.state) if step.move else "")
        if step.illegal:
            notes.append(f"This move is illegal ({step.illegal.reason}). {step.illegal}")
            scene = scene.marked(cause=step.illegal.points)
        elif step.repeats:
            notes.append("This position has been on the board before.")
        if step.forks > 1:
            notes.append(f"There are {step.forks} variations from here.")
        black, white = (record.info.get(side, "")[:40] or "?" for side in ("black", "white"))
        result = f" Result: {record.info['result'][:30]}" if record.info.get("result") else ""
        players = "" if black == white == "?" else f"Black: {black}. White: {white}."
        message = f"{players}{result}\n{' '.join(filter(None, notes))}".lstrip()
        status = f"Move {step.state.number} of {self._line[-1].state.number}"
        tone: Tone = "bad" if step.illegal or record.warnings else "plain"
        controls = self._controls(step)
        return Frame(
            [scene],
            status,
            prisoners(step.state),
            controls,
            message,
            comment=step.comment[:20_000],
            tone=tone,
        )

    def _controls(self, step: Step) -> list[list[Control]]:
        record, forks = self._record, step.forks
        jumps = [
            button("Next capture", lambda: self._jump("capture", lambda s: s.state.taken)),
            button("Next ko", lambda: self._jump("ko", lambda s: closed_points(s.state))),
            button(
                "Next oddity",
                lambda: self._jump("illegal move or repetition", lambda s: s.illegal or s.repeats),
            ),
        ]
        last_row = [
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
        back, slider, onward = slider_controls("Move", self._index, len(self._line) - 1, self._go)
        back, onward = for_a_clicker(back, onward)
        return [
            [back, slider, onward],
            jumps,
            last_row,
            menus,
        ]
