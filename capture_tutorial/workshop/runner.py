"""Run a user's rules and bots many times over, so that an endless loop is an ordinary error."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar

from ..execution.errors import Stopped, describe, line_at_fault
from ..execution.guard import PLAYTEST_MOVE, excerpt, run
from ..execution.live import budget_for

T = TypeVar("T")


class StoppedError(RuntimeError):
    def _render_traceback_(self) -> list[str]:
        """What a notebook shows: the message, without our own stack."""
        return [str(self)]


class Runner:
    def __init__(self, functions: Iterable[object]) -> None:
        self._max_steps = budget_for(functions, PLAYTEST_MOVE)
        self._printed = ""

    def __call__(self, function: Callable[..., T], *arguments: Any) -> T:
        """Each call that this makes to a rule or a bot has a budget of its own."""
        outcome = run(function, *arguments, max_steps=self._max_steps, each_call=True)
        self._printed = (self._printed + outcome.printed)[:2000]
        if isinstance(stop := outcome.error, Stopped):
            raise StoppedError(f"{describe(stop)}\n{line_at_fault(stop)}")
        # Python turns a rule's StopIteration into another error, on its way through a generator.
        error = outcome.error
        if error and (place := line_at_fault(fault := error.__cause__ or error)):
            # A notebook shows these lines in place of our own stack. The error stays what it was.
            vars(error)["_render_traceback_"] = partial(list, [describe(fault), place])
        return outcome.unwrap()

    def show_printed(self) -> None:
        if self._printed.strip():
            print(f"Your code printed:\n{excerpt(self._printed)}")
