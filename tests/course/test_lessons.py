"""The lessons' own code, held against the package. nbval compares their saved outputs."""

import ast
import contextlib
import functools
import io
import random
import re
import subprocess
import sys

import nbformat
import pytest

from capture_tutorial import ALL_DIRECTIONS, Board, IllegalMove, games, play, rules, where_differ
from capture_tutorial.course import COURSE
from capture_tutorial.practice.checker import Check
from capture_tutorial.search.positions import random_board

from ..positions import after, names
from ..programs import ROOT

PATHS = sorted((ROOT / "notebooks").glob("*.ipynb"))


def code_cells(number):
    return [c for c in nbformat.read(PATHS[number], 4).cells if c.cell_type == "code"]


@functools.cache
def lesson(number):
    """Run a lesson with its solutions filled in, and return its variables."""
    scope, exercises = {}, iter(COURSE.lessons[number].exercises)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        for cell in code_cells(number):
            source = cell.source
            if "exercise" in cell.metadata.get("tags", ()):
                exercise = next(exercises)
                call = f"\ncheck({exercise.name})"
                assert ast.dump(ast.parse(source)) == ast.dump(ast.parse(exercise.starter + call))
                source = exercise.solution + call
            exec(compile(source, f"<lesson {number}>", "exec"), scope)
    return scope | {"printed": printed.getvalue()}


def boards(look="cells"):
    rng = random.Random(0)
    return [random_board(rng, 6, look, go=look == "go") for _ in range(150)]


@pytest.mark.parametrize("number", range(1, 11))
def test_a_lesson_runs_with_its_solutions_filled_in(number):
    assert lesson(number)["printed"].count(": passed.") == 3
    for exercise in COURSE.lessons[
        number
    ].exercises:  # its starter must not trip over a missing import
        scope = dict(lesson(number))
        exec(exercise.starter, scope)
        assert Check(exercise, scope[exercise.name]).verdict().status == "not attempted"


@pytest.mark.parametrize("number", range(12))
def test_a_saved_lesson_has_pictures_no_dead_widget_and_no_broken_link(number):
    text = PATHS[number].read_text("utf-8")
    assert "image/png" in text and "widget-view" not in text
    assert all(
        (ROOT / "notebooks" / link).exists() for link in re.findall(r"\]\((\w+\.ipynb)\)", text)
    )
    for puzzle in COURSE.lessons[number].puzzles:
        assert any(f'"{puzzle.name}"' in cell.source for cell in code_cells(number))


def test_neighbours_and_steps():
    for board in boards():
        for point in board:
            ring = board.neighbours(point, ALL_DIRECTIONS)
            assert set(lesson(1)["neighbours"](board.to_numpy(), point, ALL_DIRECTIONS)) == ring


@pytest.mark.parametrize("number", range(2, 10))
def test_the_lessons_helpers_match_the_package(number):
    shared = [
        helper
        for helper in COURSE.lessons[number].helpers
        if callable(lesson(number).get(helper.__name__))
    ]
    assert shared or number == 4
    for helper in shared:
        for board in boards("go"):
            for point in board.pieces():
                arguments = {
                    "surrounded": (board, point, ALL_DIRECTIONS),
                    "liberties_of": (board, set(board.chain(point))),
                    "place": (board.put(point, None), point, "X"),
                }.get(helper.__name__, (board, point))
                ours, theirs = helper(*arguments), lesson(number)[helper.__name__](*arguments)
                assert ours == theirs or (not isinstance(ours, Board) and set(ours) == set(theirs))


@pytest.mark.slow
def test_each_lessons_game_is_the_packages():
    def capturing(game, number, effect):
        return game, game.variant(captures=[effect(lesson(number)["capture"])])

    pairs = [
        (games.simple(), games.simple().variant(moves=[lesson(3)["steps"], lesson(3)["attacks"]])),
        (games.hop(), lesson(4)["game"]),
        capturing(games.surround(), 5, rules.convert),
        capturing(games.full_surround(), 6, rules.convert),
        (games.go(ko="none"), lesson(8)["my_go"]),
        (games.go(), lesson(9)["my_go"]),
        (games.reversi(), lesson(11)["my_reversi"]),
    ]
    for ours, theirs in pairs:
        assert where_differ(ours, theirs, tries=300) is None


def test_lesson_nines_legal_moves_and_superko_over_whole_games():
    rng, scope = random.Random(0), lesson(9)
    theirs = games.go(3).variant(bans=[scope["suicide"], scope["superko"]])
    for _ in range(40):
        a, b, simple = games.go(3, "positional").start(), theirs.start(), games.go(3).start()
        while not a.is_over:
            assert names(a.legal_moves()) == names(b.legal_moves())
            listed = scope["legal_points"](a.board, a.to_play, a.previous and a.previous.board)
            assert listed == [move.end for move in simple.legal_moves() if move.path]
            move = rng.choice(a.legal_moves())
            a, b, simple = a.play(move), b.play(move), simple.play(move)


def test_what_lessons_eight_and_nine_say_of_their_positions():
    assert lesson(8)["ladder"].play("A5").board.pieces("O") == set()
    scope = lesson(9)
    start = scope["my_go"].start(scope["three"])
    assert after(start, "C6 G6 E2 B6 H6 D2").board == start.board
    small = games.go().start(scope["small"]).play("C2")
    for point, reason in {"A3": "suicide", "A1": "suicide", "B2": "ko"}.items():
        with pytest.raises(IllegalMove) as refusal:
            small.play(point)
        assert refusal.value.reason == reason


def test_a_closed_point_is_put_down_to_the_rule_that_closes_it():
    scope = lesson(9)
    table = play(games.go().variant(bans=[scope["lazy_ko"]]).start(scope["snapback"]))
    table.click("B1")
    table.click("A1")
    assert "B1 is closed by lazy_ko." in table.message


def test_the_worked_challenges():
    scope = lesson(11)
    assert len(scope["breakthrough"].start().legal_moves()) == 16
    assert names(scope["breakthrough"].start("...\nOO.\nX..").legal_moves()) == ["A1-B2"]
    assert scope["breakthrough"].start("..O\nX..\n...").play("A2-A3").winner == "X"
    assert scope["pente"].start("XOO.OOOX").play("D1").taken == {"B1", "C1"}
    assert scope["pente"].start("XX.XX.").play("C1").winner == "X"
    assert after(scope["hasami"].start("OX.O\n....\nX..."), "A1-A2").winner == "X"


@pytest.mark.slow
def test_nbval_fails_when_a_rule_changes(tmp_path):
    text = PATHS[3].read_text("utf-8")
    assert "if board[cell] == enemy:" in text
    (changed := tmp_path / "changed.ipynb").write_text(
        text.replace("if board[cell] == enemy:", "if board[cell]:"), "utf-8"
    )
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", changed]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert result.returncode == 1 and "mismatch 'text/plain'" in result.stdout
