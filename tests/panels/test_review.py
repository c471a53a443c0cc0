from pathlib import Path

import pytest
from sgfmill import sgf as sgfmill_sgf

from capture_tutorial import Board, games, load_game, play, review, sgf

from .screen import Screen

PROBLEM = (
    "(;SZ[5]AB[aa]AW[ba]PL[W]LB[ab:A][cc:a\\]\nb][zz:off]TR[aa]SQ[ba]CR[dd:de]MA[ee][x]C[A or B?]"
    "(;W[ab]L[cc][dd];B[ca])(;W[bb];B[ab];W[ac])(;W[]))"
)
# Black has columns A to C, and White D and E. The white stone on A2 is dead.
WALLS = "AB[ca:cc]AW[da:dc][ab]"
RECORD = "(;SZ[5:3]KM[0.5]PB[Ann]PW[Bo]BR[5k]DT[2020-02-02]HA[0]RU[Japanese]RE[{}]" + WALLS + "{})"


def labels(screen):
    scene = screen.frame.scenes[0]
    return {scene.board.name(point): text for point, text in scene.labels.items()}


def saved(screen, name="game"):
    screen.press("Save")
    screen.panel.act(screen.view._controls["entry", "Save as"].action, name)
    (path,) = Path().glob(f"{name}.*")
    return path


def test_labels_marks_and_the_turn_are_shown():
    screen = Screen(review(sgf.loads(PROBLEM)))
    assert labels(screen) == {"A4": "A", "C3": "a] b", "B4": "2"} and "White to play" in screen.html
    marks = [screen.marks(kind) for kind in ("triangle", "square", "circle", "cross", "move")]
    assert marks == [{"A5"}, {"B5"}, {"D2", "D1"}, {"E1"}, {"A4"}]
    screen.press("Next")
    assert labels(screen) == {"C3": "a", "D2": "b"} and not screen.marks("triangle")


def test_a_click_enters_a_variation_and_a_button_leads_back():
    screen = Screen(viewer := review(sgf.loads(PROBLEM)))
    viewer.click("E5")
    assert "does not go on there" in viewer.message and viewer.state.number == 0
    viewer.click("B4")
    screen.press("Last")
    assert str(viewer.state.move) == "A3" and "in a variation" in viewer.current().status
    screen.press("First")
    assert "This line leaves the main line after move 0" in viewer.message
    screen.press("Next")
    screen.press("Main line")
    assert viewer.state.number == 0 and "main line" not in viewer.message
    screen.press("Last")
    assert str(viewer.state.move) == "C5"


def test_a_record_of_another_length_gets_a_slider_of_its_own():
    screen = Screen(viewer := review(sgf.loads(PROBLEM)))
    first = screen.widget("Move")
    screen.press("Next")
    assert screen.widget("Move") is first and not screen.widget("Open").accept
    viewer.act(viewer.open, sgf.loads("(;;B[aa];W[bb];B[cc];W[dd])"))
    assert screen.widget("Move") is not first and screen.widget("Move").max == 4


@pytest.mark.parametrize("holed", [False, True])
def test_dead_stones_come_back_and_so_does_the_winner(holed):
    board = Board.from_text(f"..XO{'.~'[holed]}\n..XO.\n..XO.\nO.XO.\n..XO.")
    screen = Screen(table := play(games.go(komi=0.5).start(board).play("pass").play("pass")))
    table.click("A2")
    counted, path = table.score, saved(screen)
    assert counted.result.winner == table.state.winner == "X"
    for name in ("second", "third"):
        screen = Screen(review(path))
        screen.press("Last")
        assert screen.marks("dead") == {"A2"} and "Black wins" in screen.html
        screen.press("Play on")
        assert screen.panel.inner.score == counted
        assert saved(screen, name).read_bytes() == path.read_bytes()
    if holed:
        assert play(load_game(path)).score == counted
    else:
        theirs = sgfmill_sgf.Sgf_game.from_bytes(path.read_bytes())
        assert theirs.get_last_node().get("TB") == {(r, c) for r in range(5) for c in range(2)}
        assert (theirs.root.get("RE"), theirs.root.get("RU")) == ("B+4.5", "Chinese")


@pytest.mark.parametrize(
    ("result", "moves", "start", "more", "wanted"),
    [
        ("W+R", ";B[];W[]", "Last", [], "W+R"),
        ("W+R", ";B[aa]", "Last", ["E3"], "W+R"),
        ("W+R", ";B[aa]", "Last", ["pass", "pass"], "W+R"),
        ("W+R", ";B[aa]", "First", ["B3"], None),
        ("B+9", ";B[];W[]", "Last", [], "B+9"),
        ("B+9", ";B[];W[]", "Last", ["A2"], "B+2.5"),
    ],
)
def test_playing_on_keeps_what_the_record_said(result, moves, start, more, wanted):
    record = sgf.loads(RECORD.format(result, moves))
    screen = Screen(review(record))
    if start == "Last":
        screen.press("Last")
    screen.press("Play on")
    table = screen.panel.inner
    for move in more:
        screen.panel.act(table.enter, move)
    assert ("count territory and prisoners" in table.message) == bool(table.score)
    again = sgf.load(path := saved(screen))
    assert again.info.pop("result", None) == wanted and "BR[5k]" in path.read_text()
    assert again.info == {key: text for key, text in record.info.items() if key != "result"}
    assert len(again.info) == 5


def test_a_records_dead_stones_outlast_the_passes_that_it_lacks():
    table = play(sgf.loads(RECORD.format("B+2.5", ";B[ba]TB[ab]")).steps[-1].state)
    table.enter("pass")
    table.enter("pass")
    assert table.score.margin == "B+2.5"


def test_a_variation_may_begin_with_a_comment():
    screen = Screen(review(sgf.loads("(;SZ[5](;C[Right];B[bb])(;C[Wrong];B[cc]))")))
    assert screen.marks("move") == {"B4"} and labels(screen) == {"C3": "2"}
    screen.panel.click("C3")
    assert str(screen.panel.state.move) == "C3"


def test_a_game_that_ends_otherwise_than_go_is_saved_as_itself():
    table = play(games.first_capture(5).start().play("A2").play("A1").play("B1"))
    assert load_game(saved(Screen(table))).winner == "X"


def test_the_previous_ko_is_found():
    taken = games.go(5).start(".XO..\nXO.O.\n.XO..\n.....\n.....").play("C4")
    screen = Screen(review(taken.play("E1").play("A1")))
    screen.press("Last")
    screen.press("Previous ko")
    assert screen.panel.state.number == 1
    screen.press("Previous ko")
    assert "no earlier ko" in screen.frame.message
