import random

import pytest

from capture_tutorial import Board, games
from capture_tutorial.core.grid import Point
from capture_tutorial.drawing.motion import motion_of, there_and_back
from capture_tutorial.drawing.scene import motion_into


def seen(motion, time):
    """The pieces that can be seen at this time, each at rest on its point."""
    pieces = pieces_of(motion.still)
    for sprite in motion.sprites:
        pose = sprite.at(time)
        if pose.opacity == pose.width == pose.size == 1:
            point = Point(round(pose.row), round(pose.col))
            assert (pose.row, pose.col) == pytest.approx(point) and point not in pieces
            pieces[point] = sprite.piece
    return pieces


def pieces_of(board):
    return {point: board[point] for point in board.pieces()}


def motions(state, seed, moves):
    """(board before, state, motion) in a random game. Each must run from one board to the next."""
    choose = random.Random(seed).choice
    for _ in range(moves):
        if state.is_over:
            break
        before, state = state.board, state.play(choose(state.legal_moves()))
        if motion := motion_into(state):
            assert seen(motion, 0) == pieces_of(before)
            assert seen(motion, motion.seconds) == pieces_of(state.board)
            yield before, state, motion


@pytest.mark.parametrize(
    "name", ["simple", "hop", "surround", "full_surround", "reversi", "checkers", "go"]
)
def test_every_move_starts_from_the_board_before_and_ends_on_the_board_after(name):
    for before, state, motion in motions(getattr(games, name)().start(), 1, 120):
        assert {p for p in before if before[p] != state.board[p]} <= motion.points
        assert motion.points <= set(before)
        for _, poses in motion.sprites:
            assert [pose.time for pose in poses] == sorted(pose.time for pose in poses)
        if len(state.move.path) <= 2:
            assert 0.15 <= motion.seconds <= 0.5


def moving(before, after, *path):
    before, after = Board.from_text(before), Board.from_text(after)
    return motion_of(before, after, [Point(*point) for point in path], "X")


def test_a_slide_keeps_to_its_row_and_a_hop_leaves_it():
    slide = moving("X..", "..X", (0, 0), (0, 2)).sprites[-1]
    hop = moving("XO.", "..X", (0, 0), (0, 2)).sprites[-1]
    assert {pose.row for pose in slide.poses} == {0}
    top = min(hop.poses, key=lambda pose: pose.row)
    assert top.row < -0.3 and top.col == pytest.approx(1)


def test_a_multi_jump_lands_between_hops_and_takes_its_victims_in_turn():
    first, second, jumper = moving("XO.O.", "....X", (0, 0), (0, 2), (0, 4)).sprites
    halfway = jumper.poses[-1].time / 2
    assert jumper.at(halfway)[1:3] == pytest.approx((0, 2))
    assert first.at(halfway).opacity < 1 == second.at(halfway).opacity


def test_a_line_turns_over_outwards_from_the_new_piece():
    sprites = moving("XOOO.", "XXXXX", (0, 4)).sprites
    starts = sorted((poses[0].time, poses[0].col) for piece, poses in sprites if piece == "O")
    assert [col for _, col in starts] == [3, 2, 1]


def test_a_refused_move_shows_its_outcome_halfway_and_ends_where_it_began():
    motion = there_and_back(moving("XO.", "X.X", (0, 2)))
    assert motion.refused
    assert seen(motion, motion.seconds / 2) == {(0, 0): "X", (0, 2): "X"}
    assert seen(motion, motion.seconds) == {(0, 0): "X", (0, 1): "O"}
