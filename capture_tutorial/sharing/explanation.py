"""A shared page's "How it works": the game's rules, and the code and values that travel with it."""

import inspect
from functools import partial
from html import escape

from ..core.contract import LISTED, Capture, name_of
from ..core.game import Game
from ..execution.live import is_ready_made
from .packing import Packed


def how_it_works(game: Game, cargo: Packed) -> str:
    rules = [_described(kind, rule) for kind in LISTED for rule in getattr(game, kind)]
    parts = {
        "The rules": "\n".join(rules),
        "Written for this game": "\n\n".join(f.text for f in cargo.functions if not f.is_ours),
        "The course's own": "\n\n".join(f.text for f in cargo.functions if f.is_ours),
        "The values that those use": "\n".join(cargo.values),
    }
    return "".join(
        f"<p>{escape(title)}:</p><pre>{escape(text)}</pre>" for title, text in parts.items() if text
    )


def _described(kind: str, rule: object) -> str:
    """A ready-made rule's code is not shown, so the first line of its docstring stands for it."""
    heading = f"{kind}: {_named(rule)}"
    function = rule.find if isinstance(rule, Capture) else rule
    words = is_ready_made(rule) and inspect.getdoc(getattr(function, "func", function))
    return f"{heading}\n    {words.splitlines()[0]}" if words else heading


def _named(rule: object) -> str:
    if isinstance(rule, Capture):
        choosing = ", choose=True" if rule.chooses else ""
        return f"{'convert' if rule.converts else 'remove'}({_named(rule.find)}{choosing})"
    if isinstance(rule, partial):
        keywords = [f"{name}={_named(value)}" for name, value in rule.keywords.items()]
        return f"{name_of(rule)}({', '.join([*map(_named, rule.args), *keywords])})"
    return name_of(rule)
