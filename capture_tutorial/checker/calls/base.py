"""The usual calls: a board, and then some arguments that make sense on it."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from ...core.board import Board
from ...core.move import Move
from ...drawing.scene import Scene
from ...execution.errors import Stopped
from ...execution.guard import CALL, run
from ...execution.values import is_pair
from ...panels.panel import Panel
from ...sampling.boards import breathes
from ..answers import KINDS, Answer, listed, size_of
from ..difference import Difference
from .cases import Arguments, Call, Cases

if TYPE_CHECKING:
    from ..exercise import Exercise

Function = Callable[..., Any]


def steps_allowed(board: Board) -> int:
    """A right answer may visit every point for every point, so a larger board allows more."""
    return CALL + 100 * len(board.points) ** 2


def _none(board: Board) -> Iterable[Arguments]:
    return ()


@dataclass(eq=False)
class Calls:
    """Iterating gives every call, small boards first. They are the same every time.

    Calls of another kind override `choose`, and the methods from `given` onwards.
    """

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
    exercise: Exercise = field(init=False, repr=False)
    _right_answers: dict[Call, Any] = field(init=False, repr=False, default_factory=dict)

    plays_whole_games = False  # whether a call is a game, which `story` shows move by move
    owns_sides = False  # whether its boards show which edges belong to each player
    may_return_none = False  # whether None is an answer, and not a forgotten return

    def bound_to(self, exercise: Exercise) -> Self:
        """A copy that serves this exercise, and has worked nothing out yet."""
        bound = replace(self)
        bound.exercise = exercise
        return bound

    def __iter__(self) -> Iterator[Call]:
        return iter(self.all)

    @cached_property
    def all(self) -> list[Call]:
        return list(filter(self.can_answer, dict.fromkeys(self.choose())))

    def choose(self) -> list[Call]:
        rng, own = random.Random(self.exercise.name), self.exercise.chosen_boards
        small = self.cases.on(own)
        small += self.cases.seeded(rng, own, self.largest, self.breathing, self.calls_per_board)
        return small + self.cases.extreme(rng, small)

    @cached_property
    def cases(self) -> Cases:
        return Cases(
            lambda board: list(self.asks(board)) if self.allows(board) else [],
            lambda call: size_of(self.right_answer(call)) if self.can_answer(call) else 0,
        )

    @property
    def breathing(self) -> bool:
        """Whether every chain on its boards has a liberty."""
        return self.exercise.go and not self.landed

    def allows(self, board: Board) -> bool:
        return not self.breathing or breathes(board)

    def right_answer(self, call: Call) -> Any:
        """The solution's answer, as `read` gives it. A teacher's solution runs under the guard."""
        if call not in self._right_answers:
            solution = self.oracle or self.exercise.reference
            if self.exercise.is_ours:
                value = solution(*self.given(call))
            else:
                value = run(solution, *self.given(call), max_steps=steps_allowed(call[0])).unwrap()
            self._right_answers[call] = self.read(call, value)
        return self._right_answers[call]

    def can_answer(self, call: Call) -> bool:
        """A call on which a teacher's solution fails is never put to a learner."""
        if self.exercise.is_ours:
            return True
        try:
            self.right_answer(call)
        except (Exception, Stopped):
            return False
        return True

    def given(self, call: Call) -> Arguments:
        """All that the function is given in this call."""
        return (call[0].to_numpy() if self.numpy else call[0], *map(_thawed, call[1]))

    def named_arguments(self, call: Call) -> list[tuple[str, Any]]:
        """Those that the picture of the board does not show."""
        return list(zip(self.exercise.parameters, self.given(call), strict=True))[1:]

    def shows_a_board(self, call: Call) -> bool:
        return True

    def is_point(self, name: str, value: Any) -> bool:
        """Whether this argument is a place on the board."""
        return is_pair(value) and name != "direction"

    def read(self, call: Call, value: Any) -> Any:
        """What was returned, in a form in which right answers are equal. It may raise WrongType."""
        if value is None and not self.exercise.is_ours:  # a teacher's solution may return None
            return None
        return KINDS[self.answer][0](call[0], value)

    @property
    def wanted(self) -> str:
        """What the function should return, in words."""
        if self.as_set:
            return "a set of points, each a (row, col) pair, such as {(0, 1), (2, 2)}"
        return KINDS[self.answer][1]

    def in_words(self, call: Call, answer: Any) -> str:
        """An answer from `read`, in the form that the task asks for."""
        written = getattr(answer, "written", answer)
        if self.answer != "points" or not isinstance(answer, frozenset):
            return listed(written) if isinstance(written, list) else f"{written!r:.200}"
        if self.as_set:
            return listed(sorted(answer), "{}") if answer else "set()"
        return listed(list(written) if self.ordered else sorted(answer))

    def shrunk(self, call: Call, fails: Callable[[Call], bool]) -> Call:
        """A small call that still fails."""
        return self.cases.shrunk(call, fails, self.exercise.go)

    def call_text(self, call: Call) -> str:
        """Code that makes this call."""
        board = repr(call[0])
        if self.numpy:
            board = f"np.array([{', '.join(f'list({row!r})' for row in call[0].lines())}])"
        if call[1] and isinstance(move := call[1][0], Move):
            piece = call[0][move.end]
            before = call[0].put(move.end, None).put(move.path[:-1], piece)
            how = (
                "moves=[rules.steps, rules.hops]"
                if move.path[1:]
                else "placements=[rules.anywhere]"
            )
            return (
                f'trial = Game("Trial", {before!r}, {how})\n'
                f"landed = trial.start(to_play={piece!r}).play({str(move)!r})\n"
                f"{self.exercise.name}(landed.board, landed.move)"
            )
        arguments = [repr(_thawed(argument)) for argument in call[1]]
        return f"{self.exercise.name}({', '.join([board, *arguments])})"

    def difference(self, call: Call, answer: Any) -> Difference | None:
        """For answers that are no points or plain values. `answer` is None after an accident."""
        return None

    def story(self, call: Call) -> list[Scene]:
        """For a call that is a whole game: the right board at the start, and after each move."""
        return []

    def own_board(self, function: Function, title: str) -> Panel | None:
        """The panel for `try_out`, where the usual ones will not do."""
        return None

    @property
    def stages(self) -> dict[str, list[Call]]:
        """The calls in named groups, easiest first, for an exercise that is solved by degrees."""
        return {}


def _thawed(argument: Any) -> Any:
    """A call has to be hashable, but the function gets a real set or list, and a fresh one."""
    if isinstance(argument, frozenset):
        return set(argument)
    if isinstance(argument, tuple) and argument and isinstance(argument[0], tuple):
        return list(argument)
    return argument
