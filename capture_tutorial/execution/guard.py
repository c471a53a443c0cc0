"""Run a learner's code: stop it if it runs away, catch what it prints, and explain its errors."""

from __future__ import annotations

import builtins
import contextlib
import io
import linecache
import math
import sys
import time
import traceback
from collections.abc import Callable
from contextvars import ContextVar
from functools import partial
from types import FrameType, TracebackType
from typing import Any, NoReturn

from .tracer import Endless, Kind, Listener, Watch, is_theirs, kind_of, processor_time, set_trace

__all__ = ["Endless", "Printed", "describe", "guarded", "is_guarding", "is_theirs", "line_at_fault"]

_STACK = 3000  # frames: a flood fill of the largest board, at four frames to a point
_PROMPTERS = ("cmd", "pdb", "IPython.core.debugger")  # the modules in which pdb asks for a command
_EXITERS = ("Quitter", "ExitAutocall", "ZMQExitAutocall")  # what Python and IPython call `exit`
_SLEEP, _EXIT = time.sleep, sys.exit
_INNERMOST: ContextVar[_Guard | None] = ContextVar("guard", default=None)

_STOPS: dict[Kind, str] = {
    "loop": "Your code did not finish, so it was stopped. Look for a loop that never ends.",
    "recursion": (
        "Your function keeps calling itself, so it was stopped. "
        "Look for endless recursion: calls that never reach a case that returns."
    ),
    "memory": (
        "Your code was using too much memory, so it was stopped. "
        "Look for a value that keeps growing, as s = s + s does in a loop that never ends."
    ),
    "input": (
        "Your code called input(), so it was stopped. Nobody can type an answer here. "
        "Use the function's arguments instead."
    ),
    "exit": (
        "Your code tried to end Python (SystemExit), so it was stopped. "
        "To leave a function, use return in place of exit() or quit()."
    ),
}

_ADVICE = {
    "is not defined": ". Check its spelling. If a cell above defines it, run that cell.",
    "'set' object is not subscriptable": ". A set has no order. Loop over it, or use list(...)[0].",
    "unhashable type: 'set'": (
        ". A set cannot hold sets. Add the points one by one, or keep whole sets in a list."
    ),
    "unhashable type: 'list'": ". A set cannot hold lists. Write a point as (row, col).",
    "for +: 'set' and 'set'": ". Join two sets with |, as in a | b.",
    "for +=: 'set' and 'set'": ". Join two sets with |, as in a = a | b.",
    "'int' object is not subscriptable": (
        ". A number stands where a pair or a list should. Did you give one point, not several?"
    ),
    "An empty point has no": (
        " To try a piece, keep the new board: trial = board.put(point, player)."
    ),
}


