"""Add a usual test, or borrow a part of our solution, with the learner's names in it."""

import ast
import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from .editor import CodeEditor, Edit, end, variables
from .evaluator import Kind
from .expressions import pieces
from .statements import EMPTY_ANSWERS

_WORD = re.compile(r"(?<![\w.'])[A-Za-z_]\w*")


class Part(NamedTuple):
    """Some code of ours, and what each of its variables holds."""

    text: str
    holes: tuple[tuple[str, Kind], ...]


class Donor:
    """Our solution, cut into parts."""

    def __init__(self, ours: list[CodeEditor]) -> None:
        self.tests: dict[Part, None] = {}
        self.values: dict[Part, None] = {}
        self.steps: dict[Part, None] = {}
        for e in ours:
            for node in e.nodes:
                self._take(e, node)

    def _take(self, e: CodeEditor, node: ast.AST) -> None:
        if isinstance(node, ast.If | ast.While | ast.IfExp):
            for test in [node.test, *getattr(node.test, "values", [])]:
                self.tests |= _parts(e, e.text(test))
        if isinstance(node, ast.Compare | ast.BoolOp):
            self.tests |= _parts(e, e.text(node))
        if isinstance(node, ast.Assign | ast.Return | ast.AugAssign) and node.value:
            self.values |= _parts(e, e.text(node.value))
        if isinstance(node, ast.For | ast.comprehension):
            self.values |= _parts(e, e.text(node.iter))
        if isinstance(node, ast.Call):
            self.values |= _parts(e, e.text(node))
        if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr):
            self.steps |= _parts(e, e.line(node.lineno).strip())


