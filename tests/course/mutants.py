"""Ways to spoil a solution."""

import ast
import copy
import re

_SHORT = re.compile(
    r"ORTHOGONAL|DIRECTIONS|directions|around|neighbours|steps|ring|^\["
)  # 8 at most

OPERATORS = {
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE], ast.NotEq: [ast.Eq, ast.Gt, ast.Lt],
    ast.Lt: [ast.LtE, ast.NotEq], ast.LtE: [ast.Lt, ast.Eq], ast.GtE: [ast.Gt, ast.Eq],
    ast.In: [ast.NotIn], ast.NotIn: [ast.In], ast.Is: [ast.IsNot], ast.IsNot: [ast.Is],
    ast.Add: [ast.Sub], ast.Sub: [ast.Add], ast.Mult: [ast.Add],
    ast.BitOr: [ast.BitAnd, ast.BitXor],
    ast.And: [ast.Or], ast.Or: [ast.And],
}  # fmt: skip
TWINS = [
    ("ORTHOGONAL", "ALL_DIRECTIONS"), ("around", "neighbours"), ("row", "col"), ("rows", "cols"),
    ("down", "right"), ("after", "board"), ("start", "end"), ("max", "min"),
]  # fmt: skip


def changes(node):
    """Each way to spoil one node, as (field, new value)."""
    if isinstance(node, ast.Compare):
        for i, op in enumerate(node.ops):
            yield from (
                ("ops", [*node.ops[:i], new(), *node.ops[i + 1 :]]) for new in OPERATORS[type(op)]
            )
    if isinstance(node, ast.BinOp | ast.BoolOp | ast.AugAssign):
        yield from (("op", new()) for new in OPERATORS.get(type(node.op), []))
    if isinstance(node, ast.BoolOp):
        for i in range(len(node.values)):
            rest = node.values[:i] + node.values[i + 1 :]
            yield "values", rest * 2 if len(rest) == 1 else rest
    if isinstance(node, ast.If):
        yield from (("test", ast.Constant(value)) for value in (True, False))
    if isinstance(node, ast.Constant) and type(node.value) is int:
        yield from (("value", node.value + by) for by in (-1, 1))
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
        yield from (("id", pair[1 - pair.index(node.id)]) for pair in TWINS if node.id in pair)


def mutants(source):
    tree = ast.parse(source)
    for index, node in enumerate(ast.walk(tree)):
        for field, value in changes(node):
            mutant = copy.deepcopy(tree)
            setattr(list(ast.walk(mutant))[index], field, value)
            yield ast.unparse(mutant)


def misdirected(source):
    """Each loop over directions or neighbours, with one of them left out."""
    tree = ast.parse(source)
    for index, node in enumerate(ast.walk(tree)):
        if isinstance(node, ast.For | ast.comprehension) and _SHORT.search(ast.unparse(node.iter)):
            for place in range(8):
                mutant = copy.deepcopy(tree)
                loop = list(ast.walk(mutant))[index]
                items = f"[item for n, item in enumerate({ast.unparse(loop.iter)}) if n != {place}]"
                loop.iter = ast.parse(items).body[0].value
                yield ast.unparse(mutant)


def reordered(source):
    """Each loop run backwards, and each list built from its other end."""
    tree = ast.parse(source)
    for index, node in enumerate(ast.walk(tree)):
        if isinstance(node, ast.For | ast.comprehension):
            mutant = copy.deepcopy(tree)
            loop = list(ast.walk(mutant))[index]
            loop.iter = ast.parse(f"list({ast.unparse(loop.iter)})[::-1]").body[0].value
            yield ast.unparse(mutant)
    for found in re.finditer(r"\.append\(", source):
        yield f"{source[: found.start()]}.insert(0, {source[found.end() :]}"


def capped_loops(source, caps):
    """Each loop, cut off after so many rounds."""
    tree = ast.parse(source)
    for index, node in enumerate(ast.walk(tree)):
        if not isinstance(node, ast.For | ast.While | ast.comprehension):
            continue
        short = not isinstance(node, ast.While) and _SHORT.search(ast.unparse(node.iter))
        for cap in [cap for cap in caps if cap < 8 or not short]:
            mutant = copy.deepcopy(tree)
            loop = list(ast.walk(mutant))[index]
            if isinstance(loop, ast.While):
                test = ast.unparse(loop.test)
                stop = ast.parse(f"if not ({test}): break").body
                loop.__class__, loop.body = ast.For, stop + loop.body
                loop.target, loop.iter = ast.Name("_"), ast.parse(f"range({cap})").body[0].value
                loop.type_comment = None
            else:
                items = f"(item for _, item in zip(range({cap}), {ast.unparse(loop.iter)}))"
                loop.iter = ast.parse(items).body[0].value
            yield ast.unparse(mutant)


def early_returns(source):
    """The last return, or a break, put at the end of each block in a loop."""
    tree = ast.parse(source)
    last = tree.body[0].body[-1]
    loops = [node for node in ast.walk(tree) if isinstance(node, ast.For | ast.While)]
    inside = {id(node) for loop in loops for node in ast.walk(loop)}
    for index, node in enumerate(ast.walk(tree)):
        if id(node) in inside and isinstance(node, ast.For | ast.While | ast.If):
            for leave in (last, ast.Break()):
                mutant = copy.deepcopy(tree)
                list(ast.walk(mutant))[index].body.append(leave)
                yield ast.unparse(mutant)
