"""What stands in for the output streams, `input`, `sleep` and Stop while a user's code runs.

Those names belong to the whole process, and JupyterLab can run a click on one thread while a
cell runs on another. So each stand-in acts only for a thread that is in the user's code, and
passes everything else on. The real ones are put back when the last thread has finished.
"""

import builtins
import contextlib
import signal
import sys
import threading
import time
from collections.abc import Callable
from functools import partial
from types import FrameType
from typing import Any

from .tracer import STEPS_PER_SECOND, Tracer

_RECURSION_LIMIT = 3000  # a flood fill of the largest board, at four frames to a point
_SLEEP = time.sleep

_lock = threading.RLock()
_running: list[Tracer] = []  # on every thread, outermost first
_undo: list[Callable[[], None]] = []


def current_tracer() -> Tracer | None:
    mine = [each for each in _running[:] if each.thread == threading.get_ident()]
    return mine[-1] if mine else None


def _users_tracer() -> Tracer | None:
    """This thread's tracer, if it is the user's code that is running now."""
    tracer = current_tracer()
    return tracer if tracer and tracer.is_in_users_code else None


class _StandIn:
    def __init__(self, real: Any) -> None:
        self.real = real


class _Output(_StandIn):
    def __getattr__(self, name: str) -> Any:
        tracer = _users_tracer()
        return getattr(tracer.printed if tracer else self.real, name)


class _Input(_StandIn):
    def __call__(self, *arguments: Any, **options: Any) -> Any:
        if tracer := _users_tracer():
            tracer.refuse("input")
        return self.real(*arguments, **options)


class _Sleep(_StandIn):
    """Sleeping costs the steps that could have been taken in that time."""

    def __call__(self, seconds: float) -> None:
        if tracer := _users_tracer():
            tracer.charge(round(max(seconds, 0.0001) * STEPS_PER_SECOND))
        self.real(seconds)


def _replace(names: dict[str, Any], name: str, kind: type[_StandIn]) -> None:
    """The way back is noted first, so that an interrupt at any point can be undone."""
    stand_in = names[name] if isinstance(names[name], kind) else kind(names[name])

    def put_back() -> None:
        if name in names and names[name] is stand_in:
            names[name] = stand_in.real

    _undo.append(put_back)
    names[name] = stand_in


def replace_sleep(names: dict[str, Any]) -> None:
    """For a notebook that has run `from time import sleep`."""
    if names.get("sleep") is _SLEEP:
        with _lock:
            _replace(names, "sleep", _Sleep)


def _on_interrupt(number: int, frame: FrameType | None) -> None:
    tracer = _users_tracer()
    if not tracer:
        raise KeyboardInterrupt
    tracer.interrupt(frame)


def _replace_interrupt_handler(old: object, new: Any) -> None:
    """Only the main thread is ever interrupted, and only it may set the handler."""
    if threading.current_thread() is threading.main_thread():
        if signal.getsignal(signal.SIGINT) is old:
            signal.signal(signal.SIGINT, new)


def install(tracer: Tracer) -> None:
    with _lock:
        _running.append(tracer)
        _replace_interrupt_handler(signal.default_int_handler, _on_interrupt)
        if len(_running) == 1:
            _replace(vars(sys), "stdout", _Output)
            _replace(vars(sys), "stderr", _Output)
            _replace(vars(builtins), "input", _Input)
            _replace(vars(time), "sleep", _Sleep)
            _undo.append(partial(sys.setrecursionlimit, sys.getrecursionlimit()))
            sys.setrecursionlimit(max(sys.getrecursionlimit(), _RECURSION_LIMIT))


def remove(tracer: Tracer) -> None:
    """This may be called again, and after an `install` that was interrupted."""
    with _lock:
        if tracer in _running:
            _running.remove(tracer)
        if not current_tracer():
            _replace_interrupt_handler(_on_interrupt, signal.default_int_handler)
        if not _running:
            for undo in _undo:
                undo()
            _undo.clear()
    # In Python 3.14 an interrupt can fall between taking the lock and entering its block.
    with contextlib.suppress(RuntimeError):
        while True:
            _lock.release()
