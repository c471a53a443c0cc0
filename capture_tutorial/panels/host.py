"""A panel that can show another panel in its own place."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from ..core.grid import Point
from .panel import Frame, Panel


class Host(Panel):
    def __init__(self) -> None:
        super().__init__()
        self._inner: Panel | None = None

    def _own_frame(self) -> Frame:
        """What is shown while there is no other panel."""
        raise NotImplementedError

    def _own_click(self, point: Point) -> None:
        """A click while there is no other panel."""

    def _around(self, frame: Frame) -> Frame:
        """The other panel's frame, with this one's controls added."""
        raise NotImplementedError

    def _host(self, inner: Panel | None) -> None:
        self._inner = inner
        if inner:
            inner._watchers[:] = [self._inner_changed]

    def _inner_changed(self, _: Frame) -> None:
        if self._inner and self._inner._acting:  # half way, as when a bot starts to think
            self._publish()

    def _pass_on(self, inner: Panel, action: Callable[..., object], *values: Any) -> None:
        inner._act(action, *values)
        self._thought = inner._thought

    def _clicked(self, point: Point) -> None:
        if self._inner:
            self._pass_on(self._inner, self._inner._clicked, point)
        else:
            self._own_click(point)

    def _frame(self) -> Frame:
        if not (inner := self._inner):
            return self._own_frame()
        frame = inner._current()
        controls = [
            [
                replace(control, action=partial(self._pass_on, inner, control.action))
                for control in row
            ]
            for row in frame.controls
        ]
        return self._around(replace(frame, controls=controls))
