"""Number the cells that a function looked at in one call. It is a fact, and blames no line."""

from ..core.grid import Point
from .diagnosis import RecordedCall

_MOST = 12  # numbers. More than this cannot be followed by eye


def looks_in(run: RecordedCall) -> dict[Point, str]:
    """Each cell has the number of its first look. Nothing, where that would only be clutter."""
    if run.exercise.calls.plays_whole_games:  # their boards change from look to look
        return {}
    seen = [step.point for step in run.steps if step.point and step.point in run.board]
    cells = list(dict.fromkeys(seen))
    if not run.is_whole or len(cells) > _MOST or cells == list(run.board):
        return {}
    return {point: str(number) for number, point in enumerate(cells, 1)}
