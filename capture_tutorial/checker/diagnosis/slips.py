"""Beginners' slips that can be seen in the text of a function, without running it."""

import ast
import builtins
from collections.abc import Iterator
from typing import Any

import numpy as np

from ...core.board import Board
from ...core.messages import joined
from ...core.move import Move
from ...core.players import PLAYERS, opponent
from ...core.state import State
from ...execution.values import board_in, is_pair, is_place
from ..attempt import Trial
from .finding import Suspect
from .program import Program
from .recorded_call import RecordedCall
from .source import TESTS, Source, names_in, source_of

_IN_PLACE = ("append", "add", "extend", "update", "remove", "discard", "sort", "reverse")
_MAKES_NEW = ("put", "union", "upper", "lower", "replace")
_METHODS = (*_IN_PLACE, *_MAKES_NEW, "pop", "copy", "pieces", "items", "keys", "values")
_Slip = tuple[ast.AST, str, str]  # where it is, its name, and what to say of it


def slips(program: Program) -> Iterator[Suspect]:
    scope = vars(builtins) | getattr(program.function, "__globals__", {})
    for source in program.in_its_cell:
        for find in (_shadowed, _left_over, _not_called, _mistyped, _shared_rows):
            for node, cause, words in find(source, scope):
                sentence = f"Line {getattr(node, 'lineno', 0)} {words}"
                yield Suspect(source, node, sentence, cause, not isinstance(node, ast.Constant))


def unused_arguments(run: RecordedCall) -> Iterator[Suspect]:
    """Those that the function ignores, though the solution needs them."""
    ours = source_of(run.exercise.reference.__code__)
    if not ours or not (theirs := run.program.sources.get(run.program.name)):
        return
    unused = [
        given.arg
        for given, needed in zip(theirs.tree.args.args, run.exercise.parameters, strict=False)
        if given.arg not in _read_names(theirs) and needed in _read_names(ours)
    ]
    if unused:
        names, them = joined([f"`{name}`" for name in unused]), "them" if unused[1:] else "it"
        words = f"Your function is given {names}, and never uses {them}."
        yield Suspect(theirs, theirs.tree, words, "It ignores an argument.", quoted=())


def one_colour(run: RecordedCall) -> Iterator[Suspect]:
    """It looks for one side's letter, and answers rightly once the two sides are swapped."""

    def letters(source: Source) -> list[ast.Constant]:
        return [n for n in source.nodes if isinstance(n, ast.Constant) and n.value in PLAYERS]

    exercise, program, (board, arguments) = run.exercise, run.program, run.call
    ours, theirs = source_of(exercise.reference.__code__), program.sources.get(program.name)
    if not ours or not theirs or letters(ours) or len({n.value for n in letters(theirs)}) != 1:
        return
    letter = letters(theirs)[0]
    asked = set(names_in(theirs.parent[letter]))
    if isinstance(theirs.parent[letter], ast.Compare) and asked <= theirs.arguments:
        return  # it only asks whose turn it is
    board = board.put(board.pieces("X"), "O").put(board.pieces("O"), "X")
    swapped = board, tuple(opponent(each) if each in PLAYERS else each for each in arguments)
    if exercise.calls.can_answer(swapped) and not Trial(exercise, program.function).fails(swapped):
        words = (
            f"Line {letter.lineno} always looks for `{theirs.text(letter)}`, "
            "but your function is asked about both sides."
        )
        yield Suspect(theirs, letter, words, "It knows only one side.")


def _reads(source: Source) -> list[ast.Name]:
    return [n for n in source.nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)]


def _read_names(source: Source) -> set[str]:
    return {node.id for node in _reads(source)}


def _own_names(source: Source) -> set[str]:
    """The function's arguments and variables, with those of its comprehensions and inner defs."""
    names = set(source.code.co_freevars + source.code.co_varnames + source.code.co_cellvars)
    for node in source.nodes:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.arg):
            names.add(node.arg)
    return names


def _is_called(source: Source, node: ast.AST) -> bool:
    parent = source.parent[node]
    return isinstance(parent, ast.Call) and parent.func is node


def _shadowed(source: Source, scope: dict[str, Any]) -> Iterator[_Slip]:
    called = {node.id for node in _reads(source) if _is_called(source, node)}
    for node in source.nodes:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and node.id in called:
            is_function = isinstance(getattr(source.parent[node], "value", None), ast.Lambda)
            if callable(scope.get(node.id)) and node.id in source.code.co_varnames:
                if not is_function:
                    yield (
                        node,
                        "A variable has the name of a function that it needs.",
                        f"makes a variable called `{node.id}`, which hides the function "
                        f"`{node.id}`. Give the variable another name.",
                    )


def _left_over(source: Source, scope: dict[str, Any]) -> Iterator[_Slip]:
    beside = [node for node in source.cell.body if not isinstance(node, ast.FunctionDef | ast.Expr)]
    own = _own_names(source) | set(names_in(*beside))
    for node in _reads(source):
        name = node.id
        is_constant = name.isupper() or not is_place(name)
        if name not in own and not is_constant and _is_about_one_position(scope.get(name)):
            yield (
                node,
                "It uses a variable that is left over from an earlier cell.",
                f"uses `{name}`, a variable from another cell. It is not one of your function's "
                "own, so it knows nothing of the position that you are asked about.",
            )


