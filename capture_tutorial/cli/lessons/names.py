"""The names that a cell's code binds and uses."""

import ast
import re
from typing import NamedTuple

from IPython.core.inputtransformer2 import TransformerManager


class Statement(NamedTuple):
    text: str
    binds: set[str]
    uses: set[str]


def statements(code: str) -> list[Statement]:
    """Code that does not parse is one statement, and its names are found by their look."""
    try:
        python = TransformerManager().transform_cell(code)  # %magics become calls
        return [Statement(ast.unparse(n), _binds(n), _uses(n)) for n in ast.parse(python).body]
    except (SyntaxError, ValueError, RecursionError):
        defined = re.findall(r"^def +(\w+)", code, re.MULTILINE)
        return [Statement(code, set(defined), set(re.findall(r"\w+", code)))]


def binds(code: str) -> set[str]:
    return {name for statement in statements(code) for name in statement.binds}


def uses(code: str) -> set[str]:
    """The names that it needs from other cells."""
    needed: set[str] = set()
    for statement in reversed(statements(code)):
        needed = (needed - statement.binds) | statement.uses
    return needed


def _binds(node: ast.AST) -> set[str]:
    match node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return {name}
        case ast.Name(id=name, ctx=ast.Store()):
            return {name}
        case ast.alias(name=name, asname=other):
            return {other or name.partition(".")[0]}
        case ast.comprehension():
            return set()
    return {name for child in ast.iter_child_nodes(node) for name in _binds(child)}


def _uses(node: ast.AST) -> set[str]:
    inside = list(ast.walk(node))
    own = {n.arg for n in inside if isinstance(n, ast.arg)}
    if not isinstance(node, ast.Assign):
        own |= {n.id for n in inside if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return {n.id for n in inside if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)} - own
