"""A shared page's "How it works": the game's rules, and the code and values that travel with it."""

from functools import partial
from html import escape

from ..core.contract import LISTED, Capture, name_of
from ..core.game import Game
from .packing import Packed


def how_it_works(game: Game, cargo: Packed) -> str:
    kinds = {kind: ", ".join(map(_named, getattr(game, kind))) for kind in LISTED}
    parts = {
        "The rules": "\n".join(f"{kind}: {names}" for kind, names in kinds.items() if names),
        "Written for this game": "\n\n".join(f.text for f in cargo.functions if not f.is_ours),
        "The course's own": "\n\n".join(f.text for f in cargo.functions if f.is_ours),
        "The values that those use": "\n".join(cargo.values),
    }
    return "".join(
        f"<p>{escape(title)}:</p><pre>{escape(text)}</pre>" for title, text in parts.items() if text
    )


def _named(rule: object) -> str:
    if isinstance(rule, Capture):
        choosing = ", choose=True" if rule.chooses else ""
        return f"{'convert' if rule.converts else 'remove'}({_named(rule.find)}{choosing})"
    if isinstance(rule, partial):
        keywords = [f"{name}={_named(value)}" for name, value in rule.keywords.items()]
        return f"{name_of(rule)}({', '.join([*map(_named, rule.args), *keywords])})"
    return name_of(rule)
