"""Keep each line that a run goes through, and each look that it takes at a board."""

from __future__ import annotations

import contextlib
import dis
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from types import CodeType, FrameType
from typing import Any, Literal, NamedTuple

import numpy as np

from ..core.board import Board
from ..core.grid import MAX_SIZE, Point
from ..core.messages import side
from .errors import is_theirs
from .guard import Outcome, run
from .values import board_in, brief, is_pair, shape

MOST_STEPS = 8000
_INLINE = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")  # parts of their caller's line
_MOST_ITEMS = MAX_SIZE**2 + 1  # that are kept of one collection


class Snapshot(NamedTuple):
    """One step of a run: a line that is about to be run, a look at a board, or a return."""

    status: str
    board: Board | None
    code: CodeType | None = None
    line: int = 0
    values: Mapping[str, Any] = {}  # copies of the function's variables
    outer: Mapping[str, Any] = {}  # and of its callers' variables
    calls: tuple[int, ...] = ()  # the number of each call that is under way, this one last
    event: Literal["line", "look", "return"] = "line"
    begins_line: bool = False  # a line's first look stands for the line as well
    point: Point | None = None  # the one looked at
    returned: Any = None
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
    calls: tuple[int, ...] = ()
    held_in: str = ""
    outer: Mapping[str, Any] = field(default_factory=dict)
    values: dict[str, Any] = field(default_factory=dict)
    boards: dict[str, Board | None] = field(default_factory=dict)  # the position in each value


class Recording:
    def __init__(self, board: Board | None, like: Board | None = None) -> None:
        """With no `board`, it takes the first that it finds: of the shape of `like`, if given."""
        self.steps: list[Snapshot] = []
        self.board, self._like = board, like
        self._scopes: list[_Scope] = []
        self._numbers: dict[FrameType, int] = {}  # a generator keeps its number when it resumes

    @property
    def is_full(self) -> bool:
        return len(self.steps) >= MOST_STEPS

    def run(self, function: Callable[..., Any], *arguments: Any, max_steps: int) -> Outcome[Any]:
        watched = [a.view(WatchedArray) if isinstance(a, np.ndarray) else a for a in arguments]
        outcome = run(function, *watched, max_steps=max_steps, listener=self._listen)
        self._numbers.clear()
        return outcome

    def _listen(self, frame: FrameType, event: str, value: Any) -> None:
        # Python writes a named tuple's constructor itself, and it is not the user's.
        if self.is_full or "_tuple_new" in frame.f_globals:
            return
        if event == "library":
            self._on_library_call(frame)
        elif frame.f_code.co_name not in _INLINE:
            self._follow(frame, event, value)

    def _follow(self, frame: FrameType, event: str, value: Any) -> None:
        code, scopes = frame.f_code, self._scopes
        if event == "call":
            caller = scopes[-1] if scopes else _Scope(code, self.board)
            calls = (*caller.calls, self._numbers.setdefault(frame, len(self._numbers)))
            known = {**caller.outer, **caller.values}
            scopes.append(_Scope(code, caller.board, calls, outer=known))
        elif event == "line" and scopes and frame.f_lasti not in _in_comprehensions(code):
            self._read(frame)
            self._add(frame, f"About to run line {frame.f_lineno}.", begins_line=True)
        elif event == "return" and scopes:
            if dis.opname[code.co_code[frame.f_lasti]].startswith("RETURN"):  # not an error
                self._read(frame)
                status = f"{code.co_name} returns {brief(value)}"
                self._add(frame, status, event="return", returned=_copy(value))
            scopes.pop()

    def _read(self, frame: FrameType) -> None:
        """Take in the variables. A board that is new among them becomes the one that is drawn."""
        scope = self._scopes[-1]
        old_values, old_boards = scope.values, scope.boards
        scope.values = {} if frame.f_code is scope.code else dict(old_values)
        for name, value in frame.f_locals.items():
            if name.isidentifier():
                scope.values[name] = _copy(value, old_values.get(name))
        scope.boards = {
            name: old_boards[name]
            if name in old_values and value is old_values[name]
            else board_in(value, self.board or self._like)
            for name, value in scope.values.items()
        }
        changed = [
            name
            for name, board in scope.boards.items()
            if board is not None and board != old_boards.get(name)
            if name == scope.held_in or board not in old_boards.values()  # not a mere copy
        ]
        if changed:
            scope.held_in = scope.held_in if scope.held_in in changed else changed[0]
            scope.board = scope.boards[scope.held_in]
            self.board = self.board or scope.board

    def _add(self, frame: FrameType, status: str, **more: Any) -> None:
        scope = self._scopes[-1]
        where = (scope.code, frame.f_lineno, scope.values, scope.outer, scope.calls)
        self.steps.append(Snapshot(status, scope.board, *where, held_in=scope.held_in, **more))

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
        scope.held_in = next((n for n, v in frame.f_locals.items() if v is looked_at), "")
        last = self.steps[-1] if self.steps else Snapshot("", None)
        begins = (last.event, last.calls, last.line) == ("line", scope.calls, frame.f_lineno)
        if begins:
            self.steps.pop()
        self._add(frame, status, event="look", begins_line=begins, point=point)


@lru_cache(maxsize=256)
def _in_comprehensions(code: CodeType) -> set[int]:
    """From Python 3.12 a comprehension has no frame of its own. These are its instructions."""
    offsets: set[int] = set()
    start = None
    for each in dis.get_instructions(code):
        if each.opname == "LOAD_FAST_AND_CLEAR" and start is None:
            start = each.offset
        elif each.opname == "FOR_ITER" and start is not None:
            offsets.update(range(start, each.argval + 1))
            start = None
    return offsets


def _copy(value: Any, earlier: Any = None, depth: int = 2) -> Any:
    """A value that later lines cannot change. It is `earlier` itself, if that is still equal."""
    if isinstance(value, np.ndarray):
        if isinstance(earlier, np.ndarray) and np.array_equal(value, earlier):
            return earlier
        return np.array(value) if value.size <= 2 * _MOST_ITEMS else value
    if not depth or not isinstance(value, list | set | dict | deque):
        return value
    with contextlib.suppress(Exception):  # some items, such as arrays, refuse to be compared
        if value == earlier:
            return earlier
    if isinstance(value, dict):
        return {k: _copy(v, None, depth - 1) for k, v in islice(value.items(), _MOST_ITEMS)}
    items = [_copy(item, None, depth - 1) for item in islice(value, _MOST_ITEMS)]
    return set(items) if isinstance(value, set) else items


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
