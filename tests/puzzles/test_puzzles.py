"""Each puzzle is proved by a plain search that shares nothing with the puzzles' own."""

import copy
import json
from pathlib import Path

import pytest

from capture_tutorial import progress, puzzle
from capture_tutorial.course import COURSE
from capture_tutorial.puzzles import questions
from capture_tutorial.puzzles.goals import Save, Take
from capture_tutorial.puzzles.panel import solving

from ..course.alternatives import legal
from ..rules.naive import Naive


def of_kind(*kinds):
    chosen = {name: p for name, p in COURSE.puzzles.items() if isinstance(p.goal, kinds)}
    return pytest.mark.parametrize("case", chosen.values(), ids=chosen)


def successors(state):
    return (state.play(move) for move in state.legal_moves())


def succeeds(goal, start, after, left):
    """Minimax over every legal move of both sides."""
    hunter, targets = after.previous.to_play, set(goal.targets.split())
    gained = after.captured[hunter] - start.captured[hunter]
    if gained >= goal.count and (not targets or after.taken & targets):
        return not goal.safely or not any(reply.taken for reply in successors(after))
    if not left or after.is_over or (goal.forcing and len(after.board.liberties(targets)) != 1):
        return False
    return all(
        any(succeeds(goal, start, again, left - 1) for again in near_first(reply, targets))
        for reply in near_first(after, targets)
    )


def near_first(state, targets):
    """The order changes only how soon the search finds its answer."""
    near = state.board.liberties(targets)
    return (state.play(m) for m in sorted(state.legal_moves(), key=lambda m: m.end not in near))


def works(case, start, after):
    if isinstance(case.goal, Save):
        threat = case.goal.threat
        return not any(succeeds(threat, start, s, threat.within - 1) for s in successors(after))
    return succeeds(case.goal, start, after, case.goal.within - 1)


def test_the_search_finds_the_answers_that_the_puzzles_were_made_with():
    made = json.loads(Path(__file__).with_name("puzzle_answers.json").read_text())
    for name, answers in made.items():
        assert set(COURSE.puzzles[name].answers) == set(answers.split()), name


def test_there_are_at_least_forty():
    assert len({(p.diagram, p.text) for p in COURSE.puzzles.values()}) >= 40


@pytest.mark.slow
@of_kind(Take, Save)
def test_the_answers_are_exactly_the_moves_that_work(case):
    start = case.start()
    found = {str(after.move) for after in successors(start) if works(case, start, after)}
    assert found == set(case.answers)


@pytest.mark.sweep
@of_kind(Take, Save)
def test_the_board_accepts_every_working_line_and_refutes_the_rest(case):
    start = case.start()

    def explore(line, earlier):
        panel = copy.copy(earlier)
        panel.act(panel._typed, line[-1])
        if panel.solved or panel._failed:
            assert panel.message.startswith("Solved" if panel.solved else "No. ")
            return panel.solved
        state, results = panel._state, []
        for after in successors(state):
            results.append(explore([*line, str(after.move)], panel))
            if isinstance(case.goal, Take):
                left = case.goal.within - len(line) - 1
                assert results[-1] == succeeds(case.goal, start, after, left), (line, after.move)
        return any(results)

    outcomes = {
        str(move) for move in start.legal_moves() if explore([str(move)], solving(case, print))
    }
    assert outcomes == set(case.answers)


def grow(board, stone):
    chain = {board.point(stone)}
    for _ in board:
        chain |= {p for p in board if board[p] == board[stone] and touches(board, p, chain)}
    return chain


def touches(board, point, points):
    naive = Naive(*board.grid.layout[:5])
    return bool(naive.near(point, naive.sides) & points)


def air(board, stone):
    return {point for point in board.empty if touches(board, point, grow(board, stone))}


@of_kind(questions.Question)
def test_the_points_are_exactly_the_right_ones(case):
    state, task = case.start(), case.goal
    board = state.board
    match task:
        case questions.Touching(start):
            row, col = board.point(start)
            right = {p for p in board if max(abs(p.row - row), abs(p.col - col)) == 1}
        case questions.Ends(start, capturing):
            moves = [m for m in legal(case.game, board, "X") if m.start == board.point(start)]
            right = {m.end for m in moves if state.play(m).taken or not capturing}
        case questions.Captured(move):
            right = state.play(move).taken
        case questions.Chain(stone):
            right = grow(board, stone)
        case questions.Liberties(stone):
            right = air(board, stone)
        case questions.Atari():
            right = {stone for stone in board.pieces() if len(air(board, stone)) == 1}
        case questions.Forbidden():
            right = board.empty - [move.end for move in state.legal_moves()]
    assert {board.name(point) for point in right} == set(case.answers)
    panel = solving(case, print)
    panel.act(panel._done)
    assert not panel.solved and "Not yet" in panel.message
    for point in board:
        panel.click(point)
        assert panel.message.startswith("Yes" if point in right else "No. ")
        assert point in right or panel.current().scenes[0].marks["cause"]
    panel.act(panel._done)
    assert panel.solved


def test_a_wrong_move_is_refuted_on_the_board():
    board = puzzle("escape-capture")
    board.click("C1")
    assert "captured after White B1" in board.message
    assert board.current().scenes[0].board["C2"] is None


def test_a_solved_puzzle_counts_as_progress():
    board = puzzle("first-hop")
    board.click("A1")
    board.click("C3")
    assert board.solved and "1 of 1 solved" in repr(progress(0))
