"""The count at the end of a game that is won on points."""

from typing import NamedTuple, Protocol

from .board import Board
from .contract import Result
from .grid import Points
from .players import Player
from .region import Region


class Score(NamedTuple):
    points: dict[Player, float]  # by player; komi is in O's
    territory: dict[Player, Region]

    @property
    def margin(self) -> str:
        """The result as Go programs write it: B+3.5, W+0.5 or 0."""
        lead = self.points["X"] - self.points["O"]
        return f"{'B' if lead > 0 else 'W'}+{abs(lead):g}" if lead else "0"

    @property
    def result(self) -> Result:
        x, o = self.points["X"], self.points["O"]
        winner: Player | None = "X" if x > o else "O" if o > x else None
        return Result(winner, f"{max(x, o):g} points to {min(x, o):g}")


class Scoring(Protocol):
    """What a game's `scoring` is. `rules.AreaScoring` is one."""

    @property
    def komi(self) -> float: ...

    def __call__(self, board: Board, dead: Points = ()) -> Score: ...
