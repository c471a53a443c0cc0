"""Rules that forbid a move. A ban sees the state that the move would lead to."""

from ..core.internals.quick import filtered_by, screened_by
from ..core.move import IllegalMove, Move
from ..core.referee import objection, offered, outcome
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
