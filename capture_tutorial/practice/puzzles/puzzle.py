"""A puzzle is a diagram, a task and its answers."""

from dataclasses import dataclass

from ...core.game import Game
from ...core.players import PLAYERS
from ...core.referee import judge
from ...core.state import State
from .goals import Save, Take
from .questions import Question


@dataclass(frozen=True)
class Puzzle:
    name: str
    game: Game
    diagram: str
    text: str
    task: Question | Take | Save
    answers: str  # the points to click, or every first move that works
    why: str  # said once it is solved
    before: str = ""  # moves that lead up to it, so that a ko is live

    def start(self) -> State:
        """X is to play, once the moves before have been made."""
        moves = self.before.split()
        state = self.game.start(self.diagram, PLAYERS[len(moves) % 2])
        for move in moves:
            state = judge(state, move)
        return state
