import math
from itertools import product

import pytest

from capture_tutorial import Board, animate, games, play, show
from capture_tutorial.drawing.art import Geometry
from capture_tutorial.drawing.painters.png import paint
from capture_tutorial.drawing.scene import Scene, motion_into
from capture_tutorial.drawing.sheet import board_sheet
from capture_tutorial.panels.overlays import OVERLAYS, overlaid
from capture_tutorial.projector.editor import PositionEditor

from .test_motion import motions

KINDS = [
    Board(5, 6, holes=holes, wrap=wrap, tiling=tiling, marked=["B2"])
    for holes, wrap, tiling in product([(), ("C3", "A5")], [False, True], ["square", "hex"])
]
each_kind = pytest.mark.parametrize("board", KINDS)


def test_a_hexagon_touches_its_six_neighbours_and_no_other():
    board = Board(5, tiling="hex")
    geometry = Geometry.of(Scene(board))
    for a, b in product(board, board):
        apart = math.dist(geometry.centre(a), geometry.centre(b)) / geometry.cell
        assert (b in board.neighbours(a)) == (0.99 < apart < 1.01)


@pytest.mark.slow
@each_kind
def test_a_click_finds_the_cell_that_is_painted_there(board):
    geometry = Geometry.of(Scene(board))
    tints = {point: f"#fe{point.row:02x}{point.col:02x}" for point in board}
    image, found = paint(board_sheet(Scene(board, tints=tints))), set()
    for x, y in product(*(range(0, length, 5) for length in geometry.size)):
        red, row, col = image.getpixel((x, y))
        if red == 254 and (row, col) in board:
            assert geometry.point_at(x, y) == (row, col)
            found.add((row, col))
    assert found == set(board) and geometry.point_at(3, geometry.size[1] - 3) is None
    assert (geometry.point_at(*geometry.centre((2, 2))) is None) == ((2, 2) not in board)


def test_every_kind_of_board_has_a_picture_and_words_of_its_own():
    boards = [*KINDS, Board(5, 6)]
    assert len({paint(board_sheet(Scene(board))).tobytes() for board in boards}) == len(boards)
    assert len({Scene(board).alt() for board in boards}) == len(boards)
    assert "hex" in repr(show(Board(3, tiling="hex").neighbours("B2")))


@each_kind
@pytest.mark.parametrize("name", ["simple", "hop", "surround", "go"])
def test_motion_runs_from_one_board_to_the_next_and_stays_on_it(board, name):
    state = getattr(games, name)().start(board.put(["A1", "F3"], "X").put(["F1", "A3"], "O"))
    for _, _, motion in motions(state, 2, 30):
        for pose in (pose for sprite in motion.sprites for pose in sprite.poses if pose.opacity):
            assert -1.1 < pose.row < board.rows + 0.1 and -1.1 < pose.col < board.cols + 0.1


def test_a_hop_across_the_seam_does_not_cross_the_board(tmp_path):
    state = games.hop().start("wrap\nX....O\n......\n..O...").play("A3-E3")
    visible = [pose.col for pose in motion_into(state).sprites[-1].poses if pose.opacity]
    assert state.taken == {"F3"} and not any(0 < col < 4 for col in visible)
    animate(state).save(tmp_path / "seam.gif")
    assert (tmp_path / "seam.gif").read_bytes().startswith(b"GIF8")


@each_kind
def test_the_overlays_and_the_editor_keep_to_the_board(board):
    state = games.go().start(board).play("A1").play("B1")
    for name in OVERLAYS:
        assert overlaid(Scene(state.board), state, [name]).board == state.board
    counts = overlaid(Scene(state.board), state, ["liberty counts"]).labels
    assert counts[4, 0] == str(len(board.neighbours("A1")) - 1)
    editor = PositionEditor()
    editor.edit(state)
    editor.click("D4")
    editor._type(editor._text() + "\n")
    assert editor.position()[:2] == (state.board.put("D4", "X"), "X")
    table = play(state, opponent="greedy")
    table.click("D4")
    assert table.state.number == 4
