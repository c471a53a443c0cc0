"""A shared page's "How it works": the game's rules, and the code and values that travel with it."""

import inspect
from functools import partial
from html import escape

from ..core.contract import LISTED, Capture, name_of
from ..core.game import Game
from ..core.grid import ALL_DIRECTIONS, DIAGONAL, ORTHOGONAL
from ..execution.live import is_ready_made
from .packing import Packed

_DIRECTIONS = {"ORTHOGONAL": ORTHOGONAL, "DIAGONAL": DIAGONAL, "ALL_DIRECTIONS": ALL_DIRECTIONS}


def how_it_works(game: Game, cargo: Packed) -> str:
    parts = {
        "The rules": "\n".join(_rules_of(game)),
        "Written for this game": "\n\n".join(f.text for f in cargo.functions if not f.is_ours),
        "The course's own": "\n\n".join(f.text for f in cargo.functions if f.is_ours),
        "The values that those use": "\n".join(cargo.values),
    }
    return "".join(
        f"<p>{escape(title)}:</p><pre>{escape(text)}</pre>" for title, text in parts.items() if text
    )


def _rules_of(game: Game) -> list[str]:
    lines = [_described(kind, rule) for kind in LISTED for rule in getattr(game, kind)]
    if game.scoring:
        lines.append(_described("scoring", game.scoring))
    if game.passing == "never":
        lines.append("If no ending says otherwise, a side that has no legal move loses.")
    else:
        lines.append(f"passing: {_named(game.passing) if callable(game.passing) else game.passing}")
    if game.repetitions:
        lines.append(f"A position that comes up {game.repetitions} times draws the game.")
    return lines


def _described(kind: str, rule: object) -> str:
    """A ready-made rule's code is not shown, so the first line of its docstring stands for it."""
    lines = [f"{kind}: {_named(rule)}"]
    function = rule.find if isinstance(rule, Capture) else rule
    if is_ready_made(rule) and (words := inspect.getdoc(getattr(function, "func", function))):
        lines.append(words.splitlines()[0])
    if isinstance(rule, Capture):
        which = "The piece or group that the mover chooses" if rule.chooses else "What it finds"
        lines.append(f"{which} {'changes sides' if rule.converts else 'leaves the board'}.")
    return "\n    ".join(lines)


def _named(rule: object) -> str:
    if isinstance(rule, Capture):
        choosing = ", choose=True" if rule.chooses else ""
        return f"{'convert' if rule.converts else 'remove'}({_named(rule.find)}{choosing})"
    if isinstance(rule, partial):
        keywords = [f"{name}={_named(value)}" for name, value in rule.keywords.items()]
        return f"{name_of(rule)}({', '.join([*map(_named, rule.args), *keywords])})"
    known = (name for name, ways in _DIRECTIONS.items() if isinstance(rule, tuple) and rule == ways)
    return next(known, name_of(rule))
