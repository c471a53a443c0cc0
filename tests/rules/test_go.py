import itertools

import pytest

from capture_tutorial import Board, games, rules

from ..positions import KO, after, names, refusal

TRIPLE_KO = ".XO.\nXO.O\n.XO.\n....\n.XO.\nX.XO\n.XO.\n....\n.XO.\nXO.O\n.XO."


@pytest.mark.parametrize("ko", ["simple", "positional", "situational"])
def test_a_ko_is_retaken_only_after_a_move_elsewhere(ko):
    taken = games.go(ko=ko).start(KO).play("C2")
    caught = refusal(taken, "B2")
    assert caught.reason == "ko" and "B2" in caught.points
    assert after(taken, "D1 A1 B2").captured == {"X": 1, "O": 1}
    assert refusal(taken.play("D1").previous, "B2").reason == "ko"  # undo brings the ban back


def test_with_no_ko_rule_the_loop_goes_on():
    assert after(games.go(ko="none").start(KO), "C2 B2 " * 5).captured == {"X": 5, "O": 5}


def test_a_snapback_is_not_a_ko():
    state = after(games.go().start("..OO.\nOOX..\nXX..."), "B3 A3 B3")
    assert state.captured == {"X": 3, "O": 1}


def test_prisoners_are_summed_over_chains_and_each_chain_counts_once():
    assert games.go().start("OO.OX\nXX.X.").play("C2").captured["X"] == 3
    assert games.go().start("OOX\nO..\nX..").play("B2").captured["X"] == 3


def test_captures_come_before_suicide():
    assert games.go().start(".OX\nOX.\nX..").play("A3").board == Board.from_text("X.X\n.X.\nX..")


def test_a_chain_may_kill_itself_only_if_suicide_is_on():
    diagram = "XX.O.\nOOO.."
    caught = refusal(games.go().start(diagram), "C2")
    assert (caught.reason, caught.points) == ("suicide", {"A2", "B2", "C2"})
    assert games.go(suicide=True).start(diagram).play("C2").captured == {"X": 0, "O": 3}


def test_a_triple_ko_is_stopped_by_superko_alone():
    cycle = "C10 B6 C2 B10 C6"
    assert after(games.go().start(TRIPLE_KO), cycle + " B2").board == Board.from_text(TRIPLE_KO)
    for ko in ("positional", "situational"):
        assert refusal(after(games.go(ko=ko).start(TRIPLE_KO), cycle), "B2").reason == "superko"


def test_the_two_superkos_differ_on_who_is_to_move():
    # A lone suicide leaves the board as it was, with the other side to play.
    for ko, allowed in (("positional", False), ("situational", True)):
        state = games.go(1, ko=ko, suicide=True).start()
        assert ("A1" in names(state.legal_moves())) == allowed


def test_two_passes_end_the_game_and_area_decides():
    state = after(games.go(komi=0.5).start(".XO..\n.XO.."), "pass pass")
    assert state.result == ("O", "6.5 points to 4")
    assert not after(games.go().start(), "pass A1 pass").is_over


def test_dead_stones_become_territory_and_shared_points_count_for_nobody():
    board = Board.from_text("O.X.O.\n..X.O.")
    assert rules.AreaScoring(0)(board).points == {"X": 2, "O": 5}
    assert rules.AreaScoring(0)(board, dead="A2").points == {"X": 6, "O": 4}


def test_the_first_capture_wins():
    assert games.first_capture(5).start(KO).play("C2").winner == "X"


def test_a_false_eye_is_not_an_eye():
    assert rules.own_eyes(Board.from_text(".X.X.\nXXXXX"), "X") == {"A2", "C2", "E2"}
    assert rules.own_eyes(Board.from_text(".X.X.\nXOXXX"), "X") == {"E2"}


@pytest.mark.parametrize(
    ("rows", "cols", "published"),
    [(2, 2, 57), (3, 3, 12675)]
    + [(1, n, count) for n, count in enumerate([1, 5, 15, 41, 113, 313, 867, 2401], 1)],
)
def test_the_number_of_legal_positions(rows, cols, published):
    empty, legal = Board(rows, cols), 0
    for cells in itertools.product("XO.", repeat=rows * cols):
        board = empty
        for player in "XO":
            board = board.put(
                itertools.compress(empty.points, [c == player for c in cells]), player
            )
        legal += all(board.liberties(chain) for chain in board.chains())
    assert legal == published


@pytest.mark.parametrize(("cols", "published"), [(1, 1), (2, 9), (3, 907)])
def test_the_number_of_games(cols, published):
    def count(state):
        return sum(count(state.play(move)) for move in state.legal_moves()) or 1

    assert count(games.go((1, cols), ko="positional", suicide=True).start()) == published
