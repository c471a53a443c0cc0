"""Finishing a game of Go: two passes, then stones and territory are counted."""

import math
from dataclasses import dataclass
from numbers import Real

from ..core.board import Board
from ..core.contract import Result
from ..core.game import Game
from ..core.grid import Points
from ..core.players import PLAYERS, opponent
from ..core.score import Score
from ..core.state import State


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
        reach = {player: board.empty.flood(board.pieces(player).neighbours()) for player in PLAYERS}
        territory = {player: reach[player] - reach[opponent(player)] for player in PLAYERS}
        x, o = (len(board.pieces(player) | territory[player]) for player in PLAYERS)
        return Score({"X": x, "O": o + self.komi}, territory)


def komi_of(game: Game) -> float:
    return game.scoring.komi if game.scoring else 0


def with_komi(game: Game, komi: float | None) -> Game:
    """The game with a file's komi, if it counts as Go does. A ready-made game stays one."""
    if komi is None or not isinstance(game.scoring, AreaScoring) or komi == game.scoring.komi:
        return game
    other = game.variant(scoring=AreaScoring(komi))
    if recipe := game.recipe:
        vars(other).update(recipe=recipe._replace(options={**recipe.options, "komi": komi}))
    return other


def both_passed(state: State) -> bool:
    if state.move is None or state.move.path or state.previous is None:
        return False
    return state.previous.move is state.move


def two_passes(state: State) -> Result | None:
    """Two passes in a row end the game. Its scoring decides, or with none it is drawn."""
    if not both_passed(state):
        return None
    scoring = state.game.scoring
    return scoring(state.board, state.dead).result if scoring else Result(None, "both sides passed")
