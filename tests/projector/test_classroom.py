import random

import ipywidgets
import pytest

from capture_tutorial import Board, classroom, games, play, puzzle, review, sgf
from capture_tutorial.course import COURSE
from capture_tutorial.projector.setups import GAMES

from ..panels.screen import Screen
from ..positions import KO

RECORD = """(;SZ[4:3]PB[<b>]AB[ba][ab][bc]AW[ca][bb][db][cc];W[]C[<script>];B[cb]
    (;W[da])(;W[bb]))(;SZ[2];B[aa])"""


def labels(screen):
    return [control.label for row in screen.frame.controls for control in row]


def open_drawer(screen, drawer):
    if "More" in labels(screen):
        screen.press("More")
    if drawer in labels(screen):
        screen.set(drawer, True)


def pick(screen, drawer, label, value):
    open_drawer(screen, drawer)
    screen.set(label, value)


def use(screen, tool):
    open_drawer(screen, "Tools")
    screen.press(tool)


def at(title):
    screen = Screen(classroom())
    pick(screen, "Lessons", "Position", title)
    return screen, screen.panel


def test_closing_a_view_leaves_no_widget_behind():
    Screen(play(games.go())).view.close()
    before = len(ipywidgets.widgets.widget._instances)
    screen = Screen(classroom())
    pick(screen, "Games", "Game", "Checkers")
    use(screen, "Edit")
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


def test_the_viewer_keeps_the_moves_played_on_and_moves_only_forwards():
    screen = Screen(viewer := review(sgf.loads("(;SZ[5];B[aa];W[bb])")))
    screen.press("Next")
    assert screen.frame.scenes[0].motion
    screen.press("Play on")
    viewer.click("E1")
    tried = viewer.state
    screen.press("Back to the record")
    screen.press("Play on")
    assert viewer.state is tried
    screen.press("Back to the record")
    screen.press("Back")
    assert not screen.frame.scenes[0].motion
    screen.press("Play on")
    assert viewer.state.number == 0
    screen.press("Undo")
    assert viewer.state is tried


def test_it_opens_on_the_course_with_ten_controls():
    screen = Screen(classroom())
    topics = ["Simple", "Hop", "Surround", "Full surround", "Go", "Ko"]
    assert labels(screen) == ["Back", "Next", *topics, "Undo", "More"]
    for topic, move, taken in [
        ("Hop", "C3-C5", 1),
        ("Simple", "B2-C3", 1),
        ("Surround", "B2-C3", 2),
        ("Full surround", "D3-C3", 1),
        ("Go", "D3", 1),
        ("Ko", "C3", 1),
    ]:
        screen.set(topic, True)
        assert [name for name in topics if screen.widget(name).value] == [topic]
        assert screen.frame.status.endswith("?")
        assert len(screen.panel.state.play(move).taken) == taken


def test_next_and_back_visit_every_position_of_a_topic():
    screen = Screen(classroom())
    questions = [each.question for each in COURSE.positions.values() if each.topic]
    for label, order in (("Next", questions), ("Back", questions[::-1])):
        for question in order[1:]:
            screen.press(label)
            assert screen.frame.status == question
        assert screen.widget(label).disabled


def test_the_classroom_offers_every_game_size_and_position():
    screen = Screen(room := classroom())
    for name, choice in GAMES.items():
        pick(screen, "Games", "Game", name)
        assert name in ("Go", "First capture") or room.state.board == choice.make().board
        for size in choice.sizes:
            screen.set("Size", size)
            assert size in (0, room.state.board.rows) and room.state.legal_moves()
    for title in COURSE.positions:
        pick(screen, "Lessons", "Position", title)
        assert room.state.legal_moves() and screen.frame.tone == "plain"
        assert screen.frame.status.endswith("?") and len(screen.frame.status) <= 60


def test_changing_a_rule_keeps_the_game():
    screen, room = at("09 Ko")
    room.click("C3")
    room.click("B3")
    assert room.state.number == 1
    pick(screen, "Games", "Ko rule", "none")
    room.click("B3")
    assert room.state.number == 2


