"""Which variables a cell's statements define and use. Nothing is run here."""

import ast
import builtins
import re
import warnings
from collections.abc import Sequence
from functools import lru_cache
from keyword import iskeyword

from IPython.core.inputtransformer2 import TransformerManager

_PYTHON_MAGIC = re.compile(r"\A\s*%%(time|capture|prun)\b.*")  # its body is plain Python
UNREADABLE = (SyntaxError, ValueError, RuntimeError, MemoryError)


def without_python_magic(code: str) -> str:
    """Put a comment in place of a first line such as `%%time`."""
    return _PYTHON_MAGIC.sub("#", code)


def as_python(code: str) -> str:
    """Turn `%` and `!` lines into calls. Raises one of UNREADABLE if Jupyter would refuse it."""
    with warnings.catch_warnings(action="ignore"):
        try:
            ast.parse(code)
        except SyntaxError:
            code = TransformerManager().transform_cell(without_python_magic(code))
        compile(code, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    return code


@lru_cache(maxsize=256)
def statements(code: str) -> list[ast.stmt]:
    """Parse a cell. If it has a syntax error, return an empty function for each `def` in it."""
    try:
        python = as_python(code)
    except UNREADABLE:
        names = re.findall(r"(?m)^def +(\w+)", code)
        python = "\n".join(
            f"def {n}(): ..." for n in names if n.isidentifier() and not iskeyword(n)
        )
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(python).body


def defined(*nodes: ast.AST) -> set[str]:
    names = set()
    for node in nodes:
        match node:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                names.add(name)
            case ast.Name(id=name, ctx=ast.Store()):
                names.add(name)
            case ast.alias(name=name, asname=other):
                names.add(other or name.partition(".")[0])
            case ast.comprehension():
                pass
            case _:
                names |= defined(*ast.iter_child_nodes(node))
    return names


def used(statement: ast.stmt) -> set[str]:
    """Return the names that a statement reads, without its own parameters and local variables.

    `yours.hops` reads `hops` too.
    """
    nodes = list(ast.walk(statement))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    local = {node.arg for node in nodes if isinstance(node, ast.arg)}
    if not isinstance(statement, ast.Assign):
        local |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
    read = {name.id for name in names if isinstance(name.ctx, ast.Load)} - local
    for node in nodes:
        match node:
            case ast.Attribute(ast.Name("yours"), attr):
                read.add(attr)
    return read


def cells_needed(sources: Sequence[str]) -> list[list[int]]:
    """For each cell, the cells above it that define what it uses, directly or by way of others."""
    homes: dict[str, set[int]] = {}  # the cells that went into each name's present value
    reads: dict[str, set[str]] = {}  # the names that it may look up when it is used
    needed = []
    for index, source in enumerate(sources):
        cells: set[int] = set()
        for statement in statements(source):
            names = _with_all_that_they_read(used(statement), reads)
            behind = {cell for name in names for cell in _homes_of(name, homes)}
            cells |= behind
            later = _read_later(statement, reads)
            for name in defined(statement):
                homes[name], reads[name] = behind | {index}, later
        needed.append(sorted(cells - {index}))
    return needed


def _read_later(statement: ast.stmt, reads: dict[str, set[str]]) -> set[str]:
    """A function looks names up when it is called. So may a value that holds a function."""
    if any(isinstance(node, ast.FunctionDef | ast.Lambda) for node in ast.walk(statement)):
        return used(statement) | defined(statement)
    return {each for name in used(statement) for each in reads.get(name, ())}


def _with_all_that_they_read(names: set[str], reads: dict[str, set[str]]) -> set[str]:
    found, to_do = set(names), list(names)
    while to_do:
        further = reads.get(to_do.pop(), set()) - found
        found |= further
        to_do += further
    return found


def _homes_of(name: str, homes: dict[str, set[int]]) -> set[int]:
    """A name that nothing defines may have come from `import *`."""
    if name in homes or hasattr(builtins, name):
        return homes.get(name, set())
    return homes.get("*", set())
