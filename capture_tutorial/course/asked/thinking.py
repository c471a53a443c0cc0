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

# In the second game a turn may have several moves. Each is known by the look of its board.
_GAMES = {
    "checkered": "games.checkers()",
    "cells": "games.hop().variant(extra_turns=[rules.has_captured])",
}
_BOARDS = 40  # of each game


@cache
def _game(look: str) -> Game:
    if look == "checkered":
        return games.checkers()
    return games.hop().variant(extra_turns=[rules.has_captured])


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
        own = [board.with_look("checkered") for board in self.task.chosen_boards]
        calls = [(board, each) for board in own for each in self.asks(board)]
        for board in _random_boards(rng):
            calls += [(board, each) for each in rng.sample(list(self.asks(board)), 2)]
        return calls

    def given(self, call: Call) -> Arguments:
        board, (to_play, *others) = call
        return _game(board.look).start(board, to_play), *others

    def named_arguments(self, call: Call) -> list[tuple[str, Any]]:
        named = [("state.to_play", call[1][0]), *super().named_arguments(call)]
        return (
            named
            if call[0].look == "checkered"
            else [("game", "hops; a capture goes again"), *named]
        )

    def shrunk(self, call: Call, fails: Callable[[Call], bool]) -> Call:
        def smaller(call: Call) -> Iterator[Call]:
            calls = ((board, call[1]) for board in with_fewer_pieces(call[0]))
            return (each for each in calls if not self.given(each)[0].is_over)

        return shrink(call, smaller, fails)

    def call_text(self, call: Call) -> str:
        board, (to_play, *others) = call
        return (
            f"state = {_GAMES[board.look]}.start({board!r}, {to_play!r})\n"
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
