"""What an exercise is made of.

A solution is a function or its text, and is kept as text, because that is how learners see it.
A known mistake is another function, or the solution with a few words replaced.
"""

from __future__ import annotations

import linecache
import random
from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import KW_ONLY, dataclass
from functools import cached_property, update_wrapper
from textwrap import dedent
from typing import Any, ClassVar

from .. import games
from ..core.board import Board
from ..core.game import Game
from ..core.grid import ALL_DIRECTIONS, ORTHOGONAL
from ..core.move import Move
from ..core.players import PLAYERS, Look, opponent
from ..drawing.scene import Scene
from ..execution.errors import Stopped
from ..execution.faults import noting_faults
from ..execution.guard import CALL, run
from ..panels.panel import Panel
from ..sampling.boards import breathes
from .answers import KINDS, Answer, listed, size_of
from .bytecode import instructions
from .calls.by_name import inferred, kind_of, sample_boards, source_of, with_helpers
from .calls.cases import Arguments, Call, Cases
from .difference import Difference

_ALWAYS_GIVEN: dict[str, Any] = {
    "opponent": opponent,
    "ALL_DIRECTIONS": ALL_DIRECTIONS,
    "ORTHOGONAL": ORTHOGONAL,
}
Function = Callable[..., Any]


def _thawed(argument: Any) -> Any:
    """A call has to be hashable, but the function gets a real set or list, and a fresh one."""
    if isinstance(argument, frozenset):
        return set(argument)
    if isinstance(argument, tuple) and argument and isinstance(argument[0], tuple):
        return list(argument)
    return argument


def _not_given(board: Board) -> Iterable[Arguments]:
    return ()


class Mistake:
    """What the learner is told; then a wrong function, or pairs of old and new text."""

    def __init__(self, message: str, *wrong: Any) -> None:
        if not isinstance(message, str) or not wrong:
            raise TypeError('Give the message, then the function: Mistake("You ...", wrong).')
        self.message, self._edits = message, wrong

    def applied_to(self, source: str) -> str:
        if callable(self._edits[0]):
            return source_of(self._edits[0], source.removeprefix("def ").partition("(")[0])
        for old, new in zip(self._edits[::2], self._edits[1::2], strict=True):
            if old not in source:
                raise ValueError(f"The solution has no {old!r}.")
            source = source.replace(old, new)
        return source


