"""Rules that forbid a move. A ban sees the state that the move would lead to."""

from ..core.board import Board
from ..core.grid import Direction, Point, heading
from ..core.internals.quick import filtered_by, screened_by
from ..core.move import IllegalMove, Move
from ..core.outcome import outcome
from ..core.referee import objection, offered
from ..core.state import State
from . import screens


def last_step(after: State) -> tuple[State, Move]:
    """The state before this one, and the move between them."""
    if after.previous is None or after.move is None:
        raise ValueError("A ban judges the state after a move, and no move led to this one.")
    return after.previous, after.move


@screened_by(screens.captures_only)
def captures_only(after: State) -> IllegalMove | None:
    """Every move has to capture, as in Reversi."""
    if after.taken:
        return None
    _, move = last_step(after)
    message = f"{move} would capture nothing, and in this game every move must capture."
    return IllegalMove(message, "no_capture", [move.end])


@filtered_by(screens.must_capture)
def must_capture(after: State) -> IllegalMove | None:
    """If any move captures, one of those has to be played, as in checkers."""
    if after.taken:
        return None
    before, _ = last_step(after)
    refusal = None
    for other in offered(before):
        result = outcome(before, other)
        if result.taken:
            message = "You must capture when you can"
            if not objection(result):
                return IllegalMove(f"{message}, and {other} captures.", "must_capture", other.path)
            refusal = IllegalMove(f"{message}, though another rule forbids it.", "must_capture")
    return refusal


def has_captured(after: State) -> bool:
    """An extra turn: a move that captures earns another."""
    return bool(after.taken)


def one_tour(after: State) -> IllegalMove | None:
    """A turn goes on only with the same piece, which captures again, as in Fanorona.

    It visits no point twice, and never takes the same direction twice running.
    """
    before, move = last_step(after)
    if not before.turn:
        return None
    board, last = before.board, before.turn[-1]
    if move.start != last.end:
        why = f"Only the piece on {board.name(last.end)} may go on."
    elif any(move.end in earlier.path for earlier in before.turn):
        why = f"The piece has been on {board.name(move.end)} already in this turn."
    elif last.start and _way(board, *last.path[-2:]) == _way(board, *move.path[:2]):
        why = "The piece may not go the same way twice running."
    elif not after.taken:
        why = "A turn goes on only by capturing."
    else:
        return None
    return IllegalMove(f"{why} Pass, if you want to stop.", "one_tour", [move.end])


def _way(board: Board, start: Point, end: Point) -> Direction:
    """The direction of a step, which may cross a seam, or of a longer leg such as a hop."""
    return board.direction(start, end) or heading(start, end)
