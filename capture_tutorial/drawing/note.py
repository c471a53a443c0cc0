"""A short message in a cell's output."""

import re
from dataclasses import dataclass
from html import escape
from itertools import groupby
from typing import Literal

Tone = Literal["plain", "good", "bad"]
COLOURS: dict[Tone, str] = {"plain": "#8c8c8c", "good": "#1c8a3c", "bad": "#c4161c"}


def with_code(text: str) -> str:
    """As HTML, in which what stood between backticks is set as code."""
    return re.sub(r"`([^`\n]+)`", r"<code>\1</code>", escape(text))


@dataclass(frozen=True, repr=False)
class Note:
    title: str
    text: str
    code: str = ""
    tone: Tone = "plain"

    def __repr__(self) -> str:
        return "\n".join(filter(None, [self.title, self.text, self.code]))

    def parts(self) -> list[tuple[bool, str]]:
        """Each run of lines, and whether it is code. Text indented by four spaces is code too."""
        runs = groupby(self.text.splitlines(), lambda line: line.startswith("    "))
        parts = [(is_code, "\n".join(lines)) for is_code, lines in runs]
        return [*parts, (True, self.code)] if self.code else parts

    def html(self) -> str:
        title = f"<b>{escape(self.title)}</b>" if self.title else ""
        body = "".join(
            f'<pre style="margin: 4px 0; white-space: pre-wrap">{escape(text)}</pre>'
            if is_code
            else f"<div>{'<br>'.join(with_code(text).splitlines())}</div>"
            for is_code, text in self.parts()
        )
        style = f"border-left: 4px solid {COLOURS[self.tone]}; padding: 2px 10px; line-height: 1.5"
        return f'<div class="tex2jax_ignore" style="{style}">{title}{body}</div>'

    _repr_html_ = html


def present(*things: object) -> None:
    """Display in a notebook, and print anywhere else."""
    from IPython.core.getipython import get_ipython  # which a shared page lacks
    from IPython.display import display

    for thing in things:
        (display if get_ipython() else print)(thing)
