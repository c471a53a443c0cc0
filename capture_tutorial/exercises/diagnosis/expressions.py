"""Small changes within one expression."""

import ast
import itertools
import string
from collections.abc import Iterator

from .editor import CodeEditor, Edit, variables

SWAPPED = "Two numbers are swapped. A point is (row, col), with the row first."
CONTENTS = "A point is used in place of what stands on it."
WRITTEN_IN = "A size or a limit is written in, and it does not suit every board."
NESTED = "Adding one item and adding several are mixed up. add and append take just one."
_DIRECTIONS = "It does not look in the right directions."
_SIGNS: dict[type, str] = {
    **{ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="},
    **{ast.Is: "is", ast.IsNot: "is not", ast.In: "in", ast.NotIn: "not in"},
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//"},
    **{ast.BitOr: "|", ast.BitAnd: "&", ast.Mod: "%"},
}
_ORDERS = ["==", "!=", "<", "<=", ">", ">="]
_RELATED = [
    *(_ORDERS, ["in", "not in"], ["is", "is not"], ["+", "-", "*"], ["/", "//", "%"]),
    *(["|", "&", "-"], ["+", "|"], ["any", "all"], ["min", "max", "sum"], ["rows", "cols"]),
    *(["start", "end"], ["append", "add"], ["upper", "lower"], ["list", "set", "tuple"]),
]
_LETTERS = [string.ascii_lowercase, string.ascii_uppercase, string.ascii_uppercase.replace("I", "")]


def _others(word: str) -> list[str]:
    return [other for group in _RELATED if word in group for other in group if other != word]


def edits(e: CodeEditor) -> Iterator[Edit]:
    yield from _everywhere(e)
    for line in range(2, len(e.draft.lines) + 1):
        yield from _along_a_line(e, line)
    for node in e.expressions:
        if isinstance(node, ast.Tuple) and len(node.elts) == 2:
            one, two = map(e.text, node.elts)
            yield e.swap(node, f"{two}, {one}", 0.8, SWAPPED if e.is_pair(node) else "")
        if isinstance(getattr(node, "ctx", None), ast.Store):
            continue
        match node:
            case ast.Name():
                yield from _name(e, node)
            case ast.Constant():
                yield from _constant(e, node)
            case ast.Compare():
                yield from _comparison(e, node)
            case ast.BoolOp():
                yield from _logic(e, node)
            case ast.Call():
                yield from _call(e, node)
            case _:
                yield from _other(e, node)


def _everywhere(e: CodeEditor) -> Iterator[Edit]:
    """One wrong idea, which may have been written several times."""
    constants = [node for node in e.expressions if isinstance(node, ast.Constant)]
    for old, new in [(".", None), (None, "."), ("", None), (" ", None), ("None", None), (0, None)]:
        found = [c for c in constants if c.value == old and not isinstance(c.value, bool)]
        found = [c for c in found if _is_compared(e, c) or old == "."]
        words = f"Here an empty cell holds {new!r}, not {old!r}."
        tests = {t for c in found if isinstance(t := e.parent[c], ast.Compare) and len(t.ops) == 1}
        if found:
            yield e.replaced([(c, repr(new)) for c in found], 0, words)
        if tests and new == ".":
            signs = {t: "==" if isinstance(t.ops[0], ast.Is | ast.Eq) else "!=" for t in tests}
            yield e.replaced([(t, f"{e.text(t.left)} {signs[t]} '.'") for t in tests], 0, words)
    phrases = [c for c in constants if isinstance(c.value, str) and len(c.value) > 1]
    yield e.replaced([(c, repr(f"{c.value!s} ")) for c in phrases], 1.1)
    loads = [n for n in e.expressions if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)]
    for name in dict.fromkeys(node.id for node in loads):
        uses = [node for node in loads if node.id == name]
        if name not in e.born and e.kinds.get(name, set()) & {"board", "number", "piece", "point"}:
            words = f"It uses {name}, a variable from outside the function, in place of its own."
            for kind in sorted(e.kinds[name]):
                for other in e.names(kind, uses[0].lineno):
                    yield e.replaced([(node, other) for node in uses], 0.2, words)
        elif len(uses) > 1 and e.kinds.get(name) == {"board"}:
            for other in e.names("board", uses[-1].lineno):
                if later := [node for node in uses if node.lineno > e.born[other]]:
                    yield e.replaced([(node, other) for node in later], 1.6)
    compared = [n for n in loads if e.kinds.get(n.id) == {"point"} and _meets_a_piece(e, n)]
    for board in e.boards(1):
        if len(compared) > 1:
            yield e.replaced([(n, f"{board}[{n.id}]") for n in compared], 0.6, CONTENTS)
        sizes = [f"{board}.{side}" for side in ("rows", "cols", "shape[0]", "shape[1]")]
        big = [c for c in constants if type(c.value) is int and c.value >= 3]
        outer = [n for n in loads if n.id not in e.born and e.kinds.get(n.id) == {"number"}]
        for group in (big, outer):
            if 1 <= len(group) <= 4:
                for pair, less in itertools.product((sizes[:2], sizes[2:]), ("", " - 1")):
                    for chosen in itertools.product(pair, repeat=len(group)):
                        pairs = zip(group, [size + less for size in chosen], strict=True)
                        yield e.replaced(pairs, 0.9, WRITTEN_IN)


