"""Boards with their own lines, captures that are chosen, pieces in hand, and named sides."""

import json
import pickle
import random
from pathlib import Path

import pytest

from capture_tutorial import (
    ALL_DIRECTIONS,
    Board,
    Game,
    IllegalMove,
    games,
    load_game,
    play,
    rules,
    save_game,
    where_differ,
)

from ..panels.screen import Screen
from ..positions import after, names
from ..programs import library

MORRIS, FANORONA = games.morris(), games.fanorona()
SAMPLE = Path(__file__).parents[1] / "formats/morris-version-3.game"
# OpenSpiel numbers the points in reading order.
POINTS = "A7 D7 G7 B6 D6 F6 C5 D5 E5 A4 B4 C4 E4 F4 G4 C3 D3 E3 B2 D2 F2 A1 D1 G1".split()


def test_neighbours_chains_hops_and_scans_follow_the_lines():
    board = MORRIS.board.put(["A1", "A4", "C3"], "X").put(["D1", "B4"], "O")
    assert names(map(board.name, board)) == sorted(POINTS)
    assert board.neighbours("D2") == {"B2", "F2", "D1", "D3"} and board.step("C4", (0, 1)) is None
    assert board.chain("A1") == {"A1", "A4"} and rules.slides(board, "C3") == {
        "C4",
        "C5",
        "D3",
        "E3",
    }
    game = Game("Hops", board, [rules.hops], [rules.remove(rules.hopped)])
    assert names(game.start().legal_moves()) == ["A1-G1", "A4-C4"]
    assert game.start().play("A1xG1").taken == {"D1"}


def test_any_lines_come_back_from_their_diagram_and_their_pickle():
    rng, whole = random.Random(0), Board(6)
    for _ in range(60):
        starts = rng.sample(list(whole), 5)
        ends = [rng.choice(list(rules.slides(whole, each, ALL_DIRECTIONS))) for each in starts]
        board = Board(6, lines=zip(starts, ends, strict=True)).put(starts[0], "X")
        assert Board.from_text(board.to_text()) == board == pickle.loads(pickle.dumps(board))
        assert all(
            point in board.neighbours(near) for point in board for near in board.neighbours(point)
        )


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"lines": ["A1 B3"]}, "No line can join A1 and B3"),
        ({"lines": ["A1"]}, "at least two"),
        ({"lines": ["A1 A9"]}, "off the board"),
        ({"lines": ["A1 A3"], "wrap": True}, "cannot also wrap"),
        ({"lines": ["A1 A3"], "holes": ["A3"]}, "has a hole"),
    ],
)
def test_bad_lines_are_refused(options, words):
    with pytest.raises(ValueError, match=words):
        Board(3, **options)


def turns(state, depth):
    """How many sequences of whole turns there are."""
    if not depth:
        return 1
    outcomes = map(state.play, state.legal_moves())
    return sum(turns(each, depth - (each.to_play != state.to_play)) for each in outcomes)


@pytest.mark.parametrize(
    ("depth", "count"), [(1, 5), (2, 39), (3, 724), pytest.param(4, 18026, marks=pytest.mark.sweep)]
)
def test_fanoronas_turns_are_counted_as_another_engine_counts_them(depth, count):
    assert turns(FANORONA.start(), depth) == count


def openspiel_turns(state):
    """Each whole turn, as its path and the man taken, with the state that it leads to."""
    found = {}
    for action in state.legal_actions():
        path = tuple(POINTS[n] for n in ([action] if action < 24 else divmod(action - 24, 24)))
        child = state.child(action)
        if child.current_player() == state.current_player():
            found |= {(path, POINTS[man]): child.child(man) for man in child.legal_actions()}
        else:
            found[path, None] = child
    return found


@pytest.mark.parametrize("seeds", [range(5), pytest.param(range(5, 200), marks=pytest.mark.sweep)])
def test_whole_games_of_morris_match_openspiel(seeds):
    peer = library("pyspiel").load_game("nine_mens_morris")
    for seed in seeds:
        rng, theirs = random.Random(seed), peer.new_initial_state()
        ours, name = MORRIS.variant(repetitions=None).start(), MORRIS.board.name
        while not theirs.is_terminal():
            expected, outcomes = openspiel_turns(theirs), map(ours.play, ours.legal_moves())
            listed = {
                (tuple(map(name, s.move.path)), *map(name, s.taken), None)[:2]: s for s in outcomes
            }
            if ours.number < 199:  # OpenSpiel calls a draw at 200 moves, before any man is taken
                assert listed.keys() == expected.keys(), ours
            if not (shared := sorted(listed.keys() & expected.keys(), key=str)):
                break
            turn = rng.choice(shared)
            ours, theirs = listed[turn], expected[turn]
        if ours.number < 199:
            assert ours.winner == {1: "X", -1: "O"}[theirs.returns()[0]]


def test_a_choice_is_typed_by_any_piece_of_its_group():
    start = FANORONA.start()
    assert "D3-E3xF3" in start.legal_moves() and "D3-E3" not in start.legal_moves()
    assert start.play("d3 - e3 x c3").taken == {"C3"}
    assert str(start.play("E2-E3xE5").move) == "E2-E3"
    for text, words in [("D3-E3", "D3-E3xF3 or D3-E3xC3"), ("D3-E3xE4", "cannot capture E4")]:
        with pytest.raises(IllegalMove, match=words):
            start.play(text)


