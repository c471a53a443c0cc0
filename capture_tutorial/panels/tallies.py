"""The running counts and the list of moves that stand beside a board."""

from ..core import messages
from ..core.players import Player
from ..core.state import State


def _for_each_side(state: State, counts: dict[Player, int]) -> str:
    return ", ".join(f"{messages.side(state.board, p)} {count}" for p, count in counts.items())


def in_hand(state: State) -> str:
    if not any(state.in_hand.values()):
        return ""
    return f"\nIn hand: {_for_each_side(state, state.in_hand)}"


def prisoners(state: State) -> str:
    """Nothing, in a game that has no rule for captures and has seen none."""
    if not state.game.captures and not any(state.captured.values()):
        return ""
    return f"Captured so far: {_for_each_side(state, state.captured)}"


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
