"""Follow a notebook's functions as they are defined again, so that no board runs an old rule."""

from __future__ import annotations

import dis
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import pairwise
from types import CodeType, FunctionType
from typing import Any

from ..core.arguments import signature_of
from ..core.contract import LISTED, Capture
from ..core.game import Game
from .errors import is_theirs

Function = Callable[..., Any]
Namespace = dict[str, Any]

_READY_MADE = ("capture_tutorial.rules.", "capture_tutorial.games", "capture_tutorial.bots")


class Live:
    """Stands for a notebook's function of this name, or for ours until it has one."""

    is_ours_secret = False  # whether "ours" is a teacher's solution

    def __init__(
        self, namespace: Namespace, ours: Function, is_untouched: Callable[[Function], bool]
    ) -> None:
        self.__name__, self.__signature__ = ours.__name__, signature_of(ours)
        self._namespace, self._ours, self._is_untouched = namespace, ours, is_untouched
        self._seen: object = None
        self._written: Function | None = None
        self._chosen = ours

    def resolve(self) -> Function:
        found = self._namespace.get(self.__name__)
        if found is not self._seen and found is not self:
            self._seen = found
            usable = callable(found) and not isinstance(found, Live)
            self._written = found if found and usable else None
            attempted = self._written and not self._is_untouched(self._written)
            self._chosen = self._written if self._written and attempted else self._ours
        return self._chosen

    def latest(self) -> Function:
        """What the notebook last defined under this name, attempted or not."""
        self.resolve()
        if not self._written:
            raise NameError(f"{self.__name__} is not defined yet. Run its cell first.")
        return self._written

    def stand_in(self) -> None:
        """Take the name of an untouched starter, so that functions which call it can work."""
        if self.is_ours and self._written:
            self._namespace[self.__name__] = self

    @property
    def is_ours(self) -> bool:
        return self.resolve() is self._ours

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self.resolve()(*arguments, **keywords)

    def __repr__(self) -> str:
        return f"<{'our' if self.is_ours else 'your'} {self.__name__}>"


class LiveNames:
    """An object whose attributes are Live."""

    def live(self, name: str, namespace: Namespace) -> Live | None:
        raise NotImplementedError


class Survey:
    """The notebook's functions that these ones may call, as they are defined at this moment."""

    def __init__(self, functions: Iterable[object]) -> None:
        self.lives: dict[str, Live] = {}
        self.codes: list[CodeType] = []
        functions = [_unwrapped(function) for function in functions]
        self.replaced = [
            f.__name__ for f in functions if isinstance(f, FunctionType) and _is_replaced(f)
        ]
        for function in functions:
            self._visit(function)

    def _visit(self, function: object) -> None:
        if isinstance(function, Live):
            self.lives[function.__name__] = function
            function = function.resolve()
        if isinstance(function, FunctionType) and is_theirs(function.__code__.co_filename):
            if function.__code__ not in self.codes:
                self.codes.append(function.__code__)
                for callee in _callees(function.__code__, function.__globals__):
                    self._visit(callee)

    def whose(self) -> str:
        """Such as "your hops and our hopped"."""
        return " and ".join(repr(live)[1:-1] for live in self.lives.values())

    def banner(self, subject: str) -> str:
        """Whose functions are run, or that those which are run are out of date."""
        if self.replaced:
            return (
                f"Out of date: this still runs an earlier {' and '.join(self.replaced)}. "
                "Run its cell again, and any cell that makes its game."
            )
        if not self.lives:
            return ""
        waiting = any(live.is_ours for live in self.lives.values())
        return f"{subject} runs {self.whose()}" + (
            ". Ours stands in until you write yours." if waiting else "."
        )


def _is_replaced(function: FunctionType) -> bool:
    now = function.__globals__.get(function.__qualname__)
    return isinstance(now, FunctionType) and now.__code__ != function.__code__


def steps_of(code: CodeType) -> Iterator[tuple[dis.Instruction, dis.Instruction]]:
    """Each instruction with the next, in a function and in all that is defined inside it."""
    yield from pairwise(s for s in dis.get_instructions(code) if s.opname != "EXTENDED_ARG")
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from steps_of(constant)


def _callees(code: CodeType, namespace: Namespace) -> Iterator[object]:
    for step, following in steps_of(code):
        if step.opname == "LOAD_GLOBAL":
            found = namespace.get(step.argval)
            yield found.live(following.argval, namespace) if isinstance(found, LiveNames) else found


def _unwrapped(rule: Any) -> Any:
    function = rule.find if isinstance(rule, Capture) else rule
    return function.func if isinstance(function, partial) else function


def is_ready_made(rule: object) -> bool:
    """Whether a rule or a bot is one of ours, which calls nothing of the user's.

    Whatever is not known to be so counts as theirs, such as a function of ours that wraps one.
    """
    function = rule.find if isinstance(rule, Capture) else rule
    if isinstance(function, partial):
        given = filter(callable, [*function.args, *function.keywords.values()])
        return all(map(is_ready_made, [function.func, *given]))
    home = function.__module__ if isinstance(function, FunctionType) else type(function).__module__
    return str(home).startswith(_READY_MADE) and not getattr(function, "__closure__", None)


def rules_of(game: Game) -> list[Function]:
    rules = [getattr(rule, "find", rule) for kind in LISTED for rule in getattr(game, kind)]
    return [*rules, *filter(callable, [game.scoring, game.passing])]


def budget_for(functions: Iterable[object], max_steps: int) -> int | None:
    """What to give `run`: no budget if all are ready-made, because the guard slows a search."""
    return None if all(map(is_ready_made, functions)) else max_steps