def _along_a_line(e: CodeEditor, line: int) -> Iterator[Edit]:
    """One slip that is made for both the row and the column."""
    nodes = [
        node
        for node in e.expressions
        if node.lineno == line and not isinstance(getattr(node, "ctx", None), ast.Store)
    ]
    texts = {node: e.text(node) for node in nodes}
    for old, new in itertools.permutations(e.halves(line), 2):
        if set(old) <= set(texts.values()):
            table = dict(zip(old, new, strict=True))
            yield e.replaced([(n, table[t]) for n, t in texts.items() if t in table], 1.1)
    for name in e.born:
        uses = [node for node, text in texts.items() if text == name]
        for kind in sorted(e.kinds.get(name, ())) if uses[1:] else ():
            for other in e.names(kind, line):
                yield e.replaced([(node, other) for node in uses], 1.3)
    limits = [node.comparators[-1] for node in nodes if isinstance(node, ast.Compare)]
    for one, two in itertools.combinations([n for n in limits if variables(n)][:4], 2):
        yield e.replaced([(one, texts[two]), (two, texts[one])], 1.1)
    for node in nodes:
        whole = isinstance(e.parent[node], ast.Assign) and e.kinds.get(texts[node]) == {"point"}
        if whole or e.is_pair(node):
            for point in (*e.points(line), *e.stepped(line)):
                yield e.swap(node, point, 1.6)
            for point in e.stepped(line, 2):
                yield e.swap(node, point, 2.2)


def _is_compared(e: CodeEditor, node: ast.expr) -> bool:
    parent = e.parent[node]
    return isinstance(parent, ast.Compare) and not isinstance(parent.ops[0], ast.In | ast.NotIn)


def _meets_a_piece(e: CodeEditor, node: ast.expr) -> bool:
    """Whether it is compared with something that is no point, board or collection of points."""
    parent = e.parent[node]
    if not isinstance(parent, ast.Compare):
        return False
    other = parent.comparators[0] if node is parent.left else parent.left
    if isinstance(other, ast.Name):
        return e.kinds.get(other.id) == {"piece"}
    if isinstance(other, ast.Tuple | ast.List | ast.Set):
        return not e.is_pair(other) or not variables(other)
    return True


def _name(e: CodeEditor, node: ast.Name) -> Iterator[Edit]:
    name, line, parent = node.id, node.lineno, e.parent[node]
    if isinstance(parent, ast.Call) and parent.func is node:
        for other in _others(name):
            yield e.swap(node, other, 1)
        return
    if name in ("ALL_DIRECTIONS", "ORTHOGONAL"):
        yield from _directions(e, node)
    for kind in sorted(e.kinds.get(name, {"board", "point", "number", "piece", "many"})):
        for other in e.points(line) if kind == "point" else e.names(kind, line):
            if other != name:
                yield e.swap(node, other, 1.2)
    if name not in e.born:
        return
    indexed = isinstance(parent, ast.Subscript)
    # An edit can pass merely by making a test always true, and then it shows no slip.
    tested = isinstance(parent, ast.Compare)
    if e.may_be(name, "point") and not indexed:
        plain = not tested or _meets_a_piece(e, node)
        for board in e.boards(line):
            yield e.swap(node, f"{board}[{name}]", 0.3 if plain else 1.8, CONTENTS if plain else "")
        for new in (f"[{name}]", f"{{{name}}}") if not tested else ():
            yield e.swap(node, new, 0.3, "One point stands where a collection of points should.")
        for other in e.names("many", line):
            yield e.swap(node, other, 1.8)
    if e.may_be(name, "piece"):
        yield e.swap(node, f"opponent({name})", 1.1)
        yield e.swap(node, "None", 1.8)
    if e.may_be(name, "number"):
        for new in (f"{name} + 1", f"{name} - 1", f"-{name}", f"2 * {name}", f"abs({name})"):
            yield e.swap(node, new, 1.7)
        yield e.swap(node, f"str({name})", 1.7)
    if e.may_be(name, "many") or e.may_be(name, "point"):
        if isinstance(parent, ast.For) and parent.iter is node:
            words = f"{name} is changed while the loop is going through it."
            yield e.swap(node, f"list({name})", 0.2, words if e.may_be(name, "many") else "")
        for form in ("list({})", "set({})", "tuple({})", "len({})"):
            yield e.swap(node, form.format(name), 1.9)
        for form in ("{}[:-1]", "{}[1:]"):
            yield e.swap(node, form.format(name), 2.6)
    if e.kinds.get(name) == {"many"} and (not tested or _meets_a_piece(e, node)):
        for board in e.boards(line):
            yield e.swap(node, f"[{board}[_p] for _p in {name}]", 1.2, CONTENTS)
    if e.may_be(name, "board") and not indexed:
        yield e.swap(node, f"{name}.copy()", 1.9)
    if e.kinds.get(name) == {"other"}:
        yield e.swap(node, f"{name}.previous", 1.5)
        yield e.swap(node, f"{name}.board", 1.5)


