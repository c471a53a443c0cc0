"""Search for one small edit after which the function passes. Its line is worth a look."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ...core.grid import ALL_DIRECTIONS, ORTHOGONAL
from ...core.players import opponent
from ...execution.values import board_in, is_pair
from .edits import Edit, Kinds, edits_of
from .evaluator import Evaluator
from .program import Program
from .recorded_call import RecordedCall
from .source import Line, Source

_STEPS = 500_000  # for the whole search
_COMPILING = 12  # one node takes as long as this many steps
_GIVEN = {"opponent": opponent, "ALL_DIRECTIONS": ALL_DIRECTIONS, "ORTHOGONAL": ORTHOGONAL}


def line_to_look_at(evaluator: Evaluator, program: Program, run: RecordedCall) -> Line | None:
    """Only lines that the failing call ran are edited."""
    candidates = []
    for source in program.in_its_cell:
        ran = {visit.statement for visit in run.visits if visit.source is source}
        for edit in edits_of(source, _kinds(source, run)):
            if source.statement_at(edit.line) in ran:
                candidates.append((source, edit))
    limit = evaluator.work + _STEPS
    for source, edit in sorted(candidates, key=lambda candidate: candidate[1].rank):
        evaluator.work += _COMPILING * len(source.nodes) // 4
        if not evaluator.has_left(limit):
            break
        try:
            with _applied(edit, source):
                function = program.built(source.tree, _GIVEN)
        except (SyntaxError, ValueError):  # such as a `continue` with no loop
            continue
        if evaluator.passes(function):
            return source.line(edit.line)
    return None


def _kinds(source: Source, run: RecordedCall) -> Kinds:
    def kind_of(value: Any) -> str:
        if is_pair(value):
            return "point"
        if value is None or isinstance(value, str):
            return "piece"
        if isinstance(value, list | set) and not board_in(value):
            return "many"
        return "board" if board_in(value, run.board) else type(value).__name__

    kinds = defaultdict(set)
    for visit in {each.statement: each for each in run.visits if each.source is source}.values():
        for name, value in visit.after.items():
            kinds[name].add(kind_of(value))
    return dict(kinds)


@contextmanager
def _applied(edit: Edit, source: Source) -> Iterator[None]:
    """The tree is changed in place for a moment, because copying it takes longer than a run."""
    new: list[Any] = ast.parse(edit.text).body
    if isinstance(edit.node, ast.expr):
        new = [new[0].value]
    parent = source.parent[edit.node]
    for name, old in ast.iter_fields(parent):
        siblings = old if isinstance(old, list) else [old]
        if edit.node in siblings:
            at = siblings.index(edit.node)
            changed = siblings[:at] + new + siblings[at + 1 :]
            setattr(parent, name, changed if isinstance(old, list) else changed[0])
            try:
                yield
            finally:
                setattr(parent, name, old)
            return
