"""Notice that a user's code is filling the memory or the stack."""

from __future__ import annotations

import contextlib
import os
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from itertools import islice
from types import FrameType

_MB = 1_000_000
_VALUES_LIMIT, _PROCESS_LIMIT = 40 * _MB, 200 * _MB
_INT_WEIGHT = 400  # squaring a number of 100 kB takes as long as copying 40 MB

# Functions that were stopped. A global of theirs may be large still, and grow at every new try.
SUSPECTS: set[str] = set()


def is_overgrown(frame: FrameType) -> bool:
    return _within_reach(frame) > _VALUES_LIMIT


class Growth:
    """Sizes seen so far. A value that was large from the start is no fault."""

    def __init__(self) -> None:
        self.size, self.leaps = _MB, 0
        self.resident = _resident()

    def runs_away(self, frame: FrameType) -> bool:
        size = _within_reach(frame)
        if size > 1.5 * self.size:
            self.size, self.leaps = size, self.leaps + 1
            if self.leaps > 1 and size > _VALUES_LIMIT:
                return True
        return _resident() - self.resident > _PROCESS_LIMIT


def _within_reach(frame: FrameType) -> int:
    """The bytes in a frame's variables, and in a sample of what they hold."""
    names = frame.f_code.co_names
    values = [frame.f_globals[name] for name in names if name in frame.f_globals]
    if frame.f_locals is not frame.f_globals:
        values += frame.f_locals.values()
    sizes: dict[int, int] = {}
    for value in islice(values, 100):  # the list grows as it is read
        kind = type(value)
        if id(value) in sizes:
            continue
        sizes[id(value)] = 0
        if kind is int:
            sizes[id(value)] = sys.getsizeof(value) * _INT_WEIGHT
        elif kind.__module__ in ("builtins", "collections", "numpy"):
            sizes[id(value)] = sys.getsizeof(value)
        if kind in (list, tuple):
            values += [*value[:2], *value[-2:]]
        elif kind is dict:
            values += islice(value.values(), 8)
        elif kind.__dictoffset__:
            # Read past any __getattr__, so that none of the user's code runs.
            with contextlib.suppress(AttributeError, TypeError):
                held = object.__getattribute__(value, "__dict__")
                values += [held[name] for name in names if name in held]
    return sum(sizes.values())


def _resident() -> int:
    """The bytes that this process holds, or 0 on a system that does not tell."""
    if sys.platform != "linux":
        return 0
    try:
        with open("/proc/self/statm", "rb", buffering=0) as figures:
            return int(figures.read().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    except OSError:
        return 0


def stack_has_room() -> bool:
    """Whether some more calls would fit. At the stack's very end, the tracer could not run."""

    def descend(levels: int) -> bool:
        # By way of C code, for which some versions of Python keep a limit of its own.
        return levels == 0 or all(descend(level) for level in [levels - 1])

    if sys.platform == "emscripten" and not _browser_probe()():
        return False
    try:
        return descend(12)
    except RecursionError:
        return False


@cache
def _browser_probe() -> Callable[[], bool]:
    """Python does not survive the end of a browser's stack, so JavaScript looks for it first.

    Chromium gives WebAssembly a stack of its own, whose end JavaScript cannot find. But the C
    stack grows in step with that one, and had reached 480 KB or more whenever that one ran out.
    """
    script = """(python) => () => {
        const used = python._emscripten_stack_get_base() - python._emscripten_stack_get_current();
        const descend = (levels) => levels && descend(levels - 1) + 1;
        try { return used < 330000 && descend(1500) > 0; } catch { return false; }
    }"""
    python = import_module("pyodide_js")._module
    probe: Callable[[], bool] = import_module("pyodide.code").run_js(script)(python)
    return probe
