from itertools import permutations

import pytest

from capture_tutorial import Board, games, play, show
from capture_tutorial.drawing import art
from capture_tutorial.drawing.scene import MARKS, Scene

BACKGROUNDS = {"selected", "asked", "found"}


def tile(*marks):
    (only,) = art.tiles(Scene(Board(1)).marked(**dict.fromkeys(marks, "A1"))).values()
    return only


def test_each_mark_has_its_own_shape_and_stays_in_its_cell():
    (bare,) = art.tiles(Scene(Board.from_text("X"))).values()
    outlines = {tuple(shape._replace(colour="") for shape in bare)}
    for mark in MARKS:
        (tile,) = art.tiles(Scene(Board.from_text("X")).marked(**{mark: "A1"})).values()
        outlines.add(tuple(shape._replace(colour="") for shape in tile))
        for kind, _, at, width, _ in tile:
            reach = (
                max(map(abs, at[:2])) + at[2] + width / 2
                if kind in ("disc", "ring")
                else max(map(abs, at))
            )
            assert reach <= 0.5
    assert len(outlines) == len(MARKS) + 1
    with pytest.raises(TypeError, match="The marks are"):
        show(Board(1), sparkle="A1")


def test_of_two_signs_or_two_backgrounds_one_shows_whichever_was_put_first():
    for a, b in permutations(MARKS, 2):
        if (a in BACKGROUNDS) == (b in BACKGROUNDS):
            assert tile(a, b) == tile(b, a) and tile(a, b) in (tile(a), tile(b))


def test_a_background_stays_beneath_a_sign():
    for sign in set(MARKS) - BACKGROUNDS:
        assert tile("found", sign) == tile("found") + tile(sign)[len(tile()) :]


def test_a_refused_ko_shows_the_no_entry_sign_alone():
    table = play(games.go(5).start(".XO..\nXO.O.\n.XO..\n.....\n.....").play("C4"))
    table.click("B4")
    scene = table.current().scenes[0]
    ko = scene.board.point("B4")
    assert ko in scene.marks["captured"]
    assert art.tiles(scene)[ko] == art.tiles(Scene(scene.board).marked(forbidden=ko))[ko]
