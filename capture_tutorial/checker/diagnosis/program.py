"""The learner's function and its helpers, and copies of them that can be run apart."""

from __future__ import annotations

import ast
import copy
from collections.abc import Iterator, Mapping
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from ...execution.errors import is_theirs
from ..exercise import Function
from .source import source_of

CONTAINERS = (list, set, dict)


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _copied(value: Any) -> Any:
    return copy.deepcopy(value) if isinstance(value, (*CONTAINERS, np.ndarray)) else value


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

    def built(
        self, edited: ast.FunctionDef | None = None, given: Mapping[str, Any] | None = None
    ) -> Function:
        """A copy that shares no variable with the notebook, with some of its parts replaced."""
        scope = dict(self.function.__globals__)
        scope.update({name: _copied(value) for name, value in self.outside.items()})
        for name, own in self.own.items():
            defaults = tuple(map(_copied, own.__defaults__ or ()))
            scope[name] = FunctionType(own.__code__, scope, name, defaults, own.__closure__)
            scope[name].__kwdefaults__ = _copied(own.__kwdefaults__)
        scope.update(given or {})
        if edited:
            exec(compile(ast.Module([edited], []), "<edited copy>", "exec"), scope)
        function: Function = scope[self.name]
        return function
