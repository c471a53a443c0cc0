"""A line that ends in `# <-` is the one at fault."""

import linecache
import random
from textwrap import dedent

import pytest

from capture_tutorial.course import COURSE
from capture_tutorial.exercises.attempt import Trial
from capture_tutorial.exercises.diagnosis import diagnose


def said_of(name, function):
    exercise = COURSE.exercises[name]
    trial = Trial(exercise, function)
    trial.max_steps = 50_000
    smallest_first = sorted(exercise.calls, key=lambda call: len(call[0].points))
    finding = diagnose(trial, next(filter(trial.fails, smallest_first)))
    return finding.text if finding else ""


def said(name, source):
    return said_of(name, COURSE.exercises[name].compiled(dedent(source).strip()))


def edited(name, *edits):
    source = COURSE.exercises[name].solution
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert source.count(old) == 1
        source = source.replace(old, new)
    return source


def quoted(text):
    return {line.strip() for line in text.splitlines() if line.startswith("    ")}


def marked(source):
    return {line.strip() for line in source.splitlines() if line.endswith("# <-")}


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("gaps", "board[cell] != enemy:", "cell != enemy:", "in place of what stands on it"),
        ("leaps", "    return ends", "        return ends", "return inside the loop"),
        ("leaps", "row, col = start", "col, row = start", "swapped"),
        ("steps", "is None:", '== ".":', "holds None, not '.'"),
        ("steps", "ends.append(point)", "ends = ends.append(point)", "changes the collection"),
        ("open_points", "!= closed:", "is not closed:", "one object"),
        ("find_pieces", "range(cols):", "range(5):", "written in"),
        ("split_pair", "+= [one, other]", "+= [[one, other]]", "The mistake is in line 9"),
        ("prisoners", "board = board.put(point, player)", "board.put(point, player)", "put leaves"),
        ("chain_at", "chain = {start}", "chain = set(start)", "The mistake is in line 3"),
        (
            "line_from",
            "(cell[0] + down, cell[1] + right)",
            "(point[0] + down, point[1] + right)",
            "",
        ),
        ("play_go", "after = dict(board)", "after = board", "makes no copy"),
    ],
)
def test_one_slip_is_put_on_its_line(name, old, new, words):
    source = edited(name, old, new)
    text = said(name, source)
    assert words in text
    lines = zip(COURSE.exercises[name].solution.splitlines(), source.splitlines(), strict=True)
    assert quoted(text) == {wrong.strip() for right, wrong in lines if wrong != right}


def test_a_list_changed_in_its_own_loop_is_named():
    source = """
        def steps(board, start):
            '''The empty cells
            round the start.'''

            ends = [(start[0] + a, start[1] + b)
                    for a, b in ALL_DIRECTIONS]
            for é in ends:  # <-
                if é not in board or board[é]:
                    ends.remove(é)
            return ends
    """
    text = said("steps", source)
    assert "ends is changed while" in text and "line 7 of steps" in text
    assert quoted(text) == marked(source)


def test_the_fault_may_be_in_a_helper_of_theirs():
    source = """
        def free(board, cell):
            return cell in board or board[cell] is None  # <-

        def steps(board, start):
            cells = [(start[0] + a, start[1] + b) for a, b in ALL_DIRECTIONS]
            return [cell for cell in cells if free(board, cell)]
    """
    text = said("steps", source)
    assert "line 2 of free" in text and quoted(text) == marked(source)


def test_a_wrong_rule_from_an_earlier_cell_is_blamed_and_not_its_caller():
    wrong = "def chain_at(board, start):\n    return {start}\n"
    text = said("captured_by", wrong + COURSE.exercises["captured_by"].solution)
    assert text.startswith("Look at your chain_at.") and "You judge" not in text


def test_answers_kept_in_a_global_are_named_and_left_alone():
    exercise = COURSE.exercises["steps"]
    function = exercise.compiled("ends = []\n" + edited("steps", "    ends = []\n", ""))
    trial = Trial(exercise, function)
    call = next(filter(trial.fails, exercise.calls))
    scope, kept = dict(function.__globals__), list(function.__globals__["ends"])
    assert "earlier calls.\nends is made outside" in diagnose(trial, call).text
    assert function.__globals__ == scope and scope["ends"] == kept


def test_answers_kept_in_a_default_are_named():
    source = edited("steps", "    ends = []\n", "", "start):", "start, ends=[]):")
    assert "The default value of ends" in said("steps", source)


@pytest.mark.slow
def test_a_recursion_with_no_memory_is_named():
    source = """
        def chain_at(board, start):
            same = [p for p in neighbours(board, start) if board[p] == board[start]]
            return {start}.union(*[chain_at(board, p) for p in same])
    """
    assert "round in a circle" in said("chain_at", source)


def test_an_edit_that_only_switches_a_test_off_names_no_slip():
    source = """
        def in_atari(board, player):
            stones, seen = [], set()
            for point in board.pieces(player):
                if point not in seen:
                    chain = chain_at(board, point)
                    seen |= chain
                    if len(liberties_of(board, chain)) == 1:
                        stones.append(point)
            return stones
    """
    text = said("in_atari", source)
    assert quoted(text) and "stands on" not in text and "still fail" not in text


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

    def with_first_line(line):
        return above + edited(
            "gaps", "board[cell]", "cell", "    enemy =", f"    {line}\n    enemy ="
        )

    assert quoted(said("gaps", with_first_line("len([])"))), "a pure function is given its line"
    assert not quoted(said("gaps", with_first_line(line)))
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"notes.txt": "1"}


@pytest.mark.parametrize("text", [None, "def gaps(board, point):\n    return 1 / 0\n", "def ("])
def test_no_line_is_quoted_from_source_that_is_lost_or_stale(text, monkeypatch):
    function = COURSE.exercises["gaps"].compiled(edited("gaps", "board[cell]", "cell"))
    assert quoted(said_of("gaps", function))
    filename = function.__code__.co_filename
    monkeypatch.delitem(linecache.cache, filename)
    if text:
        monkeypatch.setitem(linecache.cache, filename, (1, None, text.splitlines(True), filename))
    assert not quoted(said_of("gaps", function))


@pytest.mark.parametrize("seed", range(6))
def test_a_random_change_of_one_sign_is_traced_to_its_line_and_always_in_the_same_words(seed):
    rng = random.Random(seed)
    name = rng.choice(["steps", "hops", "leaps", "gaps", "split_pair", "neighbours"])
    lines = COURSE.exercises[name].solution.splitlines()
    signs = {" == ": " != ", " != ": " == ", " < ": " > ", " is None": " is not None"}
    at, old = rng.choice([(i, s) for i, line in enumerate(lines) for s in signs if s in line])
    lines[at] = lines[at].replace(old, signs[old], 1)
    source = "\n".join(lines)
    text = said(name, source)
    exercise = COURSE.exercises[name]
    known = {m.applied_to(exercise.solution): m.message for m in exercise.mistakes}
    assert quoted(text) == {lines[at].strip()} or text == known[source]
    assert text == said(name, source)
