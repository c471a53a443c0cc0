"""The text of a teacher's function, which is how learners see it."""

import ast
import inspect
from collections.abc import Callable
from textwrap import dedent
from typing import Any

from ..core import grid
from ..core.board import Board


def source_of(function: Callable[..., Any], name: str = "") -> str:
    """As a learner would write it: with no annotation or decorator, and under this name."""
    try:
        text = dedent(inspect.getsource(function))
        definition = ast.parse(text).body[0]
    except (OSError, TypeError, SyntaxError):
        definition = None
    if not isinstance(definition, ast.FunctionDef) or function.__closure__:
        raise TypeError(f"Write {function!r:.60} with def, at the top level of a file or a cell.")
    arguments = definition.args
    if arguments.defaults or arguments.kwonlyargs or arguments.vararg or arguments.kwarg:
        raise TypeError(f"{definition.name} may take only plain arguments, with no defaults.")
    heading = f"def {name or definition.name}({', '.join(a.arg for a in arguments.args)}):"
    first, lines = definition.body[0], text.splitlines()
    if lines[first.lineno - 1][: first.col_offset].strip():  # it stands on the def line
        return "\n    ".join([heading, *map(ast.unparse, definition.body)])
    return "\n".join([heading, *lines[first.lineno - 1 :]])


def with_helpers(function: Callable[..., Any]) -> list[str]:
    """The text of the constants and functions from its own file that a function uses."""
    found: dict[str, str] = {}

    def visit(user: Callable[..., Any]) -> None:
        tree = ast.parse(dedent(inspect.getsource(user)))
        for name in [node.id for node in ast.walk(tree) if isinstance(node, ast.Name)]:
            value = user.__globals__.get(name, function)
            if name in found or value is function or value is getattr(grid, name, function):
                continue
            if inspect.isfunction(value) and value.__globals__ is user.__globals__:
                found[name] = dedent(inspect.getsource(value)).strip()
                visit(value)
            elif isinstance(value, int | float | str | list | tuple | set | dict | Board):
                found[name] = f"{name} = {value!r}"

    visit(function)
    return sorted(found.values(), key=lambda text: text.startswith("def "))
