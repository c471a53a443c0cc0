from pathlib import Path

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
from ..positions import after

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


def test_the_first_version_opens():
    assert load_game(SAMPLE).board == Board.from_text("hex wrap\n~..X\n.O..")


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
        ('"version": 1', '"version": 2', "newer"),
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