class Printed(io.StringIO):
    """Keeps the start of what is printed, and drops the rest."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, 2000 - self.tell())])
        return len(text)

    def excerpt(self) -> str:
        lines = self.getvalue().splitlines()
        kept = [line[:100] for line in lines[:6]]
        return "\n".join([*kept, "..."] if len(lines) > 6 else kept)


def guarded(
    printed: Printed,
    seconds: float | None,
    lines: float = math.inf,
    *,
    on_line: Listener | None = None,
) -> contextlib.AbstractContextManager[None]:
    """Raise Endless if the user's code runs away, asks for input or exits, even if it catches that.

    `seconds` is an amount of work: about what an idle machine does in that time. Waiting for a
    busy machine or at a breakpoint costs nothing. With None, work is not counted.
    `lines` limits the user's own lines. `on_line` is told of each call, line and return of theirs.
    A block inside another has its own budget, and spends none of the outer one.
    """
    return _Guard(printed, seconds, lines, on_line)


def is_guarding() -> bool:
    """Whether this is running inside `guarded`."""
    return _INNERMOST.get() is not None


class _Guard:
    """Puts the watch and the stand-ins in place for one block, and takes them away again."""

    def __init__(
        self, printed: Printed, seconds: float | None, lines: float, listener: Listener | None
    ) -> None:
        self.printed, self.tracing = printed, bool(seconds or listener)
        self.watch = Watch(seconds or math.inf, lines, listener, self.replace_names, self.withdraw)
        self.replaced: list[tuple[dict[str, Any], str, Any, Any]] = []

    def __enter__(self) -> None:
        self.outer: _Guard | None = _INNERMOST.get()
        _INNERMOST.set(self)
        self.stdout, self.stderr, self.stack = sys.stdout, sys.stderr, sys.getrecursionlimit()
        sys.stdout = sys.stderr = self.printed
        sys.setrecursionlimit(max(self.stack, _STACK))
        if not self.outer or not self.outer.watch.active:
            self.replace(vars(builtins), "input", _input)
            self.replace(vars(time), "sleep", _sleep)
            self.replace(vars(sys), "exit", _exit)
            self.replace_names(vars(builtins))
            self.replace_names(vars(sys.modules["__main__"]))
        self.earlier: Any = sys.gettrace()
        around = getattr(self.earlier, "__self__", None)
        self.around = around if isinstance(around, Watch) else None
        self.watch.other = self.around.other if self.around else self.earlier
        self.began = processor_time() if self.around else 0.0
        if self.tracing:
            set_trace(self.watch.on_call)

    def __exit__(self, _: object, error: BaseException | None, __: TracebackType | None) -> None:
        self.leave()
        _INNERMOST.set(self.outer)
        sys.setrecursionlimit(self.stack)
        stop = self.watch.finish() or error
        try:
            if stop and not isinstance(error, KeyboardInterrupt):
                if not isinstance(stop, Endless) and (kind := kind_of(stop)):
                    raise Endless(kind).with_traceback(stop.__traceback__) from None
                if stop is not error:
                    raise stop from None
        finally:
            del stop, error  # or a circle of references would keep the user's large values

    def leave(self) -> None:
        if not self.watch.active:
            return
        self.watch.active = False
        if self.tracing:
            if sys.gettrace() in (None, self.watch.on_call):
                set_trace(self.earlier if self.around else self.watch.other)
            if self.around:
                self.around.processor_limit += processor_time() - self.began
        sys.stdout, sys.stderr = self.stdout, self.stderr
        for names, name, real, stand_in in self.replaced:
            if names.get(name) is stand_in:
                names[name] = real

    def withdraw(self) -> None:
        """pdb is starting, and needs the screen, the keyboard and the trace function."""
        self.leave()
        if self.outer:
            self.outer.withdraw()

    def replace(self, names: dict[str, Any], name: str, function: Callable[..., Any]) -> None:
        real = names[name]
        names[name] = stand_in = partial(function, real)
        self.replaced.append((names, name, real, stand_in))

    def replace_names(self, names: dict[str, Any]) -> None:
        """Replace `exit`, `quit` and `sleep`, unless the user has given them another meaning."""
        for name in ("exit", "quit"):
            if name in names and (type(names[name]).__name__ in _EXITERS or names[name] is _EXIT):
                self.replace(names, name, _exit)
        if names.get("sleep") is _SLEEP:
            self.replace(names, "sleep", _sleep)

    def refuse(self, kind: Kind) -> NoReturn:
        self.watch.halt(Endless(kind))
        if not self.tracing:  # the code may catch this, and try again for ever
            self.tracing = True
            frame: FrameType | None = sys._getframe()
            while frame:
                if is_theirs(frame.f_code.co_filename) and not (self.around and frame.f_trace):
                    frame.f_trace = self.watch.shared(frame.f_trace)
                frame = frame.f_back
            set_trace(self.watch.on_call)
        raise self.watch.stop or Endless(kind)


def _in_charge() -> _Guard | None:
    """None in another thread, or for a stand-in that the user's code has kept."""
    guard = _INNERMOST.get()
    return guard if guard and guard.watch.active else None


def _input(real: Callable[..., str], *args: Any, **options: Any) -> str:
    guard = _in_charge()
    if not guard:
        return real(*args, **options)
    if sys._getframe(1).f_globals.get("__name__") not in _PROMPTERS:
        guard.refuse("input")
    while guard.outer:
        guard = guard.outer
    with contextlib.redirect_stdout(guard.stdout):
        return real(*args, **options)


def _exit(real: Callable[..., object], *args: Any, **options: Any) -> None:
    if guard := _in_charge():
        guard.refuse("exit")
    real(*args, **options)


def _sleep(real: Callable[[float], None], seconds: float) -> None:
    """The user's sleep counts as the time that it asks for, however long it takes."""
    guard = _in_charge()
    while guard and not guard.tracing:
        guard = guard.outer
    if guard and is_theirs(sys._getframe(1).f_code.co_filename) and seconds > 0:
        guard.watch.slept += max(seconds, 0.0001)
        if guard.watch.is_spent():
            guard.refuse("loop")
    real(seconds)


def describe(error: BaseException) -> str:
    if stop := kind_of(error):
        return _STOPS[stop]
    kind = "IndexError" if isinstance(error, IndexError) else type(error).__name__
    advice = "".join(words for sign, words in _ADVICE.items() if sign in str(error))
    return f"{kind}: {error!s:.400}{advice}"


def line_at_fault(error: BaseException) -> str:
    """The user's own line that failed, after the line of theirs that led to it, if another."""
    lines = [
        (frame.f_code, number or 0)
        for frame, number in traceback.walk_tb(error.__traceback__)
        if is_theirs(frame.f_code.co_filename)
    ]
    if kind_of(error) and len(lines) > 1 and lines[-1][1] == lines[-1][0].co_firstlineno:
        lines.pop()  # stopped on the way in: the call says more than the `def` does
    # What Python writes for a dataclass or a named tuple has no source, and is not the user's.
    lines = [(code, n) for code, n in lines if linecache.getline(code.co_filename, n)] or lines
    return "\n".join(
        f"In {code.co_name}, line {number}:\n"
        f"    {linecache.getline(code.co_filename, number).strip()}"
        for code, number in dict(lines[:1] + lines[-1:]).items()
    )
