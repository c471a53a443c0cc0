"""Notice that a user's code is filling the stack."""

import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module

_LEAST_ROOM = 200_000  # bytes


def stack_has_room() -> bool:
    """Whether some more calls would fit. At the stack's very end, the tracer could not run."""

    def descend(levels: int) -> bool:
        # By way of C code, for which some versions of Python keep a limit of its own.
        return levels == 0 or all(descend(level) for level in [levels - 1])

    if sys.platform == "emscripten" and not _browser_probe()():
        return False
    if sys.platform == "win32" and _room_on_windows() < _LEAST_ROOM:
        return False
    try:
        return descend(12)
    except RecursionError:
        return False


def _room_on_windows() -> int:
    """The bytes left. Its stack is small, and Python 3.11 counts only calls, whatever their size.

    Of the processor's registers that point into the stack, the lowest shows how far it has grown.
    """
    ctypes = import_module("ctypes")
    low, high, registers = ctypes.c_size_t(), ctypes.c_size_t(), (ctypes.c_size_t * 256)()
    ctypes.windll.kernel32.GetCurrentThreadStackLimits(ctypes.byref(low), ctypes.byref(high))
    ctypes.windll.kernel32.RtlCaptureContext(registers)
    return int(min(each for each in registers if low.value < each <= high.value) - low.value)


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
