"""Exercises whose answer depends on a whole game: a ban on repeats, and a referee for Go."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from ... import games, rules
from ...core.board import Board
from ...core.game import Game
from ...core.messages import side
from ...core.move import IllegalMove
from ...core.referee import outcome
from ...core.state import State
from ...drawing.scene import Scene
from ...exercises.answers import Answer, WrongType
from ...exercises.attempt import attempt, expected
from ...exercises.cases import Arguments, Call
from ...exercises.exercise import Exercise, Function
from ...panels.panel import Panel
from ...panels.table import play
from ...sampling.boards import breathes
from ...sampling.games import Script, move_of, replayed, shrink_game
from .go_games import FREE, ban_questions, refereed, whole_games
from .referee_board import WANTED, RefereeBoard, board_from, rows_of


def _nothing(board: Board) -> Iterable[Arguments]:
    """A board alone makes no call: it takes a game."""
    return ()


def _played(state: State) -> Scene:
    last = state.move.path if state.move else None
    return Scene(state.board).marked(last=last, captured=state.taken)


def _captioned(scene: Scene, caption: str) -> Scene:
    return Scene(scene.board, scene.marks, caption=caption)


def _tries(before: State, name: object) -> str:
    mover = side(before.board, before.to_play)
    return f"{mover} passes" if str(name) == "pass" else f"{mover} plays {name}"


@lru_cache(maxsize=1024)
def _after(call: Call) -> State:
    state = replayed(FREE, Script(call[0], *call[1]))
    if state is None:
        raise ValueError("These moves are not a game of Go.")
    return state


@dataclass(eq=False, kw_only=True)
class BanExercise(Exercise):
    """A call is (board, (to_play, paths)): a game, whose last move the ban is asked about."""

    right: Game  # Go under the right version of this ban
    opening: str  # moves from the first chosen board; the ban should refuse the last of them
    asks: Callable[[Board], Iterable[Arguments]] = _nothing
    answer: Answer = "truth"
    go: bool = True
    plays_whole_games = True
    may_return_none = True

    def __post_init__(self) -> None:
        super().__post_init__()
        self.game = lambda ban: games.go().variant(bans=[rules.no_suicide, ban])

    @cached_property
    def calls(self) -> list[Call]:
        return [(script.board, script[1:]) for script in ban_questions(self.right, self.name)]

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
            f"{self.name}(after)"
        )

    def story(self, call: Call, function: Function) -> list[tuple[Scene, Scene]]:
        """The start, and then each move. A refused move leaves the board as it was."""
        (board, (to_play, paths)), states = call, _after(call).history()
        start = Scene(board, caption=f"The start. {side(board, to_play)} is to play.")
        pairs = [(start, start)]
        for number, (before, after) in enumerate(pairwise(states), 1):
            heading = f"Move {number}: {_tries(before, after.move)}."
            if not paths[number - 1]:
                pairs.append((Scene(after.board, caption=heading),) * 2)
                continue
            part = (board, (to_play, paths[:number]))
            yours, right = attempt(self, function, part), expected(self, part)
            scenes = []
            for who, said in [(f"Your {self.name}", yours), ("The right rule", right)]:
                if said.accident:
                    scene, words = Scene(before.board), "gives no answer"
                elif said.answer:
                    scene = Scene(before.board).marked(forbidden=paths[number - 1])
                    words = "refuses it"
                else:
                    scene, words = _played(after), "allows it"
                if not yours.same_as(right):
                    words += f".\n{_repeats(states[:number], after)}" if said is right else ""
                    if not scene.marks:
                        scene = scene.marked(cause=paths[number - 1])
                scenes.append(_captioned(scene, f"{heading}\n{who} {words}."))
            pairs.append((scenes[0], scenes[1]))
        return pairs

    def own_board(self, function: Function, title: str) -> Panel:
        assert self.game
        *moves, last = self.opening.split()
        board = self.chosen_boards[0]
        state = self.game(function).start(board)
        for move in moves:  # no ban is asked about these, so any function gets this far
            state = outcome(state, move_of(board, (board.point(move),)))
        table = play(state)
        table.title = f"{title} Try {last}.".strip()
        return table


def _repeats(earlier: Sequence[State], after: State) -> str:
    numbers = [state.number for state in earlier if state.board == after.board]
    if not numbers:
        return "This board is new"
    return "It repeats " + (f"the board after move {numbers[-1]}" if numbers[-1] else "the start")


def _call_of(script: Script) -> Call:
    return script.board, (tuple(tuple(path[0]) if path else "pass" for path in script.paths),)


def _script_of(call: Call) -> Script:
    return Script(call[0], "X", tuple(() if move == "pass" else (move,) for move in call[1][0]))


@dataclass(eq=False, kw_only=True)
class RefereeExercise(Exercise):
    """A call is (an empty board, (moves,)). The solution's last function is the one asked for."""

    asks: Callable[[Board], Iterable[Arguments]] = _nothing
    answer: Answer = "text"
    go: bool = True
    plays_whole_games = True

    def __post_init__(self) -> None:
        super().__post_init__()
        *_, self.heading = (line for line in self.solution.splitlines() if line.startswith("def "))
        self.name, _rest, parameters = self.heading.removeprefix("def ").partition("(")
        self.parameters = parameters.removesuffix("):").split(", ")

    @cached_property
    def _stages(self) -> dict[str, list[Call]]:
        return {name: list(map(_call_of, found)) for name, found in whole_games(self.name).items()}

    @property
    def stages(self) -> dict[str, list[Call]]:
        return self._stages

    @cached_property
    def calls(self) -> list[Call]:
        return [call for calls in self.stages.values() for call in calls]

    def given(self, call: Call) -> Arguments:
        return call[0].rows, list(call[1][0])

    def read(self, call: Call, value: Any) -> tuple[str, ...]:
        return rows_of(value, call[0].rows)

    @property
    def wanted(self) -> str:
        return WANTED

    def in_words(self, call: Call, answer: Any) -> str:
        return repr(list(answer))

    def shrunk(self, call: Call, fails: Callable[[Call], bool]) -> Call:
        """The shorter game needs no later stage than the one that failed."""

        def stage(script: Script) -> float:
            steps = refereed(script)
            return math.inf if steps is None else max((stage for _, stage in steps), default=0)

        def still_fails(script: Script) -> bool:
            return stage(script) <= first and fails(_call_of(script))

        script = _script_of(call)
        first, numbers = stage(script), [0, *(s.number for s, _ in refereed(script) or ())]
        counted = [path for at, path in enumerate(script.paths) if numbers[at + 1] > numbers[at]]
        if still_fails(tidy := script._replace(paths=tuple(counted))):  # with nothing skipped
            script = tidy
        return _call_of(shrink_game(script, still_fails, square=True, max_tries=400))

    def call_text(self, call: Call) -> str:
        return f"{self.name}{self.given(call)!r}".replace("'", '"')

    def story(self, call: Call, function: Function) -> list[tuple[Scene, Scene]]:
        """The start, and then each move: the function is given the game up to there."""
        empty, (moves,) = call
        steps = refereed(_script_of(call)) or []
        before, shown, pairs = FREE.start(empty), empty, []
        for number, (state, stage) in enumerate([(before, 0), *steps]):
            heading, point, note = "The start: no moves yet.", None, ""
            right = _played(state)
            if number:
                move = moves[number - 1]
                point = None if move == "pass" else move
                name = f"{empty.name(move)}, which is {move}" if point else move
                heading = f"Move {number}: {_tries(before, name)}."
                if state is before:
                    right = Scene(state.board).marked(forbidden=None if not stage else point)
                    note = f": skipped, as {_SKIPPED[stage]}"
            said = attempt(self, function, (empty, (moves[:number],)))
            if said.accident:
                yours = Scene(shown, caption=f"{heading}\nYours gives no board")
            else:
                board = board_from(said.answer)
                differ = [p for p in board if board[p] != state.board[p]]
                yours = Scene(board, caption=f"{heading}\nYours").marked(
                    last=point if point and board[point] and board != shown else None,
                    captured=shown.pieces() & board.empty,
                    cause=differ,
                )
                right, shown = right.marked(cause=differ), board
            pairs.append((yours, _captioned(right, f"{heading}\nRight{note}")))
            before = state
        return pairs

    def own_board(self, function: Function, title: str) -> Panel:
        return RefereeBoard(function, self.chosen_boards[0].rows, title)


_SKIPPED = {0: "the point is occupied", 2: "it is suicide", 3: "it retakes the ko"}
