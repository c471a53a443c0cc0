"""What a file said of a game that its states do not hold, so that saving it again loses none."""

from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from ..core.board import Board
from ..core.game import Game
from ..core.grid import Point
from ..core.state import State

Moment = tuple[int, Board]  # no state is kept, since it would keep its game alive


@dataclass
class Origin:
    properties: dict[str, str] = field(default_factory=dict)  # by their names in SGF
    end: Moment | None = None  # of the main line, which is where its result holds
    dead: dict[Board, frozenset[Point]] = field(default_factory=dict)  # which passes leave as it is


_ORIGINS: WeakKeyDictionary[Game, Origin] = WeakKeyDictionary()


def origin_of(game: Game) -> Origin:
    """Reading a record makes a new game, and every state played on from it has that game."""
    return _ORIGINS.setdefault(game, Origin())


def moment(state: State) -> Moment:
    return state.number, state.board


def dead_in(state: State) -> frozenset[Point]:
    """The stones that the file marked as dead here."""
    origin = _ORIGINS.get(state.game)
    return origin.dead.get(state.board, frozenset()) if origin else frozenset()
