"""Which variables a cell's statements define and use. Nothing is run here."""

import ast
import re
import warnings
from functools import lru_cache
from keyword import iskeyword

from IPython.core.inputtransformer2 import TransformerManager

_PYTHON_MAGIC = re.compile(r"\A\s*%%(time|capture|prun)\b.*")  # its body is plain Python
UNREADABLE = (SyntaxError, ValueError, RuntimeError, MemoryError)


def as_python(code: str) -> str:
    """Turn `%` and `!` lines into calls. Raises one of UNREADABLE if Jupyter would refuse it."""
    with warnings.catch_warnings(action="ignore"):
        try:
            ast.parse(code)
        except SyntaxError:
            code = TransformerManager().transform_cell(_PYTHON_MAGIC.sub("#", code))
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
    """Return the names that a statement reads, without its own parameters and local variables."""
    nodes = list(ast.walk(statement))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    local = {node.arg for node in nodes if isinstance(node, ast.arg)}
    if not isinstance(statement, ast.Assign):
        local |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
    return {name.id for name in names if isinstance(name.ctx, ast.Load)} - local
