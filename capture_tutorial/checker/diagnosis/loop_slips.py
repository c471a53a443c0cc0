"""Slips in how a function loops and remembers, which its text shows."""

import ast
from collections.abc import Iterator
from itertools import pairwise

from .finding import Suspect
from .program import Program
from .source import LOOPS, Source, names_in

_ADDS = ("append", "add", "extend", "update")


def loop_slips(program: Program) -> Iterator[Suspect]:
    for source in program.in_its_cell:
        yield from _kept_between_calls(program, source)
        yield from _one_round(source)
        yield from _made_afresh(source)
        yield from _swapped_back(source)
        for loop in source.nodes:
            if isinstance(loop, ast.For):
                yield from _wandering(source, loop)
                yield from _last_round_decides(source, loop)
                yield from _removing_as_it_goes(source, loop)


def _additions(source: Source) -> Iterator[tuple[str, ast.Name]]:
    """Each variable that is added to by a method, with the place where it is."""
    for node in source.nodes:
        match node:
            case ast.Call(ast.Attribute(ast.Name(name) as place, method)) if method in _ADDS:
                yield name, place


def _kept_between_calls(program: Program, source: Source) -> Iterator[Suspect]:
    """A list or a set that outlives the call is added to, and is then read."""
    arguments = source.tree.args
    with_defaults = arguments.args[len(arguments.args) - len(arguments.defaults) :]
    defaults = dict(zip([each.arg for each in with_defaults], arguments.defaults, strict=True))
    is_emptied = any(
        getattr(node, "attr", "") in ("clear", "pop") or isinstance(node, ast.Global)
        for node in ast.walk(source.cell)
    )
    additions = list(_additions(source))
    for name, place in additions:
        uses = [n for n in source.nodes if isinstance(n, ast.Name) and n.id == name]
        if source.assignments_to(name) or len(uses) == sum(n == name for n, _ in additions):
            continue
        if isinstance(defaults.get(name), ast.List | ast.Call | ast.Set):
            why = f"The default value of `{name}` is made only once, by the def line"
        elif name in source.code.co_names and isinstance(program.outside.get(name), list | set):
            why = f"`{name}` is made only once, outside the function"
        else:
            continue
        if not is_emptied:
            sentence = f"{why}, so it still holds whatever earlier calls have added to it."
            where = source.tree if name in defaults else place
            cause = "It keeps what it found in earlier calls."
            yield Suspect(source, source.tree, sentence, cause, quoted=(where,))


def _sure_returns(block: list[ast.stmt]) -> list[ast.stmt]:
    """If there is no way through the block without a `return`: one for each way."""
    for statement in block:
        if isinstance(statement, ast.Return):
            return [statement]
        if isinstance(statement, ast.If):
            one, other = _sure_returns(statement.body), _sure_returns(statement.orelse)
            if one and other:
                return one + other
    return []


def _one_round(source: Source) -> Iterator[Suspect]:
    for loop in source.nodes:
        if isinstance(loop, LOOPS) and (returns := _sure_returns(loop.body)):
            skips = [n for n in ast.walk(loop) if isinstance(n, ast.Continue)]
            if any(source.loop_around(skip) is loop for skip in skips):
                continue
            why = f"the `return` on line {returns[0].lineno} is inside it, and ends the function"
            if len(returns) > 1:
                why = "every branch of the `if` inside it has a `return`, which ends the function"
            sentence = f"The loop on line {loop.lineno} never gets to its second round, because"
            cause = "It returns in a loop's first round."
            yield Suspect(source, loop, f"{sentence} {why}.", cause, quoted=tuple(returns))


def _made_afresh(source: Source) -> Iterator[Suspect]:
    """What is returned after a loop is emptied in each of its rounds, and used nowhere else."""
    match source.tree.body[-1]:
        case ast.Return(ast.Name(name) | ast.Call(ast.Name(), [ast.Name(name)])):
            pass
        case _:
            return
    for node in source.assignments_to(name):
        is_empty = isinstance(node, ast.Assign) and ast.unparse(node.value) in ("[]", "set()", "0")
        if is_empty and isinstance(source.parent[node], ast.For):
            sentence = (
                f"`{name}` is reset in every round of the loop, so what the earlier rounds found "
                "is lost. Make it once, before the loop."
            )
            yield Suspect(source, node, sentence, "It resets its answer in each round.", times=2)