@dataclass(eq=False)
class Exercise:
    """Only the function is needed. It names the exercise, and its arguments say what to ask."""

    function: Function | str
    _: KW_ONLY
    hints: Sequence[str] = ()
    positions: Sequence[str] = ()  # diagrams, with / or a new line between rows
    mistakes: Sequence[Mistake] = ()
    why: str = ""  # said beside the solution
    go: bool = False  # its boards are positions of Go, where every chain has a liberty
    exact: bool = False  # compare as Python does, so that order and case count
    # The rest serve our own lessons, and are not public.
    asks: Callable[[Board], Iterable[Arguments]] = _not_given  # every call that makes sense
    answer: Answer = "points"
    as_set: bool = False  # the task asks for its points as a set
    ordered: str = ""  # the order that the task gives its points, in words
    rule: bool = False  # the lesson's own rule: the cells below it run it, through `yours`
    siblings: Sequence[Exercise] = ()  # the other rules of its lesson
    bug_hunt: bool = False  # the learner starts from the first mistake, not from a stub
    exhibit: str = ""  # shown for an untouched bug hunt, where the least position says too little
    landed: bool = False  # in Go, a stone has just landed, and what it captures is not yet lifted
    helpers: Sequence[Function] = ()  # what the solution may call
    largest: int = 6  # of the small random boards; the extreme ones go up to 25×25
    calls_per_board: int = 3
    numpy: bool = False  # the function is given an array, not a Board
    game: Callable[[Function], Game] | None = None  # how the function can be played with

    plays_whole_games = False  # whether a call is a game, which `story` shows move by move
    owns_sides = False  # whether its boards show which edges belong to each player
    may_return_none = False  # whether None is an answer, and not a forgotten return

    # The class for a function whose only argument has this name. The course adds `after`.
    kinds: ClassVar[dict[str, type[Exercise]]] = {}

    def __new__(cls, function: Function | str = "", **_: Any) -> Exercise:
        code = getattr(function, "__code__", None)
        names = " ".join(code.co_varnames[: code.co_argcount]) if code else ""
        return super().__new__(cls.kinds.get(names, cls) if cls is Exercise else cls)

    def __post_init__(self) -> None:
        with noting_faults(self):
            self._set_up()

    def _set_up(self) -> None:
        function = self.function
        self.solution = (
            dedent(function).strip() if isinstance(function, str) else source_of(function)
        )
        self.heading = self.solution.partition("\n")[0]
        self.name, _, parameters = self.heading.removeprefix("def ").partition("(")
        self.parameters = parameters.removesuffix("):").split(", ")
        self._right_answers: dict[Call, Any] = {}
        if isinstance(self.hints, str) or isinstance(self.positions, str):
            raise TypeError(f"The hints and the positions of {self.name} are lists of strings.")
        if self.asks is _not_given:
            self._infer()

    def _infer(self) -> None:
        samples = sample_boards(self.look, self.go)
        self.positions = self.positions or [board.to_text() for board in samples[:3]]
        self.numpy = self.parameters[0] == "grid"
        boards = [*self.chosen_boards, *samples]
        self.asks, answers = inferred(self.reference, self.parameters, boards)
        self.answer = "value" if self.exact else kind_of(answers)
        self.as_set = self.answer == "points" and all(isinstance(each, Set) for each in answers)

    @property
    def whole_solution(self) -> str:
        """A teacher's solution comes with the constants and helpers that it uses."""
        helpers = [] if isinstance(self.function, str) else with_helpers(self.function)
        return "\n\n\n".join([*helpers, self.solution])

    @property
    def look(self) -> Look:
        return "go" if self.go else "cells"

    @property
    def starter(self) -> str:
        if self.bug_hunt:
            return self.mistakes[0].applied_to(self.solution)
        return self._blank

    @property
    def _blank(self) -> str:
        return f"{self.heading}\n    # Your code goes here, in place of the dots.\n    ..."

    @property
    def breathing(self) -> bool:
        """Whether every chain on its boards has a liberty."""
        return self.go and not self.landed

    def allows(self, board: Board) -> bool:
        return not self.breathing or breathes(board)

    def scope(self) -> dict[str, Any]:
        """The names that a solution may use."""
        own = getattr(self.function, "__globals__", {})
        return _ALWAYS_GIVEN | own | {helper.__name__: helper for helper in self.helpers}

    def compiled(self, source: str) -> Function:
        """Run some source beside the helpers that its lesson defines."""
        filename, scope = f"<exercise {hash(source)}>", self.scope()
        linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
        exec(compile(source, filename, "exec"), scope)
        function: Function = scope[self.name]
        return function

    @cached_property
    def reference(self) -> Function:
        return self.compiled(self.solution)

    def right_answer(self, call: Call) -> Any:
        """The solution's answer, as `read` gives it. A teacher's solution runs under the guard."""
        if call not in self._right_answers:
            budget = None if isinstance(self.function, str) else steps_allowed(call[0])
            value = run(self.reference, *self.given(call), max_steps=budget).unwrap()
            self._right_answers[call] = self.read(call, value)
        return self._right_answers[call]

    def can_answer(self, call: Call) -> bool:
        """A call on which a teacher's solution fails is never put to a learner."""
        try:
            self.right_answer(call)
        except (Exception, Stopped):
            if isinstance(self.function, str):
                raise
            return False
        return True

    def is_untouched(self, function: Function) -> bool:
        """Whether the function is still a starter, comments aside."""
        return self.is_blank(function) or (self.bug_hunt and self._is(self.starter, function))

    def is_blank(self, function: Function) -> bool:
        """Whether it still has the dots. An earlier lesson may have had them for a bug hunt."""
        if not self._is(self._blank, function) or function.__name__ == "<lambda>":
            return False
        # `return None` compiles just as the dots do, and is an answer.
        code = function.__code__
        lines = (linecache.getline(code.co_filename, line or 0) for *_, line in code.co_lines())
        return not any(line.lstrip().startswith("return") for line in lines)

    def _is(self, source: str, function: Function) -> bool:
        code = getattr(function, "__code__", None)
        return bool(code and instructions(code) == instructions(self.compiled(source).__code__))

    # An exercise of another kind overrides `calls`, and the methods from here to `stages`.

    def given(self, call: Call) -> Arguments:
        """All that the function is given in this call."""
        return (call[0].to_numpy() if self.numpy else call[0], *map(_thawed, call[1]))

    def read(self, call: Call, value: Any) -> Any:
        """What was returned, in a form in which right answers are equal. It may raise WrongType."""
        if value is None and not isinstance(self.function, str):  # a teacher's may return None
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
        return self.cases.shrunk(call, fails, self.go)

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
                f"{self.name}(landed.board, landed.move)"
            )
        arguments = [repr(_thawed(argument)) for argument in call[1]]
        return f"{self.name}({', '.join([board, *arguments])})"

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

    def board_of(self, diagram: str) -> Board:
        return Board.from_text(diagram.replace("/", "\n"), self.look)

    @cached_property
    def chosen_boards(self) -> list[Board]:
        return [self.board_of(text) for text in self.positions]

    @cached_property
    def cases(self) -> Cases:
        return Cases(
            lambda board: list(self.asks(board)) if self.allows(board) else [],
            lambda call: size_of(self.right_answer(call)) if self.can_answer(call) else 0,
        )

    @cached_property
    def calls(self) -> list[Call]:
        """All that a function is asked, small boards first. They are the same every time."""
        rng, own = random.Random(self.name), self.chosen_boards
        small = self.cases.on(own)
        small += self.cases.seeded(rng, own, self.largest, self.breathing, self.calls_per_board)
        calls = dict.fromkeys(small + self.cases.extreme(rng, small))
        return list(calls if isinstance(self.function, str) else filter(self.can_answer, calls))