@pytest.mark.parametrize(
    "choice",
    [("Games", "Game", "Checkers"), ("Games", "Size", 13), ("Lessons", "Position", "09 Ko")],
)
def test_undo_brings_back_the_game_and_its_menus(choice):
    screen = Screen(room := classroom())
    pick(screen, "Games", "Game", "Go")
    screen.set("Ko rule", "positional")
    room.click("E5")
    before = room.state
    pick(screen, *choice)
    assert room.state.number == 0 and "Undo brings back" in room.message
    screen.press("Undo")
    open_drawer(screen, "Games")
    assert room.state is before
    assert [screen.widget(m).value for m in ("Game", "Size", "Ko rule")] == ["Go", 9, "positional"]


def test_a_position_turns_the_opponent_off():
    screen = Screen(room := classroom())
    pick(screen, "Games", "Opponent", "greedy")
    pick(screen, "Lessons", "Position", "09 Snapback")
    room.click("B1")
    assert room.state.number == 1


def test_it_opens_on_a_users_game_which_joins_the_menu():
    mine = games.hop().variant(name="Mine")
    screen = Screen(room := classroom(mine))
    assert room.state.game is mine
    pick(screen, "Games", "Game", "Go")
    screen.set("Game", "Yours: Mine")
    assert room.state.game is mine
    state = games.go(5).start().play("C3")
    assert classroom(state).state is state
    with pytest.raises(TypeError, match=r"Call it first: hop\(\)"):
        classroom(games.hop)


def test_an_error_in_a_users_rule_is_shown():
    room = classroom(games.go(5).variant(bans=[lambda after: 1 / 0]))
    room.click("C3")
    assert "ZeroDivisionError" in room.message and room.state.number == 0


def test_record_opens_the_game_just_played_and_only_for_go():
    screen, room = at("09 The endless loop")
    room.click("C3")
    room.click("B3")
    use(screen, "Record")
    assert screen.frame.status == "Move 2 of 2" and "illegal" not in room.message
    assert screen.frame.scenes[0].board == room.state.board and "Open" in labels(screen)
    screen.press("Back to the game")
    pick(screen, "Games", "Game", "Hop")
    open_drawer(screen, "Tools")
    assert "Record" not in labels(screen)


def test_the_editor():
    screen, room = at("09 Ko")
    use(screen, "Edit")
    screen.set("Diagram", "X.\n.")
    for label in ("Use diagram", "Play from here"):
        screen.press(label)
        assert "Row 2" in room.message and screen.widget("Diagram").value == "X.\n."
    screen.set("Diagram", KO)
    screen.press("Use diagram")
    screen.set("Erase", True)
    room.click("B3")
    screen.set("White", True)
    room.click("A1")
    screen.set("To play", "O")
    assert screen.widget("Diagram").value == ". . O .\nX O . O\nO X O .\nWhite to play"
    screen.press("Play from here")
    assert (room.state.board["A1"], room.state.to_play) == ("O", "O")


@pytest.mark.parametrize("turn", ["White to play", "blue to play.", " O to play\r"])
def test_play_from_here_uses_a_pasted_diagram_and_its_turn(turn):
    screen, room = at("09 Ko")
    use(screen, "Edit")
    screen.set("Diagram", text := f"X . .\n. . O\n{turn}\n")
    screen.press("Play from here")
    assert (room.state.board.to_text(), room.state.to_play) == ("X . .\n. . O", "O")
    assert Board.from_text(text).to_text() == "X . .\n. . O"


def test_the_editor_loses_no_arrangement_and_no_pasted_diagram():
    screen, room = at("09 Ko")
    use(screen, "Edit")
    screen.set("Diagram", "XO")
    room.click("A1")
    screen.press("Undo")
    assert screen.widget("Diagram").value == "XO"
    screen.press("Redo")
    screen.press("Back to the game")
    use(screen, "Edit")
    assert screen.frame.scenes[0].board["A1"] == "X"
    screen.press("Back to the game")
    room.click("E5")
    use(screen, "Edit")
    assert screen.frame.scenes[0].board == room.state.board
    screen.press("Undo")
    assert screen.frame.scenes[0].board["A1"] == "X"


