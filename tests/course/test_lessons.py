"""The lessons' own code, held against the package. nbval compares their saved outputs."""

import functools
import os
import random
import re
import subprocess
import sys

import nbformat
import pytest

from capture_tutorial import ALL_DIRECTIONS, Board, games, play, rules, where_differ
from capture_tutorial.course import COURSE
from capture_tutorial.sampling.boards import random_board

from ..positions import after, names
from ..programs import ROOT
from .notebooks import answered, exercise_of, read, run

WITH_RULES = [n for n, lesson in COURSE.lessons.items() if any(e.rule for e in lesson.exercises)]


def unmeasured(notebook):
    """Without the slow measurements, which nbval runs, and without `share`."""
    slow = re.compile(r"^(playtest|where_differ|share)\(", re.M)
    notebook.cells = [cell for cell in notebook.cells if not slow.search(cell.source)]
    for cell in notebook.cells:
        if cell.id == "n12-01":  # it shows our referee, before the learner has written theirs
            cell.source, cell.outputs = cell.source.replace("try_out(yours.play_go)", ""), []
    return notebook


@functools.cache
def solved(number):
    """With no `check` lines, which test_every_lesson_passes_with_its_solutions runs."""
    notebook = unmeasured(read(number))
    for cell in notebook.cells:
        if exercise := exercise_of(cell):
            cell.source = exercise.solution
    return run(notebook)


def lesson(number):
    """A lesson's variables, once it has run with its solutions filled in."""
    return solved(number)[0]


def boards(look="cells"):
    rng = random.Random(0)
    return [random_board(rng, 6, look, go=look == "go") for _ in range(150)]


@pytest.mark.parametrize("number", COURSE.lessons)
def test_a_notebook_matches_its_module(number):
    about, cells = COURSE.lessons[number], read(number).cells
    text = "\n".join(cell.source for cell in cells)
    main, _, more = text.partition("## More practice")
    assert {exercise_of(cell) for cell in cells} - {None} == set(about.exercises)
    for name in [each.name for each in (*about.puzzles, *about.exercises)]:
        assert re.search(rf'"{name}"|check\({name}\)', more if name in about.extra else main), name
    for cell, below in zip(cells, cells[1:], strict=False):
        if exercise := exercise_of(cell):
            assert cell.source == f"{exercise.starter}\n\n\ncheck({exercise.name})"
            assert "raises-exception" in cell.metadata.tags  # Run All goes on past a typing error
            assert not exercise.rule or f"```python\n{exercise.solution}\n```" in below.source
    order = list(COURSE.lessons)
    for following in order[order.index(number) + 1 :][:1]:
        assert re.search(rf"\?\n\nNext: .*\({COURSE.lessons[following].notebook}\)", main)


@pytest.mark.parametrize("number", COURSE.lessons)
def test_a_saved_lesson_has_pictures_no_dead_widget_and_no_broken_link(number):
    text = nbformat.writes(read(number))
    assert "image/png" in text and "widget-view" not in text
    for link in re.findall(r"\]\((\w+\.ipynb)\)", text):
        assert (ROOT / "notebooks" / link).exists()


@pytest.mark.slow
@pytest.mark.parametrize("number", WITH_RULES)
def test_what_follows_a_rule_says_whose_function_it_runs(number):
    theirs = solved(number)[1]
    notebook = unmeasured(read(number))
    ours = run(notebook)[1]
    for cell in notebook.cells:
        if cell.cell_type == "code" and "yours." in cell.source and cell.outputs:
            assert "runs our" in ours[cell.id], cell.source
    assert "runs our" not in "".join(theirs.values()) and "runs your" in "".join(theirs.values())


@pytest.mark.slow
@pytest.mark.parametrize("body", ["return 1 / 0", "return 'nonsense'", "return [(-1, 99)]"])
@pytest.mark.parametrize("number", WITH_RULES)
def test_a_lesson_runs_to_its_end_whatever_its_rules_do(number, body):
    notebook = unmeasured(read(number))
    for cell in notebook.cells:
        if exercise := exercise_of(cell):
            cell.source = f"{exercise.heading}\n    {body}"
    text = "".join(run(notebook)[1].values())
    assert "runs your" in text and "runs our" not in text
    assert "ZeroDivisionError" in text or "1 / 0" not in body


def nbval(folder, mode):
    command = [sys.executable, "-m", "pytest", mode, "--nbval-current-env", "-q", folder]
    forgetful = os.environ | {"CAPTURE_TUTORIAL_PROGRESS": ""}
    return subprocess.run(
        command, cwd=folder, env=forgetful, capture_output=True, text=True, errors="replace"
    )


def run_under_nbval(folder, answer, solved_in):
    """Run each lesson with these answers. It must end with just `solved_in(lesson)` solved.

    The untouched lessons are collected from notebooks/, and their outputs compared.
    """
    for number in WITH_RULES:
        about, notebook = COURSE.lessons[number], unmeasured(answered(number, answer))
        for cell in filter(exercise_of, notebook.cells):
            cell.metadata.tags = ["exercise"]  # so that an error there counts
        last = "from capture_tutorial.jupyter.commands import session\n"
        last += f"assert sorted(session().solved) == {sorted(solved_in(about))}"
        notebook.cells.append(nbformat.v4.new_code_cell(last))
        nbformat.write(notebook, folder / about.notebook)
    return nbval(folder, "--nbval-lax")


