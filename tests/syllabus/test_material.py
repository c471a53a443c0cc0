import re
from collections import Counter
from pathlib import Path

import pytest

from capture_tutorial import (
    Board,
    Exercise,
    Point,
    Puzzle,
    check,
    games,
    goals,
    hint,
    opponent,
    playtest,
    progress,
    puzzle,
    try_out,
)
from capture_tutorial.checker.feedback import Feedback
from capture_tutorial.checker.hints import Hints, solution_of
from capture_tutorial.checker.verdict import Check
from capture_tutorial.course import COURSE
from capture_tutorial.course_progress.session import Session
from capture_tutorial.puzzles.panel import PuzzleSet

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


def opaque(board, start):
    return object()


def odd(board, colour):
    return []


@pytest.mark.parametrize(("function", "answer"), [(enemies_near, "number"), (is_crowded, "truth")])
def test_the_calls_and_the_kind_of_answer_are_worked_out(function, answer):
    exercise = Exercise(function)
    assert exercise.calls.answer == answer and Check(exercise, function).verdict()
    assert Check(exercise, lambda *_: 0).verdict().status == "failed"


@pytest.mark.parametrize(
    ("function", "words"),
    [(opaque, "cannot be compared"), (odd, "told by their names"), (lambda board: [], "with def")],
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


TOP_LEFT = [(0, 0), (0, 1)]


def census(board):
    return {player: len(board.pieces(player)) for player in "XO"}


def cleared(board, player):
    return board.put(board.pieces(player), None)


def first_piece(board, player):
    return min(board.pieces(player), default=None)


def share(board):
    return len(board.pieces()) / 10


def huge(board):
    return 10**400 + len(board.pieces())


def counts(board):
    return len(board.pieces("X")), len(board.pieces("O"))


def word(board):
    return "Many" if len(board.pieces()) > 5 else "Few"


def in_corners(board):
    return [point for point in TOP_LEFT if is_held(board, point)]


def is_held(board, point):
    return board[point] is not None  # on a board one point wide, this raises


def beside_the_end(board, move):
    return list(board.neighbours(move.end) & board.pieces())


def no_captures(after):
    if after.taken:
        return "No captures, please."


@pytest.mark.parametrize(
    ("function", "exact", "right", "wrong"),
    [
        (census, False, lambda b: dict(reversed(census(b).items())), lambda b: {"X": 0, "O": 0}),
        (cleared, False, cleared, lambda b, p: b),
        (first_piece, False, first_piece, lambda b, p: max(b.pieces(p), default=None)),
        (share, False, lambda b: sum(0.1 for _ in b.pieces()), lambda b: share(b) + 1e-4),
        (huge, False, huge, lambda b: 10**400),
        (counts, True, counts, lambda b: counts(b)[::-1]),
        (counts, False, counts, lambda b: counts(b)[::-1]),
        (word, False, lambda b: word(b).lower(), lambda b: "Few"),
        (word, True, word, lambda b: word(b).lower()),
        (in_corners, False, lambda b: map(b.name, in_corners(b)), lambda b: []),
        (in_corners, True, in_corners, lambda b: in_corners(b)[::-1]),
        (beside_the_end, False, beside_the_end, lambda b, m: []),
        (no_captures, False, lambda after: "No" * len(after.taken), lambda after: None),
    ],
)
def test_any_plain_answer_can_be_set(function, exact, right, wrong):
    exercise = Exercise(function, exact=exact)
    assert Check(exercise, right).verdict().status == "passed"
    verdict = Check(exercise, wrong).verdict()
    assert verdict.status == "failed" and not verdict.yours.accident
    card = Feedback(exercise, wrong, verdict, Hints(Counter(), exercise))
    for label in ("Try it on a board", "Back to the result", "Step through"):
        (control,) = (c for row in card.current().controls for c in row if c.label == label)
        card.act(control.action)
        assert card.current().tone != "bad" or label == "Back to the result", card.message


def count_in_row(board, row, player):
    return sum(board[row, col] == player for col in range(board.cols))


def midpoint(start, end):
    return (start[0] + end[0]) // 2, (start[1] + end[1]) // 2


def compte(plateau, joueur):
    return len(plateau.pieces(joueur))


def voisins(plateau, case):
    return list(plateau.neighbours(case))


def total(numbers):
    return sum(numbers)


ROWS = Board.from_text("X X O\nO . X")


def every_row(board):
    return [(board, row, player) for row in range(board.rows) for player in "XO"]


@pytest.mark.parametrize(
    ("function", "calls", "wrong", "words"),
    [
        (
            count_in_row,
            [(ROWS, 0, "X"), (ROWS, 1, "O")],
            lambda board, row, player: 2,
            "row = 1, player = 'O'",
        ),
        (count_in_row, every_row, lambda board, row, player: 0, "You returned 0."),
        (
            midpoint,
            [((0, 0), (2, 4))],
            lambda start, end: (2, 1),
            "start = (0, 0), end = (2, 4).\nYou returned (2, 1). The right answer is (1, 2).",
        ),
        (compte, lambda: [(ROWS, "X"), (ROWS, "O")], lambda plateau, joueur: 3, "answer is 2."),
        (
            counts,
            [Board.from_text("X O O\n. . .\n. . .")],
            lambda board: (2, 1),
            "You returned (2, 1). The right answer is (1, 2).",
        ),
        (
            voisins,
            [(ROWS, Point(0, 0))],
            lambda plateau, case: [(0, 1)] if plateau and case else [],
            "You missed A1.",
        ),
        (total, [([1, 2],), ([],)], lambda numbers: len(numbers) and numbers.pop(), "answer is 3."),
    ],
)
def test_an_exercise_can_declare_its_calls(function, calls, wrong, words):
    exercise = Exercise(function, calls=calls)
    assert Check(exercise, function).verdict().status == "passed"
    card = Feedback(exercise, wrong, Check(exercise, wrong).verdict(), Hints(Counter(), exercise))
    assert words in repr(card)
    for label in ("Try it on a board", "Back to the result", "Step through"):
        (control,) = (c for row in card.current().controls for c in row if c.label == label)
        card.act(control.action)
        assert card.current().tone != "bad" or label == "Back to the result", card.message


def test_a_function_that_gives_the_calls_is_asked_about_hard_boards_too():
    def small_only(board, row, player):
        return min(count_in_row(board, row, player), 9)

    verdict = Check(Exercise(count_in_row, calls=every_row), small_only).verdict()
    assert verdict.expected == 10


@pytest.mark.parametrize(
    ("calls", "words"),
    [
        ([(ROWS, 0)], r"a tuple of \(board, row, player\)"),
        ([], "no calls"),
        ([(ROWS, 9, "X")], "count_in_row fails on"),
        (lambda board: [(ROWS, 0, "X")], "begin with the board"),
        (lambda board: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_calls_that_will_not_do_are_refused_with_the_cause(calls, words):
    with pytest.raises(ValueError, match=words):
        Exercise(count_in_row, calls=calls)


def test_a_solution_shows_its_constants_and_helpers():
    code = solution_of(Exercise(in_corners)).code
    assert code.startswith("TOP_LEFT = [(0, 0), (0, 1)]") and "def is_held" in code


def test_one_bad_puzzle_spoils_nothing_else_and_is_reported_once(tmp_path, capsys):
    (tmp_path / "material.py").write_text(
        "from capture_tutorial import Puzzle, goals\n"
        "both = [Puzzle('bad', '...', goals.Take()), Puzzle('good', 'OX./...', goals.Take())]"
    )
    session = Session(COURSE, tmp_path)
    assert "good" in session.course.puzzles and "bad" not in session.course.puzzles
    assert capsys.readouterr().out.count("bad has no answer") == 1


def test_a_puzzle_and_a_playtest_can_start_with_white():
    theirs = Puzzle("white", "X O .\n. . .\n. . .\nWhite to play", goals.Take())
    assert theirs.answers == ["A2"]
    board = PuzzleSet([theirs], lambda name: None)
    assert "You are White" in board.message
    board.click("A2")
    assert board.current().tone == "good"
    start = games.first_capture(3).start(theirs.start().board, "O")
    assert playtest(start, 5).win_rate == 1


def test_returning_a_verdict_lets_ours_stand_in_for_an_untouched_rule():
    rule, exercise = COURSE.exercises["steps"], COURSE.exercises["movable"]
    assert check(exercise.compiled(f"{rule.starter}\n{exercise.solution}"), "return")


def test_a_position_may_be_given_as_a_board():
    board = Board(3).put("B2", "X")
    exercise = Exercise(count_in_row, calls=every_row, positions=[board])
    assert exercise.chosen_boards == [board] and Check(exercise, count_in_row).verdict()
