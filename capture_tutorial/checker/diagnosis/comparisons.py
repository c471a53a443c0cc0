"""Tests and sums whose sides are not the kinds of thing that their writer took them for."""

import ast
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from ...core.board import Board
from ...execution.values import is_pair
from .finding import Suspect
from .reader import COLLECTIONS, UNKNOWN, kind_of
from .recorded_call import RecordedCall, nodes_of, variables_at
from .source import Source
from .visits import Visit

_NEVER = "It makes a test that can only come out one way."
_PIECE = "What stands on a point is `board[{a}]`."
_COUNT = "How many items it holds is `len({a})`."
_EMPTY = "To ask whether it is empty, use `len({a}) == 0`."
# For two kinds that are never equal: the advice. `a` is the code of the first.
_UNLIKE = {
    ("a set", "a number"): _COUNT,
    ("a list", "a number"): _COUNT,
    ("a point", "a piece"): _PIECE,
    ("a point", "None"): _PIECE,
    ("a point", "a number"): "A point is a pair: its row is `{a}[0]`, and its column `{a}[1]`.",
    ("a state", "a board"): "Its board is `{a}.board`.",
    ("a move", "a point"): "The point where it ends is `{a}.end`.",
    ("a set", "a list"): _EMPTY,
    ("a set", "a dictionary"): _EMPTY,
    ("a set", "None"): _EMPTY,
    ("a list", "None"): _EMPTY,
    ("a set", "True or False"): _EMPTY,
    ("a list", "True or False"): _EMPTY,
}


def mismatches(run: RecordedCall) -> Iterator[Suspect]:
    """A part of a line is reported only if it was at fault each time that it could be read."""
    for visits in run.first_visits().values():
        for node in nodes_of(visits[0]):
            if isinstance(node, ast.Compare | ast.BinOp | ast.BoolOp):
                moments = [_Moment(run, v, values) for v in visits for values in variables_at(v)]
                said = [moment.fault_in(node) for moment in moments if moment.can_read(node)]
                if said and said[0] and all(said):
                    yield Suspect(visits[0].source, node, *said[0], isinstance(node, ast.BinOp))


