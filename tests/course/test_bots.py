"""Lesson 15's exercises, with answers of another design and with their known mistakes."""

import functools

import pytest

from capture_tutorial import Board, games, rules, try_out
from capture_tutorial.checker.verdict import Check
from capture_tutorial.course import COURSE
from capture_tutorial.course.l15_bots import score

EXERCISES = COURSE.lessons[15].exercises
each_exercise = pytest.mark.parametrize("exercise", EXERCISES, ids=lambda each: each.name)


def best_grabs(state):
    worth = {move: score(state.play(move), state.to_play) for move in state.legal_moves()}
    return {str(move) for move in worth if worth[move] == max(worth.values())}


def look_ahead(state, player, depth, low=-101, high=101):
    """With alpha-beta pruning."""
    if not depth or not state.legal_moves():
        return score(state, player)
    for move in state.legal_moves():
        value = look_ahead(state.play(move), player, depth - 1, low, high)
        low, high = (max(low, value), high) if state.to_play == player else (low, min(high, value))
        if low >= high:
            break
    return low if state.to_play == player else high


def one_ahead(state, player):
    return look_ahead(state, player, 1)


def safe_moves(state):
    def is_safe(after):
        replies = after.legal_moves() if after.to_play != state.to_play else ()
        return not any(after.play(reply).taken for reply in replies)

    return [move for move in state.legal_moves() if is_safe(state.play(move))]


@each_exercise
def test_an_answer_of_another_design_passes(exercise):
    assert Check(exercise, globals()[exercise.name]).verdict()


@pytest.mark.slow
@each_exercise
def test_each_known_mistake_is_named_and_its_call_can_be_pasted(exercise):
    for mistake in exercise.mistakes:
        function = exercise.compiled(mistake.applied_to(exercise.solution))
        verdict = Check(exercise, functools.partial(function)).verdict()
        assert verdict.finding.cause == mistake.message
        setting, call = exercise.calls.call_text(verdict.call).rsplit("\n", 1)
        scope = {"Board": Board, "games": games, "rules": rules, exercise.name: exercise.reference}
        exec(setting, scope)
        assert exercise.calls.read(verdict.call, eval(call, scope)) == verdict.expected


def test_an_answer_that_takes_the_sides_to_alternate_fails():
    def flipping(state, player, depth, is_mine=None):
        is_mine = state.to_play == player if is_mine is None else is_mine
        if depth == 0 or state.is_over:
            return score(state, player)
        states = map(state.play, state.legal_moves())
        values = [flipping(after, player, depth - 1, not is_mine) for after in states]
        return max(values) if is_mine else min(values)

    assert not Check(COURSE.exercises["look_ahead"], flipping).verdict()


@each_exercise
def test_on_its_board_the_function_chooses_the_replies(exercise):
    table = try_out(exercise.reference)
    table.enter("C3-D4")
    assert table.state.number == 2
