"""Describe a panel's frames for `web/view.js`, and pass on what the person does there."""

import base64
import json
import pickle
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ..core.state import State
from ..drawing.art import Geometry, around_the_board, tiles
from ..drawing.ground import FRAMES
from ..drawing.scene import Scene
from ..drawing.shapes import INK
from ..panels.panel import Control, Frame, Panel
from ..panels.table import Table
from ..widgets import markup
from ..widgets.cues import Cues, is_on_the_same_ground

_NOTICED = 0.2  # seconds. A move that was tried during a longer wait for a bot is dropped


class _Board:
    def __init__(self, scene: Scene) -> None:
        self.first, self.geometry = scene, Geometry.of(scene)
        self._cues = Cues(self.geometry, scene)

    def described(self, scene: Scene) -> dict[str, Any]:
        self._cues.prepare(scene)
        layers: list[Any] = []
        for parts in (around_the_board(scene), tiles(scene).items()):
            centres = defaultdict(list)
            for point, tile in parts:
                centres[tile].append(self.geometry.centre(point))
            layers += centres.items()
        return {
            "size": self.geometry.size,
            "colours": (FRAMES[scene.board.look], INK),
            "coordinates": list(self.geometry.coordinates()),
            "tiles": layers,
            "layout": self._cues.layout,
            "cue": self._cues.cue,
        }


class PageView:
    """`send` is given each frame as JSON, beginning with the present one."""

    def __init__(self, panel: Panel, send: Callable[[str], object]) -> None:
        self._panel, self._send = panel, send
        self._boards: list[_Board] = []
        self._controls: dict[str, Control] = {}
        self._deaf_until = 0.0
        self._update(panel.current())
        panel.watchers.append(self._update)

    def _update(self, frame: Frame) -> None:
        is_full = self._panel.full_screen
        scenes = [replace(scene, size="screen") if is_full else scene for scene in frame.scenes]
        firsts = [board.first for board in self._boards]
        if len(firsts) != len(scenes) or not all(map(is_on_the_same_ground, firsts, scenes)):
            self._boards = list(map(_Board, scenes))
        self._controls = {_key(control): control for row in frame.controls for control in row}
        texts = markup.texts(frame, [board.geometry.size[0] // 2 for board in self._boards])
        script_data = markup.shortcut_keys(self._controls.values(), "")
        described = {
            "full": is_full,
            "boards": list(map(_Board.described, self._boards, scenes)),
            "rows": [list(map(_described, row)) for row in frame.controls if row],
            "texts": texts | {"notes": markup.status(frame), "log": markup.log(frame)},
            "data": script_data,
        }
        self._send(json.dumps(described))

    def receive(self, message: str) -> None:
        event, started = json.loads(message), time.time()
        is_a_move = "click" in event or event.get("control", "").startswith("entry")
        if is_a_move and event["at"] / 1000 < self._deaf_until:
            return
        match event:
            case {"click": [x, y]}:
                if point := self._boards[0].geometry.point_at(x, y):
                    self._panel.click(point)
            case {"key": pressed}:
                self._use(next((c for c in self._controls.values() if pressed in c.keys), None), [])
            case {"control": key, "values": values}:
                self._use(self._controls.get(key), values)
        if self._panel.thought and time.time() - started > _NOTICED:
            self._deaf_until = time.time()

    def _use(self, control: Control | None, values: list[Any]) -> None:
        if not control or not control.enabled:  # the page may lag behind
            return
        if control.kind == "menu":
            choices = dict(_choices(control))
            if values[0] not in choices:
                return
            values = [choices[values[0]]]
        elif control.kind == "upload":
            values = [base64.b64decode(values[0])]
        self._panel.act(control.action, *values)


def _key(control: Control) -> str:
    return f"{control.kind} {control.label}"


def _choices(menu: Control) -> list[tuple[str, Any]]:
    return [each if isinstance(each, tuple) else (str(each), each) for each in menu.options]


def _described(control: Control) -> dict[str, Any]:
    """A menu's choices go by their words, as their values may be anything."""
    options, value = list(control.options), control.value
    if control.kind == "menu":
        options = [words for words, _ in _choices(control)]
        value = next((words for words, each in _choices(control) if each == value), None)
    fields = ("kind", "label", "enabled", "weight", "asks", "copies")
    described = {name: getattr(control, name) for name in fields}
    return described | {"key": _key(control), "options": options, "value": value}


def table_for(start: State, opponent: Any) -> Table:
    return Table(start, opponent, to_disk=False)


def opened(cargo: str, send: Callable[[str], object]) -> PageView:
    """What the page calls. The cargo is a pickle of a function and its arguments, in base64."""
    make, arguments = pickle.loads(base64.b64decode(cargo))
    return PageView(make(*arguments), send)
