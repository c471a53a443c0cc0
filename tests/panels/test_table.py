import pytest

from capture_tutorial import Board, Game, games, play, rules, save_game, sgf
from capture_tutorial.course import COURSE
from capture_tutorial.course.asked.referee_board import RefereeBoard
from capture_tutorial.panels.overlays import toggled

from ..positions import KO
from .screen import Screen


def clicked(table, points):
    for point in points.split():
        table.click(point)
    return table


def test_select_let_go_and_switch():
    screen = Screen(table := play(games.hop().start("...\nO..\nX.X")))
    table.click("A1")
    assert [screen.marks(kind) for kind in ("selected", "move", "capture")] == [
        {"A1"},
        {"A3", "B2", "B1"},
        {"A2"},
    ]
    table.click("C1")
    assert screen.marks("selected") == {"C1"}
    table.click("C1")
    assert not screen.marks("selected") and table.state.number == 0
    clicked(table, "A1 A3")
    assert (screen.marks("last"), screen.marks("captured")) == ({"A3"}, {"A2"})
    assert "Red wins" in screen.frame.status and "Red 1, Blue 0" in screen.frame.details
    assert "1.\u00a0A1-A3" in screen.frame.moves


def test_a_refused_click_says_why_and_marks_the_cause():
    screen = Screen(table := clicked(play(games.go().start(KO)), "C2"))
    assert screen.marks("forbidden") == {"B2"}
    table.click("B2")
    assert "retake the ko" in table.message and screen.marks("cause") == {"B2", "C2"}
    assert table.state.to_play == "O"


def test_a_multi_jump_is_clicked_hop_by_hop():
    screen = Screen(table := play(games.checkers().start(".....\n...O.\n.....\n.O...\nX...X")))
    table.click("E1")
    assert "must capture" in table.message
    clicked(table, "A1 C3")
    assert table.state.number == 0 and screen.marks("move") == {"E5"}
    assert clicked(table, "E5").state.captured["X"] == 2


def test_undo_redo_reset_pass_and_typing():
    screen = Screen(table := play(games.go()))
    screen.set("Move", "d4")
    screen.press("Pass")
    screen.press("Undo")
    assert table.state.number == 1
    screen.press("Redo")
    screen.press("Reset")
    assert table.state.number == 0
    screen.press("Undo")
    assert table.state.number == 2


def test_the_persons_move_is_shown_before_the_bot_thinks_and_undo_takes_back_both():
    def bot(state):
        assert screen.frame.scenes[0].board["D4"] == "X" and "thinking" in screen.html
        return "E5"

    screen = Screen(table := play(games.go(), bot))
    table.click("D4")
    assert table.message == "Black played D4. White played E5."
    table.undo()
    assert table.state.number == 0


def test_an_error_in_a_rule_shows_its_line_and_the_game_goes_on():
    def faulty(board, move):
        return [] if move.end.col else 1 / 0

    table = clicked(play(games.go(3).variant(captures=[rules.remove(faulty)])), "B2 A1")
    assert "ZeroDivisionError" in table.message and "else 1 / 0" in table.message
    assert clicked(table, "C1").state.number == 2


def test_an_endless_rule_is_stopped_and_a_print_is_shown():
    def chatty(after):
        print("thinking about", after.move)
        while after.move.end == (0, 0):
            pass

    table = clicked(play(games.go(3).variant(bans=[chatty])), "B2")
    assert "thinking about B2" in table.message
    assert "never ends" in clicked(table, "A3").message and table.state.number == 1


def test_a_wrongly_shaped_rule_is_explained_beside_the_board():
    assert "returned None" in play(Game("Mine", "X.O", [lambda board, start: None])).message


