import itertools
import pickle
import random
from functools import partial

import pytest

from capture_tutorial import ORTHOGONAL, Board, Game, games, rules, sgf

from ..positions import after, names, other_board, refusal
from .naive import Naive

each_mix = pytest.mark.parametrize(
    ("holes", "wrap", "tiling"), list(itertools.product([0, 0.2], [False, True], ["square", "hex"]))
)


def stones_of(board):
    return {tuple(point): board[point] for point in board.pieces()}


def outcomes(state):
    return {m.path: stones_of(state.play(m).board) for m in state.legal_moves() if m.path}


def naive(board):
    return Naive(board.rows, board.cols, board.holes, board.wrap, board.tiling)


@pytest.mark.slow
@each_mix
def test_go_with_ko_and_scoring_agrees_with_the_naive_one(holes, wrap, tiling):
    rng, kos = random.Random(1), 0
    for _ in range(25):
        state = games.go(komi=0).start(other_board(rng, 1, 4, holes, wrap, tiling, "."))
        second = naive(state.board)
        while state.number < 30:
            stones, earlier = (
                stones_of(state.board),
                state.previous and stones_of(state.previous.board),
            )
            expected = second.go(stones, state.to_play, earlier)
            assert outcomes(state) == expected, state
            kos += expected != second.go(stones, state.to_play, None)
            points = state.game.scoring(state.board).points
            assert points == {player: second.area(stones, player) for player in "XO"}
            if not expected:
                break
            state = state.play(rng.choice(sorted(expected)))
    assert kos or (wrap and tiling == "hex" and not holes)  # see the next test


def test_among_hexagons_a_lone_capture_joins_its_friends_so_there_is_no_ko():
    board = Board(5, wrap=True, tiling="hex")
    black, white = board.neighbours("A1") - {"E1"}, board.neighbours("E1") - {"A1"}
    board = board.put(white, "O").put(black, "X").put("A1", "O")
    shared = black & white  # two points touch both, so they cannot be of both colours
    assert len(shared) == 2
    taken = games.go().start(board).play("E1")
    assert taken.taken >= {"A1"} and len(taken.board.chain("E1")) > 1


@each_mix
@pytest.mark.parametrize("name", ["simple", "hop", "surround", "full_surround"])
def test_the_four_captures_agree_with_the_naive_ones(name, holes, wrap, tiling):
    rng, captures = random.Random(2), 0
    pieces = "XXXXXXXXO." if name == "full_surround" else "XO."
    for _ in range(60 if name == "full_surround" else 12):
        board = other_board(rng, 5, 6, holes / 2, wrap, tiling, pieces)
        state = getattr(games, name)().start(board)
        assert outcomes(state) == naive(board).capture_game(name, stones_of(board), "X"), state
        captures += any(state.play(move).taken for move in state.legal_moves())
    assert captures


@each_mix
def test_a_board_survives_every_round_trip(holes, wrap, tiling):
    rng = random.Random(3)
    for _ in range(20):
        board = other_board(rng, 1, 7, holes, wrap, tiling, "XOKQ..")
        assert Board.from_text(board.to_text()) == eval(repr(board)) == board
        assert pickle.loads(pickle.dumps(board)) == board.with_look("go") == board


def test_a_diagram_says_holes_wrap_hexagons_and_marks():
    board = Board.from_text("Hex, wrap\nmarked: b1\n~ X .\n . . O")
    assert board == Board(2, 3, holes="A2", wrap=True, tiling="hex", marked="B1").put(
        "B2", "X"
    ).put("C1", "O")
    assert board.marked == {"B1"} and board != Board.from_text("~X.\n..O")
    with pytest.raises(ValueError, match="first line has 'round'"):
        Board.from_text("wrap round\nX.")


def test_a_hole_is_not_on_the_board():
    board = Board(3, holes=["B2"])
    assert (1, 1) not in board and len(list(board)) == 8 and board.neighbours("B3") == {"A3", "C3"}
    with pytest.raises(ValueError, match="It is a hole"):
        board["B2"]
    assert refusal(games.go().start(board), "B2").reason == "off_board"


def test_given_directions_are_kept_on_hexagons():
    board = Board(3, tiling="hex")
    assert board.neighbours("B2") == {"B3", "C3", "A2", "C2", "A1", "B1"}
    assert len(board.neighbours("B2", ORTHOGONAL)) == 4


def test_a_scan_that_comes_round_ends_at_its_start():
    assert rules.slides(Board.from_text("wrap\nX..."), "A1") == {"B1", "C1", "D1"}
    assert not games.surround().start("wrap\n.OOO\nX...").play("A1-A2").taken
    assert games.surround().start("wrap\n.XOO\nX...").play("A1-A2").taken == {"C2", "D2"}


def test_a_hop_goes_over_a_wrapping_edge_and_a_step_there_takes_nothing():
    assert games.hop().start("wrap\nX...O").play("A1-D1").taken == {"E1"}
    assert not games.hop().start("wrap\nX.O..").play("A1-E1").taken


def test_a_rule_can_give_another_turn():
    def after_a_capture(after):
        return after.taken and not after.winner

    state = games.hop().variant(extra_turns=[after_a_capture]).start("XO.O..O.")
    assert after(state, "A1-C1").to_play == after(state, "A1-C1 C1-E1").to_play == "X"
    assert after(state, "A1-C1 C1-E1 E1-F1").to_play == "O"
    twice = Game("Twice", "...", placements=[rules.anywhere], extra_turns=[lambda a: a.number % 2])
    assert names(twice.start().play("A1").legal_moves()) == ["B1", "C1"]
    assert games.go(3).variant(extra_turns=[lambda after: True]).start().play("A1").to_play == "X"


@pytest.mark.parametrize("value", ["no", "horizontal", (False, True), None, 2])
@pytest.mark.parametrize(
    ("call", "name"),
    [
        (partial(Board, 4), "wrap"),
        (games.go, "suicide"),
        (games.surround, "diagonals"),
        (games.full_surround, "edges"),
        (partial(sgf.loads, "(;)"), "suicide"),
        (partial(sgf.save, games.go().start(), "a.sgf"), "overwrite"),
    ],
)
def test_an_option_that_is_neither_true_nor_false_is_refused(call, name, value):
    with pytest.raises(ValueError, match=f"{name} is True or False"):
        call(**{name: value})


@pytest.mark.parametrize(
    ("size", "tiling", "x", "o", "move", "taken", "piece"),
    [
        (8, "square", "B6", "C7 E1 H4", "B6-D8", "C7", "K"),
        (8, "hex", "F2", "E3 A8", "F2-D4", "E3", "X"),
        (3, "square", "A1", "C3", "A1-B2", "", "X"),
        (4, "square", "A2", "B3 B1", "A2-C4", "B3", "K"),
    ],
)
def test_checkers_on_a_board_that_wraps(size, tiling, x, o, move, taken, piece):
    board = Board(size, wrap=True, tiling=tiling).put(x, "X").put(o.split(), "O")
    state = games.checkers().start(board).play(move)
    assert state.taken == set(taken.split())
    assert state.board[state.move.end] == piece


def test_a_man_on_a_small_torus_takes_the_piece_ahead_and_not_the_one_behind():
    board = Board(4, wrap=True).put("A3", "O").put(["B2", "B4"], "X")
    assert games.checkers().start(board, "O").play("A3-C1").taken == {"B2"}