@pytest.mark.slow
def test_every_lesson_passes_with_its_solutions(tmp_path):
    assert {*COURSE.lessons} - {*WITH_RULES} == {0}  # which has no exercise
    result = run_under_nbval(
        tmp_path,
        lambda exercise: exercise.solution,
        lambda lesson: [exercise.name for exercise in lesson.exercises],
    )
    assert result.returncode == 0 and " passed" in result.stdout, result.stdout[-3000:]


def wrong(exercise):
    return exercise.mistakes[0].applied_to(exercise.solution) if exercise.rule else exercise.starter


@pytest.mark.sweep
def test_every_lesson_runs_to_its_end_with_wrong_rules(tmp_path):
    result = run_under_nbval(tmp_path, wrong, lambda lesson: [])
    assert result.returncode == 0 and " passed" in result.stdout, result.stdout[-3000:]


@pytest.mark.slow
def test_neighbours_and_steps():
    for board in boards():
        for point in board:
            ring = board.neighbours(point, ALL_DIRECTIONS)
            assert set(lesson(1)["neighbours"](board.to_numpy(), point, ALL_DIRECTIONS)) == ring


@pytest.mark.slow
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


@pytest.mark.sweep
def test_each_lessons_game_is_the_packages():
    def capturing(game, number, effect):
        return game, game.variant(captures=[effect(lesson(number)["capture"])])

    pairs = [
        (games.simple(), games.simple().variant(moves=[lesson(3)["steps"], lesson(3)["attacks"]])),
        (games.hop(), lesson(4)["game"]),
        capturing(games.surround(diagonals=True), 5, rules.convert),
        capturing(games.full_surround(), 6, rules.convert),
        (games.go(ko="none", komi=0.5), lesson(8)["my_go"]),
        (games.go(), lesson(9)["my_go"]),
        (games.reversi(), lesson(5)["my_reversi"]),
    ]
    for ours, theirs in pairs:
        assert where_differ(ours, theirs, tries=100) is None


@pytest.mark.slow
def test_lesson_nines_legal_moves_and_superko_over_whole_games():
    rng, scope = random.Random(0), lesson(9)
    theirs = games.go(3).variant(bans=[rules.no_suicide, scope["superko"]])
    for _ in range(40):
        a, b, simple = games.go(3, "positional").start(), theirs.start(), games.go(3).start()
        while not a.is_over:
            assert names(a.legal_moves()) == names(b.legal_moves())
            listed = scope["legal_points"](a.board, a.to_play, a.previous and a.previous.board)
            assert listed == [move.end for move in simple.legal_moves() if move.path]
            move = rng.choice(a.legal_moves())
            a, b, simple = a.play(move), b.play(move), simple.play(move)


@pytest.mark.slow
def test_what_the_lessons_say_of_their_positions():
    assert lesson(8)["ladder"].play("A5").board.pieces("O") == set()
    scope = lesson(9)
    start = scope["my_go"].start(scope["three"])
    assert after(start, "C6 G6 E2 B6 H6 D2").board == start.board
    assert len(scope["bitten"].play("D3").taken) == 3
    assert lesson(12)["play_go"](3, lesson(12)["moves"]) == [".X.", "X..", "..X"]
    assert lesson(12)["take_turns"](2, [(0, 0), (0, 0), "pass", (1, 1)]) == ["X.", ".X"]


@pytest.mark.slow
def test_the_fox_can_be_fenced_in_however_it_runs():
    start = lesson(6)["hunt"].start()
    inside = {(row, col) for row in range(2, 7) for col in range(2, 7)}
    fence = {(row, col) for row in range(1, 8) for col in range(1, 8)} - inside

    @functools.cache
    def red_wins(gaps, fox):
        around = [(fox[0] + down, fox[1] + right) for down, right in ALL_DIRECTIONS]
        return not gaps or any(
            all(p not in gaps - {gap} for p in around)
            and all(red_wins(gaps - {gap}, p) for p in around if p in inside)
            for gap in gaps
        )

    assert red_wins(frozenset(p for p in fence if not start.board[p]), (4, 4))
    assert lesson(6)["hunt"].start("XXX\nXO.\nXXX").play("C2").winner == "X"


@pytest.mark.slow
def test_of_the_two_besieged_chains_only_the_one_with_two_eyes_survives():
    scope = lesson(8)
    state = Board.from_text(scope["siege"], look="go"), ""
    for point in ["E1", "G1", *state[0], *state[0]]:
        state = scope["on_click"](state, point)
    assert set(map(state[0].name, state[0].pieces("O"))) == {"B5", "D5", "A4", "B4", "C4", "D4"}


