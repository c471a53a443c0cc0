"""The trace function that counts a user's work, and stops it. This is machinery: you can skip it.

It is not a signal or a thread, so it works on every system and inside a widget's callback.
It cannot stop a single call that runs for ever inside a library.
"""

from __future__ import annotations

import contextlib
import dis
import inspect
import io
import math
import sys
import sysconfig
import time
from collections import Counter
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from time import perf_counter
from types import BuiltinFunctionType, CodeType, FrameType
from typing import Any, Literal

from .memory import SUSPECTS, Growth, is_overgrown

Kind = Literal["loop", "recursion", "memory", "input", "exit"]
Listener = Callable[[FrameType, str, Any], None]
Tracer = Callable[[FrameType, str, Any], Any]

LINES_PER_SECOND = 2_000_000  # about what an idle machine runs while it is watched
_LINES_PER_CALL = 3  # a library's lines are not seen, so each of its calls counts as this many
_LOOK_EVERY = 0.002  # seconds. The clock says when to look, and never what the verdict is.
_NOT_THEIRS = (
    str(Path(__file__).parent.parent),
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    "<frozen",
)
processor_time = getattr(time, "thread_time", time.process_time)


class Endless(BaseException):
    """Stops code that is not safe to run unguarded. `except Exception` does not catch it."""

    def __init__(self, kind: Kind = "loop") -> None:
        super().__init__(kind)
        self.kind: Kind = kind


def kind_of(error: BaseException | None) -> Kind | None:
    """The kind of stop that this error amounts to, if any."""
    if isinstance(error, Endless):
        return error.kind
    if isinstance(error, RecursionError):
        return "recursion"
    if isinstance(error, MemoryError):
        return "memory"
    return "exit" if isinstance(error, SystemExit) else None


@cache
def is_theirs(filename: str) -> bool:
    """Whether a file holds the user's own code, rather than ours or a library's."""
    return not filename.startswith(_NOT_THEIRS) and "site-packages" not in filename


class Watch:
    """Counts the work of one guarded block."""

    def __init__(
        self,
        seconds: float,
        lines: float,
        listener: Listener | None,
        on_names: Callable[[dict[str, Any]], None],
        on_pdb: Callable[[], None],
    ) -> None:
        self.seconds, self.most_lines, self.listener = seconds, lines, listener
        self.on_names, self.on_pdb = on_names, on_pdb
        self.lines = self.calls = self.depth = 0
        self.slept = 0.0
        self.safe_depth = 12
        self.next_look = perf_counter() + _LOOK_EVERY
        self.active = True
        self.other: Any = None  # a debugger's or coverage's trace function
        self.stop: BaseException | None = None
        self.growth: Growth | None = None
        self.processor_limit = math.inf
        self.places: dict[FrameType, float] | None = None  # kept once the code has to stop
        self.raised: Counter[FrameType] | None = None

    def on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        code = frame.f_code
        if not is_theirs(code.co_filename):
            self.calls += 1
            if code.co_name == "__init__" and frame.f_globals.get("__name__") == "pdb":
                self.on_pdb()
                return None
            return self.other and self._tell(self.other, frame, event, arg)
        if not self.active:
            return None
        self.depth += 1
        if not self.safe_depth - 64 < self.depth <= self.safe_depth:
            self.safe_depth = self.depth + 4
            if not _has_room():
                self.halt(Endless("recursion"))
        if code.co_name in SUSPECTS and is_overgrown(frame):
            self.halt(Endless("memory"))
        if self.places is not None:
            if not code.co_flags & inspect.CO_GENERATOR:
                raise self._stopping(frame)
            self.places[frame] = math.inf  # it may be closing, and then runs no line
        spins, has_names = _traits(code)
        if spins:
            frame.f_trace_opcodes = True
            frame.f_trace = self.on_line
            set_trace(self.on_call)  # Python 3.12 and later read the flag here
        if has_names:
            self.on_names(frame.f_globals)
        if self.listener:
            self._report(frame, event, arg)
        return (
            self.shared(self._tell(self.other, frame, event, arg)) if self.other else self.on_line
        )

    def on_line(self, frame: FrameType, event: str, arg: Any) -> None:
        if event == "line" or event == "opcode":
            self.lines += 1
            if self.lines > self.most_lines or perf_counter() > self.next_look:
                self._look(frame)
        elif event == "return":
            self.depth -= 1
        elif self.active and kind_of(arg[1]) and not isinstance(arg[1], Endless):
            self.halt(arg[1])
        if self.listener and (event == "line" or event == "return"):
            self._report(frame, event, arg)

    def halt(self, stop: BaseException | None) -> None:
        """End the code at its next call or turn of a loop, so that its `finally` blocks can run."""
        self.stop = self.stop or stop
        self.most_lines = -1
        if self.places is None:
            self.places = {}

    def finish(self) -> BaseException | None:
        """Let go of the user's frames, and give what stopped them, if anything did."""
        stop, self.stop, self.places, self.raised = self.stop, None, None, None
        return stop

    def is_spent(self) -> bool:
        work = self.lines + self.calls * _LINES_PER_CALL
        return work / LINES_PER_SECOND + self.slept > self.seconds or self.lines > self.most_lines

    def _look(self, frame: FrameType) -> None:
        if not self.active:
            return
        if self.places is None:
            if self.growth is None:
                self.growth = Growth()
                self.processor_limit = processor_time() + 2 * self.seconds + 0.3
            if self.growth.runs_away(frame):
                SUSPECTS.add(frame.f_code.co_name)
                self.halt(Endless("memory"))
                raise self._stopping(frame)
            # Work inside numpy is not counted, but it does take processor time.
            if self.is_spent() or (processor_time() > self.processor_limit and not _debugging()):
                self.halt(None)
            self.next_look = perf_counter() + _LOOK_EVERY
        if self.places is not None:
            went_back = frame.f_lasti <= self.places.get(frame, -1)
            self.places[frame] = frame.f_lasti
            # A loop may begin inside its own `try`. Then only its handler is a way out.
            stubborn = self.raised and self.raised[frame] > 2
            opening = frame.f_code.co_code[frame.f_lasti] == dis.opmap["PUSH_EXC_INFO"]
            if (went_back or stubborn) and not opening:
                raise self._stopping(frame)

    def _stopping(self, frame: FrameType) -> BaseException:
        self.raised = self.raised or Counter()
        self.raised[frame] += 1
        frame.f_trace = _Restart(self, frame)
        self.stop = self.stop or Endless("loop")
        return self.stop

    def _report(self, frame: FrameType, event: str, arg: Any) -> None:
        if self.listener and self.active and not self.stop:
            try:
                self.listener(frame, event, arg)
            except BaseException as error:
                self.halt(error)
                raise self._stopping(frame) from None

    def shared(self, theirs: Tracer | None) -> Tracer:
        """A trace function for one frame that serves the other tool as well."""

        def both(frame: FrameType, event: str, arg: Any) -> Tracer:
            nonlocal theirs
            if theirs and self.other and event != "opcode":
                theirs = self._tell(theirs, frame, event, arg) or theirs
            self.on_line(frame, event, arg)
            return both

        return both

    def _tell(self, other: Tracer, frame: FrameType, event: str, arg: Any) -> Any:
        """Pass an event on. The tool may put itself back in charge, or leave."""
        before = sys.gettrace()
        answer = other(frame, event, arg)
        if sys.gettrace() is not before:
            self.other = sys.gettrace()
            set_trace(before)  # type: ignore[arg-type]
        return answer


