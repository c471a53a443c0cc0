"""A puzzle is a diagram and a goal. A search finds its answers."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property

from ... import games
from ...core.game import Game
from ...core.players import PLAYERS
from ...core.referee import judge
from ...core.state import State
from .goals import Save, Take
from .questions import Question


@dataclass(frozen=True)
class Puzzle:
    """X is to play. With no `text`, the goal is put into words."""

    name: str
    diagram: str
    goal: Question | Take | Save
    text: str = ""
    why: str = ""  # said once it is solved
    _: KW_ONLY
    game: Game = field(default_factory=games.go)
    before: str = ""  # moves that lead up to it, so that a ko is live

    def __post_init__(self) -> None:
        if not isinstance(self.goal, Question | Take | Save):
            raise TypeError(f"The goal of {self.name} is {self.goal!r:.60}. Try goals.Take().")
        if not self.text:
            vars(self).update(text=self.goal.in_words())
        if not any(self._answers()):
            raise ValueError(f"The puzzle {self.name} has no answer, with X to play: {self.text}")

    def start(self) -> State:
        moves = self.before.split()
        state = self.game.start(self.diagram.replace("/", "\n"), PLAYERS[len(moves) % 2])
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
