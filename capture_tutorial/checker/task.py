"""The function that an exercise asks for, with its solution and its positions.

A solution is given as a function or as text. It is kept as text, which is how learners see it.
"""

import linecache
from collections.abc import Callable, Sequence
from functools import cached_property
from textwrap import dedent
from typing import Any

from ..core.board import Board
from ..core.grid import ALL_DIRECTIONS, ORTHOGONAL
from ..core.players import Look, opponent
from .solution_text import source_of, with_helpers

_ALWAYS_GIVEN: dict[str, Any] = {
    "opponent": opponent,
    "ALL_DIRECTIONS": ALL_DIRECTIONS,
    "ORTHOGONAL": ORTHOGONAL,
}
Function = Callable[..., Any]


class Task:
    """The part of an exercise that its calls are made from. `Exercise` says what each field is."""

    def __init__(
        self, positions: Sequence[Board | str], go: bool, exact: bool, is_ours: bool
    ) -> None:
        self.positions, self.go, self.exact, self.is_ours = positions, go, exact, is_ours
        self.helpers: Sequence[Function] = ()  # what the solution may call; its lesson fills it in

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

    def board_of(self, diagram: Board | str) -> Board:
        if isinstance(diagram, Board):
            return diagram.with_look(self.look)
        return Board.from_text(diagram.replace("/", "\n"), self.look)

    @cached_property
    def chosen_boards(self) -> list[Board]:
        return [self.board_of(text) for text in self.positions]
