"""A call that raised an error: the line where it did, and Python's usual traps."""

import ast
import builtins
import difflib
from collections.abc import Iterator, Set

import numpy as np

from ...core.board import Board
from ...execution.values import brief, is_pair
from .finding import Finding
from .reader import UNKNOWN, kind_of
from .recorded_call import RecordedCall, accident_at, finding_at, nodes_of, variables_at
from .source import names_in
from .visits import Visit


def at_the_crash(run: RecordedCall) -> Finding | None:
    return finding_at(run.crash, "") if run.crash else None


def about_the_crash(run: RecordedCall) -> Iterator[Finding]:
    if visit := run.crash:
        for trap in (_braces, _loop_over_a_pair, _one_point, _off_the_board, _misused):
            yield from trap(run, visit)


def undefined_name(run: RecordedCall) -> Iterator[Finding]:
    name, visit = run.yours.undefined, run.crash
    if visit and name in names_in(visit.statement):
        known = [*visit.before, *run.notebook, *vars(builtins)]
        advice = (
            "Define it yourself, or do without it. If a cell of yours defines it, run that cell."
        )
        if len(close := difflib.get_close_matches(name, set(known), 2, 0.75)) == 1:
            advice = f"Did you mean `{close[0]}`?"
        sentence = f"Line {visit.line} uses `{name}`, and nothing has defined that name. {advice}"
        yield accident_at(visit, sentence, "It uses a name that is not defined.")


def _braces(run: RecordedCall, visit: Visit) -> Iterator[Finding]:
    if not isinstance(run.error, AttributeError | TypeError):
        return
    as_a_set = set()
    for node in [visit.statement, *nodes_of(visit)]:
        match node:
            case ast.Attribute(ast.Name(name), "add" | "union" | "update" | "append"):
                as_a_set.add(name)
            case ast.BinOp(op=ast.BitOr()) | ast.AugAssign(op=ast.BitOr()):
                as_a_set.update(names_in(node))
    for earlier in visit.earlier():
        match earlier.statement:
            case ast.Assign([ast.Name(name)], ast.Dict([], [])) if name in as_a_set:
                sentence = (
                    f"`{{}}` makes `{name}` an empty dictionary. An empty set is written `set()`."
                )
                yield accident_at(earlier, sentence, "It writes {} for an empty set.")


def _loop_over_a_pair(run: RecordedCall, visit: Visit) -> Iterator[Finding]:
    if not isinstance(run.error, TypeError):
        return
    for each in [visit, *visit.earlier()]:
        loop = each.statement
        is_under_way = loop is visit.statement or loop in visit.source.around(visit.statement)
        if isinstance(loop, ast.For) and is_under_way:
            if kind_of(run.value(loop.iter, each)) == "a point":
                pair, target = each.source.text(loop.iter), each.source.text(loop.target)
                sentence = f"`{pair}` is one pair, so this loop goes through its two numbers."
                if isinstance(loop.target, ast.Tuple):
                    sentence += f" To name them, you need no loop: `{target} = {pair}`."
                yield accident_at(each, sentence, "It loops over one pair.")


def _one_point(run: RecordedCall, visit: Visit) -> Iterator[Finding]:
    """An earlier exercise's function is given a point for a chain, or a chain for a point."""
    earlier = {exercise.name: exercise for exercise in run.exercise.builds_on}
    for node in nodes_of(visit):
        match node:
            case ast.Call(ast.Name(name), arguments) if name in earlier:
                for parameter, argument in zip(earlier[name].parameters, arguments, strict=False):
                    value, text = run.value(argument, visit), visit.source.text(argument)
                    if parameter == "chain" and kind_of(value) == "a point":
                        sentence = f"`{name}` needs a whole chain, and `{text}` is one point."
                    elif parameter in ("point", "start") and isinstance(value, Set):
                        sentence = f"`{name}` needs one point, and `{text}` is a set of them."
                    else:
                        continue
                    yield accident_at(visit, sentence, "It mixes up a point and a chain.")


def _off_the_board(run: RecordedCall, visit: Visit) -> Iterator[Finding]:
    last = visit.looks[-1] if visit.looks else None
    if not isinstance(run.error, IndexError) or not last or last.point is not None:
        return
    reads = []
    for node in nodes_of(visit):
        if isinstance(node, ast.Subscript):
            board, point = (
                run.value(part, visit, last.values) for part in (node.value, node.slice)
            )
            if isinstance(board, Board | np.ndarray) and is_pair(point) and point not in run.board:
                reads.append((node.col_offset, visit.source.text(node), point))
    if reads:
        _, text, point = min(reads)
        sentence = (
            f"Line {visit.line} reads `{text}` at {brief(point)}, which is off the board. "
            "A point has to be tested for being on the board before it is read."
        )
        yield accident_at(visit, sentence, "It reads a point that is off the board.")


def _misused(run: RecordedCall, visit: Visit) -> Iterator[Finding]:
    """None or a point stands where something else is needed."""

    def is_none(node: ast.expr) -> bool:
        values = [run.value(node, visit, each) for each in variables_at(visit)]
        return next((value for value in reversed(values) if value is not UNKNOWN), UNKNOWN) is None

    for node in nodes_of(visit):
        match node:
            case ast.Attribute(owner, name) if is_none(owner):
                if isinstance(run.error, AttributeError) and run.error.name == name:
                    sentence = (
                        f"`{visit.source.text(owner)}` is None here, and None has no `.{name}`. "
                        "Test for None before you use it."
                    )
                    yield accident_at(visit, sentence, "It uses None as if it were something.")
            case ast.Subscript(_, read) | ast.Call(ast.Attribute(), [read, *_]) if (
                "None is not a point" in str(run.error) and is_none(read)
            ):
                sentence = (
                    f"`{visit.source.text(read)}` is None here, and None is not a point. "
                    "Test for None before you use it."
                )
                yield accident_at(visit, sentence, "It uses None as if it were something.")
            case ast.Call(ast.Name("opponent"), [piece]) if is_pair(run.value(piece, visit)):
                point = visit.source.text(piece)
                sentence = (
                    f"`opponent` needs a piece, and `{point}` is a point. "
                    f"What stands there is `board[{point}]`."
                )
                yield accident_at(visit, sentence, "It mixes up a point and a piece.")
            case ast.Call(ast.Name("opponent"), [piece]) if is_none(piece):
                if type(run.error) is ValueError:
                    sentence = (
                        f"`{visit.source.text(piece)}` is None here, which is what an empty point "
                        'holds. Only `"X"` and `"O"` have an opponent.'
                    )
                    yield accident_at(
                        visit, sentence, "It asks for the opponent of an empty point."
                    )
