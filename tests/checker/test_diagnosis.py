"""What a failed check says. The values in each sentence can be read off the board beside it."""

import json
import linecache
import random
import re
from textwrap import dedent

import pytest

from benchmarks.diagnosis import SHARED, in_its_lesson
from capture_tutorial import Board, check, games
from capture_tutorial.checker.attempt import Trial
from capture_tutorial.checker.diagnosis import diagnose
from capture_tutorial.checker.diagnosis.explain import explanations
from capture_tutorial.checker.diagnosis.program import Program
from capture_tutorial.checker.diagnosis.recorded_call import RecordedCall
from capture_tutorial.checker.diagnosis.slips import find_slip
from capture_tutorial.checker.scenes import difference_in
from capture_tutorial.checker.verdict import Check
from capture_tutorial.course import COURSE


def function_of(name, source, **notebook):
    function = COURSE.exercises[name].compiled(dedent(source).strip())
    function.__globals__.update(notebook)
    return function


def edited(name, *edits):
    source = COURSE.exercises[name].solution
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert source.count(old) == 1
        source = source.replace(old, new)
    return source


def finding_for(name, function):
    exercise = COURSE.exercises[name]
    trial = Trial(exercise, function)
    trial.max_steps = 50_000
    call = next(filter(trial.fails, sorted(exercise.calls, key=lambda call: len(call[0].points))))
    return diagnose(trial, call, difference_in(exercise, call, trial.yours(call)))


def found(name, source, **notebook):
    return finding_for(name, function_of(name, source, **notebook))


def quoted(finding):
    return {line.text for line in finding.lines} if finding else set()


def explained(name, source, diagram, *arguments):
    """What the run alone shows, on this board."""
    exercise, function = COURSE.exercises[name], function_of(name, source)
    call = exercise.board_of(diagram), arguments
    trial = Trial(exercise, function)
    trial.max_steps = 50_000
    assert trial.fails(call)
    run = RecordedCall(exercise, Program(function), call, trial.yours(call))
    return explanations(run, difference_in(exercise, call, trial.yours(call)))[0].sentence


@pytest.mark.parametrize(
    ("name", "edits", "position", "sentence"),
    [
        (
            "find_pieces",
            ["if grid[row, col] == player:\n                found", "found"],
            ["XXX/X.X", "X"],
            "Line 6 added B1, when `row` was 1 and `col` was 1.",
        ),
        (
            "find_pieces",
            ["== player", '== "O"'],
            ["..X", "X"],
            'C1 was turned away by the test on line 6, where `grid[row, col]` was "X".',
        ),
        (
            "find_pieces",
            ["    return found", "        return found"],
            [".../X../...", "X"],
            "It returned on line 8, in the loop's first round, before it looked at A2.",
        ),
        (
            "neighbours",
            ["0 <= row < rows and 0 <= col < cols", "row < 1 and col == 0"],
            [".", (0, 0), ((-1, 0),)],
            "Line 5 worked out (-1, 0). Line 6 let it through, where `row` was -1 and `col` was 0.",
        ),
        (
            "hops",
            ["2 * down, col + 2 *", "3 * down, col + 3 *"],
            ["XO..O", (0, 0)],
            "Line 7 worked out D1. Line 8 let it through, "
            'where `board[over]` was "O", `enemy` was "O" and '
            "`board[end]` was None.",
        ),
        (
            "steps",
            ["start[0] + down, start[1] + right", "start[0] + 5, start[1]"],
            ["X.", (0, 0)],
            "Your code never came to B1. Line 4 gave it (5, 0) instead.",
        ),
        (
            "liberties_of",
            ["for stone in chain:", "for stone in sorted(chain):\n        liberties = set()"],
            [".XX.", frozenset({(0, 1), (0, 2)})],
            "A1 was in `liberties`, but no longer after line 4.",
        ),
        (
            "is_enclosed",
            ["!= enemy", "== enemy"],
            ["OOO/OXO/OOO", (1, 1)],
            "It returned False on line 8, in the loop's first round. The test on line 7 was true, "
            'where `board[cell]` was "O" and `enemy` was "O".',
        ),
        (
            "count_touching",
            ['!= "."', '== "."'],
            ["X../X..", (0, 0)],
            "`count` went up after line 7 looked at B2 and B1.",
        ),
        (
            "steps",
            ["point in board and ", ""],
            ["X.", (0, 0)],
            "That happened on line 5, in the loop's first round, where `point` was (-1, 0).",
        ),
        (
            "slides",
            ["            point = (point[0] + down, point[1] + right)\n", ""],
            ["X.", (0, 0)],
            "The loop on line 5 went round and round: `point` stayed B1.",
        ),
    ],
)
def test_the_run_is_told_in_the_learners_own_values(name, edits, position, sentence):
    assert explained(name, edited(name, *edits), *position) == sentence


