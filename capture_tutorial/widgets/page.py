"""The style sheet and scripts that every panel needs, loaded by anywidget."""

import functools
from pathlib import Path

import anywidget

_SCRIPTS = ("workarounds.js", "controls.js", "reveal.js", "connection.js", "page.js")


def _read(*names: str) -> str:
    return "\n".join((Path(__file__).parent / name).read_text("utf-8") for name in names)


class PageSupport(anywidget.AnyWidget):
    """A hidden widget. Each view of it runs the scripts on the panel that contains it."""

    _esm = _read(*_SCRIPTS)  # one module: anywidget has no address to import the others from
    _css = _read("panel.css")

    def close(self) -> None:
        page_support.cache_clear()
        super().close()


@functools.cache
def page_support() -> PageSupport:
    """All panels share one, so that its text is sent once. A panel must not close it."""
    return PageSupport(layout={"display": "none"})