def test_dead_chains_are_marked_after_two_passes():
    screen = Screen(table := play(games.go(komi=0.5).start("O.X.O.\n..X.O.")))
    table.enter("pass")
    table.enter("pass")
    assert screen.frame.status == "White wins: 5.5 points to 2."
    table.click("A2")
    assert screen.frame.status == "Black wins: 6 points to 4.5."
    assert screen.marks("black_territory") == {"A2", "B2", "A1", "B1"}
    assert clicked(table, "A2").score.points == {"X": 2, "O": 5.5}


def test_saving_asks_before_it_overwrites(tmp_path):
    (path := tmp_path / "mine.sgf").write_text("precious")
    screen = Screen(clicked(play(games.go()), "D4"))
    screen.press("Save")
    screen.set("Save as", str(tmp_path / "mine"))
    assert path.read_text() == "precious" and "exists" in screen.frame.message
    screen.press("Overwrite")
    assert sgf.load(path).steps[-1].state.board["D4"] == "X"


def test_typed_text_stays_text():
    screen = Screen(play(games.go()))
    screen.set("Move", "<img src=x>")
    assert "&lt;img" in screen.html and "<img" not in screen.html


@pytest.mark.parametrize("bad", [{"opponent": "clever"}, {"overlays": ["everything"]}])
def test_an_unknown_choice_lists_the_known_ones(bad):
    with pytest.raises(ValueError, match="Choose from"):
        play(games.go(), **bad)


def test_a_ban_is_asked_once_about_the_move_and_once_about_the_retake():
    asked = []

    def my_ko(after):
        asked.append(str(after.move))
        return rules.ko(after)

    table = play(games.go().variant(bans=[my_ko]).start(".XO.\nXO.O\n.XO."))
    table.click("C2")
    assert asked == ["C2", "B2"] and "B2 is closed" in table.message


@pytest.mark.parametrize("name", ["my_ko", "ko2", "no_going_back"])
def test_a_closed_point_is_marked_whatever_its_ban_is_called(name):
    def ban(after):
        return rules.ko(after) and "Not yet."

    ban.__name__ = name
    screen = Screen(clicked(play(games.go().variant(bans=[ban]).start(KO)), "C2"))
    assert screen.marks("forbidden") == {"B2"} and f"closed by {name}" in screen.frame.message


def test_a_point_that_is_merely_suicide_is_not_marked_as_closed():
    def shiko(after):
        return rules.no_suicide(after) and "No air."

    screen = Screen(clicked(play(games.go().variant(bans=[shiko]).start("OX.\n...")), "A1"))
    assert screen.marks("captured") == {"A2"} and not screen.marks("forbidden")


def test_a_refusal_recommends_only_legal_moves():
    state = games.checkers().start(".....\n.....\n.....\n.O...\nX...X")
    for move, advice in (("E1-E2", "It has no legal move now."), ("A1-A2", "It can play A1-C3.")):
        (table := play(state)).enter(move)
        assert table.message.endswith(advice)

    def not_the_corner(after):
        return "Not there." if after.move.end == (0, 0) else None

    game = games.hop().variant(bans=[rules.must_capture, not_the_corner])
    (table := play(game.start("...\nO..\nXO."))).enter("A1-B2")
    assert "A1-C1 captures" in table.message


def test_reversi_keeps_its_dots_when_every_empty_cell_is_legal():
    assert Screen(play(games.reversi().start("XO.\nXO."))).marks("move") == {"C1", "C2"}
    assert not Screen(play(Game("Free", "X..", placements=[rules.anywhere]))).marks("move")


def test_dead_marks_survive_undo_and_redo():
    screen = Screen(table := play(games.go().start("O.X.O.\n..X.O.").play("pass")))
    table.enter("pass")
    table.click("A2")
    table.undo()
    table.redo()
    table.reset()
    table.undo()
    assert screen.marks("dead") == {"A2"}


def test_resigning_ends_the_game_until_it_is_undone(tmp_path):
    screen = Screen(table := clicked(play(games.go(5)), "C3"))
    screen.press("Resign")
    assert screen.frame.status == "Black wins: White resigned."
    assert clicked(table, "A1").state.number == 1
    screen.press("Save")
    screen.set("Save as", str(tmp_path / "a"))
    assert sgf.load(tmp_path / "a.sgf").info["result"] == "B+R"
    table.undo()
    assert clicked(table, "A1").state.number == 2