def test_a_comprehension_is_told_by_the_round_that_looked_at_the_point():
    source = """
        def attacks(board, start):
            return [cell for cell in around(board, start) if board[cell] != board[start]]
    """
    assert explained("attacks", source, ".XO", (0, 1)) == (
        'Line 2 returned A1, where `board[cell]` was None and `board[start]` was "X".'
    )


def test_a_variable_that_holds_the_point_from_an_earlier_round_does_not_mislead():
    source = """
        def captured_by(board, point):
            captured = set()
            for near in neighbours(board, point):
                if board[near] == opponent(board[point]):
                    chain = chain_at(board, near)
                    if liberties_of(board, chain):
                        captured |= chain
            return captured
    """
    assert explained("captured_by", source, "OX.", (0, 1)).startswith(
        "A1 was turned away by the test on line 6"
    )


def test_a_tests_values_are_not_given_to_a_point_that_it_was_not_about():
    stepping_first = edited(
        "line_from",
        "        line.append(cell)\n", "",
        "cell[1] + right)\n", "cell[1] + right)\n        line.append(cell)\n",
    )  # fmt: skip
    assert "let" not in explained("line_from", stepping_first, "XOX", (0, 0), (0, 1))
    one_stone = edited("captured_by", "captured | chain", "captured | {near}")
    assert explained("captured_by", one_stone, "OOX.", (0, 2)).startswith("A1 was in `chain`")
    no_start = edited("chain_at", "chain = {start}", "chain = set()")
    assert explained("chain_at", no_start, "X.", (0, 0)) == (
        "Line 6 came to A1, but no line put it into your answer."
    )


@pytest.mark.parametrize(
    ("rows", "copy", "words"),
    [
        ('[["."] * size] * size', "[list(row) for row in grid]", "repeats one row"),
        ('[["."] * size for _ in range(size)]', "list(grid)", "copies only the outer list"),
        ('[["."] * size for _ in range(size)]', "grid[:]", "copies only the outer list"),
        ('[["."] * size for _ in range(size)]', "grid.copy()", "copies only the outer list"),
    ],
)
def test_rows_that_are_shared_are_named(rows, copy, words):
    source = f"""
        def play_go(size, moves):
            grid = {rows}
            for row, col in [move for move in moves if move != "pass"]:
                trial = {copy}
                trial[row][col] = grid[row][col] = "X"
            return ["".join(row) for row in grid]
    """
    assert words in found("play_go", source).sentence


def test_a_recursion_with_no_memory_is_named():
    source = """
        def chain_at(board, start):
            same = [p for p in neighbours(board, start) if board[p] == board[start]]
            return {start}.union(*[chain_at(board, p) for p in same])
    """
    assert explained("chain_at", source, "XX.", (0, 0)) == (
        "Line 3 calls `chain_at` for A1 while it is still working on that very question."
    )


def test_a_ban_is_told_by_its_test():
    source = edited("ko", "after.board == earlier.board", "after.number == 4")
    verdict = Check(COURSE.exercises["ko"], function_of("ko", source)).verdict()
    assert re.fullmatch(r"You allowed \w+'s \w+, which brings back the board .*", verdict.message)
    assert "line 3 was false, where `after.number` was 2." in verdict.finding.sentence


