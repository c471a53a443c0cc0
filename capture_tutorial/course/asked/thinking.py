"""Calls about a game in progress, for the parts of a bot."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from ... import games, rules
from ...checker.answers import WrongType, listed
from ...checker.calls.base import Calls
from ...checker.calls.cases import Arguments, Call
from ...checker.task import Function
from ...core.board import Board
from ...core.game import Game
from ...core.move import Move
from ...core.players import PLAYERS
from ...core.state import State
from ...panels.panel import Panel
from ...panels.table import play
from ...sampling.shrinking import shrink, with_fewer_pieces

# In the second game a turn may have several moves, and there are draws. It has the smaller boards.
_CHECKERS = "games.checkers()"
_HOPS = (
    "games.hop().variant(extra_turns=[rules.has_captured], endings=[lambda state: "
    'len(state.board.pieces("X")) == len(state.board.pieces("O")) == 1 and "draw"])'
)
_BOARDS = 40  # of each game
_MOST_ENDS = 16


def _game_on(board: Board) -> str:
    return _CHECKERS if board.rows == 6 else _HOPS


@cache
def _made(code: str) -> Game:
    """From the very code that a learner is given to paste."""
    game: Game = eval(code, {"games": games, "rules": rules})
    return game


def _random_boards(rng: random.Random) -> Iterator[Board]:
    for empty in [Board(6, look="checkered"), Board(3, 4)] * _BOARDS:
        points = [p for p in empty if empty.look == "cells" or (p[0] + p[1]) % 2]
        chosen = rng.sample(points, rng.randint(2, len(points) // 2))
        red, blue = chosen[::2], chosen[1::2]
        if empty.look == "checkered":  # a man on its last row would be a king
            red, blue = [p for p in red if p[0] > 0], [p for p in blue if p[0] < 5]
        yield empty.put(red, "X").put(blue, "O")


@dataclass(eq=False, kw_only=True)
class ThinkingCalls(Calls):
    """A call is (board, (who is to play, ...)), and the function is given that state."""

    others: Callable[[], list[Arguments]] = lambda: [()]  # the arguments after the state
    bot: Callable[[Function, State], Move]  # chooses a move by means of the function

    def __post_init__(self) -> None:
        self.asks = lambda board: [(turn, *more) for turn in PLAYERS for more in self.others()]

    def choose(self) -> list[Call]:
        rng = random.Random(self.task.name)
        calls = []
        for board in self.task.chosen_boards:
            board = board.with_look("checkered") if _game_on(board) is _CHECKERS else board
            calls += [(board, each) for each in self.asks(board)]
        for board in _random_boards(rng):
            calls += [(board, each) for each in rng.sample(list(self.asks(board)), 2)]
        return list(filter(self._is_quick, calls))

    def _is_quick(self, call: Call) -> bool:
        """Whether its tree is small. A last argument that is a number is how deep it goes."""
        states, depth = [self.given(call)[0]], call[1][-1]
        for _ in range(depth if isinstance(depth, int) else 0):
            states = [state.play(move) for state in states for move in state.legal_moves()]
            if len(states) > _MOST_ENDS:
                return False
        return True

    def given(self, call: Call) -> Arguments:
        board, (to_play, *others) = call
        return _made(_game_on(board)).start(board, to_play), *others

    def named_arguments(self, call: Call) -> list[tuple[str, Any]]:
        game = "checkers" if _game_on(call[0]) is _CHECKERS else "hops"
        return [("game", game), ("state.to_play", call[1][0]), *super().named_arguments(call)]

    def shrunk(self, call: Call, fails: Callable[[Call], bool]) -> Call:
        def smaller(call: Call) -> Iterator[Call]:
            calls = ((board, call[1]) for board in with_fewer_pieces(call[0]))
            return (each for each in calls if not self.given(each)[0].is_over)

        return shrink(call, smaller, fails)

    def call_text(self, call: Call) -> str:
        board, (to_play, *others) = call
        return (
            f"state = {_game_on(board)}.start({board!r}, {to_play!r})\n"
            f"{self.task.name}({', '.join(['state', *map(repr, others)])})"
        )

    def own_board(self, function: Function, title: str) -> Panel:
        def bot(state: State) -> Move:
            return self.bot(function, state)

        table = play(games.checkers(), bot)
        table.title = f"{title} It chooses Blue's moves.".strip()
        return table


@dataclass(eq=False, kw_only=True)
class MoveCalls(ThinkingCalls):
    """The answer is some of the state's moves, in any order."""

    def read(self, call: Call, value: Any) -> tuple[str, ...]:
        if not isinstance(value, list | set | tuple) or isinstance(value, Move):
            raise WrongType
        if not all(isinstance(move, Move | str) for move in value):
            raise WrongType
        return tuple(sorted(set(map(str, value))))

    @property
    def wanted(self) -> str:
        return "a list of moves, each one of state.legal_moves()"

    def in_words(self, call: Call, answer: Any) -> str:
        return listed(answer).replace("'", "")
