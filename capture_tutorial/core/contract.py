"""The shape that each kind of rule must have, and the message when it has another."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple, get_args

from .arguments import signature_of
from .board import Board
from .grid import Point, is_one_point
from .move import Move, MovesByPath, moves_to
from .players import Player
from .region import Region

Rule = Callable[..., Any]
Kind = Literal[
    "moves",
    "placements",
    "lifts",
    "captures",
    "effects",
    "bans",
    "extra_turns",
    "endings",
    "avoid",
    "passing",
]
Passing = Literal["never", "always", "when stuck", "to stop"]

# For each kind of rule: the arguments it is given, and what it returns.
SHAPES: dict[Kind, tuple[tuple[str, ...], str]] = {
    "moves": (("board", "start"), "the points where the piece on start may go"),
    "placements": (("board", "player"), "the points where the player may put a new piece"),
    "lifts": (("board", "player"), "the player's own pieces that they may take off the board"),
    "captures": (("board", "move"), "the points of the captured pieces"),
    "effects": (("board", "move"), "a board"),
    "bans": (("after",), "a message that refuses the move, or None to allow it"),
    "extra_turns": (("after",), "True if the mover is to move again"),
    "endings": (("state",), '"X" or "O" for the winner, "draw", or None to play on'),
    "avoid": (("board", "player"), "the points where a bot should not play"),
    "passing": (("state",), '"never", "always", "when stuck" or "to stop"'),
}
LISTED = tuple(kind for kind in SHAPES if kind != "passing")  # a game has a list of each of these
_WINNERS: dict[str, Player | None] = {"X": "X", "O": "O", "draw": None}


class RuleError(TypeError):
    """A rule takes the wrong arguments, or returned the wrong kind of thing."""

    def __init__(self, kind: Kind, rule: object, fault: str, advice: str = "") -> None:
        arguments, result = SHAPES[kind]
        shape = f"A rule in {kind} takes ({', '.join(arguments)}) and returns {result}."
        super().__init__(f"{name_of(rule)} {fault}. {advice or shape}")

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle only the message, since the rule may not pickle."""
        return RuleError.__new__, (RuleError, *self.args)

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows: the message, without the referee's own stack."""
        return [f"RuleError: {self}"]


class Capture(NamedTuple):
    """Which pieces are taken, and whether they change sides or leave the board."""

    find: Rule
    converts: bool
    chooses: bool = False  # `find` returns several groups, of which the mover takes one


class Result(NamedTuple):
    """How a game ended. The winner of a draw is None."""

    winner: Player | None
    why: str


def name_of(rule: Any) -> str:
    return getattr(getattr(rule, "func", rule), "__name__", None) or f"{rule!r:.60}"


def checked(kind: Kind, given: Any) -> tuple[Any, ...]:
    """One rule or a list of them, as a tuple, once each is known to take the right arguments."""
    several = isinstance(given, Iterable) and not isinstance(given, str | Capture | Region)
    rules = tuple(given) if several else (given,)
    for rule in rules:
        function = rule.find if isinstance(rule, Capture) else rule
        if kind == "captures" and not isinstance(rule, Capture):
            fault = "needs an effect: put it inside rules.remove(...) or rules.convert(...)"
            raise RuleError(kind, rule, fault)
        if kind != "captures" and isinstance(rule, Capture):
            raise RuleError(kind, function, "is a capture, so it belongs in captures")
        if not callable(function):
            raise RuleError(kind, function, "is not a function (give its name, with no brackets)")
        signature = signature_of(function)
        try:
            signature.bind(*SHAPES[kind][0])
        except TypeError:
            raise RuleError(kind, function, f"takes ({', '.join(signature.parameters)})") from None
    if kind == "captures" and len(choosing := [rule for rule in rules if rule.chooses]) > 1:
        fault = "leaves a second choice, and a move makes only one"
        raise RuleError(kind, choosing[1].find, fault, "Let one rule return all the choices.")
    return rules


