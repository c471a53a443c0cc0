"""What can go wrong in a user's code, and how to say so."""

import linecache
import sysconfig
import traceback
from functools import cache
from pathlib import Path
from typing import Literal

Kind = Literal["loop", "slow", "recursion", "memory", "input", "exit"]

_NOT_THEIRS = (
    str(Path(__file__).parent.parent),
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    str(Path(linecache.__file__).parent),  # in a browser, the library is in a zip file
    "<frozen",
)
_STOPS: dict[Kind, str] = {
    "loop": (
        "Your code did not finish, so it was stopped. "
        "Look for a loop that never ends, or a function that keeps calling itself."
    ),
    "slow": (
        "Your code was too slow, so it was stopped. "
        "Look for work that it need not do, or for a loop that goes on too long."
    ),
    "recursion": (
        "Your function keeps calling itself, so it was stopped. "
        "Look for endless recursion: calls that never reach a case that returns."
    ),
    "memory": (
        "Your code was using too much memory, so it was stopped. "
        "Look for a value that keeps growing, as s = s + s does in a loop that never ends."
    ),
    "input": (
        "Your code called input(), so it was stopped. Nobody can type an answer here. "
        "Use the function's arguments instead."
    ),
    "exit": (
        "Your code tried to end Python (SystemExit), so it was stopped. "
        "To leave a function, use return in place of exit() or quit()."
    ),
}

_ADVICE = {
    "is not defined": ". Check its spelling. If a cell above defines it, run that cell.",
    "cannot access local variable": ". On this way through the function, no line has set it yet.",
    "'set' object is not subscriptable": ". A set has no order. Loop over it, or use list(...)[0].",
    "unhashable type: 'set'": (
        ". A set cannot hold sets. Add the points one by one, or keep whole sets in a list."
    ),
    "unhashable type: 'list'": ". A set cannot hold lists. Write a point as (row, col).",
    "for +: 'set' and 'set'": ". Join two sets with |, as in a | b.",
    "for +=: 'set' and 'set'": ". Join two sets with |, as in a = a | b.",
    "'int' object is not subscriptable": ". A number stands where a pair or a list should.",
}


class Stopped(BaseException):
    """Raised inside a user's code to end it. `except Exception` does not catch it."""

    def __init__(self, kind: Kind = "loop") -> None:
        super().__init__(kind)
        self.kind: Kind = kind


def kind_of(error: BaseException | None) -> Kind | None:
    """The reason for stopping that this error amounts to, if any."""
    if isinstance(error, Stopped):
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


def describe(error: BaseException) -> str:
    if stop := kind_of(error):
        return _STOPS[stop]
    kind = "IndexError" if isinstance(error, IndexError) else type(error).__name__
    advice = "".join(words for sign, words in _ADVICE.items() if sign in str(error))
    return f"{kind}: {error!s:.400}{advice}"


def line_at_fault(error: BaseException) -> str:
    """The user's own line that failed, after the line of theirs that led to it, if another."""
    lines = [
        (frame.f_code, number or 0)
        for frame, number in traceback.walk_tb(error.__traceback__)
        if is_theirs(frame.f_code.co_filename)
    ]
    if kind_of(error) and len(lines) > 1 and lines[-1][1] == lines[-1][0].co_firstlineno:
        lines.pop()  # stopped on the way in: the call says more than the `def` does
    # What Python writes for a dataclass or a named tuple has no source, and is not the user's.
    lines = [(code, n) for code, n in lines if linecache.getline(code.co_filename, n)] or lines
    return "\n".join(
        f"In {code.co_name}, line {number}:\n"
        f"    {linecache.getline(code.co_filename, number).strip()}"
        for code, number in dict(lines[:1] + lines[-1:]).items()
    )
