"""A short message in a cell's output."""

from dataclasses import dataclass
from html import escape
from typing import Literal

from IPython.core.getipython import get_ipython
from IPython.display import display

Tone = Literal["plain", "good", "bad"]
_COLOURS: dict[Tone, str] = {"plain": "#8c8c8c", "good": "#1c8a3c", "bad": "#c4161c"}


@dataclass(frozen=True, repr=False)
class Note:
    title: str
    text: str
    code: str = ""
    tone: Tone = "plain"

    def __repr__(self) -> str:
        return "\n".join(filter(None, [self.title, self.text, self.code]))

    def _repr_html_(self) -> str:
        title = f"<b>{escape(self.title)}</b><br>" if self.title else ""
        code = (
            f'<pre style="margin: 4px 0; white-space: pre-wrap">{escape(self.code)}</pre>'
            if self.code
            else ""
        )
        style = f"border-left: 4px solid {_COLOURS[self.tone]}; padding: 2px 10px; line-height: 1.5"
        text = "<br>".join(escape(self.text).splitlines())
        return f'<div class="tex2jax_ignore" style="{style}">{title}{text}{code}</div>'


def present(*things: object) -> None:
    """Display in a notebook, and print anywhere else."""
    for thing in things:
        (display if get_ipython() else print)(thing)
