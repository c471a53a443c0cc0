"""The trace function that counts the steps of a user's code, and stops it.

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
import threading
import time
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from time import perf_counter
from types import BuiltinFunctionType, CodeType, FrameType
from typing import Any, NoReturn

from .errors import Kind, Stopped, is_theirs, kind_of
from .memory import SUSPECTS, Growth, is_overgrown
from .stack import stack_has_room

TraceFunction = Callable[[FrameType, str, Any], Any]
# It hears each "call", "line" and "return" in the user's code, and each "library" call under it.
Listener = Callable[[FrameType, str, Any], None]

STEPS_PER_SECOND = 2_000_000
_STEPS_PER_CALL = 3  # a library's lines are not seen, so each of its calls counts as this many
_SLOWEST_STEP = 20 / STEPS_PER_SECOND  # seconds: on a slow computer, with Python in a browser
_LOOK_EVERY = 0.002  # seconds between looks at the memory
_EXITS = ("Quitter.__call__", "ExitAutocall.__call__", "ZMQExitAutocall.__call__")
_NOTABLE = {"__call__", "__init__", "set_trace"}  # the names of those, and of pdb's beginnings

_processor_time = getattr(time, "thread_time", time.process_time)


class _Printed(io.StringIO):
    """Keeps the start of what is printed, and drops the rest."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, 2000 - self.tell())])
        return len(text)


class Tracer:
    """Follows one run. `stop` is what ended it early, if anything did."""

    def __init__(
        self,
        max_steps: float | None,
        listener: Listener | None,
        on_sleep: Callable[[dict[str, Any]], None],  # is given the globals of code that may sleep
        each_call: bool = False,
    ) -> None:
        self.each_call = each_call
        self.active = max_steps is not None
        self.max_steps = math.inf if max_steps is None else max_steps
        self.listener, self.on_sleep = listener, on_sleep
        self.thread, self.printed = threading.get_ident(), _Printed()
        self.steps = self.depth = 0  # the depth is how many of the user's calls are under way
        self.safe_depth = 12
        self.stop: BaseException | None = None

        self.earlier: Any = sys.gettrace()
        outer = getattr(self.earlier, "__self__", None)
        self.outer = outer if isinstance(outer, Tracer) else None
        self.other: Any = self.outer.other if self.outer else self.earlier  # a debugger's, say
        self.passing_on = self.gave_way = self.is_importing = False

        self.next_look = perf_counter() + _LOOK_EVERY
        self.growth: Growth | None = None
        self.deadline = math.inf  # in processor time
        self.places: dict[FrameType, float] | None = None  # kept once the code has to stop
        self.raised: Counter[FrameType] | None = None

    @property
    def is_in_users_code(self) -> bool:
        return self.active and self.depth > 0 and not self.passing_on

    def start(self) -> None:
        if self.outer:
            self.outer.growth = None  # so that its clock starts afresh when this run is over
        _set_trace(self.on_call if self.active else self.other)

    def finish(self) -> None:
        """Put back the earlier trace function. This may be called again, or without `start`."""
        self.active, self.places, self.raised = False, None, None
        if not self.gave_way:
            _set_trace(self.earlier if self.outer else self.other)

    def _give_way_to_pdb(self) -> None:
        """`breakpoint()` needs the screen, the keyboard and the trace function."""
        self.finish()
        self.gave_way = True
        if self.outer:
            self.outer._give_way_to_pdb()

    def on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        code = frame.f_code
        if is_theirs(code.co_filename):
            return self._on_users_call(frame) if self.active else None
        if self.depth and not self.is_importing:
            if code.co_name == "_find_and_load":  # how Python imports a module for the first time
                self.is_importing = True
                return self._on_import_event
            self.steps += _STEPS_PER_CALL
            if code.co_name in _NOTABLE:
                if frame.f_globals.get("__name__") == "pdb":
                    self._give_way_to_pdb()
                elif code.co_qualname in _EXITS:
                    self.depth += 1  # its return will be heard
                    self.halt(Stopped("exit"))
                    raise self._stopping(frame)
            if self.listener:
                self._report(frame, "library", arg)
        return self.other and self._pass_on(self.other, frame, event, arg)

    def _on_import_event(self, frame: FrameType, event: str, arg: Any) -> None:
        """Importing a library costs no steps, time or memory. A user's own module is counted."""
        if event == "return":
            self.is_importing, self.growth = False, None

    def _on_users_call(self, frame: FrameType) -> Any:
        code = frame.f_code
        if self.each_call and not self.depth and not code.co_flags & inspect.CO_GENERATOR:
            self.steps, self.growth = 0, None  # a generator is only going on with the same call
        self.depth += 1
        if not self.safe_depth - 64 < self.depth <= self.safe_depth:
            self.safe_depth = self.depth + 4
            if not stack_has_room():
                self.halt(Stopped("recursion"))
        if code.co_name in SUSPECTS and is_overgrown(frame):
            self.halt(Stopped("memory"))
        if self.places is not None:
            if not code.co_flags & inspect.CO_GENERATOR:
                raise self._stopping(frame)
            self.places[frame] = math.inf  # it may be closing, and then runs no line
        if _jumps_to_itself(code):
            frame.f_trace_opcodes = True
            frame.f_trace = self.on_line
            _set_trace(self.on_call)  # Python 3.12 and later read the flag here
        if "sleep" in code.co_names:
            self.on_sleep(frame.f_globals)
        if self.listener:
            self._report(frame, "call", None)
        if self.other:
            return self._shared_with(self._pass_on(self.other, frame, "call", None))
        return self.on_line

    def on_line(self, frame: FrameType, event: str, arg: Any) -> None:
        if event == "line" or event == "opcode":
            self.steps += 1
            if self.steps > self.max_steps or perf_counter() > self.next_look:
                self._look(frame)
        elif event == "return":
            self.depth -= 1
        elif self.active and isinstance(arg[1], KeyboardInterrupt):
            self.halt(arg[1])  # or a bare `except:` would swallow the Stop button
        elif self.active and kind_of(arg[1]) and not isinstance(arg[1], Stopped):
            self.halt(arg[1])
        if self.listener and (event == "line" or event == "return"):
            self._report(frame, event, arg)

    def halt(self, stop: BaseException | None) -> None:
        """End the code at its next call or turn of a loop, so that its `finally` blocks can run."""
        self.stop = self.stop or stop
        self.max_steps = -1
        if self.places is None:
            self.places = {}

    def interrupt(self, frame: FrameType | None) -> None:
        """Stop was pressed while `frame` was running.

        If a trace function raises, Python stops tracing, and a bare `except:` in a loop would then
        run for ever. So inside one the stop is only noted, and the next line of theirs raises it.
        """
        self.halt(KeyboardInterrupt())
        while frame:
            if frame.f_code.co_filename == __file__:
                return
            frame = frame.f_back
        raise KeyboardInterrupt

    def refuse(self, kind: Kind) -> NoReturn:
        """End the code at once."""
        self.halt(Stopped(kind))
        raise self.stop or Stopped(kind)

    def charge(self, steps: int) -> None:
        self.steps += steps
        if self.steps > self.max_steps:
            self.refuse("loop")

    def _look(self, frame: FrameType) -> None:
        """See whether the code has to stop; and if it has, whether this is the place."""
        if not self.active:
            return
        if self.places is None:
            if self.growth is None:
                self.growth = Growth()
                self.deadline = _processor_time() + 2 * self.max_steps / STEPS_PER_SECOND + 0.3
            if self.growth.runs_away(frame):
                SUSPECTS.add(frame.f_code.co_name)
                self.halt(Stopped("memory"))
                raise self._stopping(frame)
            if self.steps > self.max_steps:
                self.halt(None)
            elif self._is_too_slow():
                self.halt(Stopped("slow"))
            self.next_look = perf_counter() + _LOOK_EVERY
        if self.places is not None:
            went_back = frame.f_lasti <= self.places.get(frame, -1)
            self.places[frame] = frame.f_lasti
            # A loop may begin inside its own `try`. Then only its handler is a way out.
            stubborn = self.raised and self.raised[frame] > 2
            opening = frame.f_code.co_code[frame.f_lasti] == dis.opmap["PUSH_EXC_INFO"]
            if (went_back or stubborn) and not opening:
                raise self._stopping(frame)

    def _is_too_slow(self) -> bool:
        """Work inside numpy takes no steps, but it does take processor time.

        The time that the steps may have taken is left out, so a slow computer stops nothing sooner.
        """
        allowed = self.deadline + self.steps * _SLOWEST_STEP
        return _processor_time() > allowed and not _debugging()

    def _stopping(self, frame: FrameType) -> BaseException:
        self.raised = self.raised or Counter()
        self.raised[frame] += 1
        frame.f_trace = _Restart(self, frame)
        self.stop = self.stop or Stopped("loop")
        return self.stop

    def _report(self, frame: FrameType, event: str, arg: Any) -> None:
        if self.listener and self.active and not self.stop:
            try:
                self.listener(frame, event, arg)
            except BaseException as error:
                self.halt(error)
                raise self._stopping(frame) from None

    def _shared_with(self, theirs: TraceFunction | None) -> TraceFunction:
        """A trace function for one frame that serves the other tool as well."""

        def both(frame: FrameType, event: str, arg: Any) -> TraceFunction:
            nonlocal theirs
            if theirs and self.other and event != "opcode":
                theirs = self._pass_on(theirs, frame, event, arg) or theirs
            self.on_line(frame, event, arg)
            return both

        return both

    def _pass_on(self, other: TraceFunction, frame: FrameType, event: str, arg: Any) -> Any:
        """Give the other tool an event. It may prompt, and may set or clear the trace function."""
        before, self.passing_on = sys.gettrace(), True
        answer = other(frame, event, arg)
        self.passing_on = False
        if sys.gettrace() is not before:
            self.other = sys.gettrace()
            _set_trace(before)
        return answer


