from dataclasses import replace

import ipywidgets
import pytest

from capture_tutorial import check, hint, try_out
from capture_tutorial.course import COURSE, calls
from capture_tutorial.execution.live import Live
from capture_tutorial.exercises.attempt import Attempt, attempt
from capture_tutorial.exercises.checker import Verdict
from capture_tutorial.exercises.diagnosis import Finding
from capture_tutorial.exercises.feedback import Feedback
from capture_tutorial.exercises.hints import Hints, shuffled
from capture_tutorial.exercises.session import Session

from ..panels.screen import Screen

SLIDES = COURSE.exercises["slides"]
ONE_STEP = SLIDES.compiled(SLIDES.solution.replace("while", "if"))
each_exercise = pytest.mark.parametrize("exercise", COURSE.exercises.values(), ids=lambda e: e.name)


@pytest.fixture
def checked(monkeypatch):
    def checked(function):
        shown = []
        with monkeypatch.context() as patch:
            patch.setattr(calls, "present", lambda *things: shown.extend(things))
            assert check(function) is None
        (panel,) = shown
        return Screen(panel)

    return checked


def panel_for(exercise, function, verdict):
    return Feedback(exercise, function, verdict, Hints(Session(COURSE), exercise))


def slides_fail():
    call = SLIDES.board_of("X../O../..."), ((0, 0),)
    yours, right = (attempt(SLIDES, function, call) for function in (ONE_STEP, SLIDES.reference))
    return Verdict("failed", "It is wrong.", call, yours, right.answer)


def test_a_failure_shows_both_answers_live_and_saved():
    verdict = replace(
        slides_fail(),
        finding=Finding("line", "", "Look at:\n    if a < b:"),
        remark="A point is listed twice.",
        stages={"turns": True, "ko": False},
    )
    screen = Screen(panel_for(SLIDES, ONE_STEP, verdict))
    assert (screen.marks("found", 0), screen.marks("found", 1)) == ({"B3"}, {"B3", "C3"})
    assert screen.marks("cause") == {"C3"} and screen.marks("selected") == {"A3"}
    assert "    if a &lt; b:</pre>" in screen.view._heading.value
    assert "Expected: [(0, 1), (0, 2)]" in screen.view._captions.value
    data, metadata = screen.panel.picture()._repr_mimebundle_()
    for words in ("slides: failed", "listed twice", "turns done; ko not yet", "slides(Board"):
        assert words in data["text/plain"] and words in metadata["image/png"]["alt"]


def test_step_through_runs_the_failing_call_and_has_a_way_back():
    screen = Screen(panel_for(SLIDES, ONE_STEP, slides_fail()))
    screen.press("Step through")
    assert screen.frame.scenes[0].board.lines() == ["X..", "O..", "..."]
    while not screen.widget("Next").disabled:
        screen.press("Next")
    assert screen.frame.message == "It returns B3"
    screen.press("Back to the result")
    assert screen.frame.status == "slides: failed."


def test_a_call_that_was_stopped_is_not_offered_to_paste():
    verdict = replace(slides_fail(), yours=Attempt(None, "endless", "It was stopped."))
    panel = panel_for(SLIDES, ONE_STEP, verdict)
    assert "slides(Board" not in repr(panel) and not panel.current().notes


@each_exercise
def test_every_button_works_for_every_exercise_and_leaves_no_widget(exercise):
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
    yours, right = screen.frame.scenes
    assert yours.board != right.board and screen.marks("forbidden", 1)
    screen.press("Back")
    yours, right = screen.frame.scenes
    assert yours.board == right.board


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
        assert [note.text for note in frame.notes] == list(SLIDES.hints[:2])
    passed = checked(SLIDES.reference)
    assert not passed.frame.notes
    passed.press("Hint")
    assert len(passed.frame.notes) == 2


@each_exercise
def test_the_shuffled_lines_are_the_solutions_in_a_wrong_order(exercise):
    right = [line.strip() for line in exercise.solution.splitlines() if line.strip()]
    assert shuffled(exercise) != right and sorted(shuffled(exercise)) == sorted(right)


def test_both_of_two_points_can_be_chosen():
    exercise = COURSE.exercises["is_hop"]
    panel = try_out(exercise.reference)
    for start, end in list(exercise.asks(panel.value.board))[::37]:
        panel.click(start)
        assert panel.message == "Click the end."
        panel.click(end)
        assert panel.value.arguments == (start, end)


@pytest.mark.parametrize("name", ["chain_at", "hops", "ko", "play_go"])
def test_a_stand_in_is_not_called_the_learners(name):
    exercise = COURSE.exercises[name]
    live = Live({}, exercise.reference, exercise.is_untouched)
    shown = repr(try_out(live))
    assert f"runs our {name}" in shown and f"your {name}" not in shown
