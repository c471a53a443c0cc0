"""What every clickable thing has in common. A panel holds no widget: `widgets` shows it."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, TypeVar

from ..core import display
from ..core.contract import RuleError
from ..core.grid import Point, PointLike, Points
from ..core.move import IllegalMove
from ..drawing.note import Note, Tone
from ..drawing.picture import Picture
from ..drawing.scene import Scene
from ..execution.errors import describe, line_at_fault
from ..execution.guard import CLICK, Outcome, excerpt, run
from ..execution.live import Survey
from ..formats.sgf.syntax import SgfError

T = TypeVar("T")
RUN_THE_CELL = "This is a picture. Run the cell for the live board."


class Problem(Exception):
    """Something that the person should be told plainly, with the points to mark."""

    def __init__(self, message: str, points: Points = ()) -> None:
        super().__init__(message)
        self.points = points


@dataclass(frozen=True)
class Control:
    """A button, toggle, tab, menu, slider, entry, area or upload. Its label identifies it.

    A button's action takes nothing; the others' actions take the new value.
    """

    kind: Literal["button", "toggle", "tab", "menu", "slider", "entry", "area", "upload"]
    label: str
    action: Callable[..., object]
    value: Any = None
    options: Sequence[Any] = ()  # a menu's choices, a slider's (last,), an entry's (placeholder,)
    enabled: bool = True
    weight: Literal["main", "usual", "quiet"] = "usual"  # how much it stands out
    keys: Sequence[str] = ()  # a button's, as a browser names them; only on a full screen
    asks: bool = False  # an entry or menu that has just been called up, and takes the focus
    copies: str = ""  # the text that a button puts on the clipboard
    group: object = None  # by which a panel that hosts this one can rearrange its controls


def button(
    label: str, action: Callable[[], object], enabled: object = True, **more: Any
) -> Control:
    return Control("button", label, action, enabled=bool(enabled), **more)


def quiet(controls: Iterable[Control]) -> list[Control]:
    """For controls that should be near, but not call for attention."""
    return [replace(control, weight="quiet") for control in controls]


class Listing(NamedTuple):
    """A function's code with one line lit, and what its variables hold."""

    lines: Sequence[str]
    lit: int | None = None  # an index into `lines`
    variables: Sequence[tuple[str, str]] = ()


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
    tone: Tone = "plain"
    banner: str = ""  # whose functions the board runs; it stands above all else
    listing: Listing | None = None
    notes: Sequence[Note] = ()  # shown whole, one under another, however long
    folded: Sequence[Note] = ()  # shown when the person asks for the details
    download: tuple[str, bytes] | None = field(default=None, repr=False)  # a name and a file


class ResultFrame(Frame):
    """The result of a check: a small board, and beside it words that are all shown at once."""


class Panel:
    """A subclass overrides `frame` and `clicked`, and may override `picture`."""

    full_screen = False

    def __init__(self) -> None:
        self.watchers: list[Callable[[Frame], None]] = []
        self._lock = threading.RLock()  # JupyterLab can deliver a click while a cell runs
        self._shown: Frame | None = None
        self._survey: Survey | None = None
        self._acting = False
        self.thought = False  # whether the last action kept the person waiting for a bot
        self.say("")

    def frame(self) -> Frame:
        """All that is to be shown now."""
        raise NotImplementedError

    def clicked(self, point: Point) -> None:
        """A click on the board. By default it does nothing."""

    def functions(self) -> Sequence[Callable[..., Any]]:
        """The user's functions that this panel runs."""
        return ()

    def functions_changed(self) -> None:
        """One of `functions`, or one that they call, has changed: work things out anew."""

    def after_a_cell(self) -> None:
        """Some cell of the notebook has just run, and may have defined a function again."""
        before, self._survey = self._survey, Survey(self.functions())
        if before and before.codes != self._survey.codes:
            self.act(self.functions_changed)
        elif before and before.replaced != self._survey.replaced:
            self.publish()

    def click(self, point: PointLike) -> None:
        """Click a point, by the very path that the mouse takes."""
        self.act(lambda: self.clicked(self._point(point)))

    @property
    def message(self) -> str:
        """The message beside the board."""
        frame = self.current()
        return f"{frame.message}\n{frame.code}".strip()

    def _point(self, point: PointLike) -> Point:
        try:
            return self.current().scenes[0].board.point(point)
        except (ValueError, TypeError) as error:
            raise Problem(str(error)) from None

    def say(self, message: str, tone: Tone = "plain", code: str = "", cause: Points = ()) -> None:
        self._message, self._tone, self._code, self._cause = message, tone, code, cause

    def act(self, action: Callable[..., object], *values: Any) -> None:
        """Do what the person asked for, under the guard, and then show how things stand."""
        with self._lock:
            if self._acting:
                action(*values)
                return
            self._acting, self.thought = True, False
            try:
                self.say("")
                self.explain(self.guarded(action, *values).error)
            except KeyboardInterrupt:
                self.say("You stopped that before it had finished. You can go on from here.")
                raise
            finally:
                self._acting = False
                self.publish()

    def max_steps(self) -> int | None:
        """The budget for one call of the user's code. See `execution.guard`."""
        return CLICK

    def guarded(
        self, function: Callable[..., T], *arguments: Any, max_steps: int | None = None
    ) -> Outcome[T]:
        """Run something that may call the user's code, and show what that prints."""
        outcome = run(function, *arguments, max_steps=max_steps or self.max_steps(), each_call=True)
        if outcome.printed.strip() and not self._code:
            self._code = f"Printed: {excerpt(outcome.printed)}"
        return outcome

    def explain(self, error: BaseException | None) -> None:
        """Make an error the message."""
        if isinstance(error, IllegalMove | Problem):
            self.say(str(error), "bad", cause=error.points)
        elif isinstance(error, RuleError | SgfError):
            self.say(str(error), "bad")
        elif error:
            self.say(describe(error), "bad", line_at_fault(error))

    def current(self) -> Frame:
        return self._shown or self.publish()

    def publish(self) -> Frame:
        outcome = self.guarded(self.frame)
        self.explain(outcome.error)
        frame = self._shown if outcome.error and self._shown else outcome.unwrap()
        if self._message:
            scenes = [
                scene.marked(cause=scene.board.points & self._cause) for scene in frame.scenes
            ]
            frame = replace(frame, scenes=scenes, message=self._message, tone=self._tone)
        self._survey = self._survey or Survey(self.functions())
        banner = frame.banner or self._survey.banner("This board")
        self._shown = frame = replace(frame, code=self._code or frame.code, banner=banner)
        for watcher in list(self.watchers):
            watcher(frame)
        return frame

    def picture(self) -> Picture:
        """What a saved notebook shows in place of the widgets.

        It leaves out what is true only of a live board: whose rule it runs, and what to click.
        """
        frame = self.current()
        first, *others = frame.scenes
        news = frame.message if frame.tone != "plain" else ""
        parts = [first.caption, frame.status, frame.details, news, frame.code, RUN_THE_CELL]
        return Picture(replace(first, caption="\n".join(filter(None, parts))), *others)

    def __repr__(self) -> str:
        return repr(self.picture())

    _repr_mimebundle_ = display.as_output