def _directions(e: CodeEditor, node: ast.expr) -> Iterator[Edit]:
    straight = [(-1, 0), (0, -1), (0, 1), (1, 0)]
    slanted = [(-1, -1), (-1, 1), (1, -1), (1, 1)]
    for ways in (straight, straight + slanted, slanted):
        yield e.swap(node, repr(ways), 0.7, _DIRECTIONS)


def _constant(e: CodeEditor, node: ast.Constant) -> Iterator[Edit]:
    value, line = node.value, node.lineno
    if isinstance(value, bool):
        yield e.swap(node, repr(not value), 1)
    elif isinstance(value, int):
        for new in dict.fromkeys([value + 1, value - 1, -value, 0, 1, 2, 4, 8]):
            if new != value:
                yield e.swap(node, repr(new), 1 if abs(new - value) == 1 else 1.5)
        if value >= 3:
            yield e.swap(node, "40", 1.1, WRITTEN_IN)
            yield e.swap(node, "700", 1.2, WRITTEN_IN)
        for name in e.names("number", line):
            yield e.swap(node, name, 1.8)
    elif value in ("X", "O", None):
        words = "" if value is None else f"{value!r} is written in, but it can be either player."
        for piece in pieces(e, line):
            yield e.swap(node, piece, 0.9 if value else 1.5, words if piece != "None" else "")
        for other in ("'X'", "'O'", "[]", "0", "False"):
            yield e.swap(node, other, 1.3)
    elif isinstance(value, str):
        for text in (f"{value} ", f" {value}", value.strip(), value.upper(), value.lower(), ""):
            yield e.swap(node, repr(text), 1)
        for one, two in itertools.permutations(["black", "white"]):
            yield e.swap(node, repr(value.replace(one, two)), 1.1)
        for letters in _LETTERS if len(value) > 4 else []:
            yield e.swap(node, repr(letters), 1, WRITTEN_IN if letters.startswith(value) else "")


def pieces(e: CodeEditor, line: int) -> list[str]:
    """The usual ways to say whose piece is meant."""
    held = e.names("piece", line)
    held += [f"{board}[{point}]" for board in e.boards(1) for point in e.names("point", 1)]
    return [*held, *(f"opponent({piece})" for piece in held), "None"]


def _comparison(e: CodeEditor, node: ast.Compare) -> Iterator[Edit]:
    sides = [f"({e.text(side)})" for side in (node.left, *node.comparators)]
    signs = [_SIGNS[type(op)] for op in node.ops]

    def with_sign(index: int, sign: str) -> str:
        new = [*signs[:index], sign, *signs[index + 1 :], ""]
        return " ".join(itertools.chain(*zip(sides, new, strict=True)))

    for index, sign in enumerate(signs):
        if sign in ("is", "is not") and "(None)" not in sides:
            words = "`is` asks whether two things are one object, not whether they are equal."
            yield e.swap(node, with_sign(index, "==" if sign == "is" else "!="), 0.1, words)
        for other in _others(sign):
            yield e.swap(node, with_sign(index, other), 1)
    if len(signs) == 1:
        left, right = sides
        if signs[0] in ("==", "!=", "is", "is not"):
            yield e.swap(node, f"{left} in {right}", 1.9)
            for piece, sign in itertools.product(pieces(e, node.lineno), ("==", "!=")):
                if isinstance(node.left, ast.Subscript | ast.Name):
                    yield e.swap(node, f"{left} {sign} {piece}", 1.9)
        if signs[0] in ("==", "!=") and right in ("([])", "({})", "(set())", "(0)", "(None)"):
            yield e.swap(node, f"not {left}" if signs[0] == "==" else f"bool{left}", 1)
        if signs[0] in ("is", "is not") and right == "(None)":
            yield e.swap(node, f"not {left}" if signs[0] == "is" else f"bool{left}", 1)
        if signs[0] in ("in", "not in") and e.kinds.get(right[1:-1]) == {"board"}:
            inside = f"0 <= {left}[0] < {right}.shape[0] and 0 <= {left}[1] < {right}.shape[1]"
            yield e.swap(node, inside if signs[0] == "in" else f"not ({inside})", 1)