def _items(kind: Kind, rule: Rule, value: Any) -> list[Any]:
    if type(value) is list and (len(value) != 2 or type(value[0]) in (Point, Region, list)):
        return value
    if type(value) is Region:
        return list(value)
    if is_one_point(value):
        return [value]
    if isinstance(value, Board) or not isinstance(value, Iterable):
        hint = " (for no points, return [])" if value is None else ""
        what = "a board" if isinstance(value, Board) else f"{value!r:.60}"
        raise RuleError(kind, rule, f"returned {what}{hint}")
    return list(value)


def _bad_point(kind: Kind, rule: Rule, error: Exception) -> RuleError:
    return RuleError(kind, rule, f"returned a bad point: {str(error).rstrip('.')}")


def as_region(kind: Kind, rule: Rule, board: Board, value: Any) -> Region:
    if type(value) is Region and value._grid is board._grid:
        return value
    items = [value] if type(value) is Region else _items(kind, rule, value)
    try:
        return board.region(items)
    except (TypeError, ValueError) as error:
        raise _bad_point(kind, rule, error) from None


def as_groups(rule: Rule, board: Board, value: Any, prey: Player | None) -> list[Region]:
    """What a capture with a choice returned: each item is a piece, or several taken together.

    Only the pieces of `prey` count, or with None, those of both sides.
    """
    groups: list[Region] = []
    used = board.grid.nowhere
    for item in _items("captures", rule, value):
        points = as_region("captures", rule, board, item)
        if not points or not (group := points & board.pieces(prey)):
            continue
        if not (shared := group & used):
            groups.append(group)
            used |= group
        elif group not in groups:
            fault = f"has {shared} in two of its choices, so a click cannot tell them apart"
            raise RuleError("captures", rule, fault, "Put each piece in one choice at most.")
    return groups


def as_moves(rule: Rule, board: Board, start: Point, value: Any) -> list[Move]:
    """What a move rule returned: each item is where a move ends, or the list of its stops."""
    if type(value) is Region:
        return moves_to(start, as_region("moves", rule, board, value)) if value else []
    if not (items := _items("moves", rule, value)):
        return []
    paths: list[tuple[Point, ...]] = []
    points = board._grid.names
    for item in items:
        if type(item) is Point and item in points:
            paths.append((start, item))
            continue
        if type(item) is Region:
            item = as_region("moves", rule, board, item)
        stops = [item] if is_one_point(item) or not isinstance(item, Iterable) else item
        try:
            paths.append((start, *map(board.point, stops)))
        except (TypeError, ValueError) as error:
            raise _bad_point("moves", rule, error) from None
    moves = board.grid.tables[MovesByPath]
    return [moves[path] for path in paths if len(path) > 1]


def as_board(rule: Rule, board: Board, value: Any) -> Board:
    if not isinstance(value, Board):
        raise RuleError("effects", rule, f"returned {value!r:.60}")
    if value.grid is not board.grid:
        advice = "An effect changes the pieces, and never the board that they stand on."
        raise RuleError("effects", rule, _how_it_was_reshaped(board, value), advice)
    return value


def _how_it_was_reshaped(board: Board, other: Board) -> str:
    if str(board.grid) != str(other.grid):
        return f"was given a {board.grid} board, and returned a {other.grid} one"
    layout = board.grid.layout
    if holes := sorted(board.holes ^ other.holes):
        what = "a new hole" if holes[0] in other.holes else "no hole"
        return f"returned a board with {what} at {layout.name(holes[0])}"
    return "returned a board with other lines, or other marked points"


def as_passing(rule: Rule, value: Any) -> Passing:
    for word in get_args(Passing):
        if isinstance(value, str) and value == word:
            passing: Passing = word
            return passing
    raise RuleError("passing", rule, f"returned {value!r:.60}")


def as_result(rule: Rule, value: Any) -> Result:
    if isinstance(value, Result) and value.winner in ("X", "O", None):
        return value
    if isinstance(value, str) and value in _WINNERS:
        return Result(_WINNERS[value], name_of(rule).replace("_", " "))
    raise RuleError("endings", rule, f"returned {value!r:.60}")
