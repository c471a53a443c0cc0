import random

import ipywidgets
import pytest

from capture_tutorial import classroom, games, play, puzzle, review, sgf
from capture_tutorial.course import COURSE
from capture_tutorial.teaching.setups import GAMES

from ..panels.screen import Screen
from ..positions import KO

RECORD = """(;SZ[4:3]PB[<b>]AB[ba][ab][bc]AW[ca][bb][db][cc];W[]C[<script>];B[cb]
    (;W[da])(;W[bb]))(;SZ[2];B[aa])"""


def test_closing_a_view_leaves_no_widget_behind():
    Screen(play(games.go())).view.close()
    before = len(ipywidgets.widgets.widget._instances)
    screen = Screen(classroom())
    screen.set("Game", "Checkers")
    screen.press("Edit")
    screen.view.close()
    assert len(ipywidgets.widgets.widget._instances) == before


def test_the_viewer_jumps_branches_and_plays_on():
    screen = Screen(viewer := review(sgf.loads(RECORD)))
    viewer.go_to(1)
    assert "&lt;script&gt;" in screen.html and "&lt;b&gt;" in screen.html
    screen.press("Next ko")
    assert viewer.state.number == 2
    screen.set("Variation", 1)
    assert "illegal (ko)" in viewer.message
    screen.press("Back")
    screen.press("Play on")
    viewer.click("D1")
    assert viewer.state.board["D1"] == "O"
    screen.press("Back to the record")
    screen.set("Game", 2)
    assert viewer.state.board.rows == 2


def test_the_classroom_offers_every_game_size_and_position():
    screen = Screen(room := classroom())
    for name, choice in GAMES.items():
        screen.set("Game", name)
        assert name in ("Go", "First capture") or room.state.board == choice.make().board
        for size in choice.sizes:
            screen.set("Size", size)
            assert room.state.board.rows == size and room.state.legal_moves()
    for title in COURSE.positions:
        screen.set("Position", title)
        assert room.state.legal_moves() and screen.frame.tone == "plain"


def test_changing_a_rule_keeps_the_game():
    screen = Screen(room := classroom())
    screen.set("Position", "09 Ko")
    room.click("C3")
    room.click("B3")
    assert room.state.number == 1
    screen.set("Ko", "none")
    room.click("B3")
    assert room.state.number == 2


def test_the_editor():
    screen = Screen(room := classroom())
    screen.press("Edit")
    screen.set("Diagram", "X.\n.")
    screen.press("Use diagram")
    assert "Row 2" in room.message and screen.widget("Diagram").value == "X.\n."
    screen.set("Diagram", KO)
    screen.press("Use diagram")
    screen.set("Erase", True)
    room.click("B3")
    screen.set("White", True)
    room.click("A1")
    assert screen.widget("Diagram").value == ". . O .\nX O . O\nO X O ."
    screen.set("To play", "O")
    screen.press("Play from here")
    assert (room.state.board["A1"], room.state.to_play) == ("O", "O")


@pytest.mark.parametrize("title", COURSE.contrasts)
def test_two_boards_say_where_they_part(title):
    screen = Screen(classroom())
    screen.set("Compare", title)
    moves = COURSE.contrasts[title].moves.replace(", then", "").split()
    for move in moves:
        assert screen.frame.status.startswith("The same")
        screen.set("Move", move)
    assert screen.frame.status == f"They part at move {len(moves)}." and screen.marks("cause", 1)
    screen.press("Undo")
    assert screen.frame.status.startswith("The same")


@pytest.mark.parametrize("make", [classroom, puzzle, lambda: review(sgf.loads(RECORD))])
def test_random_use_of_every_control_raises_nothing(make, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(
        "capture_tutorial.panels.panel.describe", lambda e: pytest.fail(repr(e))
    )  # any unplanned error
    rng, screen = random.Random(0), Screen(make())
    for _ in range(1500):
        control = rng.choice([c for row in screen.frame.controls for c in row if c.enabled])
        point = rng.choice(list(screen.frame.scenes[0].board))
        if rng.random() < 0.5 or control.kind == "upload":
            screen.panel.click(point)
        elif control.kind == "button":
            screen.press(control.label)
        elif control.kind == "entry":
            screen.set(control.label, rng.choice(["B2", "a1-b2", "pass", "?"]))
        elif control.kind == "menu":
            option = rng.choice([option for option in control.options if option != "search"])
            screen.set(control.label, option[1] if isinstance(option, tuple) else option)
        else:
            values = {"toggle": [True, False], "area": ["X.\n.O", "Z"], "slider": [0, 1, 2]}
            screen.set(control.label, rng.choice(values[control.kind]))
        assert [canvas._scene for canvas in screen.view._canvases] == list(screen.frame.scenes)
