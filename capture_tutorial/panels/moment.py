"""One step of a table's Undo."""

from typing import NamedTuple

from ..core.game import Game
from ..core.grid import Point
from ..core.players import Player
from ..core.state import State, dead_in, edited


class Moment(NamedTuple):
    """A state, and all that the person has done about it."""

    state: State
    start: State  # where Reset leads
    opponent: str  # as the menu names it
    dead: frozenset[Point] = frozenset()  # the stones marked dead
    resigned: Player | None = None
    answered: bool = False  # the last move was the opponent's reply to the person's
    waiting: bool = False  # the opponent's reply is still to come, or failed to

    @classmethod
    def at(cls, start: State, opponent: str) -> "Moment":
        return cls(start, start, opponent, dead_in(start))

    def under(self, game: Game) -> "Moment":
        """The same moment, judged by other rules."""
        return self._replace(
            state=edited(self.state, game=game), start=edited(self.start, game=game)
        )
