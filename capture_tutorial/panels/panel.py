"""What every clickable thing has in common. A panel holds no widget: `widgets.py` shows it."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ..core.contract import RuleError
from ..core.grid import Point, PointLike, Points
from ..core.move import IllegalMove
from ..drawing.picture import Picture
from ..drawing.scene import Scene
from ..formats.sgf.syntax import SgfError
from ..search.guard import Endless, Printed, describe, guarded, line_at_fault

PATIENCE = 2.0  # seconds that a user's rule may take over one click


class Problem(Exception):
    """Something that the person should be told plainly, with the points to mark."""

    def __init__(self, message: str, points: Points = ()) -> None:
        super().__init__(message)
        self.points = points


@dataclass(frozen=True)
class Control:
    """A button, toggle, menu, slider, entry, area or upload. Its label identifies it.

    A button's action takes nothing; the others' actions take the new value.
    """

    kind: str
    label: str
    action: Callable[..., object]
    value: Any = None
    options: Sequence[Any] = ()  # a menu's choices, a slider's (last,), an entry's (placeholder,)
    enabled: bool = True


def button(label: str, action: Callable[[], object], enabled: object = True) -> Control:
    return Control("button", label, action, enabled=bool(enabled))


@dataclass(frozen=True)
class Frame:
    """All that a panel shows at one moment."""

    scenes: Sequence[Scene]
    status: str
    details: str = ""
    controls: Sequence[Sequence[Control]] = ()  # in rows
    message: str = ""
    moves: str = ""
    comment: str = ""
    code: str = ""  # shown under the message, in a fixed font
    tone: str = "plain"  # or "good", or "bad"
    download: tuple[str, bytes] | None = field(default=None, repr=False)  # a name and a file


class Panel:
    """Subclasses describe a frame, and say what a click does."""

    _style = ""  # extra CSS classes

    def __init__(self) -> None:
        self._watchers: list[Callable[[Frame], None]] = []
        self._lock = threading.RLock()  # JupyterLab can deliver a click while a cell runs
        self._shown: Frame | None = None
        self._acting = False
        self._thought = False  # whether the last action kept the person waiting for a bot
        self._say("")

    def _frame(self) -> Frame:
        raise NotImplementedError

    def _clicked(self, point: Point) -> None:
        """A click on the board. By default it does nothing."""

    def click(self, point: PointLike) -> None:
        """Click a point, by the very path that the mouse takes."""
        self._act(lambda: self._clicked(self._point(point)))

    @property
    def message(self) -> str:
        """The message beside the board."""
        frame = self._current()
        return f"{frame.message}\n{frame.code}".strip()

    def _point(self, point: PointLike) -> Point:
        try:
            return self._current().scenes[0].board.point(point)
        except (ValueError, TypeError) as error:
            raise Problem(str(error)) from None

    def _say(self, message: str, tone: str = "plain", code: str = "", cause: Points = ()) -> None:
        self._message, self._tone, self._code, self._cause = message, tone, code, cause

    def _act(self, action: Callable[..., object], *values: Any) -> None:
        """Do what the person asked for, then show how things stand."""
        with self._lock:
            if self._acting:
                action(*values)
                return
            self._acting, self._thought = True, False
            try:
                self._say("")
                with self._explained():
                    action(*values)
            finally:
                self._acting = False
                self._publish()

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        """Turn whatever goes wrong in the block into the message."""
        try:
            yield
        except (IllegalMove, Problem) as refusal:
            self._say(str(refusal), "bad", cause=refusal.points)
        except (RuleError, SgfError) as error:
            self._say(str(error), "bad")
        except (Exception, Endless, SystemExit) as error:
            self._say(describe(error), "bad", line_at_fault(error))

    @contextlib.contextmanager
    def _their_code(self, seconds: float | None = PATIENCE) -> Iterator[None]:
        """Around anything that may run the user's functions."""
        printed = Printed()
        with guarded(printed, seconds):
            yield
        if printed.getvalue().strip() and not self._code:
            self._code = f"Printed: {printed.excerpt()}"

    def _current(self) -> Frame:
        return self._shown or self._publish()

    def _publish(self) -> Frame:
        frame = self._frame()
        if self._message:
            scenes = [
                scene.marked(cause=scene.board.points & self._cause) for scene in frame.scenes
            ]
            frame = replace(frame, scenes=scenes, message=self._message, tone=self._tone)
        self._shown = frame = replace(frame, code=self._code or frame.code)
        for watcher in list(self._watchers):
            watcher(frame)
        return frame

    def _picture(self) -> Picture:
        """What a saved notebook shows in place of the widgets."""
        frame = self._current()
        first, *others = frame.scenes
        parts = [first.caption, frame.status, frame.details, frame.message, frame.code]
        return Picture(replace(first, caption="\n".join(filter(None, parts))), *others)

    def __repr__(self) -> str:
        return repr(self._picture())

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        from ..widgets.view import PanelView

        data, metadata = self._picture()._repr_mimebundle_()
        return PanelView(self).root._repr_mimebundle_() | data, metadata
