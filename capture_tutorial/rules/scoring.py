"""Finishing a game of Go: two passes, then stones and territory are counted."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import NamedTuple

from ..core.board import Board, opponent
from ..core.contract import Result
from ..core.game import Game, State
from ..core.grid import Points, Region


class Score(NamedTuple):
    points: dict[str, float]  # by player; komi is in O's
    territory: dict[str, Region]

    @property
    def margin(self) -> str:
        """The result as Go programs write it: B+3.5, W+0.5 or 0."""
        lead = self.points["X"] - self.points["O"]
        return f"{'B' if lead > 0 else 'W'}+{abs(lead):g}" if lead else "0"

    @property
    def result(self) -> Result:
        x, o = self.points["X"], self.points["O"]
        winner = "X" if x > o else "O" if o > x else None
        return Result(winner, f"{max(x, o):g} points to {min(x, o):g}")


@dataclass(frozen=True)
class AreaScoring:
    """A point for each stone, and for each empty point that only your stones reach.

    Komi is what O gets for moving second.
    """

    komi: float = 7.5

    def __post_init__(self) -> None:
        if not isinstance(self.komi, Real) or not math.isfinite(self.komi):
            raise ValueError(f"Komi is a number of points, such as 7.5, not {self.komi!r}.")

    def __call__(self, board: Board, dead: Points = ()) -> Score:
        """The score once the dead stones have been lifted."""
        board = board.put(dead, None)
        reach = {player: board.empty.flood(board.pieces(player).neighbours()) for player in "XO"}
        territory = {player: reach[player] - reach[opponent(player)] for player in "XO"}
        x, o = (len(board.pieces(player) | territory[player]) for player in "XO")
        return Score({"X": x, "O": o + self.komi}, territory)


def komi_of(game: Game) -> float:
    return game.scoring.komi if game.scoring else 0


def both_passed(state: State) -> bool:
    if state.move is None or state.move.path or state.previous is None:
        return False
    return state.previous.move is state.move


def two_passes(state: State) -> Result | None:
    """Two passes in a row end the game. Its scoring decides, or with none it is drawn."""
    if not both_passed(state):
        return None
    scoring = state.game.scoring
    return scoring(state.board).result if scoring else Result(None, "both sides passed")
