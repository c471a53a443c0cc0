"""The one rule for every suspect: it is named only if it caused this failure."""

import ast
from collections.abc import Iterator

from .finding import Suspect
from .recorded_call import RecordedCall
from .source import Source, heading, names_in
from .visits import Visit


def is_a_cause(run: RecordedCall, suspect: Suspect) -> bool:
    """It ran in the failing call, and it bears on the crash, or else on the answer."""
    source, node = suspect.source, suspect.node
    statement = next(n for n in (node, *source.around(node)) if isinstance(n, ast.stmt))
    if statement is source.tree:  # a fault of the whole function
        return run.yours.accident != "error"
    visits = [visit for visit in run.visits if visit.statement is statement]
    if len(visits) < suspect.times or all(_is_passed_by(run, node, each) for each in visits):
        return False
    if run.yours.accident != "error":
        return statement in _leading_to(source, _exits(source))
    crash = run.crash
    if not (crash and suspect.spoils_a_value):
        return False
    ends = [crash.statement] if crash.source is source else _exits(source)
    return statement in _leading_to(source, ends, through_tests=False)


def _is_passed_by(run: RecordedCall, node: ast.AST, visit: Visit) -> bool:
    """Whether an `and` or an `or` had its answer before it came to this part."""
    parts = [node, *visit.source.around(node)]
    return any(
        run.value(earlier, visit) is isinstance(whole.op, ast.Or)
        for part, whole in zip(parts, parts[1:], strict=False)
        if isinstance(whole, ast.BoolOp) and isinstance(part, ast.expr)
        for earlier in whole.values[: whole.values.index(part)]
    )


def _exits(source: Source) -> list[ast.stmt]:
    return [n for n in source.nodes if isinstance(n, ast.Return | ast.Break | ast.Continue)]


def _leading_to(source: Source, ends: list[ast.stmt], through_tests: bool = True) -> set[ast.AST]:
    """These statements, those that give them their values, and the tests and loops round all."""
    found: set[ast.AST] = set(ends)
    statements = [n for n in source.nodes if isinstance(n, ast.stmt) and n is not source.tree]
    while True:
        read = {name for each in statements if each in found for name in names_in(*heading(each))}
        more: set[ast.AST] = {each for each in statements if read & set(_changed_by(each))}
        if through_tests:
            more |= {outer for each in found for outer in source.around(each)}
        if more <= found:
            return found
        found |= more


def _changed_by(statement: ast.stmt) -> Iterator[str]:
    """A bare expression is there to change something, and may change whatever it names."""
    match statement:
        case ast.Assign(parts):
            yield from names_in(*parts)
        case ast.AugAssign(part) | ast.For(part) | ast.Expr(part):
            yield from names_in(part)
        case ast.FunctionDef(name):
            yield name
