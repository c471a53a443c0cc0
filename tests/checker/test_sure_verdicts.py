"""A wrong answer fails, a right one passes, and a cause is named only if it was one."""

import sys
from decimal import Decimal

import pytest

from capture_tutorial import Board, Exercise, games, playtest, rules
from capture_tutorial.checker.card import card_for
from capture_tutorial.checker.verdict import Check
from capture_tutorial.core.grid import ALL_DIRECTIONS
from capture_tutorial.course import COURSE
from capture_tutorial.execution.recording import Recording

from .test_diagnosis import edited, function_of

SMALLER = """
def smaller(xs, x):
    return [each for each in xs if each < x]
"""


def card(exercise, source):
    verdict = Check(exercise, exercise.compiled(source)).verdict()
    assert verdict.status == "failed"
    return card_for(exercise, verdict)


def ours(name, *edits):
    return card(COURSE.exercises[name], edited(name, *edits))


def teachers(*lines):
    exercise = Exercise(SMALLER, calls=[([], 1), ([3, 1, 2], 3), ([5, 5], 9)])
    return card(exercise, "\n    ".join(["def smaller(xs, x):", *lines])).note


@pytest.mark.parametrize("left_out", ALL_DIRECTIONS, ids=str)
def test_a_ring_with_any_cell_never_looked_at_fails(left_out):
    source = f"""
        def is_enclosed(board, point):
            for down, right in {[tuple(way) for way in ALL_DIRECTIONS if way != left_out]}:
                cell = (point[0] + down, point[1] + right)
                if cell not in board or board[cell] != opponent(board[point]):
                    return False
            return True
    """
    assert not Check(COURSE.exercises["is_enclosed"], function_of("is_enclosed", source)).verdict()


@pytest.mark.parametrize("most", [6, 100])
def test_a_referee_that_stops_early_fails(most):
    assert ours("take_turns", "in moves:", f"in moves[:{most}]:")


def test_importing_a_library_costs_no_steps(monkeypatch):
    monkeypatch.delitem(sys.modules, "pydoc_data.topics", raising=False)
    source = edited("hopped", "move):", "move):\n    import pydoc_data.topics, unittest.mock")
    assert Check(COURSE.exercises["hopped"], function_of("hopped", source)).verdict()


def test_a_wrong_sum_in_the_return_does_not_blame_the_unpacking():
    note = ours("hopped", "(row + end_row) // 2", "row + end_row // 2").note
    assert "worked out" not in note.text and "move.start" not in note.code


def test_a_message_after_and_is_no_slip():
    source = """def ko(after):
    earlier = after.previous
    return earlier and after.board == earlier.board and "No."
    """
    assert "compares nothing" not in card(COURSE.exercises["ko"], source).note.text


def test_a_step_that_gave_none_is_named():
    source = """def in_mill(board, point):
    for way in ALL_DIRECTIONS:
        piece = board[board.step(point, way)]
    """
    note = card(COURSE.exercises["in_mill"], source).note
    assert note.text.startswith("`board.step(point, way)` is None here")


@pytest.mark.parametrize(
    ("lines", "said", "unsaid"),
    [
        (["if x < xs[0] or xs == 0:", "    return []"], "IndexError", "len("),
        (["for y in xs:", "    xs.remove(y)", "    xs = y + xs", "return xs"], "TypeError", "skip"),
        (["out = []", "if x > 99:", "    out = out.append(x)", "return out"], "[]", "None"),
        (["out = []", "for y in xs:", "    if y != out:", "        out.append(y)", "return out"],
         "always true", "len("),
        (["lst = xs", "return lists(lst)"], "nothing has defined", "`lst`"),
        (["for y in xs:", "    return [y]"], "reaches no `return`", "board"),
        (["unused = xs == 0", "return xs"], "You returned", "never true"),
        (["out = []", "out = out.append(x)", "return out + xs"], "TypeError", "Did you"),
    ],
)  # fmt: skip
def test_a_cause_is_named_only_if_it_caused_the_failure(lines, said, unsaid):
    text = teachers(*lines).text
    assert said in text and unsaid not in text


