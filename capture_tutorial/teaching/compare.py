"""Two boards that follow the same clicks under different rules."""

from collections.abc import Callable
from dataclasses import replace

from ..core.grid import Point
from ..core.messages import move_played
from ..core.state import State
from ..panels.panel import Control, Frame, Panel, button
from ..panels.table import Table


class Comparison(Panel):
    def __init__(self, title: str, left: State, right: State, advice: str = "") -> None:
        super().__init__()
        self._names, self._advice = title.split(" | "), advice
        self.tables = Table(left), Table(right)
        self._pairs = [(left, right, "")]  # the states after each move, and where they first parted
        self._news = ""

    def clicked(self, point: Point) -> None:
        self._both(lambda table: table.click(point))

    def _both(self, do: Callable[[Table], None]) -> None:
        *before, parted = self._pairs[-1]
        for table in self.tables:
            do(table)
        left, right = (table.state for table in self.tables)
        said = [
            table.message if table.state is old else move_played(table.state)
            for table, old in zip(self.tables, before, strict=True)
        ]
        self._news = said[0] if said[0] == said[1] else f"Left: {said[0]}\nRight: {said[1]}"
        if not parted and (left.board, left.to_play) != (right.board, right.to_play):
            parted = f"They part at move {max(left.number, right.number)}."
        if [left, right] != before:
            self._pairs.append((left, right, parted))

    def _keep(self, count: int) -> None:
        del self._pairs[max(1, count) :]
        self._news = ""
        left, right, _ = self._pairs[-1]
        self.tables = Table(left), Table(right)

    def frame(self) -> Frame:
        left, right, parted = self._pairs[-1]
        differ = [point for point in left.board if left.board[point] != right.board[point]]
        scenes = [
            replace(table.current().scenes[0], caption=name).marked(cause=differ)
            for table, name in zip(self.tables, self._names, strict=True)
        ]

        def enter(text: str) -> None:
            self._both(lambda table: table.enter(text))

        buttons = [
            button("Undo", lambda: self._keep(len(self._pairs) - 1), self._pairs[1:]),
            button("Reset", lambda: self._keep(1)),
            button("Pass", lambda: enter("pass"), left.game.passing != "never"),
        ]
        controls = [buttons, [Control("entry", "Move", enter, None, ["type it, then Enter"])]]
        status = parted or f"The same so far. {self.tables[0].current().status}"
        details = "Left: {}. Right: {}.".format(*self._names)
        return Frame(scenes, status, details, controls, message=self._news or self._advice)
