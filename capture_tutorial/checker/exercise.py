"""What an exercise is made of.

A solution is a function or its text, and is kept as text, because that is how learners see it.
A known mistake is another function, or the solution with a few words replaced.
"""

from __future__ import annotations

import linecache
from collections.abc import Callable, Sequence
from functools import cached_property
from textwrap import dedent
from typing import Any

from ..core.board import Board
from ..core.game import Game
from ..core.grid import ALL_DIRECTIONS, ORTHOGONAL
from ..core.players import Look, opponent
from ..execution.faults import noting_faults
from .bytecode import instructions
from .calls.base import Calls
from .calls.teachers import Declared, calls_for
from .solution_text import source_of, with_helpers

_ALWAYS_GIVEN: dict[str, Any] = {
    "opponent": opponent,
    "ALL_DIRECTIONS": ALL_DIRECTIONS,
    "ORTHOGONAL": ORTHOGONAL,
}
Function = Callable[..., Any]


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


class Exercise:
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
        self.hints, self.positions, self.mistakes, self.why = hints, positions, mistakes, why
        self.go, self.exact, self.is_ours, self.rule = go, exact, is_ours, rule
        self.bug_hunt, self.exhibit, self.game = bug_hunt, exhibit, game
        # Its lesson and its course fill these in.
        self.helpers: Sequence[Function] = ()  # what the solution may call
        self.siblings: Sequence[Exercise] = ()  # the other rules of its lesson
        self.builds_on: Sequence[Exercise] = ()  # the exercises whose functions it may call
        with noting_faults(self):
            self._read(function)
            if isinstance(hints, str) or isinstance(positions, str):
                raise TypeError(f"The hints and the positions of {self.name} are lists of strings.")
            self.calls = (
                calls.bound_to(self) if isinstance(calls, Calls) else calls_for(self, calls)
            )

    def _read(self, function: Function | str) -> None:
        """A text may begin with helpers. A function brings those that it uses from its file."""
        self._its_file: dict[str, Any] = getattr(function, "__globals__", {})
        if isinstance(function, str):
            self.solution = self.whole_solution = dedent(function).strip()
        else:
            self.solution = source_of(function)
            self.whole_solution = "\n\n\n".join([*with_helpers(function), self.solution])
        self.heading = [line for line in self.solution.splitlines() if line.startswith("def ")][-1]
        self.name, _, parameters = self.heading.removeprefix("def ").partition("(")
        self.parameters = parameters.removesuffix("):").split(", ")

    @property
    def look(self) -> Look:
        return "go" if self.go else "cells"

    @property
    def starter(self) -> str:
        if self.bug_hunt:
            return self.mistakes[0].applied_to(self.solution)
        return self._blank

    @property
    def _blank(self) -> str:
        return f"{self.heading}\n    # Your code goes here, in place of the dots.\n    ..."

    def scope(self) -> dict[str, Any]:
        """The names that a solution may use."""
        return _ALWAYS_GIVEN | self._its_file | {helper.__name__: helper for helper in self.helpers}

    def compiled(self, source: str) -> Function:
        """Run some source beside the helpers that its lesson defines."""
        filename, scope = f"<exercise {hash(source)}>", self.scope()
        linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
        exec(compile(source, filename, "exec"), scope)
        function: Function = scope[self.name]
        return function

    @cached_property
    def reference(self) -> Function:
        return self.compiled(self.solution)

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

    def board_of(self, diagram: Board | str) -> Board:
        if isinstance(diagram, Board):
            return diagram.with_look(self.look)
        return Board.from_text(diagram.replace("/", "\n"), self.look)

    @cached_property
    def chosen_boards(self) -> list[Board]:
        return [self.board_of(text) for text in self.positions]
