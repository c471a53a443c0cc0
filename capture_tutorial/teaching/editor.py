"""Arrange a position by hand."""

from functools import partial

from ..core.board import LOOKS, Board
from ..core.grid import Point
from ..drawing.png import render
from ..drawing.scene import Scene
from ..panels.panel import Control, Frame, Panel, Problem, button


class Editor(Panel):
    def __init__(self, board: Board, to_play: str) -> None:
        super().__init__()
        self._boards, self.to_play = [board], to_play
        self._tool: str | None = "X"
        self._draft, self._png = board.to_text(), b""

    @property
    def board(self) -> Board:
        return self._boards[-1]

    def _set(self, board: Board) -> None:
        self._boards.append(board)
        self._draft, self._png = board.to_text(), b""

    def _clicked(self, point: Point) -> None:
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
        self._say("The picture is ready. Its link is below the buttons.", "good")

    def _pick(self, piece: str | None, _: bool) -> None:
        self._tool = piece

    def _frame(self) -> Frame:
        names = LOOKS[self.board.look]
        tools: dict[str, str | None] = {name: piece for piece, name in names.items()}
        if self.board.look == "checkered":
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
                button("Copy diagram", lambda: self._say("The diagram is selected and copied.")),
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