class _Restart:
    """Python stops tracing when a trace function raises, and then drops the frame's `f_trace`.

    This is put there to be dropped. It starts the tracer again before any `except:` runs.
    """

    def __init__(self, tracer: Tracer, frame: FrameType) -> None:
        self.tracer, self.frame = tracer, frame

    def __call__(self, frame: FrameType, event: str, arg: Any) -> None:
        self.tracer.on_line(frame, event, arg)

    def __del__(self) -> None:
        if self.tracer.active and sys.gettrace() is None:
            self.frame.f_trace = self.tracer.on_line
            _set_trace(self.tracer.on_call)


def _set_trace(function: Any) -> None:
    if isinstance(sys.settrace, BuiltinFunctionType):
        sys.settrace(function)
    else:  # debugpy's own, which warns that it will miss events. It is passed them all.
        with contextlib.redirect_stderr(io.StringIO()):
            sys.settrace(function)


@lru_cache(maxsize=1024)
def _jumps_to_itself(code: CodeType) -> bool:
    """`while True: pass` on one line is a single instruction, and reports no new line."""
    return any(i.opcode in dis.hasjrel and i.argval == i.offset for i in dis.Bytecode(code))


def _debugging() -> bool:
    """Whether a debugger is attached. It uses the processor even while the code is paused."""
    if sys.version_info >= (3, 12) and sys.monitoring.get_tool(sys.monitoring.DEBUGGER_ID):
        return True
    return not isinstance(sys.settrace, BuiltinFunctionType)