@pytest.mark.slow
def test_the_ko_fight_goes_as_it_is_told():
    scope = lesson(9)
    taken = scope["my_go"].start(scope["fight"], "O").play("C1")
    assert taken.board.liberties("A1") == {"A4"} and "D1" not in names(taken.legal_moves())
    threat = taken.play("F5")
    assert len(threat.board.liberties("E7")) == 1
    saved = after(threat, "G6 D1")
    assert len(saved.board.liberties("E7")) > 1 and "C1" not in names(saved.legal_moves())
    assert len(after(saved, "F2 C1").board.liberties("A1")) > 3
    assert [len(after(threat, moves).taken) for moves in ("A4", "A4 G6")] == [4, 5]


@pytest.mark.slow
def test_the_kos_of_the_real_games():
    scope = lesson(10)
    assert scope["kos_in"](scope["small_game"]) == [47, 50, 53, 56, 62, 64, 67, 70]
    assert scope["kos_in"](scope["title_game"])[-3:] == [209, 212, 213]
    assert [step.state.number for step in scope["title_game"].steps if step.illegal] == [213]


@pytest.mark.slow
def test_a_ko_on_hexagons_needs_both_holes():
    def caption(*holes):
        return lesson(13)["draw"](list(holes)).scenes[0].caption

    assert caption("D4", "C2").startswith("A ko")
    assert all(caption(*holes).startswith("No ko") for holes in [(), ["D4"], ["C2"]])


@pytest.mark.slow
def test_a_closed_point_is_put_down_to_the_rule_that_closes_it():
    scope = lesson(9)
    table = play(games.go().variant(bans=[scope["lazy_ko"]]).start(scope["snapback"]))
    table.click("B1")
    table.click("A1")
    assert "B1 is closed by lazy_ko." in table.message


def test_the_change_to_raid_moves_the_result_as_the_lesson_says():
    outputs = [output for cell in read(11).cells for output in cell.get("outputs", [])]
    saved = " ".join(output.get("data", {}).get("text/plain", "") for output in outputs)
    found = re.findall(r"who starts, won \d+% \(95% interval: (\d+)% to (\d+)%", saved)
    (raid_low, _), (slow_low, slow_high) = (map(int, each) for each in found[:2])
    assert slow_low < 50 < slow_high < raid_low


@pytest.mark.slow
def test_the_worked_challenges():
    scope = lesson(11)
    assert len(scope["breakthrough"].start().legal_moves()) == 16
    assert names(scope["breakthrough"].start("...\nOO.\nX..").legal_moves()) == ["A1-B2"]
    assert scope["breakthrough"].start("..O\nX..\n...").play("A2-A3").winner == "X"
    assert scope["pente"].start("XOO.OOOX").play("D1").taken == {"B1", "C1"}
    assert scope["pente"].start("XX.XX.").play("C1").winner == "X"
    assert after(scope["hasami"].start("OX.O\n....\nX..."), "A1-A2").winner == "X"


@pytest.mark.sweep
def test_nbval_fails_when_a_rule_changes(tmp_path):
    text = nbformat.writes(read(3))
    assert "if board[cell] is None:" in text
    (changed := tmp_path / "changed.ipynb").write_text(
        text.replace("if board[cell] is None:", "if board[cell]:"), "utf-8"
    )
    result = nbval(changed.parent, "--nbval")
    assert result.returncode == 1 and "mismatch 'text/plain'" in result.stdout


@pytest.mark.slow
def test_only_the_king_enters_a_corner_in_tafl():
    start = lesson(14)["tafl"].start("marked A1 A3\n. . .\nX Q .\n. . .")
    assert "A2-A1" not in names(start.legal_moves())
    assert lesson(14)["tafl"].start("marked A1\nQ . X\n. . .", "O").play("A2-A1").winner == "O"


@pytest.mark.slow
def test_the_gallery_has_every_rule_of_the_course():
    (cell,) = [cell for cell in read(9).cells if cell.id == "n09-47"]
    shown = " ".join(re.findall(r'rule\("(.*?)"', cell.source)).split()
    assert shown == [e.name for n in range(10) for e in COURSE.lessons[n].exercises if e.rule]


@pytest.mark.slow
def test_what_the_bots_lesson_says_of_its_tree_and_its_ladder():
    scope = lesson(15)
    trap, score = scope["trap"], scope["score"]
    tree = {
        str(after.move): [score(after.play(reply), "X") for reply in after.legal_moves()]
        for after in map(trap.play, trap.legal_moves())
    }
    assert tree == {"C3-A5": [1, 1], "C1-A3-C5": [0]}
    assert [str(scope[bot](trap)) for bot in ("grabber", "careful")] == ["C1-A3-C5", "C3-A5"]
    grab, keep = (scope["look_ahead"](trap.play(move), "X", 7) for move in ("C1-A3-C5", "C3-A5"))
    assert grab < keep  # so the trap is one however far you look
    offer = COURSE.puzzles["give-one-away"]
    assert str(scope["careful"](offer.start())) not in offer.answers
    assert str(scope["thinker"](offer.start())) in offer.answers
    assert not scope["end"].board.pieces("O") and scope["end"].number == 17
