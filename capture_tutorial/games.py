"""The ready-made games. Each is a few lines that put rules together."""

import inspect
from collections.abc import Callable, Iterable
from functools import partial, wraps
from typing import Literal, ParamSpec

from . import rules
from .core.arguments import require_true_or_false
from .core.board import Board
from .core.contract import Rule
from .core.game import Game, Recipe
from .core.grid import AROUND, DIAGONAL, SIDES, Point
from .core.move import Move
from .core.region import Region
from .rules import convert, remove
from .shortcuts.checkers import CheckersShortcut
from .shortcuts.go import GoShortcut
from .shortcuts.reversi import ReversiShortcut

__all__ = [
    "checkers",
    "fanorona",
    "first_capture",
    "full_surround",
    "go",
    "hop",
    "morris",
    "reversi",
    "simple",
    "surround",
]

_TWO_EACH = """
    . O . O .
    . . . . .
    . . . . .
    . . . . .
    . X . X .
"""
_TWELVE_EACH = "OOOOOO\n" * 2 + "......\n" * 2 + "XXXXXX\n" * 2
Ko = Literal["none", "simple", "positional", "situational"]
KO_RULES: dict[Ko, tuple[Rule, ...]] = {
    "none": (),
    "simple": (rules.ko,),
    "positional": (rules.positional_superko,),
    "situational": (rules.situational_superko,),
}


P = ParamSpec("P")


def _ready_made(make: Callable[P, Game]) -> Callable[P, Game]:
    """Record in each game the call that made it, so that a saved game can make it again."""
    signature = inspect.signature(make)

    @wraps(make)
    def with_recipe(*arguments: P.args, **keywords: P.kwargs) -> Game:
        game, call = make(*arguments, **keywords), signature.bind(*arguments, **keywords)
        call.apply_defaults()
        vars(game).update(recipe=Recipe(make.__name__, dict(call.arguments)))
        return game

    return with_recipe


@_ready_made
def simple() -> Game:
    """Step onto an enemy to remove it."""
    return Game("Simple capture", _TWO_EACH, moves=[rules.steps, rules.attacks])


@_ready_made
def hop() -> Game:
    """Jump over an enemy to remove it."""
    return Game("Hop capture", _TWO_EACH, [rules.steps, rules.hops], [remove(rules.hopped)])


@_ready_made
def surround(diagonals: bool = False) -> Game:
    """Close both ends of a line of enemies to convert it."""
    require_true_or_false(diagonals=diagonals)
    lines = partial(rules.flanked, directions=AROUND if diagonals else SIDES)
    return Game("Surround capture", _TWO_EACH, [rules.steps], [convert(lines)])


@_ready_made
def full_surround(edges: bool = False) -> Game:
    """Hold all eight cells around an enemy to convert it."""
    require_true_or_false(edges=edges)
    ringed = partial(rules.enclosed, edges=edges)
    return Game("Full surround capture", _TWELVE_EACH, [rules.steps], [convert(ringed)])


@_ready_made
def go(
    size: int | tuple[int, int] = 9, ko: Ko = "simple", suicide: bool = False, komi: float = 7.5
) -> Game:
    """Go, on a square board or one of (rows, cols)."""
    if ko not in KO_RULES:
        raise ValueError(f"There is no ko rule {ko!r}. Choose from {', '.join(KO_RULES)}.")
    require_true_or_false(suicide=suicide)
    rows, cols = size if isinstance(size, tuple | list) else (size, size)
    captures, bans = [remove(rules.smothered)], list(KO_RULES[ko])
    if suicide:
        captures.append(remove(rules.self_smothered))
    else:
        bans.insert(0, rules.no_suicide)
    game = Game(
        "Go",
        Board(rows, cols, look="go"),
        placements=[rules.anywhere],
        captures=captures,
        bans=bans,
        endings=[rules.two_passes],
        passing="always",
        repetitions=None,
        avoid=[rules.own_eyes],
        scoring=rules.AreaScoring(komi),
    )
    return game.refereed_by(GoShortcut)


@_ready_made
def first_capture(size: int | tuple[int, int] = 9) -> Game:
    """Go in which the first capture wins."""
    endings = [rules.capture_target(1), rules.two_passes]
    return go(size).variant(name="First capture", endings=endings, scoring=None)