def _wandering(source: Source, loop: ast.For) -> Iterator[Suspect]:
    """A loop over directions adds each to a variable that it never puts back."""
    if not set(names_in(loop.iter)) & {"directions", "ALL_DIRECTIONS", "ORTHOGONAL", "DIAGONAL"}:
        return
    for statement in loop.body:
        name, step = _addition_in(statement)
        inside = [node for node in source.assignments_to(name) if loop in source.around(node)]
        if inside == [statement] and step in names_in(loop.target):
            sentence = (
                f"Line {statement.lineno} changes `{name}` itself, so each direction starts "
                "from where the one before it ended. Put the new value in another variable."
            )
            yield Suspect(source, statement, sentence, "Its steps add up.", True, times=2)


def _addition_in(statement: ast.stmt) -> tuple[str, str]:
    """For `a += b`, `a = a + b` or `a = a + b[0]`: the names a and b."""
    match statement:
        case ast.AugAssign(ast.Name(name), ast.Add(), added):
            pass
        case ast.Assign([ast.Name(name)], ast.BinOp(ast.Name(same), ast.Add(), added)) if (
            name == same
        ):
            pass
        case _:
            return "", ""
    step = added.value if isinstance(added, ast.Subscript) else added
    return name, step.id if isinstance(step, ast.Name) else ""


def _last_round_decides(source: Source, loop: ast.For) -> Iterator[Suspect]:
    match loop.body:
        case [
            ast.If(
                _,
                [ast.Assign([ast.Name(name)], ast.Constant(bool()))],
                [ast.Assign([ast.Name(same)], ast.Constant(bool())) as other],
            )
        ] if name == same:
            sentence = (
                f"Every round of the loop sets `{name}` again, to True or to False, "
                "so only the last round counts."
            )
            cause = "Only a loop's last round counts."
            yield Suspect(source, loop.body[0], sentence, cause, times=2, quoted=(other,))


def _removing_as_it_goes(source: Source, loop: ast.For) -> Iterator[Suspect]:
    for node in ast.walk(loop):
        match node, loop.iter:
            case ast.Call(ast.Attribute(ast.Name(name), "remove")), ast.Name(same) if name == same:
                sentence = (
                    f"Line {node.lineno} removes from `{name}` while the loop is going through it, "
                    "which makes the loop skip items. Collect what you want to keep in a new list."
                )
                yield Suspect(
                    source, node, sentence, "It removes from a list that it is looping over."
                )


def _swapped_back(source: Source) -> Iterator[Suspect]:
    for block in [getattr(node, "body", None) for node in source.nodes]:
        for first, second in pairwise(block if isinstance(block, list) else []):
            one, other = _swap_in(first), _swap_in(second)
            if one and other and one == (other[0], other[2], other[1]):
                sentence = (
                    f"Line {second.lineno} sees the value that the `if` above has just given "
                    f"`{one[0]}`, and changes it straight back. Use `else`."
                )
                cause = "It swaps the players twice."
                yield Suspect(source, second.body[0], sentence, cause, quoted=(second,))


def _swap_in(statement: ast.stmt) -> tuple[str, object, object] | None:
    """For `if a == x: a = y`: the name, x and y."""
    match statement:
        case ast.If(
            ast.Compare(ast.Name(name), [ast.Eq()], [ast.Constant(old)]),
            [ast.Assign([ast.Name(same)], ast.Constant(new))],
            [],
        ) if name == same:
            return name, old, new
    return None


def unused_loop_variables(program: Program) -> Iterator[Suspect]:
    """A loop, or a `pop`, gives each item a name, and nothing reads that name."""
    for source in program.in_its_cell:
        read = {n.id for n in source.nodes if isinstance(n, ast.Name) and type(n.ctx) is ast.Load}
        for node in source.nodes:
            match node:
                case ast.For(iter=ast.Call(ast.Name("range" | "enumerate"))):
                    continue
                case ast.For(target) | ast.Assign([target], ast.Call(ast.Attribute(attr="pop"))):
                    unused = [n for n in names_in(target) if n not in read and n[0] != "_"]
                    if unused:
                        sentence = (
                            f"Line {node.lineno} gives `{unused[0]}` a new value each time round, "
                            f"but nothing uses `{unused[0]}`."
                        )
                        yield Suspect(source, node, sentence, "It never uses a loop's variable.")
