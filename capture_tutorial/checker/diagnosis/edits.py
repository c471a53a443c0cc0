"""Small edits to a function. They only help to choose a line, and are never shown."""

import ast
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from .source import LOOPS, Source

_ORDERS = ["==", "!=", "<", "<=", ">", ">="]
_SIGNS: dict[type, str] = {
    **dict(zip([ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE], _ORDERS, strict=True)),
    **{ast.Is: "is", ast.IsNot: "is not", ast.In: "in", ast.NotIn: "not in"},
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//"},
    **{ast.And: "and", ast.Or: "or"},
}
# Each word of a group is easily written for another.
_GROUPS = [
    *(_ORDERS, ["in", "not in"], ["is", "is not", "==", "!="], ["+", "-", "*"], ["/", "//"]),
    *(["and", "or"], ["any", "all"], ["min", "max"], ["rows", "cols"], ["start", "end"]),
    *(["append", "extend"], ["add", "update"], ["ALL_DIRECTIONS", "ORTHOGONAL"]),
    *(["True", "False"], ["None", "'.'"], ["'X'", "'O'"], ["break", "continue"]),
]
Kinds = Mapping[str, set[str]]  # what each variable was seen to hold: "board", "point" and so on


class Edit(NamedTuple):
    rank: int  # the lower, the likelier to be the very slip that was made
    line: int  # to look at, if the function passes after this edit
    node: ast.AST
    text: str  # what takes the node's place


def edits_of(source: Source, kinds: Kinds) -> Iterator[Edit]:
    for node in source.nodes:
        if isinstance(node, ast.expr) and not isinstance(getattr(node, "ctx", 0), ast.Store):
            for rank, text in _expressions(node, kinds):
                yield Edit(rank, node.lineno, node, text)
        elif isinstance(node, ast.stmt) and node is not source.tree:
            yield from _statements(node, source)


def _others(word: str) -> list[str]:
    return [other for group in _GROUPS if word in group for other in group if other != word]


def _expressions(node: ast.expr, kinds: Kinds) -> Iterator[tuple[int, str]]:
    text = ast.unparse(node)
    yield from ((1, other) for other in _others(text))
    match node:
        case ast.Name(name) if name in kinds:
            alike = [other for other in kinds if other != name and kinds[other] & kinds[name]]
            yield from ((2, other) for other in alike)
            if "point" in kinds[name]:
                yield from ((1, f"{board}[{name}]") for board in kinds if "board" in kinds[board])
            if kinds[name] & {"board", "many"}:
                yield 3, f"{name}.copy()"
            if "piece" in kinds[name]:
                yield 2, f"opponent({name})"
        case ast.Constant(int(number)):
            yield from ((2, str(number + change)) for change in (-1, 1, 30))
        case ast.Compare(left, signs, rights):
            words = [f"({ast.unparse(left)})"]
            for sign, right in zip(signs, rights, strict=True):
                words += [_SIGNS[type(sign)], f"({ast.unparse(right)})"]
            for at in range(1, len(words), 2):
                for other in _others(words[at]):
                    yield 1, " ".join([*words[:at], other, *words[at + 1 :]])
        case ast.BinOp(left, sign, right):
            for other in _others(_SIGNS.get(type(sign), "")):
                yield 1, f"({ast.unparse(left)}) {other} ({ast.unparse(right)})"
        case ast.BoolOp(sign, values):
            word, words = _SIGNS[type(sign)], [f"({ast.unparse(value)})" for value in values]
            yield 1, f" {_others(word)[0]} ".join(words)
            yield 1, f" {word} ".join(reversed(words))
            yield from ((3, f" {word} ".join(w for w in words if w != each)) for each in words)
        case ast.UnaryOp(operand=operand):
            yield 1, ast.unparse(operand)
        case ast.Attribute(owner, name):
            yield from ((1, f"{ast.unparse(owner)}.{other}") for other in _others(name))
            yield 2, ast.unparse(owner)
        case ast.Tuple([one, other]):
            yield 1, f"{ast.unparse(other)}, {ast.unparse(one)}"
        case ast.Call(function, [one, other]):
            yield 2, f"{ast.unparse(function)}({ast.unparse(other)}, {ast.unparse(one)})"
        case ast.Call(_, [only]):
            yield 2, ast.unparse(only)


def _statements(node: ast.stmt, source: Source) -> Iterator[Edit]:
    text, line = ast.unparse(node), node.lineno
    match node:
        case ast.If(orelse=[]):
            yield Edit(1, line, node, f"while{text.removeprefix('if')}")
        case ast.While():
            yield Edit(1, line, node, f"if{text.removeprefix('while')}")
        case ast.Return() | ast.Break() | ast.Continue() if source.loop_around(node):
            yield from (Edit(1, line, node, other) for other in _others(text) or ["continue"])
        case ast.Assign([ast.Tuple([one, other])], value):
            swapped = f"{ast.unparse(other)}, {ast.unparse(one)} = {ast.unparse(value)}"
            yield Edit(1, line, node, swapped)
        case ast.Assign([ast.Name(name)], value) if source.loop_around(node):
            for sign in ("+=", "|="):
                yield Edit(2, line, node, f"{name} {sign} {ast.unparse(value)}")
    if isinstance(node, (*LOOPS, ast.If)) and node.body[1:] and not node.orelse:
        # The block's last statement was indented too far.
        last = node.body.pop()
        without_it = ast.unparse(node)
        node.body.append(last)
        yield Edit(1, last.lineno, node, f"{without_it}\n{ast.unparse(last)}")
    if not isinstance(node, LOOPS):
        yield Edit(3, line, node, "pass")
