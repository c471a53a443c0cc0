"""Put a panel, its scripts and its Python together as one HTML file."""

import base64
import json
import pickle
from html import escape
from pathlib import Path
from string import Template

from .runtime import Runtime
from .view import PageView

_WEB, _WIDGETS = Path(__file__).with_name("web"), Path(__file__).parents[1] / "widgets"
_STYLES = (_WEB / "page.css", _WIDGETS / "panel.css")
_SCRIPTS = (
    *(_WIDGETS / name for name in ("workarounds.js", "controls.js", "player.js")),
    *(_WEB / name for name in ("boards.js", "fields.js", "view.js")),
)


def page(
    title: str, cargo: bytes, runtime: Runtime, explanation: str = "", kind: str = "game"
) -> bytes:
    """`cargo` is as `view.opened` takes it. `explanation` is HTML."""
    make, arguments = pickle.loads(cargo)
    frames: list[str] = []  # the first is shown until Python has started
    PageView(make(*arguments), frames.append)
    start = {
        "frame": json.loads(frames[0]),
        "cargo": base64.b64encode(cargo).decode(),
        "worker": _read(_WEB / "worker.js"),
    }
    folded = [
        _folded("How it works", explanation),
        _folded("Licences", runtime["licences"] and f"<pre>{escape(runtime['licences'])}</pre>"),
    ]
    filled = Template(_read(_WEB / "page.html")).substitute(
        title=escape(title),
        kind=kind,
        styles=_read(*_STYLES),
        scripts=_read(*_SCRIPTS),
        folded="".join(folded),
        start=_as_data(start),
        runtime=_as_data({name: part for name, part in runtime.items() if name != "licences"}),
    )
    return filled.encode(errors="replace")


def _read(*paths: Path) -> str:
    return "\n".join(path.read_text("utf-8") for path in paths)


def _as_data(value: object) -> str:
    """JSON that cannot end the script element that holds it."""
    return json.dumps(value).replace("<", "\\u003c")


def _folded(summary: str, html: str) -> str:
    return html and f"<details><summary>{summary}</summary>{html}</details>"