@pytest.mark.parametrize("title", COURSE.contrasts)
def test_two_boards_say_where_they_part(title):
    screen = Screen(classroom())
    pick(screen, "Lessons", "Compare", title)
    moves = COURSE.contrasts[title].moves.replace(", then", "").split()
    for move in moves:
        assert screen.frame.status.startswith("The same")
        screen.set("Move", move)
    parted = f"They part at move {len(moves)}."
    assert screen.frame.status == parted and screen.marks("cause", 1)
    screen.press("Back to the game")
    pick(screen, "Lessons", "Compare", title)
    screen.press("Reset")
    screen.press("Undo")
    assert screen.frame.status == parted
    screen.press("Undo")
    assert screen.frame.status.startswith("The same")


def test_a_comparison_keeps_my_history_and_tells_of_each_board():
    screen, room = at("09 Ko")
    room.click("C3")
    screen.set("Compare", "ko off | ko on")
    screen.press("Use my position")
    room.click("B3")
    assert screen.frame.status == "They part at move 2."
    assert screen.frame.details == "Left: Black to play.\nRight: White to play."
    assert screen.frame.scenes[0].motion
    pick(screen, "Marks", "Chains", True)
    screen.set("Liberty counts", True)
    assert not screen.widget("Chains").value
    assert [scene.labels[2, 3] for scene in screen.frame.scenes] == ["4", "3"]
    screen.press("Pass")
    screen.press("Pass")
    assert screen.frame.details.count("has ended") == 2


@pytest.mark.sweep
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
            values = {
                "toggle": [True, False],
                "tab": [True],
                "area": ["X.\n.O", "Z"],
                "slider": [0, 1, 2],
            }
            screen.set(control.label, rng.choice(values[control.kind]))
        assert [canvas._scene for canvas in screen.view._canvases] == list(screen.frame.scenes)


def test_after_use_diagram_and_undo_the_editor_works_on_the_board_on_show():
    screen, room = at("09 Ko")
    shown = room.state.board
    use(screen, "Edit")
    screen.press("Save picture")
    picture = screen.frame.download
    screen.set("Diagram", "XO")
    screen.press("Use diagram")
    assert not screen.frame.download
    screen.press("Undo")
    (copied,) = [c.copies for row in screen.frame.controls for c in row if c.copies]
    assert Board.from_text(copied) == shown
    screen.press("Save picture")
    assert picture and screen.frame.download == picture
    screen.press("Play from here")
    assert room.state.board == shown


def test_undo_back_to_a_game_against_a_bot_brings_the_bot_back():
    screen = Screen(room := classroom())
    pick(screen, "Games", "Game", "Go")
    room.click("A1")
    screen.set("Opponent", "greedy")
    screen.press("Undo")  # within one game, the choice stays
    room.click("E5")
    pick(screen, "Lessons", "Position", "09 Snapback")
    screen.press("Undo")
    screen.set("Move", "pass")
    assert room.state.number == 4


def test_undo_after_a_refused_diagram_takes_back_only_the_diagram():
    screen, room = at("09 Ko")
    use(screen, "Edit")
    room.click("A1")
    arranged, text = screen.frame.scenes[0].board, screen.widget("Diagram").value
    screen.set("Diagram", "X?O")
    screen.press("Use diagram")
    screen.press("Undo")
    assert (screen.frame.scenes[0].board, screen.widget("Diagram").value) == (arranged, text)


def test_the_move_box_suggests_a_move_of_the_game_on_show():
    screen = Screen(classroom())
    pick(screen, "Games", "Game", "Go")
    assert screen.widget("Move").placeholder == "such as B2, then Enter"
