"""Calls that a teacher has written out, or that a function of theirs gives for any board."""

import copy
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ...core.board import Board
from ...core.grid import Point
from ...core.move import Move
from ...execution.guard import run
from ...execution.values import board_in
from .base import Calls
from .cases import Arguments, Call

_NO_BOARD = Board(1)


class _Kept:
    """An argument that could be changed, such as a list. A call has to be hashable."""

    def __init__(self, value: Any) -> None:
        self._value = copy.deepcopy(value)
        self._text = repr(value)

    def fresh(self) -> Any:
        return copy.deepcopy(self._value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Kept) and self._text == other._text

    def __hash__(self) -> int:
        return hash(self._text)


def _frozen(arguments: Iterable[Any]) -> Arguments:
    unchanging = int | str | Point | Move | Board | None
    return tuple(each if isinstance(each, unchanging) else _Kept(each) for each in arguments)


def _whole_call(call: Any, parameters: Sequence[str]) -> Arguments:
    if len(parameters) == 1 and not (type(call) is tuple and len(call) == 1):
        return (call,)  # as in calls=[board, other_board]
    if not isinstance(call, tuple | list) or len(call) != len(parameters):
        raise ValueError(
            f"Each of the calls is a tuple of ({', '.join(parameters)}), and {call!r:.60} is not."
        )
    return tuple(call)


@dataclass(eq=False)
class DeclaredCalls(Calls):
    """Only a `Point` is taken for a point, because a pair may be anything."""

    def given(self, call: Call) -> Arguments:
        others = [each.fresh() if isinstance(each, _Kept) else each for each in call[1]]
        if len(others) == len(self.task.parameters):
            return tuple(others)
        return (call[0].to_numpy() if self.numpy else call[0], *others)

    def named_arguments(self, call: Call) -> list[tuple[str, Any]]:
        named = zip(self.task.parameters, self.given(call), strict=True)
        return [(name, value) for name, value in named if board_in(value) is None]

    def is_point(self, name: str, value: Any) -> bool:
        return isinstance(value, Point)

    def call_text(self, call: Call) -> str:
        return f"{self.task.name}({', '.join(map(repr, self.given(call)))})"


def on_any_board(
    gives: Callable[[Board], Iterable[Any]], parameters: Sequence[str]
) -> Callable[[Board], list[Arguments]]:
    """As `Calls.asks` takes it. A board on which the teacher's function fails has no calls."""

    def asks(board: Board) -> list[Arguments]:
        calls = [_whole_call(call, parameters) for call in run(gives, board).value or ()]
        if any(call[0] is not board for call in calls):
            raise ValueError("Each call has to begin with the board that its function was given.")
        return [_frozen(call[1:]) for call in calls]

    return asks


@dataclass(eq=False, kw_only=True)
class ListedCalls(DeclaredCalls):
    """Just these calls are made. Each is shown on the first of its arguments that is a board."""

    listed: Sequence[Any]

    def choose(self) -> list[Call]:
        calls = []
        for each in self.listed:
            arguments = _whole_call(each, self.task.parameters)
            boards = [board for value in arguments if (board := board_in(value)) is not None]
            calls.append((boards[0] if boards else _NO_BOARD, _frozen(arguments)))
        return calls

    def shows_a_board(self, call: Call) -> bool:
        return call[0] is not _NO_BOARD

    def shrunk(self, call: Call, fails: Callable[[Call], bool]) -> Call:
        return call
