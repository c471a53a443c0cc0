"""How an answer differs from the right one: in a sentence, and on a board."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from ..core.board import Board
from ..core.messages import joined
from ..drawing.scene import Scene


class Difference(NamedTuple):
    sentence: str
    scene: Scene
    # What became of `point`. The last three are for a referee, and speak of its last move.
    kind: Literal["", "extra", "missed", "changed", "unchanged", "not skipped"] = ""
    point: Any = None
    stage: str = ""  # the one that the fault belongs to, in an exercise that has stages


def named(board: Board, points: Iterable[tuple[int, int]]) -> str:
    """A few points by their names. One that is off the board has none, and stays a pair."""
    names = [board.name(point) if point in board else str(point) for point in points]
    return joined(names if len(names) <= 4 else [*names[:3], f"{len(names) - 3} more"])
