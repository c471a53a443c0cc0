"""A frame's text as HTML. All text is escaped here."""

import base64
import json
from collections.abc import Iterable, Sequence
from html import escape

from ..drawing.note import Note, with_code
from ..panels.panel import Control, Frame, Listing, ResultFrame


def status(frame: Frame) -> str:
    """The status, details and message, with each board's alt text for workarounds.js."""
    alts = "".join(f'<i data-alt="{escape(scene.alt())}"></i>' for scene in frame.scenes)
    if isinstance(frame, ResultFrame):
        return alts + Note(frame.status, frame.message, frame.code, frame.tone).html()
    code = f"<code>{escape(frame.code)}</code>" if frame.code else ""
    classes = f"ct-message ct-{frame.tone}{' ct-long' if len(frame.message) > 160 else ''}"
    return (
        f'{alts}<div class="ct-status">{escape(frame.status)}</div>'
        f'<div class="ct-details">{with_code(frame.details)}</div>'
        f'<div class="{classes}" tabindex="0">{escape(frame.message)}{code}</div>'
    )


def log(frame: Frame) -> str:
    """What stands under the controls: a result's hint, a download link, the moves or a comment."""
    if isinstance(frame, ResultFrame):
        folded = f"<details><summary>Details</summary>{notes(frame.folded)}</details>"
        return hint(frame) + (folded if frame.folded else "")
    content = escape(frame.moves or frame.comment)
    if frame.download:
        name, data = escape(frame.download[0]), base64.b64encode(frame.download[1]).decode()
        content = f'<a download="{name}" href="data:;base64,{data}">Download {name}</a>'
    classes = "ct-log ct-moves" if frame.moves else "ct-log"
    return f'<div class="{classes}" tabindex="0"><div>{content}</div></div>' if content else ""


def shortcut_keys(controls: Iterable[Control], receiver: str) -> str:
    """Tell controls.js which keys to send, and the id of the widget that receives them."""
    keys = json.dumps([key for control in controls for key in control.keys])
    return f'<i data-keys="{escape(keys)}" data-receiver="{receiver}"></i>'


def clipboard_text(control: Control, class_name: str) -> str:
    """Tell controls.js what a click on the control with this class copies."""
    if not control.copies:
        return ""
    return f'<i data-control="{class_name}" data-copies="{escape(control.copies)}"></i>'


def notes(given: Sequence[Note]) -> str:
    return "".join(note.html() for note in given)


def hint(frame: Frame) -> str:
    return f'<div class="ct-hint">{notes(frame.notes)}</div>' if frame.notes else ""


def captions(frame: Frame, widths: Sequence[int]) -> str:
    """Of boards that are compared, or of a result's. Each is as wide as its board."""
    is_shown = isinstance(frame, ResultFrame) or len(frame.scenes) > 1
    if not is_shown or not any(scene.caption for scene in frame.scenes):
        return ""
    return "".join(
        f'<div style="width: {width}px">{escape(scene.caption)}</div>'
        for scene, width in zip(frame.scenes, widths, strict=True)
    )


def listing(shown: Listing | None) -> str:
    """The code and its variables. The height depends only on how many of each there are."""
    if shown is None:
        return ""
    lines = "".join(
        f'<div class="ct-lit" aria-current="step">{escape(line)}</div>'
        if number == shown.lit
        else f'<div title="{escape(line)}">{escape(line)}</div>'
        for number, line in enumerate(shown.lines)
    )
    variables = "".join(
        f"<div><b>{escape(name)}</b> = {escape(value)}</div>"
        for name, value in shown.variables
        if name
    )
    return (
        f'<div class="ct-code" tabindex="0" style="--lines: {len(shown.lines) + 1}">{lines}</div>'
        f'<div class="ct-variables" tabindex="0" style="--lines: {len(shown.variables) + 1}">'
        f"{variables}</div>"
    )


def texts(frame: Frame, widths: Sequence[int]) -> dict[str, str]:
    """The parts outside the column of controls, by name. An empty one is hidden."""
    return {
        "banner": escape(frame.banner),
        "captions": captions(frame, widths),
        "listing": listing(frame.listing),
        "more": "" if isinstance(frame, ResultFrame) else hint(frame),
    }
