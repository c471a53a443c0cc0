"""What an edit is, and the means to write one."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable
from itertools import combinations, pairwise, permutations
from typing import Literal, NamedTuple

from .evaluator import Kind, Kinds
from .program import Draft

Act = Literal["change", "before", "after", "inside", "move", "remove"]


class Edit(NamedTuple):
    rank: float  # the lower, the likelier to be the very slip that was made
    changes: dict[int, str]
    blamed: tuple[int, ...]
    act: Act = "change"
    slip: str = ""  # what is known about the mistake, should this edit pass


class CodeEditor:
    """A draft, with what is known of its variables."""

    def __init__(self, draft: Draft, kinds: Kinds) -> None:
        self.draft, self.kinds = draft, kinds
        self.nodes = list(ast.walk(draft.tree))
        self.parent = {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}
        self.statements = sorted(
            (node for node in self.nodes[1:] if isinstance(node, ast.stmt)), key=lambda s: s.lineno
        )
        self.expressions = [node for node in self.nodes if isinstance(node, ast.expr)]
        self.born: dict[str, int] = {}  # the line on which each variable first gets a value
        for node in self.nodes:
            if isinstance(node, ast.arg):
                self.born[node.arg] = min(node.lineno, self.born.get(node.arg, node.lineno))
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                self.born[node.id] = min(node.lineno, self.born.get(node.id, node.lineno))

    def may_be(self, name: str, kind: Kind) -> bool:
        return kind in self.kinds.get(name, {kind})

    def names(self, kind: Kind, line: int) -> list[str]:
        """The variables that may hold this kind of thing by this line, the latest first."""
        found = [name for name, at in self.born.items() if at <= line and self.may_be(name, kind)]
        return sorted(found, key=lambda name: -self.born[name])

    def boards(self, line: int) -> list[str]:
        known = [name for name in self.names("board", line) if name in self.kinds]
        return known or [f"{name}.board" for name in self.names("other", 1)]

    def points(self, line: int) -> list[str]:
        """Variables that hold a point, and pairs that are written as one."""
        pairs = [
            f"({self.text(node.elts[0])}, {self.text(node.elts[1])})"
            for node in self.expressions
            if isinstance(node, ast.Tuple)
            and self.is_pair(node)
            and (used := variables(node))
            and all(self.born.get(name, 0) <= line for name in used)
        ]
        return list(dict.fromkeys([*self.names("point", line), *pairs]))

    def halves(self, line: int) -> list[tuple[str, str]]:
        """Each point or direction, as the text of its two numbers."""
        found = []
        for point in self.points(line):
            if point.isidentifier():
                found += [(f"{point}[0]", f"{point}[1]")] if point in self.kinds else []
            elif re.fullmatch(r"\(\w+, \w+\)", point):
                row, col = point[1:-1].split(", ")
                found.append((row, col))
        numbers = sorted(self.names("number", line), key=self.born.__getitem__)
        found += [(a, b) for a, b in pairwise(numbers) if self.born[b] == self.born[a] + 1]
        return list(dict.fromkeys(found))

    def stepped(self, line: int, times: int = 1) -> list[str]:
        """Each point, moved by each direction."""
        choose = combinations if times == 1 else permutations
        return [
            f"({row} + {times} * {down}, {col} + {times} * {right})"
            for (row, col), (down, right) in choose(self.halves(line)[:5], 2)
        ]

    def is_pair(self, node: ast.expr) -> bool:
        return (
            isinstance(node, ast.Tuple)
            and len(node.elts) == 2
            and not any(isinstance(part, ast.Tuple | ast.List) for part in node.elts)
            and all(self.may_be(e.id, "number") for e in node.elts if isinstance(e, ast.Name))
        )

    def loops_round(self, node: ast.AST) -> list[ast.For | ast.While]:
        """The innermost first."""
        loops = []
        while node in self.parent and not isinstance(node := self.parent[node], ast.FunctionDef):
            if isinstance(node, ast.For | ast.While):
                loops.append(node)
        return loops

    def line(self, number: int) -> str:
        return self.draft.lines[number - 1]

    def text(self, node: ast.expr) -> str:
        return self.line(node.lineno).encode()[node.col_offset : node.end_col_offset].decode()

    def replaced(self, pairs: Iterable[tuple[ast.expr, str]], rank: float, slip: str = "") -> Edit:
        """Replace some expressions, none of which is inside another."""
        changes: dict[int, str] = {}
        for node, new in sorted(pairs, key=lambda pair: -pair[0].col_offset):
            old = changes.get(node.lineno, self.line(node.lineno)).encode()
            before, after = old[: node.col_offset].decode(), old[node.end_col_offset :].decode()
            changes[node.lineno] = before + (new if new.isidentifier() else f"({new})") + after
        return Edit(rank, changes, tuple(sorted(changes)), "change", slip)

    def swap(self, node: ast.expr, new: str, rank: float, slip: str = "") -> Edit:
        return self.replaced([(node, new)], rank, slip)

    def rewrite(self, node: ast.stmt, new: str, rank: float, slip: str = "") -> Edit:
        """Replace a statement's first line."""
        return Edit(rank, {node.lineno: indented(new, node)}, (node.lineno,), "change", slip)

    def before(self, node: ast.stmt, new: str, rank: float, slip: str = "") -> Edit:
        changes = {node.lineno: f"{indented(new, node)}\n{self.line(node.lineno)}"}
        return Edit(rank, changes, (node.lineno,), "before", slip)

    def after(self, node: ast.stmt, new: str, rank: float, slip: str = "") -> Edit:
        changes = {end(node): f"{self.line(end(node))}\n{indented(new, node)}"}
        return Edit(rank, changes, (node.lineno,), "after", slip)

    def shifted(self, first: int, last: int, by: int) -> dict[int, str]:
        return {
            number: " " * by + self.line(number) if by > 0 else self.line(number)[-by:]
            for number in range(first, last + 1)
        }


def end(node: ast.stmt) -> int:
    return node.end_lineno or node.lineno


def indented(text: str, like: ast.stmt) -> str:
    return "\n".join(" " * like.col_offset + line for line in text.split("\n"))


def variables(node: ast.AST) -> list[str]:
    return list(dict.fromkeys(part.id for part in ast.walk(node) if isinstance(part, ast.Name)))