def test_a_referee_is_told_by_its_first_wrong_move():
    source = edited("play_go", "if after == earlier:", "if move == (0, 0):")
    verdict = Check(COURSE.exercises["play_go"], function_of("play_go", source)).verdict()
    assert re.fullmatch(r"Move 1, Black's A\d, is legal, but your board stayed.*", verdict.message)
    assert "skipped the move, where `move` was A" in verdict.finding.sentence
    assert "if move == (0, 0):" in quoted(verdict.finding)


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("chain_at", "board[near] == colour", "snake[near] == colour", "uses `snake`"),
        ("chain_at", "    chain = {start}\n", "", "uses `chain`"),
        ("ko", "== earlier.board", "== first.board", "uses `first`"),
        ("attacks", "enemy = opp", "opponent = enemy = opp", "hides the function `opponent`"),
        ("attacks", "if board[cell] == enemy", "if opponent", "does not call it"),
        ("chain_at", "to_do.pop()", "to_do.pop", "names the function `to_do.pop`"),
        ("attacks", "== enemy", '== "O" or "X"', '`or "X"`, which compares nothing'),
        ("steps", "ends.append(point)", "ends = ends.append(point)", "sets `ends` to None"),
        ("play_go", 'after[stone] = "."', 'after[stone] == "."', "only compares"),
        ("captured_by", "captured = captured |", "captured |", "throws it away"),
        ("prisoners", "board = board.put", "board.put", "throws its result away"),
        ("ray", "down, right = direction", "down, right = 0, 1", "given `direction`, and never"),
    ],
)
def test_a_slip_in_the_text_is_named(name, old, new, words):
    left_over = {"snake": Board(25), "chain": {(2, 2)}, "first": games.go().start()}
    finding = found(name, edited(name, old, new), **left_over)
    assert finding.kind == "slip" and words in finding.sentence and len(finding.lines) == 1


@pytest.mark.parametrize("name", COURSE.exercises)
def test_no_solution_has_a_slip(name):
    assert find_slip(Program(COURSE.exercises[name].reference)) is None


def test_a_table_of_directions_from_another_cell_is_no_slip():
    source = edited("steps", "ALL_DIRECTIONS", "ways")
    assert found("steps", source, ways=[(0, 1), (1, 0)]).kind != "slip"


def test_a_misspelt_name_is_pointed_out_and_a_helper_from_above_is_not():
    exercise = COURSE.exercises["neighbours"]
    other = exercise.solution.replace("def neighbours", "def neighbors")
    after, before = f"{exercise.starter}\n{other}", f"{other}\n{exercise.starter}"
    assert "You have written `neighbors`" in check(exercise.compiled(after), "return").message
    assert "Replace the ..." in check(exercise.compiled(before), "return").message


def test_a_lambda_is_checked_and_explained_like_any_function():
    source = "attacks = lambda board, start: [c for c in around(board, start) if board[c]{}]"
    right = function_of("attacks", source.format(" == opponent(board[start])"))
    assert check(right, "return")
    wrong = check(function_of("attacks", source.format(" == 'X'")), "return")
    assert wrong.status == "failed" and wrong.finding.lines[0].number == 1


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("gaps", "board[cell] != enemy:", "cell != enemy:"),
        ("leaps", "    return ends", "        return ends"),
        ("leaps", "row, col = start", "col, row = start"),
        ("steps", "is None:", '== ".":'),
        ("open_points", "!= closed:", "is not closed:"),
        ("split_pair", "+= [one, other]", "+= [[one, other]]"),
        ("line_from", "(cell[0] + down, cell[1] + right)", "(point[0] + down, point[1] + right)"),
    ],
)
def test_one_slip_is_put_on_its_line(name, old, new):
    source = edited(name, old, new)
    lines = zip(COURSE.exercises[name].solution.splitlines(), source.splitlines(), strict=True)
    (changed,) = [wrong.strip() for right, wrong in lines if wrong != right]
    assert changed in quoted(found(name, source))


def test_the_fault_may_be_in_a_helper_of_theirs():
    source = """
        def free(board, cell):
            return cell in board or board[cell] is None

        def steps(board, start):
            cells = [(start[0] + a, start[1] + b) for a, b in ALL_DIRECTIONS]
            return [cell for cell in cells if free(board, cell)]
    """
    assert "return cell in board or board[cell] is None" in quoted(found("steps", source))


