"""A board with no rules at all: the notebook says what a click does and what is drawn."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from ..core.board import Board
from ..core.grid import Point
from ..drawing.picture import Picture, show
from ..drawing.scene import Scene
from .panel import Control, Frame, Panel, Problem, button, quiet
from .undo import UndoStack


def clickable(
    draw: Callable[[Any], Any], start: Any, on_click: Callable[[Any, Point], Any] | None = None
) -> "Clickable":
    """Show `draw(value)`, beginning with `start`.

    A click makes `on_click(value, point)` the new value; with no `on_click`, the point itself.
    """
    return Clickable(draw, start, on_click or (lambda value, point: point))


class Clickable(Panel):
    def __init__(
        self,
        draw: Callable[[Any], Any],
        start: Any,
        on_click: Callable[[Any, Point], Any],
        title: str = "",
    ) -> None:
        super().__init__()
        self._draw, self._on_click, self.title = draw, on_click, title
        self._start, self._values = start, UndoStack(start)
        self._scene = Scene(Board(1))
        self.act(self._redraw, start)

    @property
    def value(self) -> Any:
        return self._values.now

    def functions(self) -> Sequence[Callable[..., Any]]:
        return self._draw, self._on_click

    def functions_changed(self) -> None:
        self._redraw(self.value)

    def _redraw(self, value: Any) -> None:
        picture = self._draw(value)
        if picture is None:
            raise Problem("The drawing function returned nothing. End it with return show(...).")
        self._scene = (picture if isinstance(picture, Picture) else show(picture)).scenes[0]

    def clicked(self, point: Point) -> None:
        value = self._on_click(self.value, point)
        if value is None and self.value is not None:
            raise Problem("The click function returned nothing. It should return the new value.")
        self._redraw(value)
        self._values.add(value)

    def _undo(self) -> None:
        self._values.undo()
        self._redraw(self.value)

    def _reset(self) -> None:
        self._values = UndoStack(self._start)
        self._redraw(self.value)

    def frame(self) -> Frame:
        undo = button("Undo", self._undo, self._values.past)
        entry = Control("entry", "Point", self.click, None, ["such as B2, then Enter"])
        controls = [[undo, *quiet([button("Reset", self._reset), entry])]]
        status, _, message = self._scene.caption.partition("\n")
        scene = replace(self._scene, caption="")
        return Frame([scene], status, self.title, controls, message=message or "Click the board.")
