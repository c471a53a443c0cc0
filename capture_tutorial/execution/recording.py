"""Keep each line that a run goes through, and each look that it takes at a board."""

from __future__ import annotations

import dis
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any, NamedTuple

import numpy as np

from ..core.board import Board
from ..core.grid import Point
from ..core.messages import side
from .errors import is_theirs
from .values import WIDTH, board_in, brief, is_pair, points_in, shape

MOST_STEPS = 8000
_INLINE = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")  # parts of their caller's line
# A pair with such a name is not a place, so it is not given a point's name.
_NOT_A_PLACE = re.compile(r"dir|step|delta|offset|shape|size|^d$|^d_?[rcxy]")


class Snapshot(NamedTuple):
    status: str
    board: Board | None
    code: CodeType | None = None
    line: int = 0
    variables: tuple[tuple[str, str], ...] = ()
    marks: tuple[tuple[str, tuple[Point, ...]], ...] = ()
    is_look: bool = False
    point: Point | None = None  # the one looked at
    held_in: str = ""  # the variable that holds the board


class WatchedArray(np.ndarray[Any, Any]):
    """An array whose indexing the tracer can see. A row knows where it came from."""

    row_of: tuple[Any, int] | None = None

    def __getitem__(self, key: Any) -> Any:
        found = super().__getitem__(key)
        if self.ndim == 2 and isinstance(key, int | np.integer):
            found.row_of = self, int(key)
        return found

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        """A sum or a comparison is just what a plain array would give."""
        return np.asarray(array)[()]


_READS = {f.__code__ for f in (Board.__getitem__, Board.owner, WatchedArray.__getitem__)}
_ASKS = Board.__contains__.__code__


@dataclass
class _Scope:
    """What is known of one running function."""

    code: CodeType
    board: Board | None
    held_in: str = ""
    outer: Mapping[str, Any] = field(default_factory=dict)  # a helper sees its callers' marks
    values: dict[str, Any] = field(default_factory=dict)
    boards: dict[str, Board] = field(default_factory=dict)


class Recording:
    def __init__(self, board: Board | None, marks: Mapping[str, str], like: Board | None) -> None:
        """With no `board`, it takes the first that it finds: of the shape of `like`, if given."""
        self.steps: list[Snapshot] = []
        self.board, self._marks, self._like = board, marks, like
        self._scopes: list[_Scope] = []
        self._line_begun: FrameType | None = None  # whose line the last step is, until it looks

    @property
    def is_full(self) -> bool:
        return len(self.steps) >= MOST_STEPS

    def listen(self, frame: FrameType, event: str, value: Any) -> None:
        """The listener to give to `run`."""
        if self.is_full:
            return
        if event == "library":
            self._on_library_call(frame)
        elif frame.f_code.co_name not in _INLINE:
            self._follow(frame, event, value)

    def _follow(self, frame: FrameType, event: str, value: Any) -> None:
        code, scopes = frame.f_code, self._scopes
        if event == "call":
            caller = scopes[-1] if scopes else _Scope(code, self.board)
            known = {**caller.outer, **caller.values}
            scopes.append(_Scope(code, caller.board, outer=known))
        elif event == "line" and scopes:
            self._read(frame)
            self._add(frame, f"About to run line {frame.f_lineno}.")
            self._line_begun = frame
        elif event == "return" and scopes:
            if dis.opname[code.co_code[frame.f_lasti]].startswith("RETURN"):  # not an error
                self._read(frame)
                self._add(frame, f"{code.co_name} returns {brief(value)}")
            scopes.pop()

    def _read(self, frame: FrameType) -> None:
        """Take in the variables. A board that is new among them becomes the one that is drawn."""
        scope = self._scopes[-1]
        values = {name: value for name, value in frame.f_locals.items() if name.isidentifier()}
        scope.values = {**scope.values, **values} if frame.f_code is not scope.code else values
        found = {
            name: board_in(value, self.board or self._like) for name, value in scope.values.items()
        }
        boards = {name: board for name, board in found.items() if board is not None}
        changed = [name for name, board in boards.items() if board != scope.boards.get(name)]
        copies = [name for name in changed if boards[name] in scope.boards.values()]
        changed = [name for name in changed if name == scope.held_in or name not in copies]
        scope.boards = boards
        if changed:
            scope.held_in = scope.held_in if scope.held_in in changed else changed[0]
            scope.board = boards[scope.held_in]
            self.board = self.board or scope.board

    def _add(self, frame: FrameType, status: str, **look: Any) -> None:
        scope, marks = self._scopes[-1], []
        known = {**scope.outer, **scope.values}
        for kind, name in self._marks.items():
            if scope.board and (points := points_in(known.get(name), scope.board)) is not None:
                marks.append((kind, tuple(points)))
        variables = tuple((n, _words(n, value, scope)) for n, value in scope.values.items())
        where = (scope.code, frame.f_lineno, variables, tuple(marks))
        self.steps.append(Snapshot(status, scope.board, *where, held_in=scope.held_in, **look))
        self._line_begun = None

    def _on_library_call(self, frame: FrameType) -> None:
        code, caller = frame.f_code, frame.f_back
        if code not in _READS and code is not _ASKS:
            return
        if caller and self._scopes and is_theirs(caller.f_code.co_filename):
            looked_at, asked = (frame.f_locals[name] for name in code.co_varnames[:2])
            if code is not _ASKS or asked not in looked_at:
                self._look(caller, looked_at, asked)

    def _look(self, frame: FrameType, looked_at: Any, asked: Any) -> None:
        if getattr(looked_at, "row_of", None):
            looked_at, asked = looked_at.row_of[0], (looked_at.row_of[1], asked)
        board, is_array = board_in(looked_at, self.board), isinstance(looked_at, np.ndarray)
        if board is None or (is_array and not is_pair(asked)):
            return
        status, point = _seen(board, asked, is_array)
        self._read(frame)
        scope = self._scopes[-1]
        scope.board = board
        scope.held_in = next((n for n, value in scope.values.items() if value is looked_at), "")
        if self._line_begun and self.steps[-1].line == frame.f_lineno:
            self.steps.pop()  # the look stands for its line
        self._add(frame, status, is_look=True, point=point)


def _seen(board: Board, asked: Any, wraps: bool) -> tuple[str, Point | None]:
    """What a look finds, in words, and where."""
    prefix, (rows, cols) = "", shape(board)
    if wraps and asked not in board and -rows <= asked[0] < rows and -cols <= asked[1] < cols:
        prefix, asked = f"{brief(asked)} wraps round. ", (asked[0] % rows, asked[1] % cols)
    if asked not in board:
        return f"{asked if isinstance(asked, str) else brief(asked):.40} is off the board.", None
    point = board.point(asked)
    owner = board.owner(point)
    what = side(board, owner) if owner else "empty"
    return f"{prefix}Looking at {board.name(point)}: {what}.", point


@lru_cache(maxsize=64)
def _rows(board: Board) -> str:
    return " / ".join(board.lines())


def _words(name: str, value: Any, scope: _Scope) -> str:
    """A variable's value. A point also gets the name that the board's edge gives it."""
    board = scope.board
    if name in scope.boards and isinstance(value, dict):  # as Python prints it, it is unreadable
        return f"a dict of the board {_rows(scope.boards[name]):.{WIDTH}}"
    if board and isinstance(value, tuple) and is_pair(value) and value in board:
        return brief(value) + ("" if _NOT_A_PLACE.search(name) else f", at {board.name(value)}")
    return brief(value)
