"""An answer that never ends is stopped, whichever way it is run."""

from collections import Counter

import pytest

from capture_tutorial import try_out
from capture_tutorial.checker.feedback import Feedback
from capture_tutorial.checker.hints import Hints
from capture_tutorial.checker.verdict import Check
from capture_tutorial.course import COURSE

STOPPED = "did not finish"
# One of each way to be played with. The last three are called through a wrapper of ours.
TYPICAL = ["steps", "ko", "play_go", "chain_at", "line_from", "is_enclosed", "split_pair"]
NAMES = [
    pytest.param(name, marks=() if name in TYPICAL else pytest.mark.sweep)
    for name in COURSE.exercises
]


def endless(exercise):
    # Sleeping is charged in steps, so this loop runs out of them at once.
    body = "import time\n    while True:\n        time.sleep(1000)"
    return exercise.compiled(f"{exercise.heading}\n    {body}")


def words(panel):
    frame = panel.current()
    return " ".join([frame.status, frame.message, *(scene.caption for scene in frame.scenes)])


def press(panel, label):
    (control,) = (c for row in panel.current().controls for c in row if c.label == label)
    panel.act(control.action)


def clicked_until_stopped(panel, exercise):
    """Whether the board says that the function was stopped, at once or after a right move."""
    said = words(panel)
    right = try_out(exercise.reference)
    if hasattr(right, "state"):
        points = next(move.path for move in right.state.legal_moves() if move.path)
    else:
        points = [(0, 0)]
    for point in points:
        panel.click(point)
        said += words(panel)
    return STOPPED in said


@pytest.mark.parametrize("name", NAMES)
def test_a_loop_is_stopped_in_the_check_and_behind_each_of_its_buttons(name):
    exercise = COURSE.exercises[name]
    function = endless(exercise)
    verdict = Check(exercise, function).verdict()
    assert STOPPED in verdict.message
    card = Feedback(exercise, function, verdict, Hints(Counter(), exercise))
    press(card, "Try it on a board")
    assert clicked_until_stopped(card, exercise)
    press(card, "Back to the result")
    press(card, "Step through")
    assert STOPPED in words(card)
