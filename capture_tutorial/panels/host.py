"""A panel that can show another panel in its own place."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from ..core.grid import Point
from .panel import Control, Frame, Panel


def for_a_clicker(back: Control, onward: Control) -> list[Control]:
    """The two buttons, with the keys that a presenter's clicker sends."""
    return [
        replace(back, keys=("PageUp", "ArrowLeft")),
        replace(onward, keys=("PageDown", "ArrowRight"), weight="main"),
    ]


class Host(Panel):
    def __init__(self) -> None:
        super().__init__()
        self.inner: Panel | None = None

    def own_frame(self) -> Frame:
        """What is shown while there is no other panel."""
        raise NotImplementedError

    def own_click(self, point: Point) -> None:
        """A click while there is no other panel."""

    def around(self, frame: Frame) -> Frame:
        """The other panel's frame, with this one's controls added."""
        raise NotImplementedError

    def host(self, inner: Panel | None) -> None:
        self.inner = inner
        if inner:
            inner.watchers[:] = [self._inner_changed]

    def after_a_cell(self) -> None:
        if inner := self.inner:
            before = inner.current()
            inner.after_a_cell()
            if inner.current() is not before:
                self.publish()

    def _inner_changed(self, _: Frame) -> None:
        if self.inner and self.inner._acting:  # half way, as when a bot starts to think
            self.publish()

    def _pass_on(self, inner: Panel, action: Callable[..., object], *values: Any) -> None:
        inner.act(action, *values)
        self.thought = inner.thought

    def clicked(self, point: Point) -> None:
        if self.inner:
            self._pass_on(self.inner, self.inner.clicked, point)
        else:
            self.own_click(point)

    def frame(self) -> Frame:
        if not (inner := self.inner):
            return self.own_frame()
        frame = inner.current()
        controls = [
            [
                replace(control, action=partial(self._pass_on, inner, control.action))
                for control in row
            ]
            for row in frame.controls
        ]
        return self.around(replace(frame, controls=controls))
