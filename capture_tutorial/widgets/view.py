"""Show a panel's frames with ipywidgets, and pass on what the person does."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import ipywidgets

from ..core.grid import Point
from ..drawing.scene import Scene
from ..panels.panel import Control, Frame, Panel, ResultFrame
from . import markup
from .canvas import BoardCanvas
from .page import page_support
from .workarounds import LateClicks, after_each_cell, close_tree, on_enter, on_rerun, set_shown


class PanelView:
    """One display of a panel. Running its cell again closes it."""

    def __init__(self, panel: Panel) -> None:
        self._panel, self._late_clicks = panel, LateClicks()
        self._canvases: list[BoardCanvas] = []
        self._controls: dict[tuple[str, str], Control] = {}
        self._widgets: dict[tuple[str, str], ipywidgets.Widget] = {}
        self._updating = False
        self._notes, self._log = ipywidgets.HTML().add_class("ct-notes"), ipywidgets.HTML()
        self._sizing = ipywidgets.HTML(layout={"display": "none"})
        self._script_data = ipywidgets.HTML(layout={"display": "none"})  # read by controls.js
        self._script_data.on_msg(lambda _, content, __: self._key_pressed(content["key"]))
        names = ("banner", "captions", "listing", "more")
        self._texts = {name: ipywidgets.HTML().add_class(f"ct-{name}") for name in names}
        banner, captions, listing, more = self._texts.values()
        self._boards = ipywidgets.HBox().add_class("ct-boards")
        self._side = ipywidgets.VBox([self._notes, self._log]).add_class("ct-side")
        self._rows: list[ipywidgets.HBox] = []
        above = [page_support(), self._script_data, self._sizing, banner, captions]
        parts = [*above, self._boards, self._side, listing, more]
        self.root = ipywidgets.Box(parts).add_class("ct-panel")
        self._update(panel.current())
        if panel.full_screen:
            self.root.add_class("ct-full")
        panel.watchers.append(self._update)
        self._stop_listening = after_each_cell(panel.after_a_cell)
        on_rerun(self.close)

    def close(self) -> None:
        self._stop_listening()
        self._panel.watchers.remove(self._update)
        self.root.children = self.root.children[1:]  # all panels share page_support()
        for widget in (self.root, *self._widgets.values()):
            close_tree(widget)

    def _update(self, frame: Frame) -> None:
        """Each change is a message of its own, so the page shows them in this order.

        The boards come first, because the person is waiting for them. The text comes last, so
        that it never asks for a control that is not there yet.
        """
        self._show_boards(frame.scenes)
        self._updating = True
        try:
            self._show_controls([row for row in frame.controls if row])
        finally:
            self._updating = False
        self._show_text(frame)

    def _show_text(self, frame: Frame) -> None:
        self._notes.value, self._log.value = markup.status(frame), markup.log(frame)
        is_result = isinstance(frame, ResultFrame)
        widths = [canvas.widget.width // 2 for canvas in self._canvases]
        for name, html in markup.texts(frame, widths).items():
            self._texts[name].value = html
            set_shown(self._texts[name], bool(html))
        set_shown(self._boards, bool(frame.scenes))
        for name, wanted in (
            ("report", is_result),
            ("stepping", frame.listing),
        ):
            (self.root.add_class if wanted else self.root.remove_class)(f"ct-{name}")

    def _show_boards(self, scenes: Sequence[Scene]) -> None:
        old, large = self._canvases, self._panel.full_screen
        scenes = [replace(scene, size="screen") for scene in scenes] if large else scenes
        if len(old) == len(scenes) and all(c.fits(s) for c, s in zip(old, scenes, strict=True)):
            for canvas, scene in zip(old, scenes, strict=True):
                canvas.show(scene)
            return
        self._canvases = [BoardCanvas(scene, self._board_clicked) for scene in scenes]
        if large and scenes:
            first = self._canvases[0].widget
            ratio = first.width / first.height
            self._sizing.value = (
                f"<style>.ct-full {{--boards: {len(scenes)}; --ratio: {ratio}}}</style>"
            )
        self._boards.children = [canvas.widget for canvas in self._canvases]
        for canvas in old:
            close_tree(canvas.widget)

    def _show_controls(self, rows: Sequence[Sequence[Control]]) -> None:
        """A control keeps its widget from frame to frame, and so keeps the keyboard's focus."""
        self._controls = {(c.kind, c.label): c for row in rows for c in row}
        outdated = []
        for key, control in self._controls.items():
            old = self._widgets.get(key)
            # A slider's End key would go on using the range that it was made with.
            if not old or (control.kind == "slider" and old.max != max(1, control.options[0])):
                number = [*self._widgets, key].index(key)
                outdated += [old] if old else []
                self._widgets[key] = _make_widget(
                    control, lambda *values, key=key: self._control_used(key, values)
                ).add_class(f"ct-control-{number}")
            _update_widget(self._widgets[key], control)
        keys = markup.shortcut_keys(self._controls.values(), self._script_data.model_id)
        self._script_data.value = keys + "".join(
            markup.clipboard_text(self._controls[key], f"ct-control-{number}")
            for number, key in enumerate(self._widgets)
            if key in self._controls
        )
        while len(self._rows) < len(rows):
            self._rows.append(ipywidgets.HBox().add_class("ct-row"))
        for index, box in enumerate(self._rows):
            row = rows[index] if index < len(rows) else ()
            box.children = tuple(self._widgets[c.kind, c.label] for c in row)
            set_shown(box, bool(row))
        self._side.children = (self._notes, *self._rows, self._log)
        for widget in outdated:
            close_tree(widget)

    def _board_clicked(self, point: Point) -> None:
        if not self._late_clicks.is_late():
            self._run(self._panel.click, point)

    def _key_pressed(self, pressed: str) -> None:
        for key, control in self._controls.items():
            if pressed in control.keys:
                self._control_used(key, ())
                return

    def _control_used(self, key: tuple[str, str], values: tuple[Any, ...]) -> None:
        control = self._controls.get(key)
        if self._updating or not control or not control.enabled:  # the page may lag behind
            return
        if control.kind not in ("button", "entry") or not self._late_clicks.is_late():
            self._run(self._panel.act, control.action, *values)

    def _run(self, action: Callable[..., None], *values: Any) -> None:
        started = time.monotonic()
        action(*values)
        if self._panel.thought:
            self._late_clicks.note_wait(time.monotonic() - started)


