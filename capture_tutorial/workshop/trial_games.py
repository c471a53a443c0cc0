"""The plainest games in which a bare rule can be tried. Its arguments say what kind it is."""

from functools import partial
from typing import Any

from .. import games, rules
from ..core.arguments import signature_of
from ..core.board import Board
from ..core.contract import Capture, Rule, name_of
from ..core.game import Game
from ..core.move import Move

_POINT_NAMES = ("point", "end", "cell", "stone")


def _at_the_end(find: Rule, board: Board, move: Move) -> Any:
    return find(board, move.end)


def arenas(rule: Game | Capture | Rule) -> list[Game]:
    if isinstance(rule, Game):
        return [rule]
    function = rule.find if isinstance(rule, Capture) else rule
    parameters = signature_of(function).parameters.values() if callable(function) else []
    names = [each.name for each in parameters if each.default is each.empty]
    name = name_of(function) if callable(function) else f"A {type(function).__name__}"
    board = Board(5)
    if names in (["after"], ["state"]):
        part = {"bans" if names == ["after"] else "endings": [rule]}
        hop = games.hop().variant(name=name, **part)
        go = games.go(5).variant(
            **{"name": name, "bans": [], "endings": [], "scoring": None, **part}
        )
        return [go, hop]
    second = names[1] if len(names) == 2 else ""
    if isinstance(rule, Capture) or second == "move" or second in _POINT_NAMES:
        find = partial(_at_the_end, function) if second in _POINT_NAMES else function
        capture = Capture(find, *rule[1:]) if isinstance(rule, Capture) else Capture(find, False)
        return [
            Game(name, board, [rules.steps, rules.hops], [capture], placements=[rules.anywhere])
        ]
    if second == "start":
        return [Game(name, board, [rule])]
    if second == "player":
        return [Game(name, board, placements=[rule])]
    raise TypeError(
        f"{name} is neither a game nor a rule that takes (board, move), (board, point), "
        "(board, start), (board, player), (after) or (state). "
        "Put it in a Game, and compare the games."
    )
