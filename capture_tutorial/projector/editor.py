"""Arrange a position by hand."""

from functools import partial
from typing import Any, NamedTuple

from ..core.board import Board
from ..core.diagram import read_hands, read_turn
from ..core.grid import Point
from ..core.messages import for_each_side, side
from ..core.players import PLAYERS, Piece, Player
from ..core.position import Position, hands_from
from ..core.state import State
from ..drawing.painters.png import encoded, has_pillow
from ..drawing.painters.svg import svg
from ..drawing.scene import Scene
from ..drawing.sheet import lay_out
from ..panels.panel import Control, Frame, Panel, Problem, button
from ..panels.undo import UndoStack
from ..rules.moves import makes_kings


class _Draft(NamedTuple):
    position: Position
    typed: str | None = None  # what the Diagram box holds, if that has not been used yet


class PositionEditor(Panel):
    def __init__(self) -> None:
        super().__init__()
        self._source: State | None = None
        self._first = _Draft(Position(Board(1), "X"))  # of the state that is being edited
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
            first = _Draft(state.position._replace(turn=()))
            if self.changed:
                self._drafts.add(first)
                news = "Undo brings back your last arrangement."
            else:
                self._drafts.now = first
            self._source, self._first = state, first
            self._has_kings = bool(state.board.kings) or makes_kings(state.game)
            self._most_in_hand = _most_in_hand(state)
            self._tool: Piece | None = "X"
        self.act(self.say, news)

    def position(self) -> Position:
        """A diagram that waits in the box is used first."""
        position, typed = self._drafts.now
        if typed is not None:
            try:
                position = self._read(typed, position)
            except ValueError as error:
                raise Problem(str(error)) from None
            self._drafts.now = _Draft(position)  # the typing was the step for Undo
        return position

    def _read(self, text: str, before: Position) -> Position:
        board, to_play, hands, _ = before
        typed = Board.from_text(text, board.look)
        in_hand = dict(zip(PLAYERS, hands, strict=True)) | read_hands(text, board.sides)
        if self._most_in_hand is None and any(in_hand.values()):
            raise ValueError("This game has no pieces in hand. Take that line out.")
        typed = board.arranged_as(typed) if board.grid.layout.links else typed
        board = typed.with_look(board.look, board.sides)
        return Position(board, read_turn(text, board.sides) or to_play, hands_from(in_hand))

    def _text(self) -> str:
        (board, to_play, hands, _), typed = self._drafts.now
        lines = [board.to_text(), f"{side(board, to_play)} to play"]
        if self._most_in_hand is not None:
            lines.append(f"In hand: {for_each_side(board, dict(zip(PLAYERS, hands, strict=True)))}")
        return "\n".join(lines) if typed is None else typed

    def _set(self, **changes: Any) -> None:
        self._drafts.add(_Draft(self._drafts.now.position._replace(**changes)))

    def _type(self, text: str) -> None:
        """All that is typed, until it is used, is one step for Undo."""
        if self._drafts.now.typed is None:
            self._drafts.add(self._drafts.now)
        self._drafts.now = self._drafts.now._replace(typed=text)

    def clicked(self, point: Point) -> None:
        board = self._drafts.now.position.board
        if self._drafts.now.typed is not None:
            self.say("The diagram in the box was not used. Undo brings it back.")
        self._set(board=board.put(point, None if board[point] == self._tool else self._tool))

    def _take_picture(self) -> None:
        board = self.position().board
        sheet = lay_out([Scene(board)])
        if has_pillow():
            self._picture = board, ("position.png", encoded(sheet))
        else:  # as on the site
            self._picture = board, ("position.svg", svg(sheet, Scene(board).alt()).encode())
        self.say("The picture is ready. Its link is below the buttons.", "good")

    def _pick(self, piece: Piece | None, _: bool) -> None:
        self._tool = piece

    def _give_turn(self, player: Player) -> None:
        self.position()
        self._set(to_play=player)

    def _fill_hand(self, player: Player, count: int) -> None:
        x, o = self.position().hands
        self._set(hands=(count, o) if player == "X" else (x, count))

    def _hand_menus(self) -> list[Control]:
        board, _, hands, _ = self._drafts.now.position
        if self._most_in_hand is None:
            return []
        counts = range(max(self._most_in_hand, *hands) + 1)
        return [
            Control("menu", f"{side(board, p)} in hand", partial(self._fill_hand, p), held, counts)
            for p, held in zip(PLAYERS, hands, strict=True)
        ]

    def frame(self) -> Frame:
        (board, to_play, _, _), text = self._drafts.now.position, self._text()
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
                button("Clear", lambda: self._set(board=board.put(board.points, None))),
            ],
            [
                Control("entry", "Point", self.click, None, ["such as B2, then Enter"]),
                Control("menu", "To play", self._give_turn, to_play, movers),
            ],
            self._hand_menus(),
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


def _most_in_hand(state: State) -> int | None:
    """None for a game that has no hands."""
    return None if state.game.in_hand is None else max(state.game.hands)