def test_a_choice_is_made_with_a_click_and_undone_as_one_move():
    screen = Screen(table := play(after(MORRIS.start(), "A1 B2 A4 D2")))
    assert "In hand: Black 7, White 7" in screen.frame.details
    table.click("A7")
    assert screen.marks("capture") == {"B2", "D2"} and table.state.number == 4
    table.click("G7")
    assert "not one of the choices" in table.message
    table.click("D2")
    assert str(table.state.move) == "A7xD2" and table.state.in_hand == {"X": 6, "O": 7}
    table.undo()
    assert table.state.number == 4


def test_a_turn_of_fanorona_may_stop_and_stops_by_itself_when_it_must():
    screen = Screen(
        table := play(FANORONA.start(".........\n.........\n.X.O.....\n.........\n........O"))
    )
    assert screen.widget("Pass").disabled
    table.enter("B3-C3")
    assert table.state.to_play == "O"
    table = play(FANORONA.start("..O......\n.........\n.X.O.....\n.........\n........O"))
    table.enter("B3-C3")
    assert names(table.state.legal_moves()) == ["C3-C4", "pass"]
    assert table.state.play("pass").to_play == "O"


def test_men_are_placed_before_any_is_moved():
    state = after(games.morris(3).start(), "A1 B2")
    with pytest.raises(IllegalMove, match="while you have any in hand"):
        state.play("A1-A4")
    state = after(state, "G7 F6 D2 C4")
    with pytest.raises(IllegalMove, match="No piece is left in hand"):
        state.play("D1")
    assert state.play("A1-E5").board["E5"] == "X"  # three men fly


@pytest.mark.parametrize("game", [MORRIS, FANORONA])
def test_a_game_with_choices_is_saved_and_pickled(game, tmp_path):
    rng, state = random.Random(1), game.start()
    while not state.is_over and state.number < 60:
        state = state.play(rng.choice(state.legal_moves()))
    assert any(each.move and each.move.choice for each in state.history())
    save_game(state, tmp_path / "a.game")
    for copy in load_game(tmp_path / "a.game"), pickle.loads(pickle.dumps(state)):
        assert [each.move for each in copy.history()] == [each.move for each in state.history()]
        assert (copy.board, copy.in_hand) == (state.board, state.in_hand)


def test_the_sample_of_version_three_opens():
    assert str(load_game(SAMPLE).move) == "A7xD2"


def test_a_game_names_its_sides():
    state = games.simple().variant(sides=("Attackers", "King")).start("XO")
    assert repr(state).endswith("Attackers to play.")
    assert repr(state.play("A1-B1")).endswith("Attackers win: King has no piece left.")


def hopping(diagram, **more):
    captures, again = [rules.remove(rules.hopped)], [rules.has_captured]
    return Game("Hops", diagram, [rules.hops], captures, extra_turns=again, **more)


def test_a_tour_of_hops_may_turn_a_corner_and_may_not_go_straight_on():
    game = hopping("X O . O .\n. . O . .\n. . . . O", bans=[rules.one_tour], passing="to stop")
    assert list(map(str, game.start().play("A3-C3").legal_moves())) == ["C3-C1", "pass"]


def test_taking_the_last_enemy_wins_though_the_extra_turn_has_no_move(tmp_path):
    game = hopping("X O .")
    state = game.start().play("A1-C1")
    assert state.result == ("X", "Blue has no piece left")
    save_game(state, path := tmp_path / "old.game")
    content = json.loads(path.read_text()) | {"version": 2, "ending": "O"}  # as it was once judged
    path.write_text(json.dumps(content))
    assert load_game(path, game).winner == "X"


def test_a_variants_diagram_keeps_the_lines_and_a_piece_off_them_is_named():
    rows = "\n".join(MORRIS.board.put("G4", "X").put("A1", "O").lines())
    state = games.morris(0).variant(board=rows, endings=[]).start()
    assert {str(move) for move in state.legal_moves()} == {"G4-G7", "G4-F4", "G4-G1"}
    with pytest.raises(ValueError, match="a piece on B7, and no line"):
        MORRIS.start(".X" + rows[2:])


@pytest.mark.parametrize("text", ["White to play\n{}", "{}\nwhite to play."])
def test_the_turn_may_stand_above_or_below_a_diagram_with_lines(text):
    assert Board.from_text(text.format(MORRIS.board)) == MORRIS.board


def test_commas_between_all_the_points_are_not_star_points():
    assert Board.from_text("X, ., O\n., ., .").lines() == ["X.O", "..."]
    assert Board.from_text(". . .\n. , .").lines() == ["...", "..."]


def test_commas_in_a_line_part_its_points_or_are_refused():
    assert Board(3, lines=["A1, B1, C1"]) == Board(3, lines=["A1 B1 C1"])
    with pytest.raises(ValueError, match="one line or several"):
        Board(3, lines=["A1 B1 C1, A3 B3 C3"])


def test_sides_in_no_order_are_refused():
    with pytest.raises(ValueError, match="a pair of names"):
        games.hop().variant(sides={"X": "Cats", "O": "Dogs"})


def test_where_differ_says_that_it_did_not_compare_two_boards(capsys):
    one, other = (Board(3, lines=["A1 B1 C1", "A3 B3 C3", *more]) for more in ([], ["A1 A3"]))
    assert not where_differ(Game("A", one, [rules.steps]), Game("B", other, [rules.steps]), 20)
    assert "Their boards differ" in capsys.readouterr().out


def test_the_only_piece_that_may_go_on_shows_its_moves_and_needs_no_click():
    game = hopping("X O . . X\n. . O . .\n. . . . O", bans=[rules.one_tour], passing="to stop")
    for clicks in (["C1"], ["C3", "C1"]):
        table = play(game)
        table.enter("A3-C3")
        assert "move: C1" in repr(table)
        for point in clicks:
            table.click(point)
        assert str(table.state.move) == "C3-C1"
