"""Changes to a whole statement: its keyword, its indent, its place, or its absence."""

import ast
import itertools
from collections.abc import Iterator

from .editor import CodeEditor, Edit, end, indented
from .expressions import NESTED

EARLY = "A return inside the loop ends the function before the loop has finished."
_DISCARDED = "This line works out a new value and throws it away."
EMPTY_ANSWERS = ("[]", "False", "True", "0", "None")


def edits(e: CodeEditor) -> Iterator[Edit]:
    for node in e.statements:
        yield from _keywords(e, node)
        yield from _assignments(e, node)
        if not e.line(node.lineno).lstrip().startswith("elif"):
            yield from _places(e, node)
            yield from _additions(e, node)
    for function in e.nodes:
        if isinstance(function, ast.FunctionDef):
            last = function.body[-1]
            for value in (*EMPTY_ANSWERS, *e.born):
                yield e.after(last, f"return {value}", 0.9, "It can reach its end with no return.")


def _keywords(e: CodeEditor, node: ast.stmt) -> Iterator[Edit]:
    text, loops = e.line(node.lineno).strip(), e.loops_round(node)
    if isinstance(node, ast.If | ast.While):
        word, test = text.split()[0], e.text(node.test)
        yield e.swap(node.test, f"not ({test})", 1.2)
        yield e.swap(node.test, "True", 1.6)
        for other, words in {
            "if": [("while", "This runs once, where it should repeat."), ("elif", "")],
            "elif": [("if", "An elif is skipped whenever the test above it was true.")],
            "while": [("if", "This repeats, where it should run once.")],
        }[word]:
            yield e.rewrite(node, f"{other} {test}:", 0.7, words)
    if isinstance(node, ast.Return | ast.Break | ast.Continue):
        words = EARLY if loops and isinstance(node, ast.Return) else ""
        if isinstance(node, ast.Break):
            words = "A break ends the whole loop, and not only this turn of it."
        for other in ("continue", "break") if loops else ():
            yield e.rewrite(node, other, 0.6, words if other == "continue" else "")
        for value in (*EMPTY_ANSWERS, *e.names("many", node.lineno)):
            yield e.rewrite(node, f"return {value}", 1.5)
    if isinstance(node, ast.Return) and node.value:
        alone = "One point is returned on its own, where a list is wanted."
        yield e.rewrite(node, f"return [{e.text(node.value)}]", 1.4, alone)
    if isinstance(node, ast.Return) and node.value and loops:
        yield from _not_yet(e, node, e.text(node.value), loops)


def _not_yet(
    e: CodeEditor, node: ast.Return, value: str, loops: list[ast.For | ast.While]
) -> Iterator[Edit]:
    """Keep going, and give the answer after the loop."""
    for loop in loops:
        yield _moved(e, node, loop, "after", 0.4, EARLY)
    first = loops[-1]
    while not isinstance(e.parent[first], ast.FunctionDef):
        first = e.parent[first]  # type: ignore[assignment]
    last = e.parent[first].body[-1]  # type: ignore[attr-defined]
    for start, step, result in [
        ("[]", f"_all += {value}", "_all"),
        ("[]", f"_all.append({value})", "_all"),
        ("True", f"_all = _all and ({value})", "_all"),
        ("False", f"_all = _all or ({value})", "_all"),
    ]:
        changes = e.before(first, f"_all = {start}", 0).changes | e.rewrite(node, step, 0).changes
        kept = "" if isinstance(last, ast.Return) else changes.get(end(last), e.line(end(last)))
        changes[end(last)] = f"{kept}\n{indented(f'return {result}', last)}"
        yield Edit(1.3, changes, (node.lineno,), "change", EARLY)


def _assignments(e: CodeEditor, node: ast.stmt) -> Iterator[Edit]:
    match node:
        case ast.Assign([ast.Name(name)], value):
            for sign in ("+=", "|="):
                words = f"This replaces what {name} held, where it should add to it."
                yield e.rewrite(node, f"{name} {sign} {e.text(value)}", 0.7, words)
            if isinstance(value, ast.Name) and not e.may_be(value.id, "point"):
                words = f"= makes no copy: {name} and {value.id} are two names for one thing."
                yield e.swap(value, f"{value.id}.copy()", 0.4, words)
            if isinstance(value, ast.Call):
                words = "This method changes the collection itself, and what it returns is not it."
                if e.text(value.func) in [f"{name}.{m}" for m in ("append", "add", "extend")]:
                    yield e.rewrite(node, e.text(value), 0.3, words)
            if e.born[name] < node.lineno:
                yield from _renamed(e, node, name, e.text(value))
        case ast.AugAssign(target, _, value):
            name, added = e.text(target), e.text(value)
            for sign in ("=", "+=", "-=", "|="):
                yield e.rewrite(node, f"{name} {sign} {added}", 1.1)
            for method in ("append", "add"):
                yield e.rewrite(node, f"{name}.{method}({added})", 0.7, NESTED)
        case ast.Expr(ast.Compare(left, [ast.Eq()], [right])):
            words = "== only compares. It stores nothing."
            yield e.rewrite(node, f"{e.text(left)} = {e.text(right)}", 0.3, words)
        case ast.Expr(value):
            text = e.text(value)
            words = "put leaves the board as it was. It returns a new one, which is thrown away."
            for name in e.born:
                if text.startswith(name) or e.may_be(name, "board"):
                    slip = words if ".put(" in text else _DISCARDED
                    yield e.rewrite(node, f"{name} = {text}", 0.3, slip)
                if e.may_be(name, "many") or e.may_be(name, "number"):
                    for sign in ("+=", "|="):
                        yield e.rewrite(node, f"{name} {sign} {text}", 1.5, _DISCARDED)
            yield e.rewrite(node, f"return {text}", 1, _DISCARDED)
            if text.startswith("print("):
                yield e.rewrite(node, f"return {text[5:]}", 0.5)


