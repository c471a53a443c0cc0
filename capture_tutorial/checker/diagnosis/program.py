"""The learner's function and its helpers."""

from __future__ import annotations

from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any

from ...execution.errors import is_theirs
from ..task import Function
from .source import source_of


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


class Program:
    def __init__(self, function: Function) -> None:
        self.function = function
        self.name: str = getattr(function, "__name__", "")
        self.own: dict[str, FunctionType] = {}  # the function, and those of theirs that it reaches
        self.outside: dict[str, Any] = {}  # whatever else they name in the notebook
        if isinstance(function, FunctionType):
            self._reach(self.name, function, function.__globals__)
        self.sources = {
            name: source for name, own in self.own.items() if (source := source_of(own.__code__))
        }
        # A function from another cell is likely to be the lesson's, or an earlier answer.
        self.in_its_cell = [
            source
            for source in self.sources.values()
            if source.code.co_filename == function.__code__.co_filename
        ]

    def _reach(self, name: str, function: FunctionType, scope: dict[str, Any]) -> None:
        self.own[name] = function
        for used in _names(function.__code__):
            if used in scope and used not in self.own:
                value = scope[used]
                if (
                    isinstance(value, FunctionType)
                    and value.__globals__ is scope
                    and is_theirs(value.__code__.co_filename)
                ):
                    self._reach(used, value, scope)
                else:
                    self.outside[used] = value
