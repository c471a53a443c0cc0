"""An exercise: a task, the calls that check it, and the help that goes with it.

A known mistake is another function, or the solution with a few words replaced.
"""

from __future__ import annotations

import linecache
from collections.abc import Callable, Sequence
from typing import Any

from ..core.board import Board
from ..core.game import Game
from ..execution.faults import noting_faults
from .bytecode import instructions
from .calls.base import Calls
from .calls.teachers import Declared, calls_for
from .solution_text import source_of
from .task import Function, Task


class Mistake:
    """What the learner is told; then a wrong function, or pairs of old and new text."""

    def __init__(self, message: str, *wrong: Any) -> None:
        if not isinstance(message, str) or not wrong:
            raise TypeError('Give the message, then the function: Mistake("You ...", wrong).')
        self.message, self._edits = message, wrong

    def applied_to(self, source: str) -> str:
        if callable(self._edits[0]):
            return source_of(self._edits[0], source.removeprefix("def ").partition("(")[0])
        for old, new in zip(self._edits[::2], self._edits[1::2], strict=True):
            if old not in source:
                raise ValueError(f"The solution has no {old!r}.")
            source = source.replace(old, new)
        return source


class Exercise(Task):
    """Only the function is needed, if the names of its arguments say what to ask."""

    def __init__(
        self,
        function: Function | str,
        *,
        hints: Sequence[str] = (),
        positions: Sequence[Board | str] = (),  # or diagrams, with / or a new line between rows
        mistakes: Sequence[Mistake] = (),
        why: str = "",  # said beside the solution
        go: bool = False,  # its boards are positions of Go, where every chain has a liberty
        exact: bool = False,  # compare as Python does, so that order and case count
        calls: Calls | Declared | None = None,
        # The rest serve our own lessons, and are not public.
        is_ours: bool = False,  # the tests vouch for its solution, which needs no guard
        rule: bool = False,  # the lesson's own rule: the cells below it run it, through `yours`
        bug_hunt: bool = False,  # the learner starts from the first mistake, not from a stub
        exhibit: str = "",  # shown for an untouched bug hunt, if the least position says too little
        game: Callable[[Function], Game] | None = None,  # how the function can be played with
    ) -> None:
        super().__init__(positions, go, exact, is_ours)
        self.hints, self.mistakes, self.why, self.rule = hints, mistakes, why, rule
        self.bug_hunt, self.exhibit, self.game = bug_hunt, exhibit, game
        # Its lesson and its course fill these in.
        self.siblings: Sequence[Exercise] = ()  # the other rules of its lesson
        self.builds_on: Sequence[Exercise] = ()  # the exercises whose functions it may call
        with noting_faults(self):
            self._read(function)
            if isinstance(hints, str) or isinstance(positions, str):
                raise TypeError(f"The hints and the positions of {self.name} are lists of strings.")
            self.calls = (
                calls.bound_to(self) if isinstance(calls, Calls) else calls_for(self, calls)
            )

    @property
    def starter(self) -> str:
        if self.bug_hunt:
            return self.mistakes[0].applied_to(self.solution)
        return self._blank

    @property
    def _blank(self) -> str:
        return f"{self.heading}\n    # Your code goes here, in place of the dots.\n    ..."

    def is_untouched(self, function: Function) -> bool:
        """Whether the function is still a starter, comments aside."""
        return self.is_blank(function) or (self.bug_hunt and self._is(self.starter, function))

    def is_blank(self, function: Function) -> bool:
        """Whether it still has the dots. An earlier lesson may have had them for a bug hunt."""
        if not self._is(self._blank, function) or function.__name__ == "<lambda>":
            return False
        # `return None` compiles just as the dots do, and is an answer.
        code = function.__code__
        lines = (linecache.getline(code.co_filename, line or 0) for *_, line in code.co_lines())
        return not any(line.lstrip().startswith("return") for line in lines)

    def _is(self, source: str, function: Function) -> bool:
        code = getattr(function, "__code__", None)
        return bool(code and instructions(code) == instructions(self.compiled(source).__code__))
