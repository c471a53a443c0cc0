"""Boards and pictures follow the learner's function, in a real IPython shell."""

import pytest
from IPython.core.interactiveshell import InteractiveShell

from capture_tutorial.course import COURSE

ATTACKS = COURSE.exercises["attacks"]
SET_UP = """
from capture_tutorial import *
def around(board, point):
    return list(board.neighbours(point, ALL_DIRECTIONS))
board = Board.from_text("X O\\nO .")
"""
ONLY_RIGHT = "def attacks(board, start):\n    return [(0, 1)]"


@pytest.fixture
def cell(capsys):
    shell = InteractiveShell.instance()

    def run(source):
        shell.run_cell(source, store_history=True).raise_error()
        return capsys.readouterr().out

    run.names = shell.user_ns
    run(SET_UP)
    yield run
    InteractiveShell.clear_instance()


def test_ours_stands_in_until_the_function_is_attempted(cell):
    assert "runs our attacks" in cell("yours.attacks(board, (0, 0))")  # not even defined
    cell(f"{ATTACKS.starter}\ncheck(attacks)")
    assert "attacks: not attempted" in cell("check(attacks)")
    assert "runs our attacks" in cell("found = attacks(board, (0, 0))")
    assert set(cell.names["found"]) == {(0, 1), (1, 0)}
    cell(ONLY_RIGHT)
    assert "runs your attacks" in cell("found = yours.attacks(board, (0, 0))")
    assert cell.names["found"] == [(0, 1)]


def test_a_picture_says_when_it_is_out_of_date(cell):
    cell(ATTACKS.solution)
    cell("yours.attacks(board, (0, 0))")
    assert "Out of date" not in cell(ATTACKS.solution)
    assert "Out of date" in cell("def around(board, point):\n    return []")


def test_a_board_obeys_a_changed_rule(cell):
    cell(f"{ATTACKS.solution}\ntable = play(Game('Mine', board, [yours.attacks]))")
    table = cell.names["table"]
    assert len(table.state.legal_moves()) == 2 and "runs your attacks" in table.current().banner
    cell(ONLY_RIGHT)
    table.after_a_cell()
    assert [str(move) for move in table.state.legal_moves()] == ["A2-B2"]


def test_a_board_that_holds_a_replaced_function_says_so(cell):
    cell(f"{ATTACKS.solution}\ntable = play(Game('Mine', board, [attacks]))")
    table = cell.names["table"]
    assert not table.current().banner
    cell(ONLY_RIGHT)
    table.after_a_cell()
    assert "Out of date: this still runs an earlier attacks" in table.current().banner


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("while True: pass", "never ends"),
        ("return board[9, 9]", "off the board"),
        ("print('hello')", "It returned None"),
        ("return [(-1, 0)]", "off the board"),
    ],
)
def test_an_accident_becomes_a_note_and_the_picture_is_still_drawn(cell, body, words):
    cell(f"def attacks(board, start):\n    {body}")
    shown = cell("print(show(board, 'drawn', capture=yours.attacks(board, (0, 0))))")
    assert words in shown and "drawn" in shown


def test_a_name_that_is_no_exercise_is_refused(cell):
    with pytest.raises(AttributeError, match="No exercise is called atacks"):
        cell("yours.atacks")