@_ready_made
def reversi() -> Game:
    """Place a disc so that it converts a line. Most discs wins."""
    game = Game(
        "Reversi",
        Board(8, look="discs").put(["D4", "E5"], "X").put(["D5", "E4"], "O"),
        placements=[rules.anywhere],
        captures=[convert(partial(rules.flanked, directions=AROUND))],
        bans=[rules.captures_only],
        endings=[rules.most_pieces],
        passing="when stuck",
        repetitions=None,
    )
    return game.refereed_by(ReversiShortcut)


def _checker_moves(board: Board, start: Point) -> Iterable[object]:
    """A diagonal step, or hops for as long as they last. Only a king may go backwards."""
    directions = rules.forward(board, start, DIAGONAL)
    steps, jumps = rules.steps(board, start, directions), rules.hop_chains(board, start, directions)
    if not jumps:
        return steps
    if board.wrap and start not in board.kings:
        far_row = 0 if board[start] == "X" else board.rows - 1
        jumps = [_as_far_as(far_row, landings) for landings in jumps]
    return [*steps, *jumps]


def _as_far_as(row: int, landings: tuple[Point, ...]) -> tuple[Point, ...]:
    """Being crowned ends a man's move, even where the board goes on."""
    rows = [point.row for point in landings]
    return landings[: rows.index(row) + 1] if row in rows else landings


def _checker_captures(board: Board, move: Move) -> Region:
    """The enemies that the move jumped over."""
    if board.wrap:  # a hop backwards may then lead to the same cell
        return rules.hopped(board, move, rules.forward(board, move.end, DIAGONAL))
    return rules.hopped(board, move)


@_ready_made
def checkers(quiet_moves: int = 80) -> Game:
    """English draughts, drawn after `quiet_moves` moves in a row with no capture or man's move."""
    game = Game(
        "Checkers",
        ".O.O.O.O\nO.O.O.O.\n.O.O.O.O\n........\n........\nX.X.X.X.\n.X.X.X.X\nX.X.X.X.",
        moves=[_checker_moves],
        captures=[remove(_checker_captures)],
        effects=[rules.crown],
        bans=[rules.must_capture],
        endings=[rules.progress_limit(quiet_moves)],
        repetitions=None,
        look="checkered",
    )
    return game.refereed_by(CheckersShortcut)


def _morris_moves(board: Board, start: Point) -> Region:
    """One step along a line. A side that is down to three men may fly to any empty point."""
    is_flying = len(board.pieces(board.owner(start))) == 3
    return board.empty if is_flying else rules.steps(board, start)


@_ready_made
def morris(in_hand: int = 9) -> Game:
    """Nine Men's Morris. Make a line of three, and choose an enemy to remove."""
    squares = ["A1 G1 G7 A7 A1", "B2 F2 F6 B6 B2", "C3 E3 E5 C5 C3"]
    spokes = ["A4 B4 C4", "E4 F4 G4", "D1 D2 D3", "D5 D6 D7"]
    return Game(
        "Nine Men's Morris",
        Board(7, look="go", lines=squares + spokes),
        in_hand=in_hand,
        placements=[rules.anywhere],
        moves=[_morris_moves],
        captures=[remove(rules.milled, choose=True)],
        endings=[rules.fewer_than(3)],
    )


def _ahead_or_behind(board: Board, move: Move) -> list[Region]:
    """The line of enemies that a step went towards, or the one that it went away from."""
    return [rules.approached(board, move), rules.withdrawn(board, move)]


@_ready_made
def fanorona() -> Game:
    """Step towards a line of enemies, or away from one, to remove it."""
    start = """
        lines A1-J1 A2-J2 A3-J3 A4-J4 A5-J5
        lines A1-A5 B1-B5 C1-C5 D1-D5 E1-E5 F1-F5 G1-G5 H1-H5 J1-J5
        lines A1-E5-J1 A5-E1-J5 A3-C5-G1-J3 A3-C1-G5-J3
        O O O O O O O O O
        O O O O O O O O O
        O X O X . O X O X
        X X X X X X X X X
        X X X X X X X X X
    """
    return Game(
        "Fanorona",
        start,
        moves=[rules.steps],
        captures=[remove(_ahead_or_behind, choose=True)],
        bans=[rules.one_tour, rules.must_capture],
        extra_turns=[rules.has_captured],
        passing="to stop",
        look="go",
    )
