import base64
import io

import pytest
from PIL import Image

from capture_tutorial import (
    Board,
    clickable,
    games,
    play,
    show,
    step_through,
)

from .screen import Screen


@pytest.mark.parametrize(
    "thing", [Board(2), Board(2).points, games.go(2).start(), play(games.go(2))]
)
def test_things_draw_themselves_with_a_diagram_as_plain_text(thing):
    data, metadata = thing._repr_mimebundle_()
    assert data["text/plain"].startswith(". .\n. .")
    assert Image.open(io.BytesIO(base64.b64decode(data["image/png"]))).width >= 296
    assert "2 rows and 2 columns" in metadata["image/png"]["alt"]


def test_the_stepper_replays_the_functions_own_looks():
    def enemies(board):
        found = []
        for point in board:
            if board[point] == "O":
                found.append(point)
        return found

    screen = Screen(step_through(enemies, Board.from_text("O.O"), capture="found"))
    screen.set("Step", 2)
    assert (screen.marks("selected"), screen.marks("capture")) == ({"C1"}, {"A1"})
    screen.press("Next")
    assert screen.frame.message == "It returns A1, C1"


def test_the_stepper_names_each_point_that_is_off_the_board():
    screen = Screen(step_through(lambda board: [(0, 1) in board, (1, 0) in board], Board(1)))
    assert screen.frame.status == "(0, 1) is off the board."
    screen.press("Next")
    assert screen.frame.status == "(1, 0) is off the board."


def test_a_clickable_board_keeps_its_value_when_the_function_fails():
    panel = clickable(lambda n: show(Board(2), str(n)), 0, lambda n, point: n + 1 // point.col)
    panel.click("B1")
    panel.click("A1")
    assert panel.value == 1 and "ZeroDivisionError" in panel.message


def test_the_overlays():
    def shown(name):
        state = games.go().start("XX.\nO..\n...", "O").play("B2").play("A1")
        return Screen(play(state, overlays=[name]))

    def labels(name):
        return "".join(text for _, text in sorted(shown(name).frame.scenes[0].labels.items()))

    assert (labels("chains"), labels("liberty counts"), labels("move numbers")) == (
        "aaccb",
        "11221",
        "12",
    )
    assert (
        shown("atari").marks("atari") == shown("threatened").marks("capture") == {"A3", "B3", "A1"}
    )
    assert shown("legal moves").marks("move") == {"C3", "C2", "B1", "C1"}
