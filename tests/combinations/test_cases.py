"""Places where two features meet, each with its right result."""

import pytest

from capture_tutorial import (
    Board,
    Game,
    GtpEngine,
    IllegalMove,
    RuleError,
    bots,
    classroom,
    games,
    load_game,
    play,
    playtest,
    review,
    rules,
    save_game,
    sgf,
    show,
    where_differ,
)
from capture_tutorial.course import COURSE

from ..positions import after
from ..rules.real_games import bagh_chal, yote
from .test_every_tool import control, use

MORRIS, FANORONA = games.morris(), games.fanorona()


def test_the_search_replies_after_a_turn_is_stopped():
    table = play(after(FANORONA.start(), "E2-E3 F4-E5"), opponent="search")
    table.enter("pass")
    assert table.state.number > 3 and table.current().tone != "bad"


def test_what_is_threatened_in_fanorona():
    scene = play(FANORONA.start().play("D2-E3"), overlays="threatened").current().scenes[0]
    assert len(scene.marks["capture"]) == 15


@pytest.mark.parametrize("change", [{"moves": [rules.steps]}, {"endings": [rules.fewer_than(4)]}])
def test_where_differ_finds_what_changes_for_three_men(change):
    found = where_differ(MORRIS, MORRIS.variant(**change))
    state = MORRIS.start(found.board, found.to_play, found.in_hand)
    states = [state := state.play(move) for move in found.moves]
    assert any(len(each.board.pieces(p)) + each.in_hand[p] == 3 for each in states for p in "XO")


def test_a_typed_move_leaves_its_choice_to_a_click_and_any_piece_names_a_choice():
    table = play(FANORONA)
    table.enter("D3-E3")
    table.click("C3")
    assert table.state.taken == {"C3"}
    legal = FANORONA.start().legal_moves()
    assert "E2-E3xE4" in legal and "E2-E3xA5" not in legal


def test_a_dead_chain_and_a_resignation_belong_to_the_state():
    table = play(after(games.go(komi=0.5).start("..XO.\n..XO.\nO.XO."), "pass pass"))
    table.click("A1")
    save_game(table.state, "a.game")
    assert table.state.winner == load_game("a.game").winner == "X"
    table.undo()
    assert (table.state.number, table.state.winner, table.state.dead) == (2, "O", set())

    use(table := play(games.go(5)), "Resign")
    save_game(table.state, "b.game")
    assert table.state.winner == load_game("b.game").winner == "O"
    assert not load_game("b.game").play("C3").is_over


def test_a_resigned_record_can_be_played_on():
    state = sgf.loads("(;SZ[5]RE[W+R];B[aa];W[bb])").steps[-1].state
    assert state.play(bots.Greedy(0)(state)).number == 3


def test_the_editor_sets_the_hands_and_obeys_its_line():
    room = classroom(MORRIS.start(in_hand=(6, 7)))
    for step in [("More",), ("Tools", True), ("Edit",), ("Black in hand", 3)]:
        use(room, *step)
    text = control(room, "Diagram").value
    assert text.endswith("Black to play\nIn hand: Black 3, White 7")
    use(room, "Diagram", text.replace("White 7", "Green 2"))
    room.act(control(room, "Play from here").action)
    assert "'Green 2' is not a side and a number" in room.message
    use(room, "Diagram", text.replace("White 7", "white: 2."))
    use(room, "Play from here")
    assert room.state.in_hand == {"X": 3, "O": 2}


def test_a_repetition_needs_the_same_hands():
    vanishing = Game(
        "Vanishing",
        "..",
        placements=[rules.anywhere],
        captures=[rules.remove(lambda board, move: move.end)],
        passing="always",
        in_hand=(4, 0),
    )
    state = after(vanishing.start(), "A1 pass A1 pass A1 pass A1")
    assert not state.is_over and state.times_seen(state.board) == 8
    assert after(state, "pass pass pass pass").is_over


@pytest.mark.slow
def test_a_right_rule_is_never_blamed_for_what_our_bot_asks():
    pairs = COURSE.exercises["pairs"].reference
    captures = [rules.remove(pairs, choose=True)]
    table = play(Game("Pente", Board(19), placements=[rules.anywhere], captures=captures), "greedy")
    table.click("K10")
    assert table.state.number == 2

    ahead, behind = (COURSE.exercises[name].reference for name in ("approach", "withdrawal"))
    either = rules.remove(lambda board, move: [ahead(board, move), behind(board, move)], True)
    assert playtest(FANORONA.variant(captures=[either]), 1, "search", max_moves=2).lengths == [2]


@pytest.mark.parametrize("body", ["while True: pass", "while True: yield []"])
def test_a_rule_that_never_ends_is_still_stopped(body):
    exec(f"def endless(board, move):\n    {body}", scope := {})
    table = play(games.go(3).variant(captures=[rules.remove(scope["endless"])]))
    table.click("A1")
    assert "so it was stopped" in table.message


def opened(panel, name):
    use(panel, "Open")
    panel.act(control(panel, "Open").action, name)
    return panel.message


def test_the_classroom_takes_up_a_files_own_game():
    save_game(after(games.checkers().start(), "C3-D4 F6-E5"), "a.game")
    save_game(games.go(5, "positional", komi=0.5).start().play("C3"), "b.game")
    room = classroom()
    for name, game in (("a.game", "Checkers"), ("b.game", "Go")):
        for step in [("More",), ("Tools", True)]:
            use(room, *step)
        assert "is open" in opened(room, name) and room.state.game.name == game
        use(room, "Games", True)
        assert control(room, "Game").value == game
        if game == "Go":
            assert control(room, "Ko rule").value == "positional"
        use(room, "Less")
    assert room.state.game.scoring.komi == 0.5


