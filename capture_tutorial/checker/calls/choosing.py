"""Which calls an exercise makes, and what their right answers are."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from ...core.board import Board
from ...execution.errors import Stopped
from ...execution.guard import CALL, run
from ...sampling.boards import breathes
from ..answers import KINDS, Answer, in_order, size_of
from ..task import Function, Task
from .cases import Arguments, Call, Cases


def steps_allowed(board: Board) -> int:
    """A right answer may visit every point for every point, so a larger board allows more."""
    return CALL + 100 * len(board.points) ** 2


def _none(board: Board) -> Iterable[Arguments]:
    return ()


@dataclass(eq=False)
class ChosenCalls:
    """Iterating gives every call, small boards first. They are the same every time."""

    asks: Callable[[Board], Iterable[Arguments]] = _none  # all that makes sense on a board
    _: KW_ONLY
    answer: Answer = "points"
    as_set: bool = False  # the task asks for its points as a set
    ordered: str = ""  # the order that the task gives its points, in words
    landed: bool = False  # in Go, a stone has just landed, and what it captures is not yet lifted
    largest: int = 6  # of the small random boards; the extreme ones go up to 25×25
    calls_per_board: int = 3
    numpy: bool = False  # the function is given an array, not a Board
    oracle: Function | None = None  # gives the solution's answers sooner, where that is slow
    task: Task = field(init=False, repr=False)
    _right_answers: dict[Call, Any] = field(init=False, repr=False, default_factory=dict)

    may_return_none = False  # whether None is an answer, and not a forgotten return

    def bound_to(self, task: Task) -> Self:
        """A copy that serves this task, and has worked nothing out yet."""
        bound = replace(self)
        bound.task = task
        return bound

    def __iter__(self) -> Iterator[Call]:
        return iter(self.all)

    @cached_property
    def all(self) -> list[Call]:
        return list(filter(self.can_answer, dict.fromkeys(self.choose())))

    def choose(self) -> list[Call]:
        rng, own = random.Random(self.task.name), self.task.chosen_boards
        small = self.cases.on(own)
        small += self.cases.seeded(rng, own, self.largest, self.breathing, self.calls_per_board)
        return small + self.cases.near_misses(small) + self.cases.extreme(rng, small)

    @cached_property
    def cases(self) -> Cases:
        return Cases(
            lambda board: list(self.asks(board)) if self.allows(board) else [],
            lambda call: size_of(self.right_answer(call)) if self.can_answer(call) else 0,
        )

    @property
    def breathing(self) -> bool:
        """Whether every chain on its boards has a liberty."""
        return self.task.go and not self.landed

    def allows(self, board: Board) -> bool:
        return not self.breathing or breathes(board)

    def right_answer(self, call: Call) -> Any:
        """The solution's answer, as `read` gives it. A teacher's solution runs under the guard."""
        if call not in self._right_answers:
            solution = self.oracle or self.task.reference
            if self.task.is_ours:
                value = solution(*self.given(call))
            else:
                value = run(solution, *self.given(call), max_steps=steps_allowed(call[0])).unwrap()
            self._right_answers[call] = self.read(call, value)
        return self._right_answers[call]

    def can_answer(self, call: Call) -> bool:
        """A call on which a teacher's solution fails is never put to a learner."""
        if self.task.is_ours:
            return True
        try:
            self.right_answer(call)
        except (Exception, Stopped):
            return False
        return True

    def given(self, call: Call) -> Arguments:
        """All that the function is given in this call."""
        return (call[0].to_numpy() if self.numpy else call[0], *map(thawed, call[1]))

    def read(self, call: Call, value: Any) -> Any:
        """What was returned, in a form in which right answers are equal. It may raise WrongType."""
        if value is None and not self.task.is_ours:  # a teacher's solution may return None
            return None
        return (in_order if self.ordered else KINDS[self.answer][0])(call[0], value)

    def shrunk(self, call: Call, fails: Callable[[Call], bool]) -> Call:
        """A small call that still fails."""
        return self.cases.shrunk(call, fails, self.task.go)

    @property
    def stages(self) -> dict[str, list[Call]]:
        """The calls in named groups, easiest first, for an exercise that is solved by degrees."""
        return {}


def thawed(argument: Any) -> Any:
    """A call has to be hashable, but the function gets a real set or list, and a fresh one."""
    if isinstance(argument, frozenset):
        return set(argument)
    if isinstance(argument, tuple) and argument and isinstance(argument[0], tuple):
        return list(argument)
    return argument
