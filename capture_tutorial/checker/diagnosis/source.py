"""Read the text of a learner's function, as a syntax tree with the line numbers of its cell."""

import ast
import linecache
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType
from typing import NamedTuple

from ...execution.function_text import definition_in

LOOPS = (ast.For, ast.While)
TESTS = (ast.If, ast.While)


class Line(NamedTuple):
    number: int
    text: str


class Source:
    """One function's tree. A lambda is read as a def with a single return."""

    def __init__(self, code: CodeType, tree: ast.FunctionDef, cell: ast.Module) -> None:
        self.code, self.tree, self.cell = code, tree, cell
        self.nodes = sorted(ast.walk(tree), key=lambda node: getattr(node, "lineno", 0))
        self.parent = {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}
        self.arguments = {argument.arg for argument in tree.args.args}
        self._statements: dict[int, ast.stmt] = {}
        for node in self.nodes:
            if isinstance(node, ast.stmt) and node is not tree:
                last = max([node.lineno, *(part.end_lineno or 0 for part in heading(node))])
                for number in range(node.lineno, last + 1):
                    self._statements.setdefault(number, node)

    def statement_at(self, number: int) -> ast.stmt | None:
        return self._statements.get(number)

    def around(self, node: ast.AST) -> Iterator[ast.AST]:
        """The nodes that enclose this one, innermost first."""
        while node in self.parent:
            yield (node := self.parent[node])

    def loop_around(self, node: ast.AST) -> ast.For | ast.While | None:
        return next((each for each in self.around(node) if isinstance(each, LOOPS)), None)

    def assignments_to(self, name: str) -> list[ast.AST]:
        """The nodes that give this variable a value: statements, and a comprehension's loops."""
        stores = [
            node
            for node in self.nodes
            if isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, ast.Store)
        ]
        binding = ast.stmt | ast.comprehension | ast.NamedExpr
        return [next(n for n in self.around(node) if isinstance(n, binding)) for node in stores]

    def line(self, number: int) -> Line:
        """A statement that runs on over a few lines is joined into one."""
        statement, last = self.statement_at(number), number
        while statement and self.statement_at(last + 1) is statement and last < number + 4:
            last += 1
        lines = linecache.getlines(self.code.co_filename)[number - 1 : last]
        return Line(number, " ".join(line.strip() for line in lines))

    def text(self, node: ast.AST) -> str:
        """An expression as the learner wrote it, on one line."""
        cell = "".join(linecache.getlines(self.code.co_filename))
        return " ".join((ast.get_source_segment(cell, node) or ast.unparse(node)).split())


def heading(statement: ast.stmt) -> list[ast.expr]:
    """The expressions of a statement itself, without those of the block under it."""
    return [part for part in ast.iter_child_nodes(statement) if isinstance(part, ast.expr)]


def can_skip(statement: ast.stmt) -> bool:
    """Whether it is an if whose block ends by leaving the round, the loop or the function."""
    last = statement.body[-1] if isinstance(statement, ast.If) else None
    return isinstance(last, ast.Continue | ast.Break | ast.Return)


def names_in(*nodes: ast.AST) -> list[str]:
    names = [each for node in nodes for each in ast.walk(node) if isinstance(each, ast.Name)]
    names.sort(key=lambda name: (name.lineno, name.col_offset))
    return list(dict.fromkeys(name.id for name in names))


def source_of(code: CodeType) -> Source | None:
    """None if the text was not kept, or is no longer that of the code which runs."""
    return _read(code, code.co_filename, "".join(linecache.getlines(code.co_filename)))


@lru_cache(maxsize=32)
def _read(code: CodeType, filename: str, cell: str) -> Source | None:
    if not (found := definition_in(cell, code)):
        return None
    node, module = found
    tree = _as_def(node) if isinstance(node, ast.Lambda) else node
    text = ast.unparse(tree)
    is_current = all(name in text for name in code.co_names + code.co_varnames)
    return Source(code, tree, module) if is_current else None


def _as_def(node: ast.Lambda) -> ast.FunctionDef:
    tree = ast.parse("def name(): pass").body[0]
    assert isinstance(tree, ast.FunctionDef)
    tree.name, tree.args = "<lambda>", node.args
    tree.body = [ast.copy_location(ast.Return(node.body), node.body)]
    return ast.copy_location(tree, node)
