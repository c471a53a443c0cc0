"""What is forbidden? A ban sees the state that the move would lead to."""

from ..core.move import IllegalMove, Move
from ..core.referee import offered, outcome
from ..core.state import State


def last_step(after: State) -> tuple[State, Move]:
    """The state before this one, and the move between them."""
    if after.previous is None or after.move is None:
        raise ValueError("A ban judges the state after a move, and no move led to this one.")
    return after.previous, after.move


def captures_only(after: State) -> IllegalMove | None:
    """Every move has to capture, as in Reversi."""
    if after.taken:
        return None
    _, move = last_step(after)
    message = f"{move} would capture nothing, and in this game every move must capture."
    return IllegalMove(message, "no_capture", [move.end])


def must_capture(after: State) -> IllegalMove | None:
    """If any move captures, one of those has to be played, as in checkers."""
    if after.taken:
        return None
    before, _ = last_step(after)
    for other in offered(before):
        if outcome(before, other).taken:
            message = f"You must capture when you can, and {other} captures."
            return IllegalMove(message, "must_capture", other.path)
    return None
