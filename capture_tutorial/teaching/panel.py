"""The classroom board: every game, position, puzzle and tool behind one set of menus."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

from ..core.game import Game
from ..core.state import State
from ..games import KO_RULES
from ..panels.host import Host
from ..panels.overlays import OVERLAYS
from ..panels.panel import Control, Frame, button
from ..panels.review import Review
from ..panels.table import Table
from ..practice.course import Course
from ..practice.puzzles.panel import PuzzleSet
from .compare import Comparison
from .editor import Editor
from .setups import GAMES, board_of

_CHOOSE = "choose"


class Classroom(Host):
    """The game stays on its table while a puzzle, a comparison or the editor is on show."""

    def __init__(self, course: Course, full_screen: bool = False, to_disk: bool = True) -> None:
        super().__init__()
        self._course, self.full_screen, self._to_disk = course, full_screen, to_disk
        self._table = Table(GAMES["Go"].make().start())
        self._comparing = _CHOOSE
        self._choose_game("Go")

    @property
    def state(self) -> State:
        return self._table.state

    def _game(self) -> Game:
        return GAMES[self._name].make(**self._options)

    def _play(self, state: State) -> None:
        self._table = Table(state, self._table.opponent, self._table.overlays, self._to_disk)
        self.host(self._table)

    def _choose_game(self, name: str) -> None:
        self._name, self._options = name, dict(GAMES[name].options)
        self._table.overlays = []  # liberty counts make no sense in checkers
        self._choose_size(GAMES[name].sizes[0])

    def _choose_size(self, size: int) -> None:
        if size:
            self._play(self._game().start(GAMES[self._name].board(size)))

    def _choose_option(self, option: str, value: Any) -> None:
        self._options[option] = value
        self._table.change_rules(self._game())

    def _choose_position(self, title: str) -> None:
        if title in self._course.positions:
            _, self._name, diagram, options = self._course.positions[title]
            self._options = GAMES[self._name].options | dict(options)
            self._play(self._game().start(board_of(diagram)))

    def _choose_puzzle(self, name: str) -> None:
        puzzles = self._course.puzzles
        if name in puzzles:
            self.host(PuzzleSet(list(puzzles.values()), lambda _: None, list(puzzles).index(name)))

    def _compare(self, title: str, own: State | None = None) -> None:
        if title in self._course.contrasts:
            _, left, right, diagram, moves = self._course.contrasts[title]
            start = (own.board, own.to_play) if own else (board_of(diagram), "X")
            advice = "Both boards follow your clicks." + ("" if own else f" Try {moves}.")
            self._comparing = title
            self.host(Comparison(title, left.start(*start), right.start(*start), advice))

    def _toggle_overlay(self, name: str, on: bool) -> None:
        table = self._table
        table.overlays = [other for other in table.overlays if other != name]
        if on:
            table.overlays.append(name)
        table.act(lambda: None)

    def _game_controls(self) -> list[list[Control]]:
        board, choice = self.state.board, GAMES[self._name]
        size = board.rows if board.rows == board.cols and board.rows in choice.sizes else 0
        sizes = [(f"{n}×{n}", n) for n in sorted(choice.sizes)]
        if not size:
            sizes.append((f"{board.rows}×{board.cols}", 0))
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
                name in self._table.overlays,
            )
            for name in OVERLAYS
        ]
        edit = button("Edit", lambda: self.host(Editor(self.state)))
        return [
            [
                Control("menu", "Game", self._choose_game, self._name, list(GAMES)),
                Control("menu", "Size", self._choose_size, size, sizes),
            ],
            [*options, edit, button("Record", lambda: self.host(Review(None, self._to_disk)))],
            overlays[:3],
            overlays[3:],
        ]

    def around(self, frame: Frame) -> Frame:
        inner, back = self.inner, button("Back to the game", lambda: self.host(self._table))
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
        puzzles = [
            (f"{n:02} {p.name}", p.name)
            for n, lesson in self._course.lessons.items()
            for p in lesson.puzzles
        ]
        rows += [
            [
                Control(
                    "menu",
                    "Position",
                    self._choose_position,
                    _CHOOSE,
                    [_CHOOSE, *self._course.positions],
                ),
                Control(
                    "menu", "Puzzle", self._choose_puzzle, _CHOOSE, [(_CHOOSE, _CHOOSE), *puzzles]
                ),
            ],
            [
                Control(
                    "menu", "Compare", self._compare, _CHOOSE, [_CHOOSE, *self._course.contrasts]
                )
            ],
        ]
        return replace(frame, controls=[*frame.controls, *rows])
