"""Lesson 14's exercises, held against the package's own rules."""

import functools

import pytest

from capture_tutorial import ORTHOGONAL, games, rules, try_out, where_differ
from capture_tutorial.checker.verdict import Check
from capture_tutorial.course import COURSE

from .test_lessons import lesson


def custodian(board, move):
    lines = [rules.flanked(board, move, [direction]) for direction in ORTHOGONAL]
    return {point for line in lines if len(line) == 1 for point in line}


OTHER_ANSWERS = {
    "approach": rules.approached,
    "withdrawal": rules.withdrawn,
    "in_mill": lambda board, point: point in rules.mills(board, board[point]),
    "takeable": lambda board, p: board.pieces(p) - rules.mills(board, p) or board.pieces(p),
    "line_hops": lambda board, start: rules.hops(board, start),
    "custodian": custodian,
}
each_name = pytest.mark.parametrize("name", OTHER_ANSWERS)


@pytest.mark.slow
@each_name
def test_another_right_answer_passes_and_the_starter_is_not_attempted(name):
    exercise = COURSE.exercises[name]
    assert Check(exercise, OTHER_ANSWERS[name]).verdict().status == "passed"
    assert Check(exercise, exercise.compiled(exercise.starter)).verdict().status == "not attempted"
    assert f"runs your {name}" in repr(try_out(exercise.compiled(exercise.solution)))


@pytest.mark.sweep
@each_name
def test_each_known_mistake_is_named(name):
    exercise = COURSE.exercises[name]
    for mistake in exercise.mistakes:
        function = functools.partial(exercise.compiled(mistake.applied_to(exercise.solution)))
        result = Check(exercise, function).verdict()
        assert (result.status, result.finding.cause) == ("failed", mistake.message)


@pytest.mark.sweep
def test_the_lessons_games_are_the_packages():
    assert where_differ(games.morris(), lesson(14)["my_morris"], tries=30) is None
    assert where_differ(games.fanorona(), lesson(14)["my_fanorona"], tries=30) is None
