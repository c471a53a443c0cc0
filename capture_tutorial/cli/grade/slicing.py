"""Cut cells into statements, and keep those that the answers depend on. Nothing is run here."""

import ast
import dis
import re
import warnings
from collections.abc import Iterator, Set
from types import CodeType
from typing import NamedTuple

from IPython.core.inputtransformer2 import TransformerManager

_WRAPPER = re.compile(r"\A\s*%%(time|capture|prun)\b.*")  # cell magics whose body is plain Python
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
UNREADABLE = (SyntaxError, ValueError, RuntimeError, MemoryError)


class Statement(NamedTuple):
    cell: int  # from 1
    source: str  # of the whole cell, as Python
    place: int  # in `pieces(source)`
    binds: set[str]
    uses: set[str]
    changes: set[str]  # in place; for a definition, when it is called
    defines: bool


def as_python(code: str) -> str:
    """Magics and `!` lines become calls. Raises one of UNREADABLE if Jupyter would refuse it."""
    with warnings.catch_warnings(action="ignore"):
        try:
            ast.parse(code)
        except SyntaxError:
            code = TransformerManager().transform_cell(_WRAPPER.sub("#", code))
        compile(code, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    return code


def salvaged(code: str) -> str:
    """A cell with a syntax error, with each faulty top-level block blanked."""
    blocks = []
    for block in re.split(r"(?m)^(?=[^\s#)\]}])(?!(?:else|elif|except|finally)\b)", code):
        try:
            with warnings.catch_warnings(action="ignore"):
                compile(block, "<cell>", "exec", dont_inherit=True)
            blocks.append(block)
        except UNREADABLE:
            blocks.append("\n" * block.count("\n"))
    return "".join(blocks)


def pieces(source: str) -> list[ast.stmt]:
    """An import of several names is several pieces, so that one can be had without the widgets."""
    found: list[ast.stmt] = []
    for node in ast.parse(source).body:
        if isinstance(node, ast.ImportFrom):
            each = (ast.ImportFrom(node.module, [name], node.level) for name in node.names)
            found += [ast.copy_location(one, node) for one in each]
        else:
            found.append(node)
    return found


def compiled(node: ast.stmt, filename: str = "<cell>") -> CodeType:
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    code: CodeType = compile(ast.Module([node], []), filename, "exec", flags, dont_inherit=True)
    return code


def statements(cell: int, source: str) -> list[Statement]:
    found = []
    with warnings.catch_warnings(action="ignore"):
        for place, node in enumerate(pieces(source)):
            steps = list(_instructions(compiled(node)))
            binds = _names(dis.get_instructions(compiled(node)), "STORE_NAME", "STORE_GLOBAL")
            if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
                binds = {"*"}
            uses = _names(iter(steps), "LOAD_NAME", "LOAD_GLOBAL")
            changes = _names(iter(steps), "STORE_GLOBAL") | (uses & set(_changed(node)))
            defines = isinstance(node, _DEFINITIONS)
            found.append(Statement(cell, source, place, binds, uses, changes, defines))
    return found


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)


def _names(steps: Iterator[dis.Instruction], *operations: str) -> set[str]:
    return {step.argval for step in steps if step.opname in operations}


def _changed(statement: ast.stmt) -> Iterator[str]:
    """`a[0] = 1`, `a.append(1)`, `b = a.pop()` and `fill(a)` may each change a."""
    for node in ast.walk(statement):
        match node:
            case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store()):
                yield _root(node)
            case ast.Call(func=ast.Attribute(attr="pop" | "popitem" | "setdefault") as method):
                yield _root(method)
            case ast.Expr(value=ast.Call(func=ast.Attribute() as method)):
                yield _root(method)
            case ast.Expr(value=ast.Call(func=ast.Name(id=name), args=arguments)):
                if name not in _ONLY_LOOK:
                    yield from map(_root, arguments)


_ONLY_LOOK = {
    *("animate", "check", "classroom", "clickable", "display", "hint", "play", "playtest"),
    *("print", "review", "show", "solution", "step_through", "try_out", "where_differ"),
}


def _root(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def needed(everything: list[Statement], answers: Set[str]) -> list[Statement]:
    """Those that make or change an answer, or anything that one uses, in their order."""
    helpers = {n: s for s in everything if s.defines for n in s.binds if n not in answers}

    def effects(statement: Statement) -> set[str]:
        if statement.defines:
            return statement.binds
        called = _reached(statement.uses, helpers)
        changed = statement.changes.union(*(helpers[name].changes for name in called))
        return statement.binds | (changed - answers - helpers.keys())

    touched = [effects(statement) for statement in everything]
    names = {*answers, "*", "sys"}
    while True:
        kept = [each for each, some in zip(everything, touched, strict=True) if some & names]
        more = names.union(*(each.uses for each in kept))
        if more == names:
            return kept
        names = more


def _reached(names: Set[str], helpers: dict[str, Statement]) -> set[str]:
    found, to_do = set[str](), list(names)
    while to_do:
        if (name := to_do.pop()) in helpers and name not in found:
            found.add(name)
            to_do += helpers[name].uses
    return found
