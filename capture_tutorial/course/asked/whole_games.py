"""Calls of a referee for Go, which is given a whole game."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ...checker.answers import Answer
from ...checker.calls.bans import scene_after, who_tries
from ...checker.calls.base import Calls
from ...checker.calls.cases import Arguments, Call
from ...checker.difference import Difference, named
from ...checker.task import Function
from ...core.messages import side
from ...drawing.scene import Scene
from ...panels.panel import Panel
from ...sampling.games import Script, shrink_game
from ...sampling.ko_fights import FREE
from .go_games import STAGES, refereed, whole_games
from .referee_board import WANTED, RefereeBoard, board_from, rows_of


def _call_of(script: Script) -> Call:
    return script.board, (tuple(tuple(path[0]) if path else "pass" for path in script.paths),)


def _script_of(call: Call) -> Script:
    return Script(call[0], "X", tuple(() if move == "pass" else (move,) for move in call[1][0]))


@dataclass(eq=False, kw_only=True)
class RefereeCalls(Calls):
    """A call is (an empty board, (moves,))."""

    answer: Answer = "text"
    last_stage: str = STAGES[-1]  # the games that need a later one are left out
    plays_whole_games = True

    @cached_property
    def _stages(self) -> dict[str, list[Call]]:
        scripts, wanted = (
            whole_games(self.task.name),
            STAGES[: STAGES.index(self.last_stage) + 1],
        )
        return {name: list(map(_call_of, scripts[name])) for name in wanted}

    @property
    def stages(self) -> dict[str, list[Call]]:
        return self._stages

    def choose(self) -> list[Call]:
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
        return f"{self.task.name}{self.given(call)!r}".replace("'", '"')

    def story(self, call: Call) -> list[Scene]:
        empty, (moves,) = call
        before, scenes = FREE.start(empty), [Scene(empty, caption="The start: no moves yet.")]
        for move, (state, stage) in zip(moves, refereed(_script_of(call)) or [], strict=True):
            name = move if move == "pass" else f"{empty.name(move)}, which is {move}"
            scene, caption = scene_after(state), f"Move {len(scenes)}: {who_tries(before, name)}."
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
        return RefereeBoard(function, self.task.chosen_boards[0].rows, title)


_SKIPPED = {0: "the point is occupied", 2: "it is suicide", 3: "it retakes the ko"}
