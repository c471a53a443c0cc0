"""One step of a table's Undo."""

from typing import NamedTuple

from ..core.game import Game
from ..core.state import State, changed


class Moment(NamedTuple):
    state: State
    start: State  # where Reset leads
    opponent: str  # as the menu names it
    answered: bool = False  # the last move was the opponent's reply to the person's
    waiting: bool = False  # the opponent's reply is still to come, or failed to

    def under(self, game: Game) -> "Moment":
        """The same moment, judged by other rules."""
        return self._replace(
            state=changed(self.state, game=game), start=changed(self.start, game=game)
        )
