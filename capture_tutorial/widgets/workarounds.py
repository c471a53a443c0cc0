"""All the Python that works around ipycanvas 0.14, ipywidgets 8 and the kernel's message queue.

The page's workarounds are in workarounds.js, controls.js (focus and menus) and motion.js.
"""

from __future__ import annotations

import contextlib
import time
from collections.abc import Callable, Iterator
from datetime import datetime
from typing import Any

import ipywidgets
from ipycanvas.canvas import COMMANDS, Canvas, _CanvasManager
from IPython.core.getipython import get_ipython


def private_canvas(width: int, height: int) -> Canvas:
    """A canvas with a command queue of its own.

    By default all canvases share one, and a fault or a half-sent batch on one stalls them all.
    """
    return Canvas(width=width, height=height, _canvas_manager=_CanvasManager(caching=True))


@contextlib.contextmanager
def one_batch(canvas: Canvas) -> Iterator[None]:
    """Send the block's drawing as one message."""
    manager = canvas._canvas_manager
    manager._current_canvas = None  # name the canvas again: a reloaded page has forgotten it
    try:
        yield
    finally:
        manager.flush()
        time.sleep(0.001)  # the kernel sends from another thread: let it, before we go on


def add_to_batches(canvas: Canvas, fields: Callable[[], dict[str, Any]]) -> None:
    """Add what `fields` returns to every message of drawing that the canvas sends."""
    manager = canvas._canvas_manager
    send = manager.send
    manager.send = lambda content, buffers: send(content | fields(), buffers)


def set_style(canvas: Canvas, **attributes: Any) -> None:
    """`canvas.fill_style = ...` without its validation, which costs more than the drawing."""
    for name, value in attributes.items():
        canvas._canvas_manager.send_command(canvas, [COMMANDS["set"], [canvas.ATTRS[name], value]])


def on_enter(box: ipywidgets.Text, use: Callable[[str], None]) -> None:
    """Call `use` with the box's text when Enter is pressed, and empty the box.

    `on_submit` can overtake the last keystrokes, turning D10 into D1. So the text is sent once,
    whole; workarounds.js keeps that from happening when the box merely loses the focus.
    """

    def entered(change: Any) -> None:
        box.value = ""
        if text := change.new.strip():
            use(text)

    box.continuous_update = False
    box.add_class("ct-entry").observe(entered, "value")


def set_shown(widget: ipywidgets.Widget, is_shown: bool) -> None:
    """The usual display for a shown widget is None, but the browser's own kernel drops it."""
    widget.layout.display = "" if is_shown else "none"


def close_tree(widget: ipywidgets.Widget) -> None:
    """Close a widget with its children, layout and style, which ipywidgets would keep for ever."""
    parts = [getattr(widget, name, None) for name in ("layout", "style", "_canvas_manager")]
    parts += getattr(widget, "children", ())
    widget.close()
    for part in parts:
        if isinstance(part, ipywidgets.Widget):
            close_tree(part)


class _CellOutputs:
    """Closes what a cell displayed when that cell is run again."""

    def __init__(self) -> None:
        self._closers: dict[str, list[Callable[[], None]]] = {}
        self._listening = False

    def on_rerun(self, close: Callable[[], None]) -> None:
        if cell := _request().get("metadata", {}).get("cellId"):
            if not self._listening and (shell := get_ipython()):
                shell.events.register("pre_run_cell", self._before_cell)
                self._listening = True
            self._closers.setdefault(cell, []).append(close)

    def _before_cell(self, info: Any) -> None:
        about = _request().get("metadata", {})
        # The browser's own kernel leaves the cell's id out of `info`.
        for cell in [info.cell_id or about.get("cellId"), *about.get("deletedCells", [])]:
            for close in self._closers.pop(cell, []):
                close()


on_rerun = _CellOutputs().on_rerun


def after_each_cell(action: Callable[[], None]) -> Callable[[], None]:
    """Call `action` after every cell. Return a function that stops this."""
    shell = get_ipython()
    if not shell:
        return lambda: None

    def listener(_result: Any) -> None:
        action()

    shell.events.register("post_run_cell", listener)
    return lambda: shell.events.unregister("post_run_cell", listener)


def _request() -> Any:
    """Return the browser's message that the kernel is handling now."""
    kernel = getattr(get_ipython(), "kernel", None)
    return kernel.get_parent() if kernel else {}


class LateClicks:
    """Detects clicks that were made while a bot was thinking, and have waited in the queue.

    The browser's clock may differ from ours, so only spans of time are compared.
    """

    _GRACE = 0.1  # seconds: quicker than anybody reacts to a move, slower than the queue drains

    def __init__(self) -> None:
        self._busy = (0.0, 0.0)  # by the browser's clock
        self._free_at = 0.0  # by ours

    def note_wait(self, seconds: float) -> None:
        """Record that the click being handled has kept the kernel busy for this long."""
        sent = self._sent()
        self._busy, self._free_at = (sent, sent + seconds), time.monotonic() + self._GRACE

    def is_late(self) -> bool:
        if not (sent := self._sent()):
            return False
        return self._busy[0] <= sent < self._busy[1] or time.monotonic() < self._free_at

    @staticmethod
    def _sent() -> float:
        header = _request().get("header", {})
        date = header.get("date") if header.get("msg_type") == "comm_msg" else None
        if isinstance(date, str):  # the browser's own kernel does not parse it
            with contextlib.suppress(ValueError):
                date = datetime.fromisoformat(date)
        return date.timestamp() if isinstance(date, datetime) else 0.0