def _is_about_one_position(value: Any) -> bool:
    """Whether it is a board, a piece, a size or some points, and not a table of directions."""
    if isinstance(value, list | set) and board_in(value) is None:
        return all(is_pair(item) and min(item) >= 0 for item in value)
    if isinstance(value, str):
        return value in ("X", "O")
    if isinstance(value, int):
        return not isinstance(value, bool)
    return is_pair(value) or isinstance(value, Board | State | Move | np.ndarray | list)


def _not_called(source: Source, scope: dict[str, Any]) -> Iterator[_Slip]:
    own = _own_names(source)
    for node in source.nodes:
        if isinstance(node, ast.Name):
            value = scope.get(node.id)
            is_function = node.id not in own and callable(value) and not isinstance(value, type)
        else:
            is_function = isinstance(node, ast.Attribute) and node.attr in _METHODS
        if is_function and _stands_for_a_value(node, source.parent[node]):
            yield (
                node,
                "It names a function and does not call it.",
                f"names the function `{source.text(node)}`, but does not call it. "
                "A call needs round brackets, with its arguments inside them.",
            )


def _stands_for_a_value(node: ast.AST, parent: ast.AST) -> bool:
    """A function may well be called, or handed to another, or given a second name."""
    if isinstance(parent, ast.Assign):
        return isinstance(node, ast.Attribute) and node.attr in ("pop", "copy")
    tested = (*TESTS, ast.BoolOp, ast.UnaryOp, ast.Compare, ast.comprehension)
    return isinstance(parent, (*tested, ast.For, ast.Subscript, ast.Return, ast.Expr))


def _mistyped(source: Source, scope: dict[str, Any]) -> Iterator[_Slip]:
    for node in source.nodes:
        match node:
            case ast.BoolOp(op, [*_, ast.Compare(), ast.Constant(str() | None) as last]) if (
                last.value in (*PLAYERS, ".", None)
            ):
                word = "or" if isinstance(op, ast.Or) else "and"
                yield (
                    last,
                    "One side of an and or an or compares nothing.",
                    f"has `{word} {source.text(last)}`, which compares nothing. Each side of "
                    f"`{word}` is a test of its own, so write the comparison out on both.",
                )
            case ast.Assign([ast.Name(name)], ast.Call(ast.Attribute(ast.Name(same), method))):
                if name == same and method in _IN_PLACE:
                    yield (
                        node,
                        "It keeps the None that append or add returns.",
                        f"sets `{name}` to None, because `{method}` changes `{name}` itself and "
                        f"returns nothing. Leave out `{name} =`.",
                    )
            case ast.Expr(ast.Compare(ops=[ast.Eq()])):
                yield (
                    node,
                    "It has == where it needs =.",
                    "has `==`, which only compares. To store a value, use a single `=`.",
                )
            case ast.Expr(ast.BinOp()):
                yield (
                    node,
                    "It works a value out and throws it away.",
                    "works out a new value, and throws it away. Keep it in a variable, with `=`.",
                )
            case ast.Expr(ast.Call(ast.Attribute(owner, method))) if method in _MAKES_NEW:
                name = source.text(owner)
                if len(names_in(owner)) == 1:
                    yield (
                        node,
                        f"It throws away what {method} returns.",
                        f"throws its result away: `{method}` leaves `{name}` as it was, and "
                        f"returns a new one. To keep the new one, begin the line with `{name} =`.",
                    )


def _shared_rows(source: Source, scope: dict[str, Any]) -> Iterator[_Slip]:
    """A list of rows is copied or repeated, and somewhere a cell of a row is changed."""
    changes_a_cell = any(
        isinstance(node.value, ast.Subscript) and isinstance(node.ctx, ast.Store)
        for node in ast.walk(source.cell)
        if isinstance(node, ast.Subscript)
    )
    if not changes_a_cell or {"np", "numpy"} & set(names_in(source.cell)):
        return
    tables = {
        node.value.value.id
        for node in ast.walk(source.cell)
        if isinstance(node, ast.Subscript) and isinstance(node.value, ast.Subscript)
        if isinstance(node.value.value, ast.Name)
    }
    for node in source.nodes:
        match node:
            case ast.BinOp(ast.List([ast.BinOp(ast.List(), ast.Mult()) | ast.List()]), ast.Mult()):
                yield (
                    node,
                    "All its rows are one and the same list.",
                    "uses the very same list for every row, so a stone put in one row appears "
                    "in all of them. Make a new list for each row, in a loop.",
                )
            case (
                ast.Call(ast.Name("list") | ast.Attribute(attr="copy"), [ast.Name(name)])
                | ast.Call(ast.Attribute(ast.Name(name), "copy"), [])
                | ast.Subscript(ast.Name(name), ast.Slice(None, None, None))
            ) if name in tables:
                yield (
                    node,
                    "Its copy of the board shares its rows with the board.",
                    f"copies only the outer list: the copy holds the very same rows as `{name}`, "
                    "so a stone put on one is on both. "
                    f"Copy each row: `[list(row) for row in {name}]`.",
                )