def test_another_games_file_is_refused_by_name_and_a_files_komi_is_taken():
    won = after(games.go(3, komi=0.5).start(), "B2 pass pass")
    sgf.save(won, "a.sgf")
    save_game(won, "a.game")
    assert "It is a game of Go" in opened(play(games.first_capture(3)), "a.sgf")
    assert "It is a game of Go" in opened(play(games.first_capture(3)), "a.game")
    assert "is open. Undo" in opened(table := play(games.go(3, komi=20)), "a.game")
    assert table.state.winner == "X" and table.score.points == {"X": 9, "O": 0.5}


def test_go_on_a_board_that_wraps_is_stepped_through():
    room = classroom(games.go().start(Board(4, look="go", wrap=True)).play("A1"))
    for step in [("More",), ("Tools", True), ("Record",)]:
        use(room, *step)
    assert room.current().status == "Move 1 of 1"


def test_an_effect_that_makes_a_hole_is_told_where():
    game = games.go(3).variant(effects=[lambda board, move: Board(3, holes=[move.end])])
    with pytest.raises(RuleError, match="a new hole at B2"):
        game.start().play("B2")


def test_a_ban_of_your_own_names_no_rule_set():
    assert "RU[" not in sgf.dumps(games.go(3).variant(bans=[lambda after: None]).start())


@pytest.mark.parametrize("in_hand", [(1, 2, 3), -1, (1, "a"), 1.5, "12"])
def test_bad_hands_are_refused(in_hand):
    with pytest.raises(ValueError, match="a pair such as"):
        MORRIS.start(in_hand=in_hand)


def test_a_rule_for_passing_may_ask_for_the_moves_and_must_answer_in_the_usual_words():
    game = games.hop().variant(passing=lambda state: "never" if state.legal_moves() else "always")
    assert list(map(str, game.start("XOO").legal_moves())) == ["pass"]
    with pytest.raises(IllegalMove, match="no passing now"):
        game.start().play("pass")
    with pytest.raises(RuleError, match='returned True. .* "when stuck"'):
        game.variant(passing=lambda state: True).start().legal_moves()


def test_a_piece_that_may_move_or_be_lifted_says_what_a_second_click_does():
    lifts = [lambda board, player: board.pieces(player)]
    table = play(Game("Both", "X . .\n. . O", lifts=lifts, moves=[rules.steps]))
    table.click("A2")
    assert table.message.endswith("the piece again to lift it.")
    table.click("A2")
    assert table.message == "Red lifted A2."
    table.undo()
    table.enter("A2")
    assert table.message == "Red lifted A2."


def test_placing_on_an_enemy_is_not_taken_for_a_lift():
    game = games.go(3).variant(lifts=[lambda board, player: board.pieces(player)])
    with pytest.raises(IllegalMove, match="B1 is occupied"):
        game.start("X O .").play("B1")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: play(MORRIS, bots.Greedy), r"Call it first: Greedy\(\)"),
        (lambda: playtest(MORRIS, bot=bots.Random), r"Call it first: Random\(\)"),
        (lambda: playtest(games.morris), r"Call it first: morris\(\)"),
        (lambda: GtpEngine(bot="clever"), "no bot 'clever'. Choose from random"),
        (lambda: review(play(MORRIS)), "review takes a record"),
        (lambda: show(MORRIS, labels=["A1"]), "labels gives each point its text"),
        (lambda: where_differ(MORRIS.start(), MORRIS), "^A State is neither a game nor a rule"),
        (lambda: MORRIS.start().play("B1"), "No line stops there"),
    ],
)
def test_an_ordinary_slip_in_a_call_is_named(call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call()


def test_a_game_is_shown_at_its_start_and_an_engine_takes_a_bots_name():
    assert repr(show(games.hop())) == repr(show(games.hop().start()))
    assert GtpEngine(bot="random").send("genmove b").startswith("= ")


def test_where_only_the_hands_differ_they_are_shown():
    shown = repr(where_differ(MORRIS, games.morris(in_hand=8), tries=50))
    assert "In hand: Black 8, White 9" in shown and "In hand: Black 7, White 8" in shown


def test_whose_turn_it_is_makes_no_difference_once_the_game_is_over():
    game = games.simple().variant(endings=[rules.capture_target(1)])
    assert where_differ(game, game.variant(extra_turns=[rules.has_captured]), tries=50) is None


def test_a_file_with_a_choice_that_the_rules_no_longer_give():
    save_game(yote().start("X O . O\n. . . O").play("A2-C2xD1"), "a.game")
    with pytest.raises(ValueError, match="A2-C2 cannot capture D1"):
        load_game("a.game", yote().variant(captures=[rules.remove(rules.hopped)]))
    with pytest.raises(ValueError, match="a game of Yote, and not Hop"):
        load_game("a.game", games.hop().variant(name="Hop"))


def test_the_editor_writes_and_reads_a_games_own_sides():
    room = classroom(bagh_chal())
    for step in [("More",), ("Tools", True), ("Edit",)]:
        use(room, *step)
    text = control(room, "Diagram").value
    assert text.endswith("Goats to play\nIn hand: Goats 20, Tigers 0")
    use(room, "Diagram", text.replace("Goats to", "Lions to"))
    room.act(control(room, "Play from here").action)
    assert "'Lions' is not a side" in room.message
    use(room, "Diagram", text.replace("Goats to", "tigers to"))
    use(room, "Play from here")
    assert room.state.to_play == "O"
