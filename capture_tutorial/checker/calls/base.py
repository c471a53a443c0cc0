"""The usual calls: a board, and then some arguments that make sense on it.

Calls of another kind override how they are chosen (`choosing`), worded (`wording`) or drawn (here).
"""

from typing import Any

from ...drawing.scene import Scene
from ...panels.panel import Panel
from ..difference import Difference
from ..task import Function
from .cases import Call
from .wording import WordedCalls


class Calls(WordedCalls):
    plays_whole_games = False  # whether a call is a game, which `story` shows move by move
    owns_sides = False  # whether its boards show which edges belong to each player

    def shows_a_board(self, call: Call) -> bool:
        return True

    def difference(self, call: Call, answer: Any) -> Difference | None:
        """For answers that are no points or plain values. `answer` is None after an accident."""
        return None

    def story(self, call: Call) -> list[Scene]:
        """For a call that is a whole game: the right board at the start, and after each move."""
        return []

    def own_board(self, function: Function, title: str) -> Panel | None:
        """The panel for `try_out`, where the usual ones will not do."""
        return None
