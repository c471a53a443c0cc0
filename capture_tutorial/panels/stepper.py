"""Watch a function look at a board, one point at a time."""

from __future__ import annotations

import linecache
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ..core.board import Board
from ..core.grid import Point, PointLike, is_one_point
from ..core.messages import side
from ..core.players import Piece
from ..drawing.picture import Picture
from ..drawing.scene import Scene
from ..search.guard import is_theirs
from .panel import Control, Frame, Panel, Problem, button

MOST_STEPS = 2000


def step_through(
    function: Callable[..., Any], board: Board, *arguments: Any, **marks: str
) -> Stepper:
    """Run `function(board, *arguments)`, and replay each `board[point]` that it asks for.

    A keyword marks one of the function's variables: found="line" draws `line` as found.
    """
    return Stepper(function, board, arguments, marks)


class _Step(NamedTuple):
    scene: Scene
    status: str
    variables: str
    code: str


class _Spy(Board):
    """A board that reports each point that is read, or that is found to be off the board."""

    report: Callable[[Any, Any], None]

    def __contains__(self, point: object) -> bool:
        inside, caller = super().__contains__(point), sys._getframe(1)
        if not inside and is_theirs(caller.f_code.co_filename):
            self.report(point, caller)
        return inside

    def __getitem__(self, point: PointLike) -> Piece | None:
        piece, caller = super().__getitem__(point), sys._getframe(1)
        if is_theirs(caller.f_code.co_filename):
            self.report(point, caller)
        return piece


def slider_controls(label: str, index: int, last: int, go: Callable[[int], None]) -> list[Control]:
    return [
        button("Back", lambda: go(index - 1), index > 0),
        Control("slider", label, go, index, [last], last > 0),
        button("Next", lambda: go(index + 1), index < last),
    ]


class Stepper(Panel):
    def __init__(
        self,
        function: Callable[..., Any],
        board: Board,
        arguments: tuple[Any, ...],
        marks: dict[str, str],
    ) -> None:
        super().__init__()
        Scene(board).marked(**dict.fromkeys(marks))  # refuses an unknown mark
        self._board, self._marks, self._index = board, marks, 0
        self._function, self._arguments = function, arguments
        self._run()

    def functions(self) -> Sequence[Callable[..., Any]]:
        return [self._function, *filter(callable, self._arguments)]

    def functions_changed(self) -> None:
        self._run()
        self._go(self._index)

    def _run(self) -> None:
        function, board, arguments = self._function, self._board, self._arguments
        self._steps: list[_Step] = []
        given = [arguments[0]] if arguments and is_one_point(arguments[0]) else []
        self._scene = Scene(board).marked(last=board.pieces() & given)  # the piece asked about
        spy = board.as_a(_Spy)
        spy.report = self._record
        with self.explained(), self.their_code():
            result = function(spy, *arguments)
            result = list(result) if isinstance(result, Iterator) else result
            points = self._points(result)
            text = self._names(points) if points is not None else f"{result!r:.200}"
            self._steps.append(
                _Step(self._scene.marked(found=points), "Finished.", f"It returns {text}", "")
            )
        if self._tone == "bad":
            self._steps.append(_Step(Scene(board), "It stopped here.", self._message, self._code))
            self._index = len(self._steps) - 1
            self.say("")

    def _points(self, value: Any) -> list[Point] | None:
        """The points in a value, in order, if it is a point or a collection of them."""
        if isinstance(value, Board) or not isinstance(value, Iterable) or iter(value) is value:
            return None
        items: list[Any] = [value] if is_one_point(value) else list(value)
        if not all(item in self._board.points for item in items):
            return None
        points = [self._board.point(item) for item in items]
        return sorted(points) if isinstance(value, set | frozenset) else points

    def _names(self, points: list[Point]) -> str:
        return ", ".join(map(self._board.name, points)) or "no points"

    def _record(self, asked: Any, caller: Any) -> None:
        if len(self._steps) == MOST_STEPS:
            raise Problem(f"It has looked at {MOST_STEPS} points. Is there a loop that never ends?")
        known: dict[str, Any] = {}
        frame = caller
        while frame and is_theirs(frame.f_code.co_filename):  # a helper sees its callers' too
            known, frame = dict(frame.f_locals) | known, frame.f_back
        watched = {kind: self._points(known.get(name)) for kind, name in self._marks.items()}
        lines = [f"{self._marks[k]}: {self._names(v)}" for k, v in watched.items() if v is not None]
        point = self._board.point(asked) if asked in self._board else None
        status = f"{asked!s:.40} is off the board."
        if point:
            owner = self._board.owner(point)
            what = side(self._board, owner) if owner else "empty"
            status = f"Looking at {self._board.name(point)}: {what}."
        scene = self._scene.marked(**watched).marked(selected=point)
        code = linecache.getline(caller.f_code.co_filename, caller.f_lineno).strip()
        step = _Step(scene, status, "\n".join(lines), code)
        if not self._steps or self._steps[-1][:3] != step[:3]:
            self._steps.append(step)

    def _go(self, index: int) -> None:
        self._index = max(0, min(index, len(self._steps) - 1))

    def frame(self) -> Frame:
        scene, status, variables, code = self._steps[self._index]
        controls = [slider_controls("Step", self._index, len(self._steps) - 1, self._go)]
        where = f"Step {self._index + 1} of {len(self._steps)}"
        return Frame([scene], status, where, controls, message=variables, code=code)

    def picture(self) -> Picture:
        """A saved notebook has no slider, so it shows the first, a middle and the last step."""
        chosen = sorted({0, len(self._steps) // 2, len(self._steps) - 1})
        return Picture(
            *(
                replace(
                    step.scene, caption=f"Step {i + 1}. {step.status}\n{step.variables}".strip()
                )
                for i, step in enumerate(self._steps)
                if i in chosen
            )
        )
