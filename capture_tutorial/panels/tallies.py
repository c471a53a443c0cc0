"""The running counts and the list of moves that stand beside a board."""

from ..core import messages
from ..core.state import State


def counts(state: State) -> str:
    """The captures, unless the game has no rule for them and has seen none; and the hands."""
    captures = ""
    if state.game.captures or any(state.captured.values()):
        captures = f"Captured so far: {messages.for_each_side(state.board, state.captured)}"
    return f"{captures}\n{messages.hands(state)}".strip()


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
