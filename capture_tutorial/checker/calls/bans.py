"""Calls of a ban, which is asked about the last move of a whole game of Go."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from ... import games, rules
from ...core.game import Game
from ...core.messages import side
from ...core.move import IllegalMove
from ...core.outcome import outcome
from ...core.state import State
from ...drawing.scene import Scene
from ...panels.panel import Panel
from ...panels.table import play
from ...sampling.boards import breathes
from ...sampling.games import Script, move_of, replayed, shrink_game
from ...sampling.ko_fights import FREE, ban_questions
from ..answers import Answer, WrongType
from ..difference import Difference
from ..task import Function
from .base import Calls
from .cases import Arguments, Call


def scene_after(state: State) -> Scene:
    last = state.move.path if state.move else None
    return Scene(state.board).marked(last=last, captured=state.taken)


def who_tries(before: State, name: object) -> str:
    mover = side(before.board, before.to_play)
    return f"{mover} passes" if str(name) == "pass" else f"{mover} plays {name}"


@lru_cache(maxsize=1024)
def _after(call: Call) -> State:
    state = replayed(FREE, Script(call[0], *call[1]))
    if state is None:
        raise ValueError("These moves are not a game of Go.")
    return state


@dataclass(eq=False, kw_only=True)
class BanCalls(Calls):
    """A call is (board, (to_play, paths)): a game, whose last move the ban is asked about."""

    right: Game  # Go under the right version of this ban
    opening: str  # moves from the first chosen board; the ban should refuse the last of them
    answer: Answer = "truth"
    plays_whole_games = True
    may_return_none = True

    def choose(self) -> list[Call]:
        return [(script.board, script[1:]) for script in ban_questions(self.right, self.task.name)]

    def given(self, call: Call) -> Arguments:
        return (_after(call),)

    def read(self, call: Call, value: Any) -> bool:
        """Whether the move is refused."""
        if isinstance(value, str | bool | np.bool_ | IllegalMove) or value is None:
            return bool(value)
        if isinstance(value, int) and not value:
            return False
        raise WrongType

    @property
    def wanted(self) -> str:
        return "a message to refuse the move, or None to allow it"

    def in_words(self, call: Call, answer: Any) -> str:
        return f"{'refuses' if answer else 'allows'} {_after(call).move}"

    def shrunk(self, call: Call, fails: Callable[[Call], bool]) -> Call:
        def still_fails(script: Script) -> bool:
            if not (script.paths and script.paths[-1] and breathes(script.board)):
                return False
            before = replayed(self.right, script._replace(paths=script.paths[:-1]))
            legal = before and replayed(FREE, script)
            return bool(legal) and fails((script.board, script[1:]))

        script = shrink_game(Script(call[0], *call[1]), still_fails, self.right, max_tries=1500)
        return script.board, script[1:]

    def call_text(self, call: Call) -> str:
        start, *later = _after(call).history()
        diagram = "\n".join(start.board.lines())
        return (
            f'after = games.go(ko="none").start({diagram!r}, {start.to_play!r})\n'
            f"for move in {[str(state.move) for state in later]}:\n"
            "    after = after.play(move)\n"
            f"{self.task.name}(after)"
        )

    def story(self, call: Call) -> list[Scene]:
        """A refused move leaves the board as it was."""
        states = _after(call).history()
        board = states[0].board
        scenes = [Scene(board, caption=f"The start. {side(board, states[0].to_play)} is to play.")]
        for before, after in pairwise(states):
            heading = f"Move {after.number}: {who_tries(before, after.move)}."
            scenes.append(replace(scene_after(after), caption=heading))
        if self.right_answer(call):
            refused = Scene(states[-2].board, caption=f"{scenes[-1].caption}\nThe rule refuses it.")
            scenes[-1] = refused.marked(forbidden=call[1][1][-1])
        return scenes

    def difference(self, call: Call, answer: Any) -> Difference:
        *earlier, after = _after(call).history()
        move = f"{side(after.board, earlier[-1].to_play)}'s {after.move}"
        repeated = [state.number for state in earlier if state.board == after.board]
        if not repeated:
            sentence = f"You refused {move}, though the board after it is a new one."
        else:
            when = f"after move {repeated[-1]}" if repeated[-1] else "at the start"
            sentence = f"You allowed {move}, which brings back the board as it was {when}."
            if answer:
                moves = after.number - repeated[-1]
                sentence = (
                    f"You refused {move}, but this rule allows a board from {moves} moves ago."
                )
        return Difference(sentence, scene_after(after))

    def own_board(self, function: Function, title: str) -> Panel:
        *moves, last = self.opening.split()
        board = self.task.chosen_boards[0]
        state = games.go().variant(bans=[rules.no_suicide, function]).start(board)
        for move in moves:  # no ban is asked about these, so any function gets this far
            state = outcome(state, move_of(board, (board.point(move),)))
        table = play(state)
        table.title = f"{title} Try {last}.".strip()
        return table


@dataclass(eq=False, kw_only=True)
class TeachersBanCalls(BanCalls):
    """The same games of Go, for a ban that need not be about repeats."""

    right: Game = field(default_factory=games.go)
    opening: str = "C3"

    def difference(self, call: Call, answer: Any) -> Difference:
        after = _after(call)
        did, should = ("refused", "allow") if answer else ("allowed", "refuse")
        return Difference(f"You {did} {after.move}, and should {should} it.", scene_after(after))
