"""Run a learner's code: stop it if it never ends, catch what it prints, and explain its errors.

The watch is a trace function, not a signal or a thread, so it works on every system and
inside a widget's callback. It cannot stop a loop that runs wholly inside C code.
"""

from __future__ import annotations

import contextlib
import dis
import io
import linecache
import math
import sys
import sysconfig
import time
import traceback
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

Listener = Callable[[FrameType, str, Any], None]

_NOT_THEIRS = (
    str(Path(__file__).parent.parent),
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    "<frozen",
)

_ADVICE = {
    "'set' object is not subscriptable": ". A set has no order. Loop over it, or use list(...)[0].",
    "unhashable type: 'set'": ". A set cannot hold sets. Keep them in a list.",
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


@cache
def is_theirs(filename: str) -> bool:
    """Whether a file holds the user's own code, rather than ours or a library's."""
    return not filename.startswith(_NOT_THEIRS) and "site-packages" not in filename


@lru_cache(maxsize=256)
def _jumps_to_itself(code: CodeType) -> bool:
    """`while True: pass` on one line is a single instruction, and reports no new line."""
    return any(i.opcode in dis.hasjrel and i.argval == i.offset for i in dis.get_instructions(code))


class Endless(BaseException):
    """Raised inside code that has run for too long. `except Exception` does not catch it."""

    watch: Watch | None = None
    frame: FrameType | None = None

    def __del__(self) -> None:
        # Python stops tracing once a trace function has raised. If a bare `except:` swallows
        # this exception, it is freed here, and the watch must start again.
        if self.watch and self.frame and self.watch.active:
            sys.settrace(self.watch.on_call)
            frame: FrameType | None = self.frame
            while frame:
                if is_theirs(frame.f_code.co_filename):
                    frame.f_trace = self.watch.on_line
                frame = frame.f_back


class Printed(io.StringIO):
    """Keeps the start of what is printed, and drops the rest."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, 2000 - self.tell())])
        return len(text)

    def excerpt(self) -> str:
        lines = self.getvalue().splitlines()
        kept = [line[:100] for line in lines[:6]]
        return "\n".join([*kept, "..."] if len(lines) > 6 else kept)


class Watch:
    def __init__(self, seconds: float, lines: float, listener: Listener | None) -> None:
        self.listener = listener
        self.deadline, self.lines_left = time.monotonic() + seconds, lines
        self.active = True

    def on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        if not is_theirs(frame.f_code.co_filename):
            return None
        frame.f_trace_opcodes = _jumps_to_itself(frame.f_code)
        if self.listener:
            self.listener(frame, event, arg)
        return self.on_line

    def on_line(self, frame: FrameType, event: str, arg: Any) -> Any:
        self.lines_left -= 1
        if self.active and event in ("line", "opcode"):
            if self.lines_left < 0 or time.monotonic() > self.deadline:
                raise self._stop(frame)
        if self.listener and event in ("line", "return"):
            self.listener(frame, event, arg)
        return self.on_line

    def _stop(self, frame: FrameType) -> Endless:
        stop = Endless()
        stop.watch, stop.frame = self, frame
        return stop


@contextlib.contextmanager
def guarded(
    printed: Printed,
    seconds: float | None,
    lines: float = math.inf,
    *,
    on_line: Listener | None = None,
) -> Iterator[None]:
    """Raise Endless in the user's code after this long. With None, only catch what it prints."""
    watch, earlier = Watch(seconds or math.inf, lines, on_line), sys.gettrace()
    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
        try:
            if seconds or on_line:
                sys.settrace(watch.on_call)
            yield
        finally:
            watch.active = False
            sys.settrace(earlier)


def is_guarding() -> bool:
    """Whether this is running inside `guarded`."""
    return isinstance(sys.stdout, Printed)


def describe(error: BaseException) -> str:
    if isinstance(error, Endless):
        return "Your code did not finish, so it was stopped. Look for a loop that never ends."
    if isinstance(error, RecursionError):
        return "Your function keeps calling itself and never stops (endless recursion)."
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
    return "\n".join(
        f"In {code.co_name}, line {number}:\n"
        f"    {linecache.getline(code.co_filename, number).strip()}"
        for code, number in dict(lines[:1] + lines[-1:]).items()
    )
