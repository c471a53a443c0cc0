import gc
import random
import weakref
from collections.abc import Set

import numpy as np
import pytest

from capture_tutorial import ALL_DIRECTIONS, Board, games

from ..positions import random_board


@pytest.mark.parametrize("point", ["J2", "j2", " j 2 ", (7, 8), [7, 8], np.array([7, 8])])
def test_a_point_can_be_written_many_ways(point):
    assert Board(9).point(point) == (7, 8)


@pytest.mark.parametrize(
    ("point", "words"),
    [
        ((-1, 0), "off the board"),
        ((0, 9), "columns from 0 to 8"),
        ("I3", "no column I"),
        ("A10", "A1 to J9"),
        ("hello", "not a point"),
        ((0.5, 1), "not a point"),
        (3, "not a point"),
    ],
)
def test_a_bad_point_is_explained(point, words):
    with pytest.raises((ValueError, TypeError), match=words):
        Board(9)[point]


def test_regions_behave_as_plain_sets_do():
    rng = random.Random(0)
    for _ in range(300):
        board = random_board(rng)
        a, b = ({p for p in board.points if rng.random() < 0.5} for _ in range(2))
        first, second = board.region(a), board.region(b)
        assert isinstance(first, Set) and first == a and hash(first) == hash(frozenset(a))
        for x, y in ((first, second), (first, b), (a, second)):
            assert (x & y, x | y, x - y, x ^ y) == (a & b, a | b, a - b, a ^ b)
            assert (x <= y, x >= y, x < y, x == y) == (a <= b, a >= b, a < b, a == b)
        assert list(first) == sorted(a)


def test_shifts_never_wrap():
    rng = random.Random(1)
    for _ in range(200):
        board = random_board(rng)
        for rows, cols in [*ALL_DIRECTIONS, (1, 2), (-2, -3), (0, 0)]:
            moved = {(r + rows, c + cols) for r, c in board.pieces()}
            inside = {(r, c) for r, c in moved if 0 <= r < board.rows and 0 <= c < board.cols}
            assert set(board.pieces().shift((rows, cols))) == inside


def test_points_off_the_board_are_in_no_region():
    region = Board(2).points
    assert (-1, 0) not in region
    assert region & {(0, 0), (0, 2)} == {"A2"}
    assert {(0, 0), (5, 5)} - region == {(5, 5)}


def test_one_point_serves_wherever_several_do():
    row = Board(1, 2).points
    assert row & (0, 0) == row - "B1" == row ^ "B1" == Board(1, 2).region() | "A1" == {"A1"}


@pytest.mark.parametrize(
    "change",
    [
        "points.bits = 0",
        "del points.bits",
        "points.grid = None",
        "points.grid.rows = 1",
        "points.grid.everywhere = None",
        "points.grid.names[0, 0] = 'Z'",
        "kings = None",
    ],
)
def test_what_boards_share_cannot_be_changed(change):
    with pytest.raises((AttributeError, TypeError)):
        exec(
            change.replace("points", "board.points").replace("kings", "board.kings"),
            {"board": Board(7, 3)},
        )
    assert len(Board(7, 3).points) == 21


def test_a_region_of_another_board_is_never_renamed_in_silence():
    small, c3 = Board(3), Board(5).region("C3")
    for use in (small.region, small.points.__and__, small.points.__or__, small.points.__sub__):
        with pytest.raises(ValueError, match=r"\{C3\} belongs to a 5×5 board"):
            use(c3)
    assert small.region(list(c3)) == c3 == {(2, 2)}
    assert Board(5, 4).region(c3) == {"C3"}


def test_a_discarded_shape_is_freed_and_one_in_use_stays_the_same_object():
    kept = games.go().start(Board(6, holes="F6")).play("A1")
    discarded = []
    for hole in Board(7):
        board = Board(7, holes=hole).put({(3, 2), (3, 4)} - {hole}, "X")
        for game in (games.go(), games.checkers()):
            state = game.start(board)
            state.play(state.legal_moves()[0])
        discarded.append(weakref.ref(board.grid))
    gc.collect()
    assert not any(grid() for grid in discarded[:25])
    assert games.go().start(Board(6, holes="F6")).play("A1").move is kept.move
