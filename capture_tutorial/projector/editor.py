"""Arrange a position by hand."""

from functools import partial
from typing import NamedTuple

from ..core.board import Board
from ..core.diagram import read_turn
from ..core.grid import Point
from ..core.messages import side
from ..core.players import PLAYERS, Piece, Player
from ..core.state import State
from ..drawing.painters.png import encoded, has_pillow
from ..drawing.painters.svg import svg
from ..drawing.scene import Scene
from ..drawing.sheet import lay_out
from ..panels.panel import Control, Frame, Panel, Problem, button
from ..panels.undo import UndoStack
from ..rules.moves import makes_kings


class _Draft(NamedTuple):
    board: Board
    to_play: Player
    text: str  # what the Diagram box holds, which may not have been used yet

    @property
    def is_typed(self) -> bool:
        return self != _drafted(self.board, self.to_play)


def _drafted(board: Board, to_play: Player) -> _Draft:
    colour = side(board.with_look(board.look), to_play)  # a diagram knows no game's own names
    return _Draft(board, to_play, f"{board.to_text()}\n{colour} to play")


class PositionEditor(Panel):
    def __init__(self) -> None:
        super().__init__()
        self._source: State | None = None
        self._first = _drafted(Board(1), "X")  # of the state that is being edited
        self._drafts = UndoStack(self._first)
        self._picture: tuple[Board, tuple[str, bytes]] | None = None

    @property
    def changed(self) -> bool:
        """Whether the person has done anything since `edit`."""
        return self._drafts.now is not self._first or bool(self._drafts.future)

    def edit(self, state: State) -> None:
        """Earlier work stays on show if it began at this state. If not, Undo brings it back."""
        news = ""
        if state is not self._source:
            first = _drafted(state.board, state.to_play)
            if self.changed:
                self._drafts.add(first)
                news = "Undo brings back your last arrangement."
            else:
                self._drafts.now = first
            self._source, self._first = state, first
            self._has_kings = bool(state.board.kings) or makes_kings(state.game)
            self._tool: Piece | None = "X"
        self.act(self.say, news)

    def position(self) -> tuple[Board, Player]:
        """The board and who is to play. A diagram that waits in the box is used first."""
        board, to_play, text = self._drafts.now
        if self._drafts.now.is_typed:
            try:
                typed = Board.from_text(text, board.look)
                board = board.arranged_as(typed) if board.grid.layout.links else typed
                to_play = read_turn(text) or to_play
            except ValueError as error:
                raise Problem(str(error)) from None
            self._drafts.now = _drafted(board, to_play)  # the typing was the step for Undo
        return board, to_play

    def _set(self, board: Board, to_play: Player | None = None) -> None:
        self._drafts.add(_drafted(board, to_play or self._drafts.now.to_play))

    def _type(self, text: str) -> None:
        """All that is typed, until it is used, is one step for Undo."""
        if not self._drafts.now.is_typed:
            self._drafts.add(self._drafts.now)
        self._drafts.now = self._drafts.now._replace(text=text)

    def clicked(self, point: Point) -> None:
        board = self._drafts.now.board
        if self._drafts.now.is_typed:
            self.say("The diagram in the box was not used. Undo brings it back.")
        self._set(board.put(point, None if board[point] == self._tool else self._tool))

    def _take_picture(self) -> None:
        board, _ = self.position()
        sheet = lay_out([Scene(board)])
        if has_pillow():
            self._picture = board, ("position.png", encoded(sheet))
        else:  # as on the site
            self._picture = board, ("position.svg", svg(sheet, Scene(board).alt()).encode())
        self.say("The picture is ready. Its link is below the buttons.", "good")

    def _pick(self, piece: Piece | None, _: bool) -> None:
        self._tool = piece

    def _give_turn(self, player: Player) -> None:
        self._set(self.position()[0], player)

    def frame(self) -> Frame:
        board, to_play, text = self._drafts.now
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
                button("Undo", self._drafts.undo, self._drafts.past),
                button("Redo", self._drafts.redo, self._drafts.future),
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
        picture = self._picture[1] if self._picture and self._picture[0] is board else None
        return Frame(
            [Scene(board)],
            "Edit the position",
            "",
            controls,
            message="Click to place or erase. Or paste a diagram, and press Use diagram.",
            download=picture,
        )
