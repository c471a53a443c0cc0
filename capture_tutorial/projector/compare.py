"""Two boards that follow the same clicks under different rules."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from ..core import messages
from ..core.game import Game
from ..core.grid import Point
from ..core.state import State, changed
from ..panels.panel import Control, Frame, Panel, button
from ..panels.table import Table
from ..panels.undo import UndoStack
from ..syllabus.course import Contrast
from .setups import board_of


class _Pair(NamedTuple):
    left: State
    right: State
    first_difference: int | None = None  # the move at which they first differed


class Comparison(Panel):
    def __init__(self, contrast: Contrast) -> None:
        super().__init__()
        self.title, self._contrast = contrast.title, contrast
        self.overlays: list[str] = []
        board = board_of(contrast.diagram)
        self._start = _Pair(contrast.left.start(board), contrast.right.start(board))
        self._pairs = UndoStack(self._start)
        self._tables: tuple[Table, Table]
        self._set_up_tables()

    def begin_at(self, state: State) -> None:
        """Put this position on both boards, with the history that ko needs."""
        self._jump(
            _paired(
                _under_rules(self._contrast.left, state), _under_rules(self._contrast.right, state)
            )
        )

    def clicked(self, point: Point) -> None:
        self._on_both(lambda table: table.click(point))

    def _on_both(self, do: Callable[[Table], None]) -> None:
        before = self._pairs.now
        for table in self._tables:
            do(table)
        left, right = (
            table.message if table.state is old else messages.move_played(table.state)
            for table, old in zip(self._tables, before[:2], strict=True)
        )
        self._news = left if left == right else f"Left: {left}\nRight: {right}"
        self._pairs.add_if_changed(
            _paired(self._tables[0].state, self._tables[1].state, before.first_difference)
        )

    def _jump(self, pair: _Pair) -> None:
        self._pairs.add_if_changed(pair)
        self._set_up_tables()

    def _undo(self) -> None:
        if not self._is_mid_move():
            self._pairs.undo()
        self._set_up_tables()

    def _is_mid_move(self) -> bool:
        return any(table.is_mid_move for table in self._tables)

    def _redo(self) -> None:
        self._pairs.redo()
        self._set_up_tables()

    def _set_up_tables(self) -> None:
        self._news = ""
        self._tables = Table(self._pairs.now.left), Table(self._pairs.now.right)

    def frame(self) -> Frame:
        left, right, first_difference = pair = self._pairs.now
        for table in self._tables:
            if table.overlays != self.overlays:
                table.act(setattr, table, "overlays", list(self.overlays))
        differ = [point for point in left.board if left.board[point] != right.board[point]]
        frames, names = [table.current() for table in self._tables], self._contrast.names
        scenes = [
            replace(frame.scenes[0], caption=name).marked(cause=differ)
            for frame, name in zip(frames, names, strict=True)
        ]
        details = "\n".join(
            f"{place}{' has ended' if state.is_over else ''}: {frame.status}"
            for place, state, frame in zip(("Left", "Right"), pair[:2], frames, strict=True)
        )

        def enter(text: str) -> None:
            self._on_both(lambda table: table.enter(text))

        buttons = [
            button("Undo", self._undo, self._pairs.past or self._is_mid_move()),
            button("Redo", self._redo, self._pairs.future),
            button("Reset", lambda: self._jump(self._start)),
        ]
        if left.game.passing != "never":
            buttons.append(button("Pass", lambda: enter("pass")))
        controls = [buttons, [Control("entry", "Move", enter, None, ["type it, then Enter"])]]
        status = (
            "The same so far."
            if first_difference is None
            else f"They part at move {first_difference}."
        )
        advice = f" Try {self._contrast.moves}." if pair == self._start else ""
        message = self._news or f"Both boards follow your clicks.{advice}"
        return Frame(scenes, status, details, controls, message=message)


def _paired(left: State, right: State, first_difference: int | None = None) -> _Pair:
    one, other = ((state.position, state.is_over) for state in (left, right))
    if first_difference is None and one != other:
        first_difference = max(left.number, right.number)
    return _Pair(left, right, first_difference)


def _under_rules(game: Game, state: State) -> State:
    """The state under other rules. A game on another kind of board leaves only its pieces."""
    if state.board.look == game.look:
        return changed(state, game=game)
    return game.start(state.board, state.to_play)
