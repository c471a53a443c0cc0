"""What Undo and Redo move through."""

from typing import NamedTuple

from ..core.game import Game
from ..core.grid import Point
from ..core.players import Player
from ..core.state import State, dead_in, edited


class Moment(NamedTuple):
    """A state, and all that the person has done about it."""

    state: State
    start: State  # where Reset leads
    dead: frozenset[Point] = frozenset()  # the stones marked dead
    resigned: Player | None = None
    answered: bool = False  # the last move was the opponent's reply to the person's
    waiting: bool = False  # the opponent's reply is still to come, or failed to

    @classmethod
    def at(cls, start: State) -> "Moment":
        return cls(start, start, dead_in(start))


class Timeline:
    def __init__(self, start: State) -> None:
        self.now = Moment.at(start)
        self.past: list[Moment] = []
        self.future: list[Moment] = []

    def add(self, moment: Moment) -> None:
        if moment != self.now:
            self.past.append(self.now)
            self.future.clear()
            self.now = moment

    def undo(self) -> None:
        if self.past:
            self.future.append(self.now)
            self.now = self.past.pop()

    def redo(self) -> None:
        if self.future:
            self.past.append(self.now)
            self.now = self.future.pop()

    def change_rules(self, game: Game) -> None:
        """Every moment of the game on show is now judged by these rules."""
        old = self.now.state.game

        def changed(moment: Moment) -> Moment:
            if moment.state.game is not old:
                return moment
            state, start = (edited(each, game=game) for each in (moment.state, moment.start))
            return moment._replace(state=state, start=start)

        self.now = changed(self.now)
        self.past, self.future = list(map(changed, self.past)), list(map(changed, self.future))
