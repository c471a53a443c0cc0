"""The one way to run a user's function. Checks, boards, steppers and playtests all call `run`."""

from __future__ import annotations

import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, Generic, TypeVar

from . import stand_ins
from .errors import Stopped, kind_of
from .tracer import Listener, Tracer

T = TypeVar("T")

# How many steps the user's code may take. A step is one of its lines, and a call from it into
# a library is three. An idle machine takes about two million a second.
CALL = 1_500_000  # one call of one function, on a small board
CLICK = 4_000_000  # one call of a rule, on a board
PLAYTEST_MOVE = 10_000_000
BOT_MOVE = 40_000_000  # one call of their own bot

_MOST_ITEMS = 20_000  # taken from a generator: more than any right answer has


@dataclass(frozen=True)
class Outcome(Generic[T]):
    """What came of a run. If there is an `error`, the value is None."""

    value: T
    error: BaseException | None
    printed: str  # the start of what the user's code printed
    steps: int

    def unwrap(self) -> T:
        """Return the value, or raise the error."""
        if self.error:
            raise self.error
        return self.value


def run(
    function: Callable[..., T],
    *arguments: Any,
    max_steps: float | None = CALL,
    listener: Listener | None = None,
    each_call: bool = False,
) -> Outcome[T]:
    """Call a function that is the user's, or that may call one of theirs.

    Their code is stopped if it takes too many steps, fills the memory, asks for input or exits.
    Only Ctrl+C or Stop is raised from here. Any other error is returned in the outcome.
    A generator is run too, and its items are returned in a list.

    With `each_call`, the budget is for each call that our code makes to theirs, such as one rule
    about one move. So a right rule is never stopped because a bot asks it a great deal.
    A run inside another has its own budget. `max_steps=None` turns the guard off, which is
    faster, and is only for code that is known to be ours.
    """
    tracer = Tracer(max_steps, listener, stand_ins.replace_sleep, each_call)
    value: Any = None
    error: BaseException | None = None
    try:
        try:
            stand_ins.install(tracer)
            tracer.start()
            value = function(*arguments)
            if isinstance(value, Iterator):
                value = list(islice(value, _MOST_ITEMS))
        except (Exception, Stopped, SystemExit, KeyboardInterrupt) as raised:
            error = raised
        finally:
            tracer.finish()
            stand_ins.remove(tracer)
    finally:
        # Stop can interrupt the two lines above. Doing them twice is harmless, and one
        # interrupt cannot spoil both tries.
        tracer.finish()
        stand_ins.remove(tracer)

    is_interrupted = isinstance(error, KeyboardInterrupt)
    error = tracer.stop or error  # the user's code may have caught what stopped it
    if is_interrupted or isinstance(error, KeyboardInterrupt):
        # A new one, because a notebook takes many seconds to draw a deep recursion's traceback.
        raise KeyboardInterrupt from None
    if error and (kind := kind_of(error)):
        traceback.clear_frames(error.__traceback__)  # its variables may be huge
        error = Stopped(kind).with_traceback(error.__traceback__)
    result: Any = None if error else value
    return Outcome(result, error, tracer.printed.getvalue(), tracer.steps)


def is_guarding() -> bool:
    """Whether this thread is inside `run`."""
    return stand_ins.current_tracer() is not None


def excerpt(printed: str) -> str:
    """The first few lines of what was printed."""
    lines = printed.strip("\n").splitlines()
    kept = [line[:100] for line in lines[:6]]
    return "\n".join([*kept, "..."] if len(lines) > 6 else kept)
