"""What a verdict holds: remarks, stages, and a position that shows the mistake."""

import random

import pytest

from capture_tutorial import Board
from capture_tutorial.checker.attempt import attempt
from capture_tutorial.checker.calls.base import Calls
from capture_tutorial.checker.exercise import Exercise
from capture_tutorial.checker.verdict import Check
from capture_tutorial.course import COURSE
from capture_tutorial.sampling.boards import board_from


def edited(name, *edits):
    exercise = COURSE.exercises[name]
    source = exercise.solution
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return Check(exercise, exercise.compiled(source)).verdict()


def test_a_point_listed_twice_passes_with_a_remark():
    result = edited("steps", "return ends", "return ends + ends[:1]")
    assert result.status == "passed" and "more than once" in result.remark
    assert result.message.endswith("positions tried.")


@pytest.mark.parametrize(
    ("name", "returned", "is_ordered"),
    [("ray", "cells", True), ("line_from", "line", True), ("steps", "ends", False)],
)
@pytest.mark.parametrize("form", ["{}[::-1]", "set({})"])
def test_an_order_counts_only_where_the_task_gives_one(name, returned, is_ordered, form):
    result = edited(name, f"return {returned}", f"return {form.format(returned)}")
    assert bool(result) != is_ordered
    assert ("outwards" in result.message or "keeps no order" in result.message) == is_ordered


def test_emptying_the_chain_that_was_given_is_an_accident():
    result = edited(
        "liberties_of", "for stone in chain:", "while chain:\n        stone = chain.pop()"
    )
    assert result.yours.accident == "changed" and "chain.copy()" in result.message


def test_the_first_failing_stage_is_the_one_shown():
    class Staged(Calls):
        @property
        def stages(self):
            return {size: [(Board(size), ("X",))] for size in (3, 4, 5, 6)}

        def choose(self):
            return [call for calls in self.stages.values() for call in calls]

        def shrunk(self, call, fails):
            return call

    solution = "def height(board, player):\n    return board.rows"
    exercise = Exercise(solution, calls=Staged(answer="number"), positions=["X"])
    result = Check(exercise, lambda board, player: board.rows | 1).verdict()
    assert result.stages == {3: True, 4: False, 5: False, 6: False}
    assert result.call[0] == Board(4)


def test_a_ko_still_looks_like_one():
    result = edited("starts_ko", "== board", "is board")
    assert result.call[0].lines() == [".XO.", "XO.O", ".XO."]


def test_a_failure_on_a_long_line_is_cut_down_and_padded_out():
    result = edited("count_line", "in board:", "in board and count < 10:")
    board = result.call[0]
    assert sorted([board.rows, board.cols]) == [3, 12] and result.expected == 10


def test_a_mistake_that_needs_a_single_row_is_shown_on_one():
    result = edited("steps", "return ends", "return ends if board.rows > 1 else []")
    assert result.call[0].rows == 1


def test_answers_kept_between_calls_are_shown_on_a_call_that_fails_again():
    exercise = COURSE.exercises["steps"]
    source = exercise.solution.replace("start):", "start, ends=[]):").replace("    ends = []\n", "")
    check = Check(exercise, exercise.compiled(source))
    result = check.verdict()
    assert result.status == "failed" and result.yours.answer != result.expected
    assert attempt(exercise, check.function, result.call).answer != result.expected


def test_a_failure_that_does_not_come_again_is_said_to_be_so():
    exercise, asked = COURSE.exercises["steps"], []

    def steps(board, start):
        asked.append(start)
        return [] if len(asked) == 1 else exercise.reference(board, start)

    result = Check(exercise, steps).verdict()
    assert result.status == "failed" and "then the right one" in result.message


@pytest.mark.parametrize(
    ("name", "returned", "words"),
    [
        ("steps", ["B1", (0, 1)], "[(0, 1), (2, 1)]"),
        ("ray", [(1, 0), (0, 0)], "[(1, 0), (0, 0)]"),
        ("chain_at", [(1, 0), (0, 0)], "{(0, 0), (1, 0)}"),
        ("chain_at", [], "set()"),
        ("from_sgf", "A3", "(0, 0)"),
        ("to_gtp", "a3", "'a3'"),
        ("set_up", ["play w b1", "play b a1"], "['play w b1', 'play b a1']"),
    ],
)
def test_an_answer_is_shown_in_the_form_asked_for(name, returned, words):
    exercise, call = COURSE.exercises[name], (Board(3), ())
    assert exercise.calls.in_words(call, exercise.calls.read(call, returned)) == words


def test_the_quick_way_to_make_a_board_agrees_with_from_text():
    rng = random.Random(0)
    for _ in range(100):
        width = rng.randint(1, 25)
        rows = ["".join(rng.choices(".XOKQ", k=width)) for _ in range(rng.randint(1, 25))]
        assert board_from(rows, "cells") == Board.from_text("\n".join(rows))
