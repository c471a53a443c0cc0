"""A puzzle is a diagram and a goal. A search finds its answers."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property

from .. import games
from ..core.diagram import read_turn
from ..core.game import Game
from ..core.players import PLAYERS
from ..core.referee import judge
from ..core.state import State
from ..execution.faults import noting_faults
from .goals import Save, Take
from .questions import Question


@dataclass(frozen=True)
class Puzzle:
    """X is to play, unless the diagram says not. With no `text`, the goal is put into words."""

    name: str
    diagram: str
    goal: Question | Take | Save
    text: str = ""
    why: str = ""  # said once it is solved
    _: KW_ONLY
    game: Game = field(default_factory=games.go)
    before: str = ""  # moves that lead up to it, so that a ko is live

    def __post_init__(self) -> None:
        with noting_faults(self):
            self._set_up()

    def _set_up(self) -> None:
        if not isinstance(self.goal, Question | Take | Save):
            raise TypeError(f"The goal of {self.name} is {self.goal!r:.60}. Try goals.Take().")
        if not self.text:
            vars(self).update(text=self.goal.in_words())
        if not any(self._answers()):
            turn = f"with {self.start().to_play} to play"
            raise ValueError(f"The puzzle {self.name} has no answer, {turn}: {self.text}")

    def start(self) -> State:
        moves, diagram = self.before.split(), self.diagram.replace("/", "\n")
        to_play = read_turn(diagram, self.game.start().board.sides) or PLAYERS[len(moves) % 2]
        state = self.game.start(diagram, to_play)
        for move in moves:
            state = judge(state, move)
        return state

    def _answers(self) -> Iterator[str]:
        start = self.start()
        if isinstance(self.goal, Question):
            return map(start.board.name, self.goal.answers(start))
        return map(str, self.goal.answers(start))

    @cached_property
    def answers(self) -> list[str]:
        """The points to click, or every first move that works."""
        return list(self._answers())