def test_a_slip_that_led_to_a_crash_is_named_after_the_crash():
    text = teachers("out = []", "out = out.append(x)", "return out + xs").text
    assert text.index("TypeError") < text.index("sets `out` to None")


def test_one_sides_letter_is_blamed_only_where_the_other_side_suffers():
    heading = "def foes(board, start):\n    return [p for p in board.neighbours(start) if "
    exercise = Exercise(f"{heading}board[p] == opponent(board[start])]")
    assert "always looks" in card(exercise, f'{heading}board[p] == "O"]').note.text
    for test in ('board[start] == "X" and board[p]', 'board[p] == "O" and p[0] < 0'):
        assert "always looks" not in card(exercise, f"{heading}{test}]").note.text


@pytest.mark.parametrize("default", ["inf", "nan"])
def test_a_teachers_answer_may_be_infinite_or_no_number(default):
    source = f"def least(gaps):\n    return min(gaps, default=float({default!r}))"
    exercise = Exercise(source, calls=[[], [2.5, 1]])
    assert Check(exercise, exercise.compiled(source)).verdict()
    assert not Check(exercise, lambda gaps: min(gaps, default=1e308)).verdict()


def test_numbers_in_a_set_are_compared_closely():
    exercise = Exercise("def sums(a, b):\n    return {a + b, (a + b, 1)}", calls=[(0.1, 0.2)])
    assert Check(exercise, lambda a, b: {0.3, (0.3, 1)}).verdict()
    for wrong in ({0.3}, {0.31, (0.3, 1)}, {0.3, (0.3, 1), 2}, [0.3, (0.3, 1)]):
        assert not Check(exercise, lambda a, b, wrong=wrong: wrong).verdict()


def test_with_no_cause_the_cells_that_were_read_are_numbered():
    exercise = COURSE.exercises["line_from"]
    source = edited("line_from", "cell = (point[0] + down, point[1] + right)", "cell = point")
    verdict = Check(exercise, exercise.compiled(source + "[:1]")).verdict()
    verdict.finding = None
    assert card_for(exercise, verdict).scenes[0].labels == {verdict.call[1][0]: "1"}


def test_a_named_cause_and_a_scan_of_the_whole_board_have_no_numbers():
    assert not ours("steps", "is None", '== "."').scenes[0].labels
    assert not ours("find_pieces", "== player", "== player and row != col").scenes[0].labels


def test_a_comprehension_is_one_line_in_every_python():
    def pieces(board):
        points = [(row, col) for row in range(2) for col in range(2)]
        return [point for point in points if board[point]]

    recording = Recording(board := Board.from_text("X .\n. O"))
    recording.run(pieces, board, max_steps=1000)
    assert [step.event for step in recording.steps] == ["line", *["look"] * 4, "return"]


def test_playtest_explains_a_crash_in_three_lines():
    def halved(board, move):
        return 1 / 0

    with pytest.raises(ZeroDivisionError) as caught:
        playtest(games.hop().variant(captures=[rules.remove(halved)]))
    first, where, line = "\n".join(caught.value._render_traceback_()).splitlines()
    assert first.startswith("ZeroDivisionError") and where.startswith("In halved, line")
    assert line.strip() == "return 1 / 0"


def test_a_huge_float_is_shown_as_it_was_written():
    exercise = Exercise("def far(n):\n    return float('inf')", calls=[1])
    assert "You returned 1e+99." in Check(exercise, lambda n: 1e99).verdict().message


def test_a_decimal_is_a_number_like_any_other():
    exercise = Exercise("def tenth(n):\n    return n / 10", calls=[1, 20])
    assert Check(exercise, lambda n: Decimal(n) / 10).verdict().status == "passed"
    assert Check(exercise, lambda n: Decimal(n) / 9).verdict().status == "failed"
    listing = Exercise("def tenths(n):\n    return [n / 10]", calls=[1, 20])
    assert Check(listing, lambda n: [Decimal(n) / 10]).verdict().status == "passed"
    assert Check(listing, lambda n: [Decimal(n) / 9]).verdict().status == "failed"