def _logic(e: CodeEditor, node: ast.BoolOp) -> Iterator[Edit]:
    parts = [f"({e.text(value)})" for value in node.values]
    word, other = (" and ", " or ") if isinstance(node.op, ast.And) else (" or ", " and ")
    yield e.swap(node, other.join(parts), 1)
    for index, part in enumerate(parts):
        rest = parts[:index] + parts[index + 1 :]
        yield e.swap(node, word.join(rest), 1.4)
        if index:
            words = "The tests are in the wrong order: one is made before it is safe to make."
            yield e.swap(node, word.join([part, *rest]), 0.5, words)
            split = f"{word.join(parts[:index])}{other}{word.join(parts[index:])}"
            yield e.swap(node, split, 1.3)
    first, *others = node.values
    if isinstance(first, ast.BoolOp) or isinstance(others[-1], ast.BoolOp):
        flat = word.join(map(e.text, node.values)).split(" and ")
        yield e.swap(node, " and ".join(f"({part})" for part in flat), 1.2)
    words = "Each side of `and` or `or` is a test of its own, so each needs its own comparison."
    for test in node.values:
        if isinstance(test, ast.Compare) and len(test.ops) == 1:
            left, right = e.text(test.left), e.text(test.comparators[0])
            sign = _SIGNS[type(test.ops[0])]
            bare = [v for v in node.values if not isinstance(v, ast.Compare | ast.BoolOp)]
            for form in ("({2}) {1} ({3})", "({0}) {1} ({2})") if bare else ():
                new = [(v, form.format(left, sign, e.text(v), right)) for v in bare]
                yield e.replaced(new, 0.5, words)


def _call(e: CodeEditor, node: ast.Call) -> Iterator[Edit]:
    called, given = e.text(node.func), [e.text(argument) for argument in node.args]

    def with_arguments(arguments: list[str]) -> str:
        return f"{called}({', '.join(arguments)})"

    if called == "len" and len(given) == 1 and isinstance(node.args[0], ast.Name):
        yield e.swap(node, f"len({given[0]}[0])", 1.5)
    if called.endswith(".pop"):
        yield e.swap(node, f"list({called[:-4]})[0]", 1.5)
    for index, argument in enumerate(given):
        rest = given[:index] + given[index + 1 :]
        yield e.swap(node, with_arguments(rest), 1.8)
        if len(given) == 1 or index:
            yield e.swap(node, argument, 1.4)
        if index:
            turned = [*rest[: index - 1], argument, *rest[index - 1 :]]
            yield e.swap(node, with_arguments(turned), 1, "The arguments are in the wrong order.")
            paired = [*given[: index - 1], f"({given[index - 1]}, {argument})", *given[index + 1 :]]
            words = "A point is one value, and needs brackets of its own."
            yield e.swap(node, with_arguments(paired), 1, words)
    for name in e.born:
        if e.born[name] <= node.lineno and name not in given and called not in ("len", "range"):
            yield e.swap(node, with_arguments([name, *given]), 2.4)
            yield e.swap(node, with_arguments([*given, name]), 2.4)
    if called == "len" and given:
        yield e.swap(node, f"len(set({given[0]}))", 0.9, "Something is counted more than once.")
    if called == "set" and len(given) == 1:
        yield e.swap(node, f"{{{given[0]}}}", 0.8)
    if called in ("set", "list") and not given:
        yield from _seeded(e, node)
    if called == "range" and given:
        yield e.swap(node, f"range(1, {given[-1]})", 1.2)
        yield e.swap(node.args[-1], f"{given[-1]} + 1", 1.2)
        yield e.swap(node.args[-1], "40", 1.3)
    if called.endswith("neighbours"):
        ways = "[(a, b) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b]"
        yield e.swap(node, with_arguments([*given, ways]), 1.3, _DIRECTIONS)
    for form in ("not {}", "{} - 1", "{} + 1", "len({})", "set({})", "list({})", "frozenset({})"):
        if called != "range" and not isinstance(e.parent[node], ast.Expr):
            yield e.swap(node, form.format(e.text(node)), 1.9)