def _parts(e: CodeEditor, text: str) -> dict[Part, None]:
    """As it stands, and with more and more of its variables written out."""
    stores = [n.id for n in e.nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    meanings = {}
    for node in e.statements:
        match node:
            case ast.Assign([ast.Name(name)], value) if variables(value):
                meanings[name] = e.text(value)
            case ast.Assign([ast.Tuple([ast.Name(row), ast.Name(col)])], ast.Name(point)):
                meanings |= {row: f"{point}[0]", col: f"{point}[1]"}
    meanings = {n: f"({m})" for n, m in meanings.items() if stores.count(n) == 1 and e.born[n] > 1}
    parts: dict[Part, None] = {}
    for _ in range(3):
        names = [name for name in dict.fromkeys(_WORD.findall(text)) if name in e.born]
        holes = tuple((name, max(e.kinds.get(name, {"other"}))) for name in names)
        parts[Part(text, holes)] = None
        text = _filled(text, meanings)
    return parts


def _rank(least: float, text: str) -> float:
    """A long graft can do the work of several lines, and so make up for a fault elsewhere."""
    return least + len(text) / 120


def _filled(text: str, names: dict[str, str]) -> str:
    return _WORD.sub(lambda word: names.get(word[0], word[0]), text)


class Grafter:
    def __init__(self, e: CodeEditor, donor: Donor) -> None:
        self.e, self.donor = e, donor
        self._fitted: dict[tuple[Part, int], list[str]] = {}

    def fitted(self, parts: dict[Part, None], line: int) -> list[str]:
        """Each part, in the likeliest ways that the learner's variables can fill it."""
        e, found = self.e, []
        line = max((born for born in e.born.values() if born <= line), default=1)
        for part in parts:
            if (part, line) not in self._fitted:
                choices = []
                for name, kind in part.holes:
                    names = e.points(line) if kind == "point" else e.names(kind, line)
                    if name in names and e.born[name] == 1 and kind != "board":
                        names = [name]
                    choices.append(sorted(names, key=name.__ne__)[:5])
                ways = itertools.islice(itertools.product(*choices), 200)
                distinct = [way for way in ways if len(set(way)) == len(way)][:8]
                keys = [name for name, _ in part.holes]
                self._fitted[part, line] = [
                    _filled(part.text, dict(zip(keys, way, strict=True))) for way in distinct
                ]
            found += self._fitted[part, line]
        return list(dict.fromkeys(found))

    def usual(self, line: int) -> Iterator[tuple[str, float, str]]:
        """Tests that are often left out, each with its rank and what its absence means."""
        e = self.e
        points = e.points(line)[:4]
        for late, point in enumerate(points):
            for board in e.boards(line)[-2:]:
                is_point = e.kinds.get(point, {"point"}) == {"point"}
                off = "A point off the board gets this far." if is_point else ""
                yield f"{point} in {board}", 1.9 + late / 10, off
                inside = (
                    f"0 <= {point}[0] < {board}.shape[0] and 0 <= {point}[1] < {board}.shape[1]"
                )
                if board == "grid":
                    yield inside, 1.9, off
                for piece, sign in itertools.product(pieces(e, line), ("==", "!=")):
                    piece = "'.'" if board == "grid" and piece == "None" else piece
                    yield f"{board}[{point}] {sign} {piece}", 2.2 + late / 4, ""
            for many in e.names("many", line):
                yield f"{point} not in {many}", 2 + late / 10, ""
            for other in points[late + 1 :]:
                yield f"{point} != {other}", 2.6, ""
        for number in e.names("number", line):
            yield f"{number} >= 0", 2.2, ""
        for name in e.names("piece", line):
            yield f"{name} is not None", 2.3, ""
        for many in e.names("many", line):
            for test in (many, f"not {many}", f"len({many}) == 1"):
                yield test, 2.7, ""
        for test in self.fitted(self.donor.tests, line):
            yield test, _rank(2.1, test), ""
            yield f"not ({test})", _rank(2.3, test), ""

    def edits(self) -> Iterator[Edit]:
        for node in self.e.statements:
            yield from self._guards(node)
            yield from self._borrowed(node)
        for part in self.e.nodes:
            if isinstance(part, ast.comprehension):
                yield from self._filters(part)

    def _filters(self, node: ast.comprehension) -> Iterator[Edit]:
        e, line = self.e, node.iter.lineno
        target, source = e.text(node.target), e.text(node.iter)
        for test, rank, slip in self.usual(line):
            kept = f"[{target} for {target} in {source} if {test}]"
            yield e.swap(node.iter, kept, rank, slip)._replace(act="test")
        for old in node.ifs:
            for test in self.fitted(self.donor.tests, line):
                yield e.swap(old, test, _rank(1.9, test))

    def _guards(self, node: ast.stmt) -> Iterator[Edit]:
        e, line = self.e, node.lineno
        tested = getattr(node, "test", None)
        if isinstance(node, ast.Return) and isinstance(
            node.value, ast.Compare | ast.BoolOp | ast.UnaryOp | ast.Call
        ):
            tested = node.value
        acts = isinstance(node, ast.Expr | ast.AugAssign | ast.Return | ast.Assign)
        inner = not isinstance(e.parent[node], ast.FunctionDef)
        heads_loop = node in getattr(e.parent[node], "body", [])[:2] and e.loops_round(node)[:1]
        for test, rank, slip in self.usual(line):
            if tested:
                old = e.text(tested)
                for new, extra in [
                    (f"({test}) and ({old})", 0),
                    (f"({old}) and ({test})", 0.6),
                    (f"not ({test}) or ({old})", 0.7),
                ]:
                    yield e.swap(tested, new, rank + extra, slip)._replace(act="test")
            if acts and (inner or isinstance(node, ast.Expr)):
                wrapped = f"if {test}:\n    {e.line(line).strip()}"
                late = 0.9 if isinstance(node, ast.Assign) else 0.2
                yield e.rewrite(node, wrapped, rank + late, slip)._replace(act="test")
            if heads_loop and not e.line(line).lstrip().startswith("elif"):
                yield e.before(node, f"if not ({test}): continue", rank + 0.5, slip)
                yield e.before(node, f"if not ({test}): break", rank + 1, slip)
            if not inner:
                for value in self._empty_answers():
                    yield e.before(node, f"if not ({test}): return {value}", rank + 0.8)

    def _empty_answers(self) -> list[str]:
        """The constants that the function may answer with."""
        e = self.e
        said = [e.text(s.value) for s in e.statements if isinstance(s, ast.Return) and s.value]
        kept = [text for text in said if text in EMPTY_ANSWERS or e.kinds.get(text) == {"piece"}]
        if not kept and any(e.kinds.get(text) == {"many"} for text in said):
            return ["[]"]
        return list(dict.fromkeys(kept)) or ["False", "[]"]

    def _borrowed(self, node: ast.stmt) -> Iterator[Edit]:
        e, line = self.e, node.lineno
        if isinstance(node, ast.If | ast.While):
            for old in [node.test, *getattr(node.test, "values", [])]:
                for test in self.fitted(self.donor.tests, line):
                    yield e.swap(old, test, _rank(1.9, test))
                    yield e.swap(old, f"not ({test})", _rank(2.2, test))
        value = getattr(node, "value", None) or getattr(node, "iter", None)
        if value and not isinstance(node, ast.Expr):
            for new in self.fitted(self.donor.values, line - 1):
                yield e.swap(value, new, _rank(2.2, new))
            for old in getattr(value, "values", []) if isinstance(value, ast.BoolOp) else []:
                for test in self.fitted(self.donor.tests, line):
                    yield e.swap(old, test, _rank(2.2, test))
        for step in self.fitted(self.donor.steps, line):
            if end(node) == line:
                yield e.rewrite(node, step, 3)
            if not isinstance(node, ast.Return):
                yield e.after(node, step, 2.9)
            if node is getattr(e.parent[node], "body", [None])[0]:
                yield e.before(node, step, 3)
