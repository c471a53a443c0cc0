"""Exercises whose answer depends on a whole game: a ban on repeats, and a referee for Go."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from ... import games, rules
from ...checker.answers import Answer, WrongType
from ...checker.calls.cases import Arguments, Call
from ...checker.difference import Difference, named
from ...checker.exercise import Exercise, Function
from ...core.board import Board
from ...core.game import Game
from ...core.messages import side
from ...core.move import IllegalMove
from ...core.referee import outcome
from ...core.state import State
from ...drawing.scene import Scene
from ...execution.faults import noting_faults
from ...panels.panel import Panel
from ...panels.table import play
from ...sampling.boards import breathes
from ...sampling.games import Script, move_of, replayed, shrink_game
from .go_games import FREE, STAGES, ban_questions, refereed, whole_games
from .referee_board import WANTED, RefereeBoard, board_from, rows_of


def _nothing(board: Board) -> Iterable[Arguments]:
    """A board alone makes no call: it takes a game."""
    return ()


def _played(state: State) -> Scene:
    last = state.move.path if state.move else None
    return Scene(state.board).marked(last=last, captured=state.taken)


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

    def story(self, call: Call) -> list[Scene]:
        """A refused move leaves the board as it was."""
        states = _after(call).history()
        board = states[0].board
        scenes = [Scene(board, caption=f"The start. {side(board, states[0].to_play)} is to play.")]
        for before, after in pairwise(states):
            heading = f"Move {after.number}: {_tries(before, after.move)}."
            scenes.append(replace(_played(after), caption=heading))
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
        return Difference(sentence, _played(after))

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


class OwnBan(BanExercise):
    """A teacher's function of `after`. It is asked about the same games of Go as ours are."""

    def __init__(self, function: Function, **options: Any) -> None:
        options |= {"go": True, "positions": options.get("positions") or ["/".join(["." * 5] * 5)]}
        super().__init__(function, right=games.go(), opening="C3", **options)
        with noting_faults(self):
            self.calls = list(filter(self.can_answer, self.calls))
            if not self.calls:
                raise ValueError(f"{self.name} should return {self.wanted}, and never does.")

    def difference(self, call: Call, answer: Any) -> Difference:
        after = _after(call)
        did, should = ("refused", "allow") if answer else ("allowed", "refuse")
        return Difference(f"You {did} {after.move}, and should {should} it.", _played(after))


Exercise.kinds["after"] = OwnBan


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
    last_stage: str = STAGES[-1]  # the games that need a later one are left out
    plays_whole_games = True

    def __post_init__(self) -> None:
        super().__post_init__()
        *_, self.heading = (line for line in self.solution.splitlines() if line.startswith("def "))
        self.name, _rest, parameters = self.heading.removeprefix("def ").partition("(")
        self.parameters = parameters.removesuffix("):").split(", ")

    @cached_property
    def _stages(self) -> dict[str, list[Call]]:
        scripts, wanted = whole_games(self.name), STAGES[: STAGES.index(self.last_stage) + 1]
        return {name: list(map(_call_of, scripts[name])) for name in wanted}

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
        script = shrink_game(script, still_fails, square=True, max_tries=400)
        # The game ends at the first move that goes wrong.
        cut = (script._replace(paths=script.paths[:end]) for end in range(len(script.paths)))
        return next(filter(fails, map(_call_of, cut)), _call_of(script))

    def call_text(self, call: Call) -> str:
        return f"{self.name}{self.given(call)!r}".replace("'", '"')

    def story(self, call: Call) -> list[Scene]:
        empty, (moves,) = call
        before, scenes = FREE.start(empty), [Scene(empty, caption="The start: no moves yet.")]
        for move, (state, stage) in zip(moves, refereed(_script_of(call)) or [], strict=True):
            name = move if move == "pass" else f"{empty.name(move)}, which is {move}"
            scene, caption = _played(state), f"Move {len(scenes)}: {_tries(before, name)}."
            if state is before:
                scene = Scene(state.board).marked(forbidden=move if stage else None)
                caption += f"\nIt is skipped, because {_SKIPPED[stage]}."
            scenes.append(replace(scene, caption=caption))
            before = state
        return scenes

    def difference(self, call: Call, answer: Any) -> Difference:
        """The board that was returned. It was right until the last move."""
        empty, (moves,) = call
        steps = [(FREE.start(empty), 0), *(refereed(_script_of(call)) or [])]
        (before, _), (after, stage) = steps[-2:] if moves else steps * 2
        point = moves[-1] if moves and moves[-1] != "pass" else None
        if answer is None:
            return Difference("", Scene(before.board).marked(asked=point))
        yours, right = board_from(answer), after.board
        wrong = [p for p in yours if yours[p] != right[p]]
        scene = Scene(yours).marked(
            asked=point, extra=yours.pieces() & wrong, missed=yours.empty & wrong
        )
        mover = side(empty, before.to_play)
        move = f"Move {len(moves)}, {mover}'s {empty.name(point) if point else 'pass'},"
        changed = [p for p in wrong if yours[p] != before.board[p]]
        if not moves:
            return Difference("With no moves, the board should be empty.", scene)
        if after is before:
            sentence = f"{move} should be skipped, because {_SKIPPED[stage]}."
            return Difference(sentence, scene, "not skipped" if stage else "changed", wrong[0])
        if yours == before.board:
            sentence = f"{move} is legal, but your board stayed as it was."
            return Difference(sentence, scene, "unchanged", point)
        if point in wrong and yours[point]:
            sentence = f"Move {len(moves)} is {mover}'s, but your stone has the other colour."
            return Difference(sentence, scene, "changed", point)
        if not changed and point not in wrong:
            sentence = f"{move} captures {named(empty, wrong)}, which you left on the board."
            return Difference(sentence, scene, "unchanged", wrong[0], STAGES[1])
        if point not in wrong and all(not yours[p] for p in changed):
            sentence = f"{move} does not capture {named(empty, changed)}, which you took off."
            return Difference(sentence, scene, "changed", changed[0], STAGES[1])
        sentence = f"{move} leaves your board wrong at {named(empty, wrong)}."
        return Difference(sentence, scene, "changed", (changed or wrong)[0])

    def own_board(self, function: Function, title: str) -> Panel:
        return RefereeBoard(function, self.chosen_boards[0].rows, title)


_SKIPPED = {0: "the point is occupied", 2: "it is suicide", 3: "it retakes the ko"}
