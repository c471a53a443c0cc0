"""Decide whether a learner's cell can be loaded without asking them.

It can if each statement either defines something with harmless calls alone, or only shows
something. A call is harmless only if it is on the lists here. Nothing is run to find out.
"""

import ast
from collections.abc import Container, Iterator, Mapping
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any

import capture_tutorial

from .commands import DEMONSTRATIONS
from .variables import defined

_OURS = "capture_tutorial"
_FUNCTIONS = {
    _OURS: "Board Game Point opponent play show sgf.loads",
    "builtins": (
        "abs all any bool classmethod dict enumerate float frozenset int isinstance len list max "
        "min property range repr reversed round set sorted staticmethod str sum tuple type zip"
    ),
    "collections": "Counter defaultdict deque namedtuple",
    "dataclasses": "dataclass field",
    "functools": "cache lru_cache partial",
    "numpy": "array full zeros",
}
_HARMLESS = {f"{home}.{name}" for home, names in _FUNCTIONS.items() for name in names.split()}
_HARMLESS_MODULES = (f"{_OURS}.games.", f"{_OURS}.rules.", f"{_OURS}.bots.")
# Of boards, games, states, strings and dictionaries. None of them changes its object.
_METHODS = set(
    "chain chains from_text from_numpy history legal_moves liberties name neighbours owner pieces "
    "play point put region start to_numpy to_text variant with_look "
    "count format get items join keys split strip values".split()
)
_SHOWING = {"builtins.print", *(f"{_OURS}.{name}" for name in DEMONSTRATIONS)}


def only_shows(statement: ast.stmt) -> bool:
    """In a cell that can be loaded, these are the statements to pass over."""
    return isinstance(statement, ast.Expr | ast.Assert)


class Reader:
    """Reads cells in their order, and follows what each name stands for."""

    def __init__(self, variables: Mapping[str, Any], exercises: Container[str]) -> None:
        self._origins = {name: _origin_of(name, value) for name, value in variables.items()}
        self._exercises = exercises

    def doubtful(self, cell: list[ast.stmt]) -> list[ast.stmt]:
        """The statements that keep this cell from being loaded."""
        found = []
        for statement in cell:
            is_safe = self._changes_nothing if only_shows(statement) else self._only_defines
            if not is_safe(statement):
                found.append(statement)
            self._note_names(statement)
        return found

    def _only_defines(self, statement: ast.stmt) -> bool:
        match statement:
            case ast.Import() | ast.ImportFrom() | ast.Pass() | ast.Expr(ast.Constant()):
                return True
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                heading = [statement.args, *filter(None, [statement.returns])]
                return self._are_harmless(heading, statement.decorator_list)
            case ast.ClassDef():
                heading = [*statement.bases, *statement.keywords]
                is_plain = all(map(self._only_defines, statement.body))
                return is_plain and self._are_harmless(heading, statement.decorator_list)
            case ast.Assign() | ast.AnnAssign():
                return self._are_harmless([statement], [])
        return False

    def _are_harmless(self, parts: list[Any], decorators: list[ast.expr]) -> bool:
        parts = [*parts, *decorators]
        bare_decorators = [each for each in decorators if not isinstance(each, ast.Call)]
        called = [call.func for call in _calls(parts)] + bare_decorators
        return not _has_an_effect(parts) and all(map(self._is_harmless, called))

    def _changes_nothing(self, statement: ast.stmt) -> bool:
        """A line may try an answer out. Any other of the learner's functions may have an effect."""
        calls = list(_calls([statement]))
        keywords = [word for call in calls for word in call.keywords]
        if any(word.arg == "file" for word in keywords) or _has_an_effect([statement]):
            return False
        keys = [word.value for word in keywords if word.arg == "key"]
        handed_over = [key for key in keys if not isinstance(key, ast.Lambda)]
        return all(map(self._may_be_passed_over, [call.func for call in calls] + handed_over))

    def _may_be_passed_over(self, function: ast.expr) -> bool:
        origin = self._origin(function)
        home, _, name = origin.rpartition(".")
        is_an_answer = home in ("__main__", f"{_OURS}.yours") and name in self._exercises
        return is_an_answer or origin in _SHOWING or self._is_harmless(function)

    def _is_harmless(self, function: ast.expr) -> bool:
        if isinstance(function, ast.Attribute) and function.attr in _METHODS:
            return True
        origin = self._origin(function)
        return origin in _HARMLESS or origin.startswith(_HARMLESS_MODULES)

    def _origin(self, node: ast.expr) -> str:
        """Such as "capture_tutorial.rules.remove". The notebook's own names are in "__main__"."""
        if isinstance(node, ast.Name):
            return self._origins.get(node.id, f"builtins.{node.id}")
        if isinstance(node, ast.Attribute):
            return f"{self._origin(node.value)}.{node.attr}"
        return ""

    def _note_names(self, statement: ast.stmt) -> None:
        match statement:
            case ast.ImportFrom("capture_tutorial", [ast.alias("*")]):
                self._origins |= {name: f"{_OURS}.{name}" for name in capture_tutorial.__all__}
            case ast.ImportFrom(module, aliases):
                for alias in aliases:
                    self._origins[alias.asname or alias.name] = f"{module}.{alias.name}"
            case ast.Import(aliases):
                for alias in aliases:
                    name = alias.asname or alias.name.partition(".")[0]
                    self._origins[name] = alias.name if alias.asname else name
            case _:
                self._origins |= {name: f"__main__.{name}" for name in defined(statement)}


def _origin_of(name: str, value: Any) -> str:
    """Where a variable that the kernel holds already came from."""
    if name in capture_tutorial.__all__ and value is getattr(capture_tutorial, name):
        return f"{_OURS}.{name}"
    if isinstance(value, ModuleType):
        return value.__name__
    if isinstance(value, type | FunctionType | BuiltinFunctionType):
        return f"{value.__module__}.{value.__name__}"
    return f"__main__.{name}"


def _calls(parts: list[Any]) -> Iterator[ast.Call]:
    return (node for part in parts for node in ast.walk(part) if isinstance(node, ast.Call))


def _has_an_effect(parts: list[Any]) -> bool:
    """Apart from its calls: whether it waits, assigns in passing, or changes a part of a value."""
    for node in (node for part in parts for node in ast.walk(part)):
        match node:
            case ast.Await() | ast.NamedExpr() | ast.comprehension(is_async=1):
                return True
            case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                return True
    return False