def _renamed(e: CodeEditor, node: ast.stmt, name: str, value: str) -> Iterator[Edit]:
    """Give a new value a name of its own, so that the old one lasts."""
    block = getattr(e.parent[node], "body", [node])
    uses = [
        (use, "_new")
        for use in e.expressions
        if isinstance(use, ast.Name)
        and use.id == name
        and node.lineno < use.lineno <= end(block[-1])
    ]
    changes = e.replaced(uses, 0).changes | e.rewrite(node, f"_new = {value}", 0).changes
    words = f"This overwrites {name}, whose old value is needed again."
    yield Edit(0.9, changes, (node.lineno,), "change", words)


def _moved(
    e: CodeEditor, node: ast.stmt, beside: ast.stmt, side: str, rank: float, slip: str = ""
) -> Edit:
    lines = range(node.lineno, end(node) + 1)
    text = indented("\n".join(e.line(number)[node.col_offset :] for number in lines), beside)
    changes = dict.fromkeys(lines, "") | {node.lineno: indented("pass", node)}
    at = end(beside) if side == "after" else beside.lineno
    there = changes.get(at, e.line(at))
    changes[at] = f"{there}\n{text}" if side == "after" else f"{text}\n{there}"
    return Edit(rank, changes, (node.lineno,), "move", slip)


def _places(e: CodeEditor, node: ast.stmt) -> Iterator[Edit]:
    parent, loops, line = e.parent[node], e.loops_round(node), node.lineno
    gone = dict.fromkeys(range(line, end(node) + 1), "") | {line: indented("pass", node)}
    early = EARLY if loops and isinstance(node, ast.Return) else ""
    yield Edit(1.5, gone, (line,), "remove", early)
    if isinstance(parent, ast.stmt) and not isinstance(parent, ast.FunctionDef):
        yield _moved(e, node, parent, "after", 0.9)
        yield _moved(e, node, parent, "before", 1.3)
    starts = isinstance(node, ast.Assign) and e.text(node.value) in ("[]", "set()", "0", "{}")
    for loop in loops:
        words = "This starts afresh on every turn of the loop, so what was gathered is lost."
        yield _moved(e, node, loop, "before", 0.6 if starts else 1.4, words if starts else "")
    for other in e.statements:
        if other is node or other.lineno <= line <= end(other) or line < other.lineno <= end(node):
            continue
        sibling, body = e.parent[other] is parent, getattr(other, "body", None)
        if sibling and other.col_offset == node.col_offset:
            yield _moved(e, node, other, "before" if other.lineno < line else "after", 1.4)
        if body and end(other) == line - 1:
            yield _moved(e, node, body[-1], "after", 1)
        if body and isinstance(other, ast.For | ast.While) and isinstance(node, ast.Assign):
            if other.lineno > line:
                words = "This is done once, where each turn of the loop needs it afresh."
                yield _moved(e, node, body[0], "before", 0.9, words)


def _additions(e: CodeEditor, node: ast.stmt) -> Iterator[Edit]:
    """A line that is often left out."""
    line, loops = node.lineno, e.loops_round(node)
    if isinstance(node, ast.Return) or (loops and isinstance(node, ast.For)):
        add = e.before
    else:
        add = e.after
    if loops:
        yield add(node, "break", 1.9)
        yield add(node, "continue", 2)
    if isinstance(node, ast.While):
        yield from _advances(e, node)
    for use in e.expressions:
        if use.lineno == line and isinstance(e.parent[use], ast.Call):
            if e.kinds.get(many := e.text(use)) == {"many"}:
                head = indented(f"for _p in {many}:", node)
                changes = e.shifted(line, end(node), 4)
                changes[line] = f"{head}\n    {e.swap(use, '_p', 0).changes[line]}"
                words = "A collection of points stands where one point should."
                yield Edit(1.9, changes, (line,), "change", words)
    if isinstance(node, ast.If) and not node.orelse:
        for leave in (*(["break"] if loops else []), *(f"return {v}" for v in EMPTY_ANSWERS)):
            yield e.after(node, f"else:\n    {leave}", 2)
    for many in e.names("many", line):
        for point in e.points(line):
            for method in ("add", "append"):
                yield add(node, f"{many}.{method}({point})", 2.3)
    for number in e.names("number", line) if loops else ():
        yield add(node, f"{number} += 1", 2.4)
    for board in e.boards(line) if len(loops) < 2 else ():
        for point in e.names("point", line):
            for piece in (*e.names("piece", line), "None"):
                yield add(node, f"{board} = {board}.put({point}, {piece})", 2.5)


def _advances(e: CodeEditor, loop: ast.While) -> Iterator[Edit]:
    """The step at the foot of a loop that walks along a line."""
    halves, steps = e.halves(end(loop))[:5], []
    for (row, col), (down, right) in itertools.permutations(halves, 2):
        target = row[:-3] if row.endswith("[0]") else f"{row}, {col}"
        steps.append(f"{target} = {row} + {down}, {col} + {right}")
        steps += [f"{row} += {down}", f"{col} += {right}"] if row.isidentifier() else []
    steps += [f"{name} = {name}.previous" for name in e.names("other", loop.lineno)]
    for step in steps:
        edit = e.after(loop.body[-1], step, 1.7, "The loop does not move on as it should.")
        yield edit._replace(blamed=(loop.lineno,), act="inside")
