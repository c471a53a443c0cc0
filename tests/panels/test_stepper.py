import random
import sys

import pytest

from capture_tutorial import Board, games, step_through
from capture_tutorial.execution.values import WIDTH, brief

from .screen import Screen


def walk(panel, label="Next"):
    """Each frame from here to the end."""
    screen = Screen(panel)
    frames = [screen.frame]
    while not screen.widget(label).disabled:
        screen.press(label)
        frames.append(screen.frame)
    return frames


def lit(frame):
    return frame.listing.lines[frame.listing.lit].split(maxsplit=1)[1]


def is_enemy(board, point):
    return board[point] == "O"


def enemies(board):
    found = []
    for point in board:
        if is_enemy(board, point):
            found.append(point)
    return found


def flood(board, start):
    chain, to_do = {start}, [start]
    while to_do:
        for near in board.neighbours(to_do.pop()):
            if near not in chain and board[near] == "X":
                chain.add(near)
                to_do.append(near)
    return chain


def test_next_line_goes_into_a_helper_and_out_again():
    frames = walk(step_through(enemies, Board.from_text("O")), "Next line")
    assert lit(frames[0]) == "found = []"  # it opens in the function itself
    frames = frames[3:]
    assert [lit(frame) for frame in frames] == [
        'return board[point] == "O"',
        'return board[point] == "O"',
        "found.append(point)",
        "for point in board:",
        "return found",
        "return found",
    ]
    assert frames[1].status == "is_enemy returns True"
    assert "def is_enemy" in frames[0].listing.lines[0]
    assert dict(frames[2].listing.variables)["point"] == "(0, 0), at A1"
    assert [dict(frames[i].listing.variables)["found"] for i in (2, 3)] == ["[]", "[(0, 0)]"]
    assert len({(len(f.listing.lines), len(f.listing.variables)) for f in frames}) == 1


def test_next_stops_at_each_look_and_a_helper_keeps_its_callers_marks():
    frames = walk(step_through(enemies, Board.from_text("O."), capture="found"))[1:]
    assert [(frame.status, frame.message) for frame in frames] == [
        ("Looking at A1: Blue.", "found: no points"),
        ("Looking at B1: empty.", "found: A1"),
        ("Finished.", "It returns A1"),
    ]


def test_looks_at_an_array_are_followed_however_it_is_indexed():
    def peek(grid):
        return grid[0, 0], grid[1][1], grid.copy()[0, -1], (grid == "X").sum()

    frames = walk(step_through(peek, Board.from_text("X.\n.O").to_numpy()))
    assert [frame.status for frame in frames[:-1]] == [
        "Looking at A2: Red.",
        "Looking at B1: Blue.",
        "(0, -1) wraps round. Looking at B2: empty.",
    ]
    assert frames[-1].message == "It returns ('X', 'O', '.', 1)"


def test_the_board_drawn_is_the_one_looked_at():
    def compare(board):
        trial = board.put("A1", "X")
        return trial["A1"], board["A1"]

    first, second, _ = walk(step_through(compare, Board(1, 2)))
    assert first.scenes[0].board.lines() == ["X."] and "trial" in first.details
    assert second.scenes[0].board.lines() == [".."]


def test_a_state_is_drawn_by_its_board():
    def repeats(after):
        return after.board == after.previous.board

    frames = walk(step_through(repeats, games.go(2).start().play("A1")))
    assert frames[0].scenes[0].board.lines() == ["..", "X."]
    assert frames[-1].message == "It returns False"


def test_a_function_that_is_given_no_board_has_its_own_drawn():
    def fill(size, moves):
        rows = []
        for _ in range(size):
            rows.append(["."] * size)
        for row, col in moves:
            rows[row][col] = "X"

    frames = walk(step_through(fill, 2, [(0, 0), (1, 1)]))
    drawn = ["/".join(frame.scenes[0].board.lines()) for frame in frames]
    assert list(dict.fromkeys(drawn)) == ["../..", "X./..", "X./.X"]


def test_with_no_board_anywhere_the_code_is_still_shown():
    panel = step_through(lambda word: word * 2, "<b>")
    assert "It returns '<b><b>'" in repr(panel) and "lambda word" in repr(panel)
    assert "<b><b>" not in panel._repr_mimebundle_()[0]["text/html"]
    assert "&lt;b&gt;" in Screen(panel).view._texts["listing"].value


def test_an_error_opens_on_its_line_and_is_not_called_a_return():
    def broken(board):
        return is_enemy(board, (5, 5))

    screen = Screen(step_through(broken, Board(1)))
    assert screen.frame.status == "It stopped here." and "board[point]" in lit(screen.frame)
    screen.press("Previous line")
    assert screen.frame.status == "(5, 5) is off the board."


@pytest.mark.slow
def test_an_endless_loop_is_stopped_and_its_start_can_be_studied():
    def spin(board):
        seen = []
        while True:
            seen.append((0, 0))

    screen = Screen(step_through(spin, Board(1), found="seen"))
    assert "never ends" in screen.frame.message and sys.getprofile() is None
    screen.set("Step", 3)
    assert screen.frame.message == "seen: A1"


@pytest.mark.slow
def test_a_flood_fill_of_a_full_size_board_is_not_taken_for_endless():
    board = Board(19).put(Board(19).points, "X")
    screen = Screen(step_through(flood, board, (0, 0), found="chain", move="to_do"))
    screen.set("Step", 360)
    assert screen.frame.status == "Finished." and len(screen.marks("found")) == 361


def test_the_place_is_kept_when_the_function_is_run_again():
    screen = Screen(step_through(enemies, Board(1, 3)))
    screen.set("Step", 2)
    screen.panel.act(screen.panel.functions_changed)
    assert screen.frame.status == "Looking at B1: empty."


def test_stepping_changes_neither_the_answer_nor_the_looks():
    rng = random.Random(0)
    for _ in range(15):
        board = Board.from_text("\n".join("".join(rng.choices("XO.", k=3)) for _ in range(3)))
        _, *looks, end = walk(step_through(enemies, board))
        assert [frame.scenes[0].marks["selected"] for frame in looks] == [{p} for p in board]
        assert set(end.scenes[0].marks.get("found", ())) == set(board.pieces("O"))


def test_any_value_is_put_briefly():
    class Loud:
        def __repr__(self):
            raise AssertionError

    circle = []
    circle.append(circle)
    for value in ("x" * 10**6, 10**9000, list(range(10**5)), circle, {1: {2: {3: {4}}}}, Loud()):
        assert len(brief(value)) <= WIDTH
    assert brief({"b", "a"}) == "{'a', 'b'}" and brief((1,)) == "(1,)"


def test_the_learners_lists_are_found_whatever_they_are_called():
    board = Board.from_text("XXX.")
    *_, last, _ = walk(step_through(flood, board, (0, 0), found="group", move="queue"))
    assert last.message.startswith("chain: A1, B1, C1\nto_do: ")
    assert last.scenes[0].marks["asked"] == {(0, 0)}
    *_, last, _ = walk(step_through(enemies, Board.from_text("O.")))
    assert last.message == "found: A1"
