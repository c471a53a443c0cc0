import re
from pathlib import Path

import pytest

from capture_tutorial import (
    Exercise,
    Puzzle,
    check,
    games,
    goals,
    hint,
    opponent,
    progress,
    puzzle,
    try_out,
)
from capture_tutorial.exercises.checker import Check

from ..programs import ROOT

EXAMPLE = re.search(r"```python\n(.*?)```", (ROOT / "docs/material.md").read_text("utf-8"), re.S)[1]
CORNERS = [(-1, -1), (-1, 1), (1, -1), (1, 1)]


def right(board, start):
    cells = [(start[0] + down, start[1] + across) for down, across in CORNERS]
    return {cell for cell in cells if cell in board and not board[cell]}


def careless(board, start):
    cells = [(start[0] + down, start[1] + across) for down, across in CORNERS]
    return [cell for cell in cells if cell in board]


def small_only(board, start):
    return [cell for cell in right(board, start) if cell[0] < 19]


right.__name__ = careless.__name__ = small_only.__name__ = "bishop_steps"


@pytest.fixture
def example():
    Path("material.py").write_text(EXAMPLE)


def test_the_manuals_exercise_gets_all_that_ours_get(example, capsys):
    assert check(careless, "return").mistake.startswith("You step onto other pieces.")
    assert check(small_only, "return").status == "failed"
    check(right)
    hint("bishop_steps")
    shown = capsys.readouterr().out
    assert "bishop_steps: passed" in shown and "DIAGONAL holds" in shown
    assert "1 of 2 solved" in repr(progress(99)) and "bishop_steps" in repr(try_out(right))


def test_the_manuals_puzzle_is_solved_by_its_one_answer(example):
    board = puzzle("corner")
    board.click("C3")
    assert not board.solved
    board.click("C3")
    board.click("A2")
    assert board.solved


def test_a_check_can_return_or_raise(example, capsys):
    assert check(right, "return") and not check(careless, "return")
    check(right, mode="raise")
    with pytest.raises(AssertionError, match="bishop_steps: failed"):
        check(careless, mode="raise")
    assert not capsys.readouterr().out and "0 of 2" in repr(progress(99))


def test_a_change_to_the_file_takes_effect_and_a_fault_stops_no_lesson(example, capsys):
    assert check(right, "return")
    Path("material.py").write_text(EXAMPLE.replace(" if board[cell] is None", ""))
    assert check(careless, "return")
    for faulty, words in [
        (EXAMPLE + "1 / 0", "1 / 0"),
        (EXAMPLE.replace("bishop_steps", "hops"), "taken"),
    ]:
        Path("material.py").write_text(faulty)
        assert "first-hop" in repr(puzzle("first-hop")) and words in capsys.readouterr().out


def enemies_near(board, point) -> int:
    return len(board.neighbours(point) & board.pieces(opponent(board[point])))


def is_crowded(grid, player):
    return (grid == player).sum() > 3


def forgetful(board, start):
    if board[start] == "X":
        return [start]


def odd(board, colour):
    return []


@pytest.mark.parametrize(("function", "answer"), [(enemies_near, "number"), (is_crowded, "truth")])
def test_the_calls_and_the_kind_of_answer_are_worked_out(function, answer):
    exercise = Exercise(function)
    assert exercise.answer == answer and Check(exercise, function).verdict()
    assert Check(exercise, lambda *_: 0).verdict().status == "failed"


@pytest.mark.parametrize(
    ("function", "words"),
    [(forgetful, "NoneType, list"), (odd, "told by their names"), (lambda board: [], "with def")],
)
def test_a_function_that_will_not_do_is_refused_with_the_cause(function, words):
    with pytest.raises((TypeError, ValueError), match=words):
        Exercise(function)


def test_a_puzzle_finds_its_answers_or_is_refused():
    assert Puzzle("a", "XO./...", goals.Take(), game=games.hop()).answers == ["A2-C2"]
    assert Puzzle("b", "X./..", goals.Liberties("A2")).answers == ["B2", "A1"]
    with pytest.raises(ValueError, match="c has no answer"):
        Puzzle("c", ".../.O./...", goals.Take())
    with pytest.raises(ValueError, match="A target must hold"):
        Puzzle("d", "XO./...", goals.Take(targets="A2"))
