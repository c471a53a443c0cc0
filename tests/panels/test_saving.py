"""Whatever a board can save, that board can open."""

import pytest

from capture_tutorial import Board, games, load_game, play, review, rules, save_game, sgf
from capture_tutorial.course import COURSE
from capture_tutorial.projector.panel import Classroom

from .screen import Screen

OWN_GO = games.go(5, komi=0.5).variant(bans=[rules.no_suicide])
STARTS = {
    "go": games.go(5).start(),
    "own go": OWN_GO.start(),
    "torus": OWN_GO.start(Board(5, look="go", wrap=True)),
    "hexagons": games.go().start(Board(5, look="go", tiling="hex")),
    "first capture": games.first_capture(5).start(),
    "checkers": games.checkers().start(),
    "reversi": games.reversi().start(),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(screen, name):
    screen.press("Save")
    screen.set("Save as", name)


def listed(screen):
    screen.press("Open")
    return [name for _, name in screen.widget("Open").options if name]


@pytest.mark.parametrize("resigns", [False, True])
@pytest.mark.parametrize("start", STARTS.values(), ids=STARTS)
def test_a_saved_game_opens_on_its_board_and_reset_starts_anew(start, resigns):
    save_game(games.hop().start(), "another.game")
    screen = Screen(table := play(start, opponent="random"))
    table.enter(start.legal_moves()[0])
    if resigns:
        screen.press("Resign")
    saved = table.state.board, screen.frame.status
    save(screen, "mine")
    screen = Screen(table := play(start))
    (name,) = listed(screen)
    screen.set("Open", name)
    assert (table.state.board, screen.frame.status) == saved
    assert ("resigned" in screen.frame.status) == resigns and table.state.number == 2
    screen.press("Reset")
    assert table.state is start


def test_a_record_is_opened_with_its_komi_and_judged_by_the_boards_rules(tmp_path):
    (tmp_path / "a.sgf").write_text("(;SZ[3]KM[20];B[bb];W[];B[])")
    (tmp_path / "b.sgf").write_text("(;SZ[3]AB[ba][ab];W[aa])")
    screen = Screen(table := play(OWN_GO))
    assert listed(screen) == ["a.sgf", "b.sgf"]
    screen.set("Open", "b.sgf")
    assert "as it was played. Move 1, A3, differs" in table.message and "suicide" in table.message
    screen.press("Open")
    screen.set("Open", "a.sgf")
    assert table.score.points == {"X": 9, "O": 20}


def test_the_classroom_keeps_its_menus_over_an_opened_game():
    save_game(games.simple().start().play("B1-B2"), "a.game")
    screen = Screen(room := Classroom(COURSE))
    screen.press("More")
    screen.set("Tools", True)
    assert listed(screen) == ["a.game"]
    screen.set("Open", "a.game")
    screen.set("Games", True)
    assert room.state.number == 1 and screen.frame.status == "Blue to play."
    assert screen.widget("Game").value == "Simple"


@pytest.mark.parametrize("result", ["W+R", "W+Resign"])
def test_the_viewer_ends_a_resigned_record_with_the_resignation(result):
    viewer = review(sgf.loads(f"(;SZ[5]RE[{result}];B[aa];W[bb])"))
    assert "Black to play" in viewer.current().details
    viewer.go_to(2)
    assert "White wins: Black resigned" in viewer.current().details


def test_checkers_that_was_drawn_by_mens_moves_stays_drawn_when_it_is_saved_again():
    earlier = games.checkers(2).variant(endings=[rules.quiet_limit(2)])
    save_game(earlier.start().play("A3-B4").play("B6-A5"), "a.game")
    save_game(load_game("a.game", games.checkers(2)), "b.game")
    again = load_game("b.game")
    assert again.is_over and again.winner is None