class _Moment:
    """One time that a line was run."""

    def __init__(self, run: RecordedCall, visit: Visit, values: Mapping[str, Any]) -> None:
        self._run, self._visit, self._values = run, visit, values
        self._text = visit.source.text
        self._known: dict[ast.expr, Any] = {}

    def _value(self, node: ast.expr) -> Any:
        if node not in self._known:
            self._known[node] = self._run.value(node, self._visit, self._values)
        return self._known[node]

    def can_read(self, node: ast.AST) -> bool:
        match node:
            case ast.Compare(left, [_], [right]) | ast.BinOp(left, ast.Add() | ast.Mult(), right):
                return self._value(left) is not UNKNOWN and self._value(right) is not UNKNOWN
            case ast.BoolOp(_, [first, *_]):
                return self._value(first) is not UNKNOWN
        return False

    def fault_in(self, node: ast.AST) -> tuple[str, str] | None:
        """The sentence, and the cause."""
        match node:
            case ast.Compare(left, [ast.In() | ast.NotIn()], [right]):
                sentence = self._never_among(node, left, right)
            case ast.Compare(left, [ast.Eq() | ast.NotEq() | ast.Is() | ast.IsNot()], [right]):
                sentence = self._never_equal(node, left, right)
                sentence = sentence or self._never_equal(node, right, left)
                sentence = sentence or self._same_object(node, left, right)
            case ast.BoolOp(_, [ast.Name() as first, ast.Compare(ops=[ast.In()]), *_]):
                sentence = self._bare_point(first)
            case ast.BinOp(left, op, right):
                sentence = self._sum_of_pairs(node, left, op, right)
                return (sentence, "It does sums on whole pairs.") if sentence else None
            case _:
                return None
        return (sentence, _NEVER) if sentence else None

    def _outcome(self, node: ast.Compare) -> str:
        is_negative = isinstance(node.ops[0], ast.NotEq | ast.IsNot | ast.NotIn)
        return f"`{self._text(node)}` is {'always' if is_negative else 'never'} true"

    def _never_equal(self, node: ast.Compare, one: ast.expr, other: ast.expr) -> str:
        a, b, source = self._text(one), self._text(other), self._visit.source
        value = self._value(other)
        if held := self._cell_values(one):
            is_fixed = isinstance(other, ast.Constant) or kind_of(value) == "a point"
            if not is_fixed or value in ("K", "Q", *held):
                return ""
            if kind_of(value) == "a point":
                return (
                    f"`{a}` is what stands on a point, and `{b}` is a point itself, "
                    f"so {self._outcome(node)}."
                )
            words = '`"X"`, the letter `"O"` or ' + ("`None`" if None in held else '`"."`')
            return f"Here a point holds {words}, so {self._outcome(node)}."
        kinds = kind_of(self._value(one)), kind_of(value)
        if kinds not in _UNLIKE or _may_vary(source, one) or _may_vary(source, other):
            return ""
        is_plain = not isinstance(other, ast.Name | ast.Attribute | ast.Subscript | ast.Call)
        if kinds[1] == "None" and not is_plain:  # a variable may be None just this once
            return ""
        if kinds == ("a point", "None") and not self._is_always_a_point(one):
            return ""
        if _UNLIKE[kinds] is _EMPTY and kinds[1] != "None" and value:
            return ""
        sides = f"`{a}` is {kinds[0]}" + ("" if is_plain else f" and `{b}` is {kinds[1]}")
        advice = _UNLIKE[kinds] if is_plain or _UNLIKE[kinds] is not _COUNT else ""
        return f"{sides}, so {self._outcome(node)}. {advice.format(a=a)}".strip()

    def _cell_values(self, node: ast.expr) -> tuple[str | None, ...]:
        """All that this can be, if it reads a point of a board like the one that was given."""
        source = self._visit.source
        if isinstance(node, ast.Name) and node.id not in source.arguments:
            match source.assignments_to(node.id):
                case [ast.Assign([ast.Name()], ast.Subscript() as read)]:
                    node = read
        if not isinstance(node, ast.Subscript):
            return ()
        owner, given = self._value(node.value), self._run.given[0]
        if isinstance(owner, Board):
            return "X", "O", None
        is_given = isinstance(node.value, ast.Name) and node.value.id in source.arguments
        is_plain = isinstance(given, dict | np.ndarray) and isinstance(owner, dict | np.ndarray)
        if is_given and is_plain and self._run.exercise.is_ours:
            return ("X", "O", ".") if isinstance(self._value(node), str) else ()
        return ()

    def _is_always_a_point(self, node: ast.expr) -> bool:
        """Whether it is written as a pair, or goes through some points in a loop."""
        if not isinstance(node, ast.Name) or node.id in self._visit.source.arguments:
            return isinstance(node, ast.Tuple)
        return all(
            isinstance(each, ast.For | ast.comprehension)
            or isinstance(getattr(each, "value", None), ast.Tuple)
            for each in self._visit.source.assignments_to(node.id)
        )

    def _same_object(self, node: ast.Compare, left: ast.expr, right: ast.expr) -> str:
        kinds = {kind_of(self._value(left)), kind_of(self._value(right))}
        if kinds == {"a state"} and isinstance(node.ops[0], ast.Eq | ast.NotEq):
            a, b = self._text(left), self._text(right)
            return (
                f"`{a}` and `{b}` are states, and two states are never equal, even with the same "
                f"stones. Compare their boards: `{a}.board` and `{b}.board`."
            )
        is_alike = kinds in ({"a board"}, {"a point"}, {"a set"}, {"a list"}, {"a dictionary"})
        if is_alike and isinstance(node.ops[0], ast.Is | ast.IsNot):
            sign = "==" if isinstance(node.ops[0], ast.Is) else "!="
            return (
                f"`{self._text(node)}` asks whether the two are the very same object, "
                f"and two that are alike need not be. Compare them with `{sign}`."
            )
        return ""

    def _never_among(self, node: ast.Compare, left: ast.expr, right: ast.expr) -> str:
        items, kind = self._value(right), kind_of(self._value(left))
        if not isinstance(items, (*COLLECTIONS, Board)) or is_pair(items):
            return ""
        among = {"a point"} if isinstance(items, Board) else set(map(kind_of, items))
        a, b = self._text(left), self._text(right)
        if kind == "a piece" and among == {"a point"}:
            advice = "What stands on a point is `board[point]`."
            return f"`{b}` holds points, and not pieces, so {self._outcome(node)}. {advice}"
        if {kind, *among} == {"a state", "a board"} and kind not in among:
            held = "boards" if kind == "a state" else "states"
            advice = "A state's board is its `.board`."
            return f"`{a}` is {kind} and `{b}` holds {held}, so {self._outcome(node)}. {advice}"
        return ""

    def _bare_point(self, node: ast.Name) -> str:
        if kind_of(self._value(node)) != "a point" or not self._is_always_a_point(node):
            return ""
        return (
            f"`{node.id}` on its own is always true, because it is a pair. The `in` applies only "
            "to the name just before it, so write the whole test out for each point."
        )

    def _sum_of_pairs(
        self, node: ast.AST, left: ast.expr, op: ast.operator, right: ast.expr
    ) -> str:
        kinds = sorted([kind_of(self._value(left)), kind_of(self._value(right))])
        if isinstance(op, ast.Add) and kinds == ["a point", "a point"]:
            a, b = self._text(left), self._text(right)
            advice = "Add the rows and the columns apart"
            if isinstance(left, ast.Name) and isinstance(right, ast.Name):
                advice += f": `({a}[0] + {b}[0], {a}[1] + {b}[1])`"
            return f"`{self._text(node)}` joins two pairs into four numbers. {advice}."
        if isinstance(op, ast.Mult) and kinds == ["a number", "a point"]:
            advice = "Multiply each of its two numbers."
            return f"`{self._text(node)}` repeats the pair, and does not multiply it. {advice}"
        return ""


def _may_vary(source: Source, node: ast.expr) -> bool:
    """Whether a variable may begin as one kind of thing, such as None or 0, and become another."""
    if not isinstance(node, ast.Name):
        return False
    arguments = source.tree.args
    with_defaults = arguments.args[len(arguments.args) - len(arguments.defaults) :]
    values = [getattr(each, "value", None) for each in source.assignments_to(node.id)]
    is_set_to_none = any(
        isinstance(v, ast.Constant) and not isinstance(v.value, str) for v in values
    )
    return is_set_to_none or node.id in [argument.arg for argument in with_defaults]
