from pathlib import Path

import numpy as np
import pytest

from capture_tutorial import (
    Board,
    GtpProgram,
    bots,
    games,
    load_game,
    play,
    review,
    rules,
    save_game,
    sgf,
)

from ..panels.screen import Screen
from ..positions import KO, after, refusal

SAMPLE = Path(__file__).with_name("version-1.game")


def told(state):
    return [(s.board, s.to_play, str(s.move), s.captured) for s in state.history()]


@pytest.mark.parametrize("name", games.__all__)
def test_every_ready_game_reopens_by_itself(name):
    state, bot = getattr(games, name)().start(), bots.Greedy(0)
    while not state.is_over and state.number < 40:
        state = state.play(bot(state))
    save_game(state, "a.game")
    assert told(load_game("a.game")) == told(state)
    with pytest.raises(FileExistsError):
        save_game(state, "a.game")


def test_the_first_version_opens_and_says_which_rules_it_guessed():
    with pytest.warns(UserWarning, match=r"opened as games.hop\(\)"):
        assert load_game(SAMPLE).board == Board.from_text("hex wrap\n~..X\n.O..")


def test_the_second_version_opens_with_its_options_look_and_resignation():
    state = load_game(SAMPLE.with_name("version-2.game"))
    assert state.play("B1-A1").taken == {"B2"}
    assert play(state).current().status == "White wins: Black resigned."


def test_the_fourth_version_opens_with_its_dead_stones():
    state = load_game(SAMPLE.with_name("version-4.game"))
    assert state.dead == {"A1"} and play(state).score.points == {"X": 9, "O": 0.5}


@pytest.mark.parametrize(
    ("game", "board", "moves", "taken"),
    [
        (games.go(suicide=True), ".O.\nO..", "A2", {"A2"}),
        (games.go(np.int64(5), "none"), KO, "C2 B2", {"C2"}),
        (games.surround(True).variant(board="X.O"), "..X\n.OO\n.X.", "B1-A1", {"B2"}),
        (games.full_surround(edges=True), "OX.\nX.X", "C1-B1", {"A2"}),
    ],
)
def test_a_ready_game_keeps_options_that_no_move_has_used_yet(game, board, moves, taken):
    save_game(game.start(board), "a.game")
    assert after(load_game("a.game"), moves).taken == taken


def test_superko_komi_and_the_quiet_limit_are_kept():
    save_game(after(games.go((1, 2), "positional", komi=0.5).start(), "A1 B1 pass"), "a.game")
    state = load_game("a.game")
    assert state.game.scoring.komi == 0.5 and rules.positional_superko in state.game.bans
    assert refusal(state.previous, "A1").reason == "ko"
    save_game(games.checkers(1).start(".Q\n..\n..\nK."), "b.game")
    assert load_game("b.game").play("A1-B2").is_over


def test_a_variant_with_a_ready_games_name_asks_for_its_rules():
    mine = games.hop().variant(bans=[rules.must_capture])
    save_game(mine.start(), "a.game")
    with pytest.raises(ValueError, match="Give its rules"):
        load_game("a.game")
    assert load_game("a.game", mine).game is mine


@pytest.mark.parametrize("moves", [";B[aa];B[bb]", ";B[aa];W[];B[];W[cc]", ";B[aa];W[aa];B[bb]"])
def test_a_game_from_a_record_that_breaks_the_rules_comes_back_as_it_was_played(moves):
    state = sgf.loads(f"(;SZ[5]{moves})").steps[-1].state
    save_game(state, "a.game")
    with pytest.warns(UserWarning, match="as it was played. Move . *,"):
        loaded = load_game("a.game")
    assert [each.board for each in loaded.history()] == [each.board for each in state.history()]
    assert loaded.to_play == state.to_play


def test_hands_are_not_dropped_under_rules_that_have_none():
    save_game(games.go(5).variant(in_hand=3).start().play("A1"), "a.game")
    with pytest.raises(ValueError, match="In the file there are pieces in hand"):
        load_game("a.game", games.go(5))
    with pytest.raises(TypeError, match="takes a path and a game"):
        load_game("a.game", games.go)


def test_a_resignation_is_saved_again_and_can_be_undone():
    screen = Screen(play(game := games.hop(), "random"))
    screen.press("Resign")
    screen.press("Save")
    screen.set("Save as", "a")
    save_game(load_game("a.game", game), "b.game")
    assert "Red resigned" in review("b.game").current().details
    table = play(load_game("b.game"))
    assert table.current().status == "Blue wins: Red resigned."
    table.undo()
    assert table.current().status == play(game).current().status == "Red to play."


@pytest.mark.parametrize(
    ("old", "new"),
    [('"surround"', '"partial"'), ("diagonals", "x"), ('"discs"', "[]"), ('d": "X"', 'd": "Z"')],
)
def test_damaged_options_are_refused(old, new):
    Path("a.game").write_text(SAMPLE.with_name("version-2.game").read_text().replace(old, new))
    with pytest.raises(ValueError, match="damaged"):
        load_game("a.game")


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"captures": []}, "Move 3, B1-D1, differs .* on C1"),
        ({"moves": [rules.steps]}, "Move 3, B1-D1, differs .* cannot go"),
        ({"endings": [rules.capture_target(1)]}, "Move 3, B1-D1, differs .* goes on"),
        ({"extra_turns": [lambda after: after.taken]}, "Move 3, B1-D1, differs .* Another player"),
    ],
)
def test_other_rules_are_told_the_first_move_that_differs(changes, words):
    mine = games.hop().variant(name="Mine")
    save_game(after(mine.start("O....\nX.O.."), "A1-B1 A2-B2 B1-D1"), "a.game")
    with pytest.raises(ValueError, match=words):
        load_game("a.game", mine.variant(**changes))
    with pytest.raises(ValueError, match="a game of 'Mine'. Give its rules"):
        load_game("a.game")
    assert review("a.game", mine).state.number == 0


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"version": 1', '"version": 5', "newer"),
        ('"steps"', '"moves"', "damaged"),
        ("]", "", "damaged"),
    ],
)
def test_a_damaged_or_newer_file_is_refused(old, new, words):
    Path("a.game").write_text(SAMPLE.read_text().replace(old, new))
    with pytest.raises(ValueError, match=words):
        load_game("a.game", games.hop())


def test_checkers_is_saved_from_its_board_and_reviewed():
    screen = Screen(table := play(games.checkers()))
    table.enter("A3-B4")
    screen.press("Save")
    screen.set("Save as", "mine.sgf")
    assert "its pieces move" in table.message
    screen.set("Save as", "mine")
    for viewer in (review("mine.game"), review(table.state)):
        Screen(viewer).set("Move", 1)
        assert viewer.state.board == table.state.board


def test_what_sgf_and_gtp_cannot_hold_is_refused():
    pacifist = after(games.go(2).variant(captures=[], bans=[]).start(), "A1 A2 B2 B1")
    hexagons = games.go().start(Board(3, tiling="hex"))
    for state, words in (
        (pacifist, "move 3, B2, does not do"),
        (hexagons, "not a plain rectangle"),
    ):
        with pytest.raises(ValueError, match=f"{words}.* save_game"):
            sgf.dumps(state)
    with pytest.raises(RuntimeError, match="plain square board"):
        GtpProgram("none")(hexagons)
