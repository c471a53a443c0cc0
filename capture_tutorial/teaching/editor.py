"""Arrange a position by hand."""

from functools import partial

from .. import rules
from ..core.board import Board
from ..core.grid import Point
from ..core.messages import side
from ..core.players import PLAYERS, Piece
from ..core.state import State
from ..drawing.png import render
from ..drawing.scene import Scene
from ..panels.panel import Control, Frame, Panel, Problem, button


class Editor(Panel):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._boards, self.to_play = [state.board], state.to_play
        self._has_kings = bool(state.board.kings) or rules.crown in state.game.effects
        self._tool: Piece | None = "X"
        self._draft, self._png = state.board.to_text(), b""

    @property
    def board(self) -> Board:
        return self._boards[-1]

    def _set(self, board: Board) -> None:
        self._boards.append(board)
        self._draft, self._png = board.to_text(), b""

    def clicked(self, point: Point) -> None:
        self._set(self.board.put(point, None if self.board[point] == self._tool else self._tool))

    def _undo(self) -> None:
        if len(self._boards) > 1:
            self._boards.pop()
            self._set(self._boards.pop())

    def _paste(self) -> None:
        try:
            self._set(Board.from_text(self._draft, self.board.look))
        except ValueError as error:
            raise Problem(str(error)) from None

    def _take_picture(self) -> None:
        self._png = render([Scene(self.board)])[0]
        self.say("The picture is ready. Its link is below the buttons.", "good")

    def _pick(self, piece: Piece | None, _: bool) -> None:
        self._tool = piece

    def frame(self) -> Frame:
        names = {player: side(self.board, player) for player in PLAYERS}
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
                Control("entry", "Point", self.click, None, ["such as B2, then Enter"]),
                Control("menu", "To play", partial(setattr, self, "to_play"), self.to_play, movers),
            ],
            [Control("area", "Diagram", partial(setattr, self, "_draft"), self._draft)],
            [
                button("Copy diagram", lambda: self.say("The diagram is selected and copied.")),
                button("Use diagram", self._paste),
                button("Save picture", self._take_picture),
            ],
            [
                button("Undo", self._undo, self._boards[1:]),
                button("Clear", lambda: self._set(self.board.put(self.board.points, None))),
            ],
        ]
        message = "Click to place or erase. Or paste a diagram, and press Use diagram."
        download = ("position.png", self._png) if self._png else None
        return Frame(
            [Scene(self.board)],
            "Edit the position",
            "",
            controls,
            message=message,
            download=download,
        )
