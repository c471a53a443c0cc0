"""Notice that a user's code is filling the memory."""

from __future__ import annotations

import contextlib
import os
import sys
from functools import cache
from importlib import import_module
from itertools import islice
from types import FrameType
from typing import Any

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
    """The bytes that this process holds. A browser does not tell, and gives 0."""
    return 0 if sys.platform == "emscripten" else int(_process(os.getpid()).memory_info().rss)


@cache
def _process(number: int) -> Any:
    return import_module("psutil").Process(number)
