"""The learner's function and its helpers, as text that can be edited and run apart."""

from __future__ import annotations

import ast
import copy
import linecache
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from ...execution.errors import is_theirs
from ..exercise import Function

CONTAINERS = (list, set, dict)


@dataclass(frozen=True)
class Draft:
    """One function in a standard layout, with a statement to a line."""

    name: str
    lines: tuple[str, ...]
    origins: tuple[int, ...]  # each line's number in the learner's cell

    @property
    def filename(self) -> str:
        return f"<draft of {self.name}>"

    @cached_property
    def tree(self) -> ast.stmt:
        return ast.parse("\n".join(self.lines)).body[0]

    def changed(self, changes: Mapping[int, str]) -> Draft:
        """With some lines, counted from 1, each replaced by any number of others."""
        lines: list[str] = []
        origins: list[int] = []
        for number, line in enumerate(self.lines, 1):
            parts = changes.get(number, line).split("\n")
            lines += parts
            origins += [self.origins[number - 1] for _ in parts]
        return Draft(self.name, tuple(lines), tuple(origins))


class _Plain(ast.NodeTransformer):
    """Takes out docstrings and f-strings, whose parts have no dependable place on a line."""

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        if isinstance(node.value, ast.Constant):
            return ast.copy_location(ast.Pass(), node)
        return self.generic_visit(node)

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        parts = []
        for part in node.values:
            if not isinstance(part, ast.FormattedValue):
                parts.append(ast.unparse(part))
            elif part.format_spec or part.conversion != -1:
                return node
            else:
                parts.append(f"format(({ast.unparse(part.value)}))")
        return ast.parse(" + ".join(parts) or "''", mode="eval").body


def draft_of(function: FunctionType) -> Draft | None:
    """None where the source was not kept."""
    code = function.__code__
    try:
        cell = ast.parse("".join(linecache.getlines(code.co_filename)))
    except (SyntaxError, ValueError):
        return None
    for node in ast.walk(cell):
        if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
            if node.lineno == code.co_firstlineno:
                text = ast.unparse(_Plain().visit(node))
                pairs = zip(_statements(ast.parse(text)), _statements(node), strict=True)
                found = {new.lineno: old.lineno for new, old in pairs}
                origins = [node.lineno]
                for number in range(2, text.count("\n") + 2):
                    origins.append(found.get(number, origins[-1]))
                return Draft(node.name, tuple(text.split("\n")), tuple(origins))
    return None


def _statements(tree: ast.AST) -> list[ast.stmt]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.stmt)]


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _copied(value: Any) -> Any:
    if not isinstance(value, (*CONTAINERS, np.ndarray)):
        return value
    try:
        return copy.deepcopy(value)
    except Exception:  # it holds something that cannot be copied
        return copy.copy(value)


class Program:
    """Builds copies of a function that share no variable with the learner's notebook."""

    def __init__(self, function: Function) -> None:
        self.function = function
        self.name: str = getattr(function, "__name__", "")
        self.own: dict[str, FunctionType] = {}  # the function, and those of theirs that it reaches
        self.outside: dict[str, Any] = {}  # whatever else they name in the notebook
        if isinstance(function, FunctionType):
            self._reach(self.name, function, function.__globals__)
        self.drafts = {
            name: draft
            for name, own in self.own.items()
            if not own.__closure__ and (draft := draft_of(own)) and draft.name == name
        }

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

    def built(self, *drafts: Draft, given: Mapping[str, Any] | None = None) -> Function:
        """A copy, with these drafts and values in place of theirs. It may raise SyntaxError."""
        scope = dict(self.function.__globals__)
        scope.update({name: _copied(value) for name, value in self.outside.items()})
        for name, own in self.own.items():
            defaults = tuple(map(_copied, own.__defaults__ or ()))
            scope[name] = FunctionType(own.__code__, scope, name, defaults, own.__closure__)
            scope[name].__kwdefaults__ = _copied(own.__kwdefaults__)
        scope.update(given or {})
        for draft in drafts:
            exec(compile("\n".join(draft.lines), draft.filename, "exec"), scope)
        function: Function = scope[self.name]
        return function

    def quoted(self, name: str, number: int) -> str:
        return linecache.getline(self.own[name].__code__.co_filename, number).strip()
