"""Number the cells that a function looked at in one call. It is a fact, and blames no line."""

from ..core.grid import Point
from ..execution.recording import Recording
from .calls.cases import Call
from .exercise import Exercise
from .task import Function

_MOST = 12  # numbers. More than this cannot be followed by eye
_STEPS = 100_000


def looks_in(exercise: Exercise, function: Function, call: Call) -> dict[Point, str]:
    """Each cell has the number of its first look. Nothing, where that would only be clutter."""
    if exercise.calls.plays_whole_games:  # their boards change from look to look
        return {}
    board, recording = call[0], Recording(call[0])
    recording.run(function, *exercise.calls.given(call), max_steps=_STEPS)
    seen = [step.point for step in recording.steps if step.point and step.point in board]
    cells = list(dict.fromkeys(seen))
    if recording.is_full or len(cells) > _MOST or cells == list(board):
        return {}
    return {point: str(number) for number, point in enumerate(cells, 1)}
