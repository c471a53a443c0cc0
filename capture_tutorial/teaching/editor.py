"""Arrange a position by hand."""

from functools import partial
from typing import NamedTuple

from .. import rules
from ..core.board import Board
from ..core.diagram import read_turn
from ..core.grid import Point
from ..core.messages import side
from ..core.players import PLAYERS, Piece, Player
from ..core.state import State
from ..drawing.painters.png import render
from ..drawing.scene import Scene
from ..panels.panel import Control, Frame, Panel, Problem, button


class _Draft(NamedTuple):
    board: Board
    to_play: Player
    text: str  # what the Diagram box holds, which may not have been used yet


def _drafted(board: Board, to_play: Player) -> _Draft:
    return _Draft(board, to_play, f"{board.to_text()}\n{side(board, to_play)} to play")


class PositionEditor(Panel):
    def __init__(self) -> None:
        super().__init__()
        self._source: State | None = None
        self._drafts: list[_Draft] = []  # the last is on show
        self._undone: list[_Draft] = []
        self.changed = False  # whether the person has done anything since `take_up`

    def take_up(self, state: State) -> None:
        """Edit this state. Earlier work stays on show if it began here, or else an Undo away."""
        news = ""
        if state is not self._source:
            had_work = self.changed
            if self._drafts and not had_work:
                self._drafts.pop()
            self._source = state
            self._has_kings = bool(state.board.kings) or rules.crown in state.game.effects
            self._tool: Piece | None = "X"
            self._set(state.board, state.to_play)
            self.changed = False
            news = "Undo brings back your last arrangement." if had_work else ""
        self.act(self.say, news)

    def position(self) -> tuple[Board, Player]:
        """The board and who is to play. A diagram that waits in the box is used first."""
        board, to_play, text = self._drafts[-1]
        if text != _drafted(board, to_play).text:
            try:
                self._set(Board.from_text(text, board.look), read_turn(text) or to_play)
            except ValueError as error:
                raise Problem(str(error)) from None
        return self._drafts[-1].board, self._drafts[-1].to_play

    def _set(self, board: Board, to_play: Player | None = None) -> None:
        self._drafts.append(_drafted(board, to_play or self._drafts[-1].to_play))
        self._undone.clear()
        self._png, self.changed = b"", True

    def _travel(self, source: list[_Draft], other: list[_Draft]) -> None:
        other.append(source.pop())
        self._png, self.changed = b"", True

    def _type(self, text: str) -> None:
        self._drafts[-1], self.changed = self._drafts[-1]._replace(text=text), True

    def clicked(self, point: Point) -> None:
        board, to_play, text = self._drafts[-1]
        if text != _drafted(board, to_play).text:
            self.say("The diagram in the box was not used. Undo brings it back.")
        self._set(board.put(point, None if board[point] == self._tool else self._tool))

    def _take_picture(self) -> None:
        self._png = render([Scene(self.position()[0])])[0]
        self.say("The picture is ready. Its link is below the buttons.", "good")

    def _pick(self, piece: Piece | None, _: bool) -> None:
        self._tool = piece

    def _give_turn(self, player: Player) -> None:
        self._set(self.position()[0], player)

    def frame(self) -> Frame:
        board, to_play, text = self._drafts[-1]
        names = {player: side(board, player) for player in PLAYERS}
        tools: dict[str, Piece | None] = {name: piece for piece, name in names.items()}
        if self._has_kings:
            tools |= {f"{names['X']} king": "K", f"{names['O']} king": "Q"}
        tools["Erase"] = None
        movers = [(name, player) for player, name in names.items()]
        controls = [
            [
                Control("toggle", name, partial(self._pick, piece), piece == self._tool)
                for name, piece in tools.items()
            ],
            [
                button("Undo", lambda: self._travel(self._drafts, self._undone), self._drafts[1:]),
                button("Redo", lambda: self._travel(self._undone, self._drafts), self._undone),
                button("Clear", lambda: self._set(board.put(board.points, None))),
            ],
            [
                Control("entry", "Point", self.click, None, ["such as B2, then Enter"]),
                Control("menu", "To play", self._give_turn, to_play, movers),
            ],
            [Control("area", "Diagram", self._type, text)],
            [
                button("Use diagram", self.position),
                button("Copy diagram", lambda: self.say("The diagram is copied."), copies=text),
                button("Save picture", self._take_picture),
            ],
        ]
        return Frame(
            [Scene(board)],
            "Edit the position",
            "",
            controls,
            message="Click to place or erase. Or paste a diagram, and press Use diagram.",
            download=("position.png", self._png) if self._png else None,
        )
