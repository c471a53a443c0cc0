from collections import Counter
from dataclasses import replace

import ipywidgets
import pytest

from capture_tutorial import check, hint, try_out
from capture_tutorial.checker.attempt import Attempt, attempt
from capture_tutorial.checker.diagnosis import Finding
from capture_tutorial.checker.diagnosis.source import Line
from capture_tutorial.checker.feedback import Feedback
from capture_tutorial.checker.hints import Hints, shuffled
from capture_tutorial.checker.scenes import difference_in
from capture_tutorial.checker.verdict import Verdict
from capture_tutorial.core.grid import Point
from capture_tutorial.course import COURSE
from capture_tutorial.drawing.art import Geometry, around_the_board
from capture_tutorial.execution.live import Live
from capture_tutorial.jupyter import commands
from capture_tutorial.widgets.page import page_support

from ..panels.screen import Screen

SLIDES = COURSE.exercises["slides"]
ONE_STEP = SLIDES.compiled(SLIDES.solution.replace("while", "if"))
each_exercise = pytest.mark.parametrize("exercise", COURSE.exercises.values(), ids=lambda e: e.name)


@pytest.fixture
def checked(monkeypatch):
    def checked(function):
        shown = []
        with monkeypatch.context() as patch:
            patch.setattr(commands, "present", lambda *things: shown.extend(things))
            assert check(function) is None
        (panel,) = shown
        return Screen(panel)

    return checked


def panel_for(exercise, function, verdict):
    return Feedback(exercise, function, verdict, Hints(Counter(), exercise))


def slides_fail():
    call = SLIDES.board_of("X../O../..."), ((0, 0),)
    yours, right = (attempt(SLIDES, function, call) for function in (ONE_STEP, SLIDES.reference))
    difference = difference_in(SLIDES, call, yours)
    return Verdict("failed", difference.sentence, call, yours, right.answer, difference=difference)


def test_a_failure_is_one_card_live_and_saved():
    verdict = replace(
        slides_fail(),
        finding=Finding("run", "Look at `a < b`.", (Line(3, "if a < b:"),)),
        stages={"turns": True, "ko": False},
    )
    screen = Screen(panel_for(SLIDES, ONE_STEP, verdict))
    assert [screen.marks(mark) for mark in ("asked", "right", "missed")] == [{"A3"}, {"B3"}, {"C3"}]
    assert len(screen.frame.scenes) == 1
    shown, _, folded = screen.html.partition("<details>")
    assert "<code>a &lt; b</code>" in shown and " 3  if a &lt; b:</pre>" in shown
    assert "Expected: [(0, 1), (0, 2)]" in folded and "slides(Board" in folded
    data, metadata = screen.panel.picture()._repr_mimebundle_()
    for words in ("slides: failed", "You missed C3.", "Done: turns. Next: ko.", "hint(slides)"):
        assert words in data["text/plain"] and words in metadata["image/png"]["alt"]


def test_points_off_the_board_are_drawn_off_it(checked):
    exercise = COURSE.exercises["neighbours"]
    screen = checked(exercise.compiled(exercise.solution.replace("0 <= ", "")))
    (scene,) = screen.frame.scenes
    assert scene.outside == ((-1, 0), (0, -1))
    drawn = {place for place, _ in around_the_board(scene)}
    (x, y), cell = Geometry.of(scene).centre(Point(-1, -1)), Geometry.of(scene).cell
    assert drawn == set(scene.outside) and min(x, y) >= cell / 2


def test_step_through_opens_at_the_moment_that_was_explained_and_has_a_way_back(checked):
    screen = checked(SLIDES.compiled(SLIDES.solution.replace("is None", "== 'O'")))
    (line,) = screen.panel._verdict.finding.lines
    screen.press("Step through")
    listing = screen.frame.listing
    assert listing.lines[listing.lit].split(maxsplit=1) == [str(line.number), line.text]
    assert screen.frame.status.startswith("Looking at")
    screen.press("Back to the result")
    assert screen.frame.status == "slides: failed."


def test_a_call_that_was_stopped_is_not_offered_to_paste():
    verdict = replace(slides_fail(), yours=Attempt(None, "endless", "It was stopped."))
    panel = panel_for(SLIDES, ONE_STEP, verdict)
    assert "slides(Board" not in repr(panel.current().folded)


@each_exercise
def test_every_button_works_for_every_exercise_and_leaves_no_widget(exercise):
    page_support()  # all panels share it, and it stays
    before = len(ipywidgets.widgets.widget._instances)
    screen = Screen(panel_for(exercise, exercise.reference, Verdict("passed", "It is right.")))
    assert not screen.frame.scenes
    screen.press("Step through")
    assert screen.frame.listing and screen.frame.tone == "plain"
    screen.press("Back to the result")
    screen.press("Try it on a board")
    assert len(screen.frame.scenes) == 1 and screen.frame.tone != "bad"
    screen.view.close()
    assert len(ipywidgets.widgets.widget._instances) == before


def test_a_game_opens_on_the_move_that_differs(checked):
    ko = COURSE.exercises["ko"]
    screen = checked(ko.compiled("def ko(after):\n    return False"))
    (retaken,) = screen.frame.scenes
    assert screen.marks("last") and screen.marks("captured")
    screen.press("Back")
    screen.press("Back")
    assert screen.frame.scenes[0].board == retaken.board


def test_hints_add_up_and_end_in_the_solution(capsys):
    ladder = [*SLIDES.hints, "\n".join(shuffled(SLIDES)), SLIDES.solution]
    for given in range(1, len(ladder) + 2):
        hint("slides")
        shown = capsys.readouterr().out
        assert [text for text in ladder if text in shown] == ladder[:given]


def test_the_button_and_the_call_share_hints_which_outlast_the_panel(checked):
    stub = SLIDES.compiled(SLIDES.starter)
    screen = checked(stub)
    screen.press("Hint")
    hint("slides")
    screen.panel.after_a_cell()
    for frame in (screen.frame, checked(stub).frame):
        assert [note.text for note in (*frame.folded, *frame.notes)] == list(SLIDES.hints[:2])
    passed = checked(SLIDES.reference)
    assert not passed.frame.notes
    passed.press("Hint")
    assert [note.text for note in passed.frame.notes] == [SLIDES.hints[1]]


@each_exercise
def test_the_shuffled_lines_are_the_solutions_in_a_wrong_order(exercise):
    function = exercise.solution.rpartition("\n\n\n")[2]
    right = [line.strip() for line in function.splitlines() if line.strip()]
    assert shuffled(exercise) != right and sorted(shuffled(exercise)) == sorted(right)


def test_both_of_two_points_can_be_chosen():
    exercise = COURSE.exercises["is_hop"]
    panel = try_out(exercise.reference)
    for start, end in list(exercise.calls.asks(panel.value.board))[::37]:
        panel.click(start)
        assert panel.message == "Click the end."
        panel.click(end)
        assert panel.value.arguments == (start, end)


@pytest.mark.parametrize("name", ["chain_at", "hops", "ko", "play_go"])
def test_a_stand_in_is_not_called_the_learners(name):
    exercise = COURSE.exercises[name]
    live = Live({}, exercise.reference, exercise.is_untouched)
    shown = repr(try_out(live).current())
    assert f"runs our {name}" in shown and f"your {name}" not in shown
