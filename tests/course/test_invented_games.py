"""Lesson 11's capture rules and endings, which are asked about the move just made."""

import itertools

import pytest

from capture_tutorial import ALL_DIRECTIONS, Board, Game, opponent, rules, try_out
from capture_tutorial.checker.attempt import attempt
from capture_tutorial.checker.verdict import Check
from capture_tutorial.course import COURSE

ENDINGS = ["broke_through", "five_in_a_row", "one_piece_left"]
each_name = pytest.mark.parametrize("name", [*ENDINGS, "pairs", "cornered"])


# Right answers that go about it another way: by the last move where ours scans, and the reverse.
def broke_through(state):
    mover = opponent(state.to_play)
    if state.move and state.move.end.row == (0 if mover == "X" else state.board.rows - 1):
        return mover


def five_in_a_row(state):
    for (row, col), (down, right) in itertools.product(state.board.pieces(), ALL_DIRECTIONS):
        five = [(row + n * down, col + n * right) for n in range(5)]
        if five[-1] in state.board and len({state.board[point] for point in five}) == 1:
            return state.board[row, col]


def one_piece_left(state):
    return len(state.board.pieces(state.to_play)) < 2 and opponent(state.to_play)


def pairs(board, move):
    lines = [rules.flanked(board, move, [direction]) for direction in ALL_DIRECTIONS]
    return {point for line in lines if len(line) == 2 for point in line}


def cornered(board, move):
    mover = board[move.end]
    for corner in itertools.product((0, board.rows - 1), (0, board.cols - 1)):
        sides = board.neighbours(corner)
        if board[corner] == opponent(mover) and move.end in sides and sides <= board.pieces(mover):
            yield corner


@pytest.mark.slow
@each_name
def test_another_right_answer_passes_and_the_starter_is_not_attempted(name):
    exercise = COURSE.exercises[name]
    assert Check(exercise, globals()[name]).verdict().status == "passed"
    assert Check(exercise, exercise.compiled(exercise.starter)).verdict().status == "not attempted"
    assert len(exercise.solution.splitlines()) < 15 and len(exercise.hints) >= 2


@pytest.mark.slow
@each_name
def test_each_known_mistake_is_named_and_its_call_can_be_pasted(name):
    exercise = COURSE.exercises[name]
    for mistake in exercise.mistakes:
        function = exercise.compiled(mistake.applied_to(exercise.solution))
        result = Check(exercise, function).verdict()
        assert (result.status, result.finding.cause) == ("failed", mistake.message)
        assert len(result.call[0].points) <= 42
        *before, last = exercise.calls.call_text(result.call).splitlines()
        scope = {"Board": Board, "Game": Game, "rules": rules, name: exercise.reference}
        exec("\n".join(before), scope)
        assert exercise.calls.read(result.call, eval(last, scope)) == result.expected


@pytest.mark.parametrize("name", ENDINGS)
def test_an_ending_is_asked_about_the_start_and_about_a_win_for_each_side(name):
    exercise = COURSE.exercises[name]
    answers = {attempt(exercise, globals()[name], call).answer for call in exercise.calls}
    assert answers == {"X", "O", False}
    assert any(exercise.calls.given(call)[0].move is None for call in exercise.calls)


@pytest.mark.parametrize("value", [True, "Red", ["X"]])
def test_an_ending_that_names_no_winner_is_told_what_to_return(value):
    exercise = COURSE.exercises["broke_through"]
    said = attempt(exercise, lambda state: value, exercise.calls.all[0])
    assert said.accident == "type" and '"X" or "O", or None' in said.message


@pytest.mark.parametrize(
    ("name", "move", "taken", "winner"),
    [
        ("broke_through", "B3-B4", 0, "X"),
        ("pairs", "D2", 6, None),
        ("five_in_a_row", "C3", 0, "X"),
        ("cornered", "A2-A3", 1, None),
        ("one_piece_left", "C1-C3", 1, "X"),
    ],
)
def test_try_out_starts_one_move_from_the_rule_at_work(name, move, taken, winner):
    after = try_out(globals()[name]).state.play(move)
    assert (len(after.taken), after.winner) == (taken, winner)
