"""The classroom board: every game, position, puzzle and tool behind one set of menus."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

from ..core.game import Game, State
from ..course.catalogue import BY_LESSON, PUZZLES
from ..games import KO_RULES
from ..panels.host import Host
from ..panels.overlays import OVERLAYS
from ..panels.panel import Control, Frame, button
from ..panels.review import Review
from ..panels.saving import Saver
from ..panels.table import Table
from ..practice.puzzles.panel import PuzzleSet
from .compare import Comparison
from .editor import Editor
from .setups import COMPARISONS, GAMES, POSITIONS, board_of

_CHOOSE = "choose"


def classroom() -> Classroom:
    """The board for a projector, in a notebook."""
    return Classroom(full_screen=False)


def served() -> Classroom:
    """The same under Voilà. That page asks for no token, so it may write no file."""
    Saver.to_disk = False
    return Classroom(full_screen=True)


class Classroom(Host):
    """The game stays on its table while a puzzle, a comparison or the editor is on show."""

    def __init__(self, full_screen: bool) -> None:
        super().__init__()
        self._style = "ct-full" if full_screen else ""
        self._table = Table(GAMES["Go"].make().start())
        self._comparing = _CHOOSE
        self._choose_game("Go")

    @property
    def state(self) -> State:
        return self._table.state

    def _game(self) -> Game:
        return GAMES[self._name].make(**self._options)

    def _play(self, state: State) -> None:
        self._table = Table(state, self._table._opponent, self._table._overlays)
        self._host(self._table)

    def _choose_game(self, name: str) -> None:
        self._name, self._options = name, dict(GAMES[name].options)
        self._table._overlays = []  # liberty counts make no sense in checkers
        self._choose_size(GAMES[name].sizes[0])

    def _choose_size(self, size: int) -> None:
        if size:
            self._play(self._game().start(GAMES[self._name].board(size)))

    def _choose_option(self, option: str, value: Any) -> None:
        self._options[option] = value
        self._table._change_rules(self._game())

    def _choose_position(self, title: str) -> None:
        if title in POSITIONS:
            self._name, diagram, options = POSITIONS[title]
            self._options = GAMES[self._name].options | options
            self._play(self._game().start(board_of(diagram)))

    def _choose_puzzle(self, name: str) -> None:
        if name in PUZZLES:
            puzzles = PuzzleSet(list(PUZZLES.values()))
            puzzles._go(list(PUZZLES).index(name))
            self._host(puzzles)

    def _compare(self, title: str, own: State | None = None) -> None:
        if title in COMPARISONS:
            left, right, diagram, moves = COMPARISONS[title]
            start = (own.board, own.to_play) if own else (board_of(diagram), "X")
            advice = "Both boards follow your clicks." + ("" if own else f" Try {moves}.")
            self._comparing = title
            self._host(Comparison(title, left.start(*start), right.start(*start), advice))

    def _toggle_overlay(self, name: str, on: bool) -> None:
        table = self._table
        table._overlays = [other for other in table._overlays if other != name] + [name] * on
        table._act(lambda: None)

    def _game_controls(self) -> list[list[Control]]:
        board, choice = self.state.board, GAMES[self._name]
        size = board.rows if board.rows == board.cols and board.rows in choice.sizes else 0
        sizes = [(f"{n}×{n}", n) for n in sorted(choice.sizes)] + [
            (f"{board.rows}×{board.cols}", 0)
        ] * (not size)
        options = [
            Control("menu", "Ko", partial(self._choose_option, name), value, list(KO_RULES))
            if name == "ko"
            else Control("toggle", name.title(), partial(self._choose_option, name), value)
            for name, value in self._options.items()
        ]
        overlays = [
            Control(
                "toggle",
                name.capitalize(),
                partial(self._toggle_overlay, name),
                name in self._table._overlays,
            )
            for name in OVERLAYS
        ]
        edit = button("Edit", lambda: self._host(Editor(board, self.state.to_play)))
        return [
            [
                Control("menu", "Game", self._choose_game, self._name, list(GAMES)),
                Control("menu", "Size", self._choose_size, size, sizes),
            ],
            [*options, edit, button("Record", lambda: self._host(Review(None)))],
            overlays[:3],
            overlays[3:],
        ]

    def _around(self, frame: Frame) -> Frame:
        inner, back = self._inner, button("Back to the game", lambda: self._host(self._table))
        if isinstance(inner, Editor):
            done = button(
                "Play from here", lambda: self._play(self._game().start(inner.board, inner.to_play))
            )
            return replace(frame, controls=[*frame.controls, [done, back]])
        if inner is self._table:
            rows = self._game_controls()
        elif isinstance(inner, Comparison):
            rows = [
                [
                    button("Use my position", lambda: self._compare(self._comparing, self.state)),
                    back,
                ]
            ]
        else:
            rows = [[back]]
        puzzles = [(f"{n:02} {p.name}", p.name) for n, lesson in BY_LESSON.items() for p in lesson]
        rows += [
            [
                Control("menu", "Position", self._choose_position, _CHOOSE, [_CHOOSE, *POSITIONS]),
                Control(
                    "menu", "Puzzle", self._choose_puzzle, _CHOOSE, [(_CHOOSE, _CHOOSE), *puzzles]
                ),
            ],
            [Control("menu", "Compare", self._compare, _CHOOSE, [_CHOOSE, *COMPARISONS])],
        ]
        return replace(frame, controls=[*frame.controls, *rows])