def test_the_reply_waits_for_the_move_and_leaves_its_marks():
    table, motions = play(games.go().start("OX.\n...\n..."), lambda state: "C1"), []
    screen = Screen(table)
    table.watchers.append(lambda frame: motions.append(frame.scenes[0].motion))
    table.click("A2")
    assert [motion.waits for motion in motions] == [False, True]
    assert (screen.marks("captured"), screen.marks("last")) == ({"A3"}, {"C1"})
    screen.press("Replay")
    assert motions[-1].pace > 2 and not motions[-1].waits


def test_a_refused_ko_shows_the_board_that_would_come_back():
    screen = Screen(table := clicked(play(games.go().start(KO)), "C2 B2"))
    motion, board = screen.frame.scenes[0].motion, table.state.board
    poses = [(sprite.piece, sprite.at(motion.seconds / 2)) for sprite in motion.sprites]
    assert [(piece, pose[1:3]) for piece, pose in poses if pose.opacity] == [("O", (1, 1))]
    assert screen.frame.scenes[0].board == board
    table.click("A3")  # suicide brings no board back
    assert screen.frame.scenes[0].motion is None


def test_an_overlay_never_hides_another_in_silence():
    assert toggled(["chains", "atari"], "move numbers", True) == ["atari", "move numbers"]
    assert "overlay: chains" in play(games.go(), overlays=["chains", "move numbers"]).message


def test_each_side_takes_all_of_its_extra_turns():
    game = Game("Twice", "." * 9, placements=[rules.anywhere], extra_turns=[lambda a: a.number % 2])
    table = clicked(play(game, lambda state: state.legal_moves()[-1]), "A1")
    assert table.state.number == 1
    assert clicked(table, "B1").state.board.to_text() == "X X . . . . . O O"


def test_a_game_of_your_own_reopens_from_its_board(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = Game("Mine", Board(3), placements=[rules.anywhere])
    played = play(game)
    played.enter("B2")
    save_game(played.state, "monday.game")
    (tmp_path / "broken.game").write_text("{")
    screen = Screen(play(game))
    screen.press("Open")
    screen.set("Open", "broken.game")
    assert "broken.game cannot be opened here" in screen.frame.message
    screen.set("Open", "monday.game")
    assert screen.panel.state.board == played.state.board
    assert "Captured" not in screen.frame.details
    screen.press("Undo")
    assert screen.panel.state.number == 0


def test_a_point_that_only_superko_forbids_is_marked():
    three = ".XO...XO.\nXO.O.X.XO\n.XO...XO.\n.........\n...XO....\n..XO.O...\n...XO...."
    for ko, closed in [("simple", {"G6"}), ("positional", {"G6", "D2"})]:
        screen = Screen(table := play(games.go(ko=ko).start(three)))
        for move in ["C6", "G6", "E2", "B6", "H6"]:
            table.enter(move)
        assert screen.marks("forbidden") == closed


def test_on_a_referees_board_a_pass_is_typed_and_reset_is_undone():
    screen = Screen(board := RefereeBoard(COURSE.exercises["play_go"].reference, 5, ""))
    screen.set("Move", "B2")
    screen.set("Move", "Pass")
    screen.press("Reset")
    screen.set("Size", 7)
    screen.press("Undo")
    screen.press("Undo")
    assert board.moves == [(3, 1), "pass"] and board.board.rows == 5 and board.board["B2"] == "X"


def test_the_persons_move_is_told_with_every_step_of_the_reply():
    replies = iter(["F4-E5", "E5-E4", "pass"])
    table = play(games.fanorona(), opponent=lambda state: next(replies))
    table.enter("E2-E3")
    assert table.message.startswith("Black played E2-E3 and captured E5, E4. White played F4-E5")