def _make_widget(control: Control, use: Callable[..., None]) -> ipywidgets.Widget:
    kind, label = control.kind, control.label
    if kind == "button":
        widget = ipywidgets.Button(description=label)
        widget.on_click(lambda _: use())
        return widget
    if kind == "entry":
        widget = ipywidgets.Text(description=label)
        on_enter(widget, use)
        return widget
    if kind == "upload":
        # It accepts any file, because a filter greys files out on an iPad.
        widget = ipywidgets.FileUpload(description=label, icon="", tooltip="Choose a file")

        def receive(change: Any) -> None:
            if files := change.new:
                widget.value = ()
                use(bytes(files[0]["content"]))

        widget.observe(receive, "value")
        return widget
    widget = {
        "toggle": lambda: ipywidgets.ToggleButton(description=label).add_class("ct-toggle"),
        "tab": lambda: ipywidgets.ToggleButton(description=label).add_class("ct-tab"),
        "menu": lambda: ipywidgets.Dropdown(description=label),
        "slider": lambda: ipywidgets.IntSlider(
            description=label, readout=False, max=max(1, control.options[0])
        ),
        "area": lambda: ipywidgets.Textarea(description=label, rows=8),
    }[kind]()
    widget.observe(lambda change: use(change.new), "value")
    return widget


def _update_widget(widget: ipywidgets.Widget, control: Control) -> None:
    widget.disabled = not control.enabled
    for weight in ("main", "quiet"):
        (widget.add_class if control.weight == weight else widget.remove_class)(f"ct-{weight}")
    if control.asks:
        widget.add_class("ct-asks")
    if control.kind == "entry":
        widget.placeholder = control.options[0]
    if control.kind == "menu" and widget.options != tuple(control.options):
        widget.options = tuple(control.options)
    if control.kind in ("toggle", "tab", "menu", "slider", "area"):
        widget.value = control.value
