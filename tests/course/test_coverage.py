"""No wrong answer passes: the calls reach the largest boards and the largest answers."""

import json

import pytest

from capture_tutorial.checker.exercise import Exercise
from capture_tutorial.checker.verdict import Check
from capture_tutorial.course import COURSE
from capture_tutorial.execution import tracer
from capture_tutorial.execution.stand_ins import current_tracer

from ..programs import SHARED, needs_shared
from .released_helpers import beside_lesson
from .test_exercises import each_exercise

MOST = {
    "count_touching": 8, "ray": 24, "steps": 8, "slides": 48, "attacks": 8, "pawn_attacks": 2,
    "safe_steps": 8, "hops": 8, "leaps": 4, "long_hops": 8, "line_from": 23, "count_line": 23,
    "gaps": 8, "finishers": 5, "find_pieces": 625,
}  # fmt: skip
RECURSIVE = """
def chain_at(board, start, seen=None):
    seen = seen or {start}
    for near in neighbours(board, start):
        if near not in seen and board[near] == board[start]:
            seen.add(near)
            chain_at(board, near, seen)
    return seen
"""
UNTIL_NO_CHANGE = """
def chain_at(board, start):
    chain, size = {start}, 0
    while len(chain) > size:
        size = len(chain)
        for stone in list(chain):
            for near in neighbours(board, stone):
                if board[near] == board[start]:
                    chain.add(near)
    return chain
"""
SHALLOW_FLOOD = """
def chain_at(board, start):
    chain = {start}
    for _ in range(8):
        chain |= set(board.region(chain).neighbours() & board.pieces(board[start]))
    return chain
"""


def is_caught(exercise, function):
    check = Check(exercise, function)
    return any(map(check.fails, check.calls()))


def answers(exercise):
    return {call: exercise.calls.right_answer(call) for call in exercise.calls}


@pytest.mark.sweep
@each_exercise
def test_many_calls_have_an_answer_and_some_of_those_are_on_the_largest_boards(exercise):
    boards = [board for (board, _), answer in answers(exercise).items() if answer]
    assert len(boards) >= 100
    assert max(board.rows for board in boards) == 25 == max(board.cols for board in boards)
    # The bug hunt in_danger compares every point with every other: 390,625 pairs on 25×25.
    if exercise.name != "in_danger":
        assert any(board.rows == board.cols == 25 for board in boards)


@pytest.mark.parametrize(("name", "most"), MOST.items())
def test_the_largest_possible_answer_is_asked_for(name, most):
    found = answers(COURSE.exercises[name]).values()
    sizes = {answer if isinstance(answer, int) else len(answer) for answer in found}
    assert max(sizes) == most and {0, 1} <= sizes


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("trapped", "found.append(point)", "return [point]"),
        ("trapped", "return found", "return found[:20]"),
        ("count_line", "in board:", "in board and count < 3:"),
        ("count_line", "in board:", "in board and count < 23:"),
        ("line_from", "== enemy:", "== enemy and (0 in direction or len(line) < 20):"),
        ("ray", "< cols:", "< cols and (0 in direction or len(cells) < 20):"),
        ("long_hops", "is None:\n            over", "is None and over[0] < 20:\n            over"),
        ("from_sgf", "nopqrstuvwxyz", ""),
        ("from_sgf", "uv", "vu"),
        ("chain_at", "while to_do", "while to_do and len(chain) < 300"),
    ],
)
def test_an_answer_that_is_wrong_only_on_a_hard_call_fails(name, old, new):
    exercise = COURSE.exercises[name]
    assert old in exercise.solution
    assert is_caught(exercise, exercise.compiled(exercise.solution.replace(old, new)))


@pytest.mark.parametrize(
    "name",
    ["in_atari", "joining_points", "captured_by", "is_suicide", "prisoners", "is_self_atari"],
)
def test_an_answer_whose_own_flood_stops_short_fails(name):
    exercise = COURSE.exercises[name]
    assert is_caught(exercise, exercise.compiled(SHALLOW_FLOOD + exercise.solution))


@pytest.mark.sweep
@pytest.mark.parametrize("source", [RECURSIVE, UNTIL_NO_CHANGE], ids=["deep", "slow"])
def test_a_deep_or_slow_flood_is_not_called_endless(source):
    exercise = COURSE.exercises["chain_at"]
    check = Check(exercise, beside_lesson(7, source, "chain_at"))
    winding = [call for call in exercise.calls if len(exercise.calls.right_answer(call)) == 337]
    assert winding and not check.fails(winding[0])


def test_a_teachers_exercise_gets_hard_calls_with_no_help():
    solution = """
        def friends_to_the_right(board, start):
            row, col = start
            count = 0
            while (row, col + count + 1) in board and board[row, col + count + 1] == board[start]:
                count += 1
            return count
    """
    twins = [Exercise(solution, positions=["XX./O.."]) for _ in range(2)]
    assert {0, 1, 24} <= set(answers(twins[0]).values())
    assert twins[0].calls.all == twins[1].calls.all


@needs_shared
@pytest.mark.sweep
def test_the_shared_answers_pass_if_they_are_right_and_only_then():
    """The beginners' answers need an earlier lesson: see tests/checker/test_diagnosis.py."""
    entries = json.loads((SHARED / "answers" / "answers.json").read_text(encoding="utf-8"))
    misjudged = []
    for entry in entries:
        name = entry["exercise"]
        function = beside_lesson(int(entry["lesson"][:2]), entry["source"], name)
        if is_caught(COURSE.exercises[name], function) == entry["correct"]:
            misjudged.append((name, entry["mistake"]))
    assert entries and not misjudged


@pytest.mark.slow
def test_a_slow_flood_that_stops_after_fifty_sweeps_fails():
    source = UNTIL_NO_CHANGE.replace("while len(chain) > size:", "for _ in range(50):")
    assert is_caught(COURSE.exercises["chain_at"], beside_lesson(7, source, "chain_at"))


def test_counting_at_most_three_chains_fails():
    exercise = COURSE.exercises["prisoners"]
    source = exercise.solution.replace("set()", "set()\n    chains = 0")
    source = source.replace("if not liberties_of", "if chains < 3 and not liberties_of")
    source = source.replace("taken | chain", "taken | chain\n                chains += 1")
    assert is_caught(exercise, exercise.compiled(source))


@pytest.mark.parametrize("name", [n for n, each in COURSE.exercises.items() if each.calls.oracle])
def test_an_oracle_gives_the_solutions_answers(name):
    exercise = COURSE.exercises[name]
    for call in exercise.calls:
        if len(call[0].points) <= 100:
            value = exercise.reference(*exercise.calls.given(call))
            assert exercise.calls.read(call, value) == exercise.calls.right_answer(call)


def test_a_right_answer_passes_on_a_computer_ten_times_as_slow(monkeypatch):
    """This clock moves with the steps, so the test is the same on any computer."""
    step = 10 / tracer.STEPS_PER_SECOND
    monkeypatch.setattr(tracer, "_processor_time", lambda: current_tracer().steps * step)
    exercise = COURSE.exercises["in_atari"]
    assert Check(exercise, exercise.compiled(exercise.solution)).verdict()
