import logging
import pickle
import random

import pytest

from capture_tutorial import Board, Game, RuleError, games, rules

from ..positions import KO, after, names, refusal


@pytest.mark.parametrize(
    ("game", "move", "reason"),
    [
        (games.simple(), "C3-C4", "empty"),
        (games.simple(), "B5-B4", "not_yours"),
        (games.simple(), "B1-B3", "unreachable"),
        (games.simple(), "B1-D1", "occupied"),
        (games.simple(), "B1-B0", "off_board"),
        (games.simple(), "C3", "no_placing"),
        (games.simple(), "pass", "no_pass"),
        (games.go(), "A1-A2", "no_moving"),
        (games.go(), (-1, 0), "off_board"),
        (games.go(), "", "unreadable"),
        (games.go(), "D4!", "unreadable"),
        (games.go(), None, "unreadable"),
        (games.reversi(), "A1", "no_capture"),
        (games.reversi(), "pass", "no_pass"),
    ],
)
def test_a_refusal_has_a_reason_and_costs_no_turn(game, move, reason):
    state = game.start()
    assert refusal(state, move).reason == reason
    assert (state.to_play, state.board) == ("X", game.board)


@pytest.mark.parametrize("move", ["B1-C2", " b1 - c2 ", "b1c2", "B1–C2", ["B1", (3, 2)]])
def test_a_move_can_be_written_many_ways(move):
    assert str(games.simple().start().play(move).move) == "B1-C2"


def test_a_state_cannot_be_changed():
    state = games.go().start()
    with pytest.raises(AttributeError):
        state.to_play = "O"
    state.captured["X"] = 5
    assert state.captured == {"X": 0, "O": 0}


def test_a_side_with_no_piece_or_no_move_loses():
    won = games.simple().start("XO").play("A1-B1")
    assert won.winner == "X" and not won.legal_moves()
    assert refusal(won, "B1-A1").reason == "game_over"
    assert games.surround().start("XO.").result == ("O", "Red has no legal move")


def test_the_third_repetition_is_a_draw():
    there_and_back = "B1-B2 B5-B4 B2-B1 B4-B5"
    twice = after(games.hop().start(), there_and_back)
    thrice = after(twice, there_and_back)
    assert not twice.is_over and thrice.is_over and thrice.winner is None


def test_times_seen_is_right_on_every_branch():
    rng, states = random.Random(0), [games.go((1, 3), "none", True).variant(endings=[]).start()]
    for _ in range(400):
        parent = rng.choice(states[-6:])
        states.append(parent.play(rng.choice(parent.legal_moves())))
        asked, board = rng.choice(states), rng.choice(states).board
        assert asked.times_seen(board) == sum(s.board == board for s in asked.history())


def test_a_changed_rule_is_really_used():
    assert "B2" in names(games.go().variant(bans=[]).start(KO).play("C2").legal_moves())


def test_a_plain_function_is_a_ban_and_its_name_is_the_reason():
    def closed_centre(after):
        if after.move.end == (1, 1):
            return "The centre is closed."

    state = games.go(3).variant(bans=[closed_centre]).start()
    caught = refusal(state, "B2")
    assert (caught.reason, str(caught)) == ("closed_centre", "The centre is closed.")
    assert len(state.legal_moves()) == 9  # eight points and the pass


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ({"moves": [lambda board: []]}, r"takes \(board\). A rule in moves takes \(board, start\)"),
        ({"moves": [lambda board, start: None]}, r"returned None \(for no points, return \[\]\)"),
        ({"moves": [lambda board, start: [(-1, 0)]]}, "off the board"),
        ({"moves": [lambda board, start: [1, 2, 3]]}, "not a point"),
        ({"moves": ["steps"]}, "not a function"),
        ({"moves": [rules.remove(rules.hopped)]}, "belongs in captures"),
        ({"captures": [rules.hopped]}, r"hopped needs an effect: .* rules\.remove"),
        ({"captures": [rules.remove(lambda board, move: board)]}, "returned a board"),
        ({"captures": [rules.remove(lambda board, move: False)]}, "returned False"),
        ({"effects": [lambda board, move: None]}, "returns a board"),
        ({"bans": [lambda after: 3]}, "returns a message"),
        ({"endings": [lambda state: True]}, '"X" or "O" for the winner'),
    ],
)
def test_a_wrongly_shaped_rule_is_told_what_was_expected(parts, words):
    with pytest.raises(RuleError, match=words):
        Game("Mine", "X..\n..O", **{"moves": [rules.steps], **parts}).start().play("A2-B2")


def test_a_game_starts_on_a_board_of_any_shape():
    assert len(games.go(19).start(Board(2, 25)).legal_moves()) == 51


def test_moves_captures_and_refusals_are_logged(caplog):
    caplog.set_level(logging.INFO, "capture_tutorial")
    refusal(games.go().start(KO).play("C2"), "B2")
    assert caplog.messages[0] == "Black played C2 and captured B2."
    assert caplog.messages[1].startswith("White was refused (ko): B2 would retake")


def test_legal_moves_can_be_asked_about_a_move_however_it_is_written():
    moves = games.go().start().play("D4").legal_moves()
    assert all(move in moves for move in ("e5", (0, 0), "pass", moves[3]))
    assert not any(move in moves for move in ("D4", "Z99", None))


def test_a_state_survives_pickling():
    state = pickle.loads(pickle.dumps(games.go().start(KO).play("C2")))
    assert refusal(state, "B2").reason == "ko"
