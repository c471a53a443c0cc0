"""Calls about the move that was just made: a capture rule, and an ending."""

from dataclasses import dataclass
from typing import Any, Literal

from ... import rules
from ...checker.answers import Answer, WrongType
from ...checker.calls.base import Calls
from ...checker.calls.cases import Arguments, Call
from ...checker.difference import Difference
from ...core.board import Board
from ...core.contract import Result
from ...core.game import Game
from ...core.move import Move, move_along
from ...core.outcome import outcome
from ...core.players import Player
from ...drawing.scene import Scene

_TRIAL = Game("Trial", Board(3), moves=[rules.steps], placements=[rules.anywhere])
_TRIAL_TEXT = 'Game("Trial", {!r}, moves=[rules.steps], placements=[rules.anywhere])'


def _move(call: Call) -> Move:
    board, path = call
    return move_along(board.grid, tuple(map(board.point, path)))


def _before(call: Call) -> tuple[Board, Player]:
    """The board with the move taken back, and who made it."""
    board, (*start, end) = call
    mover = board.owner(end)
    assert mover, "the piece stands on the end of its move"
    return board.put(end, None).put(start, mover), mover


def _replay_text(call: Call) -> str:
    board, mover = _before(call)
    return (
        f"trial = {_TRIAL_TEXT.format(board)}\n"
        f"state = trial.start(to_play={mover!r}).play({str(_move(call))!r})\n"
    )


class CaptureCalls(Calls):
    """A call is (board, path): a placement or a step, and the board on which it has landed."""

    def given(self, call: Call) -> Arguments:
        return call[0], _move(call)

    def call_text(self, call: Call) -> str:
        return f"{_replay_text(call)}{self.task.name}(state.board, state.move)"


@dataclass(eq=False, kw_only=True)
class EndingCalls(Calls):
    """A call is as for a capture. One with no path is the start of a game."""

    answer: Answer = "text"
    may_return_none = True

    def given(self, call: Call) -> Arguments:
        if not call[1]:
            return (_TRIAL.start(call[0]),)
        return (outcome(_TRIAL.start(*_before(call)), _move(call)),)

    def read(self, call: Call, value: Any) -> str | Literal[False]:
        """The winner or "draw", and False while the game goes on."""
        if isinstance(value, Result):
            return value.winner or "draw"
        if isinstance(value, str) and value in ("X", "O", "draw"):
            return str(value)
        if value is None or (isinstance(value, str | int) and not value):
            return False
        raise WrongType

    @property
    def wanted(self) -> str:
        return 'the winner, "X" or "O", or None while the game goes on'

    def in_words(self, call: Call, answer: Any) -> str:
        when = f"after {_move(call)}" if call[1] else "at the start"
        return f"{answer or None!r}, {when}"

    def difference(self, call: Call, answer: Any) -> Difference:
        when = f"After {_move(call)}" if call[1] else "At the start"
        yours, right = answer or None, self.right_answer(call) or None
        sentence = f"{when} you returned {yours!r}. The right answer is {right!r}."
        return Difference(sentence, Scene(call[0]).marked(last=call[1][-1:]))

    def call_text(self, call: Call) -> str:
        if not call[1]:
            return f"trial = {_TRIAL_TEXT.format(call[0])}\n{self.task.name}(trial.start())"
        return f"{_replay_text(call)}{self.task.name}(state)"