class _Restart:
    """Python stops tracing when a trace function raises, and then drops the frame's `f_trace`.

    This is put there to be dropped. It starts the watch again before any `except:` runs.
    """

    def __init__(self, watch: Watch, frame: FrameType) -> None:
        self.watch, self.frame = watch, frame

    def __call__(self, frame: FrameType, event: str, arg: Any) -> None:
        self.watch.on_line(frame, event, arg)

    def __del__(self) -> None:
        if self.watch.active and sys.gettrace() is None:
            self.frame.f_trace = self.watch.on_line
            set_trace(self.watch.on_call)


def set_trace(tracer: Tracer | None) -> None:
    if isinstance(sys.settrace, BuiltinFunctionType):
        sys.settrace(tracer)
    else:  # debugpy's own, which warns that it will miss events. It is passed them all.
        with contextlib.redirect_stderr(io.StringIO()):
            sys.settrace(tracer)


@lru_cache(maxsize=1024)
def _traits(code: CodeType) -> tuple[bool, bool]:
    """Whether it has a loop that reports no line, and whether it names something to replace.

    `while True: pass` on one line is a single instruction, which jumps to itself.
    """
    spins = any(i.opcode in dis.hasjrel and i.argval == i.offset for i in dis.Bytecode(code))
    return spins, not {"exit", "quit", "sleep"}.isdisjoint(code.co_names)


def _has_room() -> bool:
    """Whether the stack has room to spare. At its very end, the watch itself could not run."""

    def descend(levels: int) -> bool:
        # By way of C code, for which some versions of Python keep a limit of its own.
        return levels == 0 or all(descend(level) for level in [levels - 1])

    try:
        return descend(40)
    except RecursionError:
        return False


def _debugging() -> bool:
    """Whether a debugger is attached. It uses the processor even while the code is paused."""
    if sys.version_info >= (3, 12) and sys.monitoring.get_tool(sys.monitoring.DEBUGGER_ID):
        return True
    return not isinstance(sys.settrace, BuiltinFunctionType)
