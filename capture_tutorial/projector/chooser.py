"""What is on the classroom's table, and the controls that put something else there."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from .. import games
from ..core.game import Game
from ..core.position import Position as Arrangement
from ..core.state import State
from ..formats import saved_game
from ..formats.sgf.files import is_whole_in_sgf
from ..games import KO_RULES
from ..panels.host import for_a_clicker
from ..panels.panel import Control, button
from ..panels.saving import Opened, opened_under
from ..panels.table import NOBODY, Table
from ..syllabus.course import Course, Position
from .setups import GAMES, board_of


class Setup(NamedTuple):
    """How a game came to be on the table."""

    name: str  # as the Game menu has it
    options: Mapping[str, Any] = {}
    title: str = ""  # of the course's position, if it began as one


class Chooser:
    """Each choice makes a new `Game`, and files its setup under it. So the menus follow an Undo."""

    def __init__(
        self, course: Course, own: State | None, to_disk: bool, on_switch: Callable[[str], None]
    ) -> None:
        self._positions, self._own = course.positions, own
        self._on_switch = on_switch  # is given what to tell the person, if anything
        self._tour = [title for title, each in self._positions.items() if each.topic]
        self._setups: dict[Game, Setup] = {}
        self._own_name = f"Yours: {own.game.name}" if own else ""
        self.table = Table(own or self._start_of(self._tour[0]), to_disk=to_disk)
        self.table.saver.open_any = self._opened

    @property
    def setup(self) -> Setup:
        return self._setups.get(self.table.start.game, Setup(self._own_name))

    @property
    def position(self) -> Position | None:
        return self._positions.get(self.setup.title)

    def _game(self, setup: Setup) -> Game:
        game = GAMES[setup.name].make(**setup.options)
        self._setups[game] = setup
        return game

    def _start_of(self, title: str) -> State:
        position = self._positions[title]
        options = {**GAMES[position.game].options, **position.options}
        return self._game(Setup(position.game, options, title)).start(board_of(position.diagram))

    def _opened(self, data: bytes) -> Opened:
        """A file brings its own game and options."""
        game, setup = self._game_in(data)
        opened = opened_under(game, data)
        if setup.name != self.setup.name:
            self.table.overlays = []
        self._setups[opened.state.game] = setup
        return opened._replace(start=opened.state.history()[0])

    def _game_in(self, data: bytes) -> tuple[Game, Setup]:
        own = self._own and (self._own.game, Setup(self._own_name))
        if not saved_game.is_saved_game(data):  # a record, whose rules are those on the table
            if is_whole_in_sgf(self.table.start.game):
                return self.table.start.game, self.setup._replace(title="")
            return games.go(), Setup("Go", GAMES["Go"].options)
        content = saved_game.parsed(data)
        if (game := saved_game.own_game(content)) and game.recipe:
            maker, options = game.recipe
            (name,) = [name for name, each in GAMES.items() if each.make.__name__ == maker]
            return game, Setup(name, options)
        if own:
            return own
        raise ValueError(
            f"It is a game of {content['game']:.60}, whose rules are not ready-made. "
            "Open it in a notebook, with classroom(that_game)."
        )

    def _switch_to(self, state: State) -> None:
        had_work = self.table.state.number > 0 and not self.position
        if self._setups.get(state.game, Setup(self._own_name)).name != self.setup.name:
            self.table.overlays = []  # liberty counts make no sense in checkers
        self.table.switch_to(state)
        self._on_switch("Undo brings back the game that was here." if had_work else "")

    def show_position(self, title: str) -> None:
        if title in self._positions:
            self._switch_to(self._start_of(title))
            self.table.opponent = NOBODY  # a position's question has the class play both sides

    def play_from(self, arranged: Arrangement) -> None:
        game = self.table.state.game.variant()
        self._setups[game] = self.setup._replace(title="")
        self._switch_to(game.start(arranged.board, arranged.to_play, arranged.hands))

    def _choose_game(self, name: str) -> None:
        if name in GAMES:
            self._begin(Setup(name, GAMES[name].options), GAMES[name].sizes[0])
        elif self._own:
            self._switch_to(self._own)

    def _begin(self, setup: Setup, size: int) -> None:
        self._switch_to(self._game(setup._replace(title="")).start(GAMES[setup.name].board(size)))

    def _choose_size(self, size: int) -> None:
        if size:
            self._begin(self.setup, size)

    def _choose_option(self, option: str, value: Any) -> None:
        options = {**self.setup.options, option: value}
        self.table.change_rules(self._game(self.setup._replace(options=options)))

    def steps(self) -> list[Control]:
        """Back and Next, from the position on show."""
        titles = list(self._positions)
        here = titles.index(self.setup.title)
        earlier = [title for title in titles[:here] if title in self._tour]
        later = [title for title in titles[here + 1 :] if title in self._tour]
        return for_a_clicker(
            button("Back", lambda: self.show_position(earlier[-1]), earlier),
            button("Next", lambda: self.show_position(later[0]), later),
        )

    def topics(self) -> list[Control]:
        """Each leads to its topic's first position. The one on show is lit."""
        firsts: dict[str, str] = {}
        for title in self._tour:
            firsts.setdefault(self._positions[title].topic, title)
        lit = self.position.topic if self.position else ""

        def show(topic: str, _: bool) -> None:
            self.show_position(firsts[topic])

        return [Control("toggle", topic, partial(show, topic), topic == lit) for topic in firsts]

    def menus(self) -> list[list[Control]]:
        """The game, its size and its rules."""
        setup, board = self.setup, self.table.state.board
        names = [self._own_name, *GAMES] if self._own else list(GAMES)
        game = Control("menu", "Game", self._choose_game, setup.name, names)
        if setup.name not in GAMES:
            return [[game]]
        offered = GAMES[setup.name].sizes
        size = board.rows if board.rows == board.cols and board.rows in offered else 0
        sizes = [(f"{n}×{n}", n) for n in sorted(offered) if n]
        if not size:
            sizes.append((f"{board.rows}×{board.cols}", 0))
        options = [
            Control("menu", "Ko rule", partial(self._choose_option, name), value, list(KO_RULES))
            if name == "ko"
            else Control("toggle", name.title(), partial(self._choose_option, name), value)
            for name, value in setup.options.items()
            if name in GAMES[setup.name].options
        ]
        new = button("New game", lambda: self._begin(setup, size or offered[0]))
        return [[game, Control("menu", "Size", self._choose_size, size, sizes)], [*options, new]]
