"""While a teacher's file loads, one faulty puzzle or exercise must not stop the others."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# What is wrong with each faulty one, by its id. Outside a load, a fault is simply raised.
_faults: ContextVar[dict[int, tuple[object, str]] | None] = ContextVar("faults", default=None)


@contextmanager
def collecting_faults() -> Iterator[dict[int, tuple[object, str]]]:
    found: dict[int, tuple[object, str]] = {}
    token = _faults.set(found)
    try:
        yield found
    finally:
        _faults.reset(token)


@contextmanager
def noting_faults(made: object) -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError) as error:
        if (found := _faults.get()) is None:
            raise
        found[id(made)] = made, str(error)