def _seeded(e: CodeEditor, node: ast.expr) -> Iterator[Edit]:
    """An empty collection that should start with something in it, or be of another type."""
    for point in e.names("point", node.lineno):
        yield e.swap(node, f"[{point}]", 1.4)
        yield e.swap(node, f"{{{point}}}", 1.4)
    for empty in ("set()", "[]"):
        words = "{} makes a dictionary, not a set." if isinstance(node, ast.Dict) else ""
        yield e.swap(node, empty, 0.9, words if empty == "set()" else "")


def _other(e: CodeEditor, node: ast.expr) -> Iterator[Edit]:
    text = e.text(node)
    match node:
        case ast.BinOp(left, op, right) if type(op) in _SIGNS:
            one, sign, two = f"({e.text(left)})", _SIGNS[type(op)], f"({e.text(right)})"
            for other in _others(sign):
                yield e.swap(node, f"{one} {other} {two}", 1)
            for new in (one, two, f"{two} {sign} {one}", f"abs({text})", f"{text} + 1"):
                yield e.swap(node, new, 1.5)
            for new in (f"{text} - 1", f"str({text})", f"max({one}, {two})"):
                yield e.swap(node, new, 1.6)
            if isinstance(right, ast.BinOp) and type(right.op) in _SIGNS:
                rest = f"{_SIGNS[type(right.op)]} {e.text(right.right)}"
                yield e.swap(node, f"({one} {sign} {e.text(right.left)}) {rest}", 1)
            if sign == "+":
                summed = f"{one}[0] + {two}[0], {one}[1] + {two}[1]"
                yield e.swap(
                    node, summed, 1, "+ joins two tuples end to end. It does not add them."
                )
        case ast.UnaryOp(operand=operand):
            yield e.swap(node, e.text(operand), 1)
        case ast.Attribute(value, attribute):
            for other in _others(attribute):
                words = "Rows and columns are swapped." if other in ("rows", "cols") else ""
                yield e.swap(node, f"{e.text(value)}.{other}", 1, words)
            if attribute in ("append", "add", "extend", "update"):
                whole = attribute in ("append", "add")
                for other in ("extend", "update") if whole else ("append", "add"):
                    yield e.swap(node, f"{e.text(value)}.{other}", 0.6, NESTED)
            yield e.swap(node, e.text(value), 1.4)
            for new in (f"{text}()", f"{text}.previous", f"{text}.board", f"{text} - 1"):
                yield e.swap(node, new, 1.7)
        case ast.Subscript(value, index):
            if text.endswith("[::-1]"):
                yield e.swap(node, e.text(value), 0.5, SWAPPED)
            elif isinstance(index, ast.Slice):
                yield e.swap(node, e.text(value), 1)
            elif isinstance(value, ast.Subscript):
                both = f"{e.text(value.value)}[{e.text(value.slice)}, {e.text(index)}]"
                yield e.swap(node, both, 0.8)
            elif e.kinds.get(e.text(value)) == {"many"}:
                for form in ("{}.pop()", "list({})[0]", "{}[-1]"):
                    yield e.swap(node, form.format(e.text(value)), 1)
            else:
                words = "What stands on a point is used in place of the point."
                on_board = e.kinds.get(e.text(value)) == {"board"}
                plain = on_board and not isinstance(e.parent[node], ast.Compare)
                yield e.swap(node, e.text(index), 1.1 if plain else 1.8, words if plain else "")
                yield e.swap(node, f"opponent({text})" if on_board else f"{text} + 1", 1.3)
        case ast.Dict(keys=[]) | ast.List(elts=[]):
            yield from _seeded(e, node)
        case ast.List(elts) | ast.Set(elts) | ast.Tuple(elts):
            inner = ", ".join(map(e.text, elts))
            for new in (f"({inner})", f"[{inner}]", f"{{{inner}}}", f"[{text}]", "[]", "set()"):
                yield e.swap(node, new, 1.4)
            if len(elts) > 1 and all(isinstance(part, ast.Tuple) for part in elts):
                if not variables(node):
                    yield from _directions(e, node)
