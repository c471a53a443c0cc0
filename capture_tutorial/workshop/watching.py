"""Run a user's rules and bots under the guard, so that an endless loop is an error."""

import contextlib
from collections.abc import Iterable, Iterator

from ..execution.guard import Endless, Printed, describe, guarded, line_at_fault
from ..execution.live import may_be_theirs


class Stopped(RuntimeError):
    def _render_traceback_(self) -> list[str]:
        """What a notebook shows: the message, without our own stack."""
        return [str(self)]


class Watcher:
    """Our own functions run unwatched, which is faster. The first lines printed are kept."""

    def __init__(self, functions: Iterable[object]) -> None:
        self._needed = any(map(may_be_theirs, functions))
        self.printed = Printed()

    @contextlib.contextmanager
    def allowing(self, seconds: float) -> Iterator[None]:
        try:
            with guarded(self.printed, seconds if self._needed else None):
                yield
        except Endless as stop:
            raise Stopped(f"{describe(stop)}\n{line_at_fault(stop)}") from None

    def report(self) -> None:
        if self.printed.getvalue().strip():
            print(f"Your code printed:\n{self.printed.excerpt()}")
