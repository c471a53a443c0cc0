"""Play a board's motion on an ipycanvas."""

from collections.abc import Callable
from pathlib import Path

import anywidget
import traitlets
from ipycanvas import Canvas

from .cues import Cues
from .workarounds import add_to_batches, close_tree


class _MotionScript(anywidget.AnyWidget):
    """Runs motion.js for one canvas, when it is made and after a reload. It needs no view."""

    _esm = "\n".join(
        Path(__file__).with_name(n).read_text("utf-8") for n in ("player.js", "motion.js")
    )
    board = traitlets.Dict().tag(sync=True)


def play_cues(canvas: Canvas, cues: Cues, on_ready: Callable[[], None]) -> None:
    """Add the cue to each batch of the canvas's drawing, so that motion needs no extra message."""
    script = _MotionScript(board={"id": canvas.model_id, **cues.layout})
    script.on_msg(lambda *_: on_ready())
    canvas.observe(lambda _: close_tree(script), "comm")  # it changes when the canvas closes
    add_to_batches(canvas, lambda: {"cue": cues.cue})
