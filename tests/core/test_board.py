import copy
import pickle
import random
import subprocess
import sys

import pytest

from capture_tutorial import Board

from ..positions import random_board


@pytest.mark.parametrize(
    "text",
    [
        ".XO\nXO.",
        "\n\n    . X O\n\n    X O .\n  ",
        ". x o\r\nx o .\r\n",
        "\ufeff.\tX\u00a0O\rX O +",
        "  A B C\n2 . X O\n1 X O .",
        "  a b c\n2 + X O 2\n1 X O . 1\n  a b c",
        "  0 1 2\n0 . X O\n1 X O .",
        "+-------+\n| . X O |\n| X O , |\n+-------+",
    ],
)
def test_diagrams_are_read_as_people_type_them(text):
    board = Board.from_text(text)
    assert board.to_text() == ". X O\nX O ."
    assert (board["B2"], board["A2"], board[1, 1]) == ("X", None, "O")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("...\n..\n...", "Row 2 from the top has 2 points, where 3"),
        ("..\n...\n...", "Row 1 from the top has 2 points"),
        ("...\n.Z.", "Row 2 from the top has 'Z'"),
        ("X 0", "zero"),
        ("0 X\nX .", "zero"),
        ("A B C D\n...\n...", "column labels"),
        (" \n", "no rows"),
        ("." * 26, "1 to 25"),
    ],
)
def test_a_bad_diagram_names_its_fault(text, words):
    with pytest.raises(ValueError, match=words):
        Board.from_text(text)


@pytest.mark.parametrize("shape", [(0,), (26,), (3, 26), (-1, 2), (2.5,), ("9",)])
def test_sizes_beyond_the_limits_are_refused(shape):
    with pytest.raises(ValueError, match="1 to 25"):
        Board(*shape)


def test_boards_survive_every_round_trip():
    rng = random.Random(0)
    for board in [Board(1), Board(25)] + [random_board(rng, 12, "XOKQ..") for _ in range(60)]:
        assert Board.from_text(board.to_text()) == board
        assert Board.from_numpy(board.to_numpy()) == board
        assert eval(repr(board)) == board == copy.deepcopy(board)
        assert hash(pickle.loads(pickle.dumps(board))) == hash(board)


def test_numpy_has_row_zero_on_top():
    assert Board.from_text("X.\n.O\n..").to_numpy().tolist() == [["X", "."], [".", "O"], [".", "."]]
    with pytest.raises(ValueError, match=r"has 7 at \(0, 0\)"):
        Board.from_numpy([[7]])


def test_a_board_never_changes():
    board = Board(2)
    assert board.put("A1", "X") != board == Board(2)
    with pytest.raises(TypeError, match="put"):
        board["A1"] = "X"


def test_a_shared_liberty_counts_once_and_diagonals_do_not_join():
    board = Board.from_text("XX.\nX..\n.XO")
    assert board.chain("A3") == {"A3", "B3", "A2"}
    assert board.liberties("A3") == {"C3", "B2", "A1"}
    assert len(board.chains()) == 3


def test_the_rules_load_no_widget_library_and_start_no_thread():
    code = (
        "import sys, threading; from capture_tutorial import games, bots, sgf\n"
        "games.go().start().play('D4').legal_moves()\n"
        "print({'ipywidgets', 'ipycanvas', 'PIL'} & set(sys.modules), threading.active_count())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set() 1"