def test_a_wrong_rule_from_an_earlier_cell_is_blamed_and_not_its_caller():
    wrong = "def chain_at(board, start):\n    return {start}\n"
    finding = found("captured_by", wrong + COURSE.exercises["captured_by"].solution)
    assert finding.sentence.startswith("Look at your `chain_at`")


def test_answers_kept_in_a_global_are_named_and_left_alone():
    exercise = COURSE.exercises["steps"]
    function = exercise.compiled("ends = []\n" + edited("steps", "    ends = []\n", ""))
    trial = Trial(exercise, function)
    call = next(filter(trial.fails, exercise.calls))
    scope, kept = dict(function.__globals__), list(function.__globals__["ends"])
    finding = diagnose(trial, call, difference_in(exercise, call, trial.yours(call)))
    assert finding.sentence.startswith("`ends` is made only once")
    assert function.__globals__ == scope and scope["ends"] == kept


def test_answers_kept_in_a_default_are_named():
    source = edited("steps", "    ends = []\n", "", "start):", "start, ends=[]):")
    assert "The default value of `ends`" in found("steps", source).sentence


@pytest.mark.parametrize(
    "line",
    [
        "open('notes.txt', 'r').read()",
        "Path('notes.txt').read_text()",
        "DEBUG and open('debug.txt', 'a').write('.')",
        "remember(start)",
        "np.loadtxt('notes.txt')",
        "list(islice(itertools.count(), 3))",
        "Queue().empty() or Queue().get()",
    ],
)
def test_a_function_that_could_touch_a_file_or_wait_is_not_edited(line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_text("1")
    above = (
        "import itertools, numpy as np\nfrom itertools import islice\n"
        "from pathlib import Path\nfrom queue import Queue\nDEBUG = False\n"
        "def remember(point):\n    return DEBUG and Path('debug.txt').write_text('.')\n"
    )

    def said_with(line):
        swapped = f"{line}\n    col, row = start"
        return found("leaps", above + edited("leaps", "row, col = start", swapped))

    assert "col, row = start" in quoted(said_with("len([])")), "only an edit finds this line"
    assert "col, row = start" not in quoted(said_with(line))
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"notes.txt": "1"}


@pytest.mark.parametrize("text", [None, "def gaps(board, point):\n    return 1 / 0\n", "def ("])
def test_no_line_is_quoted_from_source_that_is_lost_or_stale(text, monkeypatch):
    function = function_of("gaps", edited("gaps", "board[cell]", "cell"))
    assert quoted(finding_for("gaps", function))
    filename = function.__code__.co_filename
    monkeypatch.delitem(linecache.cache, filename)
    if text:
        monkeypatch.setitem(linecache.cache, filename, (1, None, text.splitlines(True), filename))
    assert not quoted(finding_for("gaps", function))


@pytest.mark.parametrize("seed", range(6))
def test_a_random_change_of_one_sign_is_traced_to_its_line_and_always_in_the_same_words(seed):
    rng = random.Random(seed)
    name = rng.choice(["steps", "hops", "leaps", "gaps", "split_pair", "neighbours"])
    lines = COURSE.exercises[name].solution.splitlines()
    signs = {" == ": " != ", " != ": " == ", " < ": " > ", " is None": " is not None"}
    at, old = rng.choice([(i, s) for i, line in enumerate(lines) for s in signs if s in line])
    lines[at] = lines[at].replace(old, signs[old], 1)
    finding = found(name, "\n".join(lines))
    assert lines[at].strip() in quoted(finding) and finding == found(name, "\n".join(lines))


@pytest.mark.sweep
def test_beginners_answers_keep_their_verdicts_and_nearly_all_get_a_cause_or_a_line():
    if not (path := SHARED / "messy.json").exists():
        pytest.skip("../shared/answers is not there")
    told = []
    for entry in json.loads(path.read_text("utf-8")):
        verdict = Check(COURSE.exercises[entry["exercise"]], in_its_lesson(entry)).verdict()
        assert bool(verdict) == entry["correct"], entry["source"]
        if verdict.status == "failed":
            told.append(bool(verdict.finding and (verdict.finding.cause or verdict.finding.lines)))
    assert sum(told) >= 0.9 * len(told)
