"""The running counts and the list of moves that stand beside a board."""

from ..core import messages
from ..core.state import State


def in_hand(state: State) -> str:
    if not any(state.in_hand.values()):
        return ""
    x, o = (f"{messages.side(state.board, p)} {count}" for p, count in state.in_hand.items())
    return f"\nIn hand: {x}, {o}"


def prisoners(state: State) -> str:
    """Nothing, in a game that has no rule for captures and has seen none."""
    if not state.game.captures and not any(state.captured.values()):
        return ""
    x, o = (f"{messages.side(state.board, p)} {count}" for p, count in state.captured.items())
    return f"Captured so far: {x}, {o}"


def move_list(state: State, most: int = 60) -> str:
    """The latest moves. Laying out hundreds would slow every click; a saved record has them all."""
    played: list[str] = []
    while state.previous and len(played) < most:
        if state.move:
            takes = f" (takes {len(state.taken)})" if state.taken else ""
            played.append(f"{state.number}. {state.move}{takes}".replace(" ", "\u00a0"))
        state = state.previous
    if state.number > 0:
        played.append("…")
    return "  ".join(reversed(played))