# Or `help` would show the few arguments of __new__.
update_wrapper(Exercise.__new__, Exercise.__init__)


def steps_allowed(board: Board) -> int:
    """A right answer may visit every point for every point, so a larger board allows more."""
    return CALL + 100 * len(board.points) ** 2


def some_pieces(board: Board) -> list[tuple[int, int]]:
    """For an exercise with many calls to a piece: all, or on a crowded board those at each end."""
    pieces = [(row, col) for row, col in board.pieces()]
    return pieces if len(pieces) <= 36 else pieces[:4] + pieces[-12:]


def each_player(board: Board) -> Iterable[Arguments]:
    return [("X",), ("O",)]


def each_point(board: Board) -> Iterable[Arguments]:
    return [(tuple(point),) for point in board]


def each_piece(board: Board) -> Iterable[Arguments]:
    return [(tuple(point),) for point in board.pieces()]


def each_ray(board: Board) -> Iterable[Arguments]:
    return [(tuple(point), way) for point in board for way in ALL_DIRECTIONS]


def each_line(board: Board) -> Iterable[Arguments]:
    return [(tuple(point), way) for point in board.pieces() for way in ORTHOGONAL]


def each_placement(board: Board) -> Iterable[Arguments]:
    """Each legal move of Go, ko aside, as (point, player)."""
    go = games.go()
    return [(tuple(m.end), p) for p in PLAYERS for m in go.start(board, p).legal_moves() if m.path]
