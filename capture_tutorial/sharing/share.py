"""Write a game as one HTML file that a friend can play."""

import json
import os
import sys
import textwrap
from html import escape
from importlib import import_module
from pathlib import Path

from ..bots import Bot
from ..core.game import Game, start_of
from ..core.messages import joined
from ..core.state import State
from ..drawing.note import Note, present
from ..formats import atomic
from . import runtime
from .explanation import how_it_works
from .packing import Packed, packed
from .page import page
from .proof import require_the_same
from .view import table_for


def share(
    game: Game | State,
    path: str | os.PathLike[str],
    opponent: Bot | str | None = "greedy",
    overwrite: bool = False,
) -> None:
    """Write a page that plays this game, or from this state, with no network and no Python."""
    start = start_of(game, 'share(game, "game.html")')
    path = Path(path)
    if path.suffix.lower() not in (".html", ".htm"):  # or a browser would not open it
        path = path.with_name(f"{path.name}.html")
    table_for(start, opponent)  # refuses an opponent that there is not
    cargo = packed((table_for, (start, opponent)))
    require_the_same(start, cargo.data)
    is_in_a_browser = sys.platform == "emscripten"
    python = _the_sites_runtime() if is_in_a_browser else runtime.for_a_game()
    content = page(start.game.name, cargo.data, python, how_it_works(start.game, cargo))
    if is_in_a_browser:
        present(Note(f"{path.name} is ready.", _contents(cargo)), _Download(path.name, content))
    else:
        atomic.save(path, content, overwrite)
        where = f"It is in the folder {path.expanduser().resolve().parent}."
        title = f"Wrote {path.name}. Open it in a web browser, or send it to a friend."
        present(Note(title, f"{where}\n{_contents(cargo)}", tone="good"))


def _contents(cargo: Packed) -> str:
    own = [each.name for each in cargo.functions if not each.is_ours]
    ours = [each.name for each in cargo.functions if each.is_ours]
    lists = [f"{whose} {joined(names)}" for whose, names in (("your", own), ("our", ours)) if names]
    if not lists:
        return "It holds the game, whose rules are all ready-made, and nothing of the notebook."
    values = [f"    {textwrap.shorten(each, 200, placeholder=' ...')}" for each in cargo.values]
    lines = [f"It holds the game, with {'; '.join(lists)}.", *(["Those use:"] if values else [])]
    return "\n".join([*lines, *values, "It holds nothing else of the notebook."])


def _the_sites_runtime() -> runtime.Runtime:
    python = import_module("pyodide_js")._api.config.indexURL
    text = import_module("pyodide.http").open_url(f"{python}../{runtime.ON_THE_SITE}")
    return dict(json.load(text))


class _Download:
    """A link to a file that the browser keeps in its memory, and not in the notebook."""

    def __init__(self, name: str, content: bytes) -> None:
        js, to_js = import_module("js"), import_module("pyodide.ffi").to_js
        self._name, self._address = name, js.URL.createObjectURL(js.Blob.new(to_js([content])))

    def __repr__(self) -> str:
        return f"Run this cell again to download {self._name}."

    def _repr_html_(self) -> str:
        name = escape(self._name)
        link = f'<a download="{name}" href="{self._address}">Download {name}</a>'
        return f"<b>{link}</b> (After a reload, run this cell again first.)"
