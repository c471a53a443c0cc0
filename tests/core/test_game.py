import logging
import random

import pytest

from capture_tutorial import Board, Game, RuleError, games, play, rules, sgf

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
    assert refusal(game.start(), move).reason == reason
    table, legal = play(game), game.start().legal_moves()[0]
    table.enter(move)
    table.enter(legal)
    assert [(s.move, s.to_play) for s in table.state.history()] == [(None, "X"), (legal, "O")]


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


def no_winning(after):
    return "Not so fast." if after.winner else None


def leave_a_reply(after):
    return None if after.legal_moves() else "Leave them a move."


def take_if_you_can(after):
    before = after.previous
    if not after.taken and any(before.play(move).taken for move in before.legal_moves()):
        return "You must capture."


@pytest.mark.parametrize(
    ("bans", "legal"),
    [
        ([no_winning], ["A1-A2", "A1-B2"]),
        ([leave_a_reply], ["A1-A2", "A1-B2"]),
        ([no_winning, leave_a_reply], ["A1-A2", "A1-B2"]),
        ([take_if_you_can], ["A1-C1"]),
    ],
)
def test_a_ban_may_ask_who_has_won_and_what_is_legal(bans, legal):
    table = play(games.hop().variant(bans=bans).start(". . .\nX O ."))
    assert names(table.state.legal_moves()) == legal
    table.enter(legal[0])
    assert table.state.number == 1 and table.message.startswith("Red played")


def test_what_a_ban_saw_while_looking_ahead_is_not_remembered():
    def one_move_only(after):
        return after.legal_moves() and after.number > 1 and "That is enough."

    state = games.hop().variant(bans=[one_move_only]).start().play("B1-B2")
    assert state.result == ("X", "Blue has no legal move")


FOREIGN = Board(5).region("C3")


@pytest.mark.parametrize(
    "parts",
    [
        {"placements": [lambda board, player: FOREIGN]},
        {"placements": [lambda board, player: [FOREIGN]]},
        {"moves": [lambda board, start: FOREIGN]},
        {"moves": [lambda board, start: [FOREIGN]]},
        {"captures": [rules.remove(lambda board, move: FOREIGN)]},
        {"effects": [lambda board, move: Board(5)]},
    ],
)
def test_a_rule_may_not_answer_about_another_board(parts):
    game = Game("Mine", "X..\n...\n..O", **{"moves": [rules.steps], **parts})
    with pytest.raises(RuleError, match="5×5"):
        [game.start().play(move) for move in game.start().legal_moves()]


def test_a_variant_takes_the_look_of_its_new_board():
    assert games.hop().variant(board=Board(5, look="go")).start().board.look == "go"
    assert games.checkers().variant(board=Board(6, look="discs")).look == "discs"
    assert games.go().variant(board=Board(5)).look == games.go().variant(board="..").look == "go"
    assert games.hop().variant(board=Board(5, look="go"), look="discs").look == "discs"


def test_the_look_does_not_decide_what_is_go():
    assert ";B[aa]" in sgf.dumps(games.go(3).variant(look="cells").start().play("A3"))
    with pytest.raises(ValueError, match="Hop capture cannot be one: its pieces move"):
        sgf.dumps(games.hop().variant(look="go", passing="always").start())
