"""What a notebook is sent when something of ours is displayed."""

from typing import Any

from ..drawing.picture import show
from ..panels.panel import Panel


def bundle(thing: Any) -> tuple[dict[str, Any], dict[str, Any]]:
    """A picture. A panel has its live widgets as well; the picture is what a saved file shows."""
    if not isinstance(thing, Panel):
        return show(thing)._repr_mimebundle_()
    from .view import PanelView  # a still picture needs no widget library

    data, metadata = thing.picture()._repr_mimebundle_()
    return PanelView(thing).root._repr_mimebundle_() | data, metadata
