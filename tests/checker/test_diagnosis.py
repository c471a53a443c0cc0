"""What a failed check says: a cause that is certain, or else the line that decided."""

import hashlib
import json
import linecache
from collections import Counter
from pathlib import Path
from textwrap import dedent

import pytest

from benchmarks import diagnosis as benchmark
from capture_tutorial import Board, check, games
from capture_tutorial.checker.attempt import Trial
from capture_tutorial.checker.card import card_for
from capture_tutorial.checker.diagnosis import diagnose
from capture_tutorial.checker.diagnosis.comparisons import mismatches
from capture_tutorial.checker.diagnosis.deciding import deciding_line
from capture_tutorial.checker.diagnosis.loop_slips import loop_slips
from capture_tutorial.checker.diagnosis.recorded_call import RecordedCall
from capture_tutorial.checker.diagnosis.slips import slips
from capture_tutorial.checker.hints import Hints
from capture_tutorial.checker.scenes import difference_in
from capture_tutorial.checker.try_out import opening_call
from capture_tutorial.checker.verdict import Check
from capture_tutorial.course import COURSE

from ..programs import needs_shared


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
    return diagnose(
        trial, RecordedCall(trial, call), difference_in(exercise, call, trial.yours(call))
    )


def found(name, source, **notebook):
    return finding_for(name, function_of(name, source, **notebook))


def quoted(finding):
    return {line.text for line in finding.lines} if finding else set()


def decided(name, source, diagram, *arguments):
    """What the run alone proves, on this board."""
    exercise, function = COURSE.exercises[name], function_of(name, source)
    call = exercise.board_of(diagram), arguments
    trial = Trial(exercise, function)
    assert trial.fails(call)
    run = RecordedCall(trial, call)
    finding = deciding_line(run, difference_in(exercise, call, trial.yours(call)))
    return finding and finding.sentence


@pytest.mark.parametrize(
    ("name", "edits", "position", "sentence"),
    [
        (
            "find_pieces",
            ["== player", '!= "O"'],
            ["XXX/X.X", "X"],
            "Line 7 added B1, after the test on line 6 was true.",
        ),
        (
            "find_pieces",
            ["== player", '== "O"'],
            ["..X", "X"],
            "Line 7 did not add C1, because the test on line 6 was false.",
        ),
        (
            "hops",
            ["board[end] is None", "board[end] == enemy"],
            ["XO.", (0, 0)],
            "Line 9 did not add C1, because `board[end] == enemy` was false.",
        ),
        (
            "find_pieces",
            ["found.append((row, col))", "return [(row, col)]"],
            ["X.X", "X"],
            "The `return` on line 7 ended the loop in round 1 of 3.",
        ),
        (
            "neighbours",
            ["0 <= row < rows and 0 <= col < cols", "row < 1 and col == 0"],
            [".", (0, 0), ((-1, 0),)],
            "Line 7 added (-1, 0), after the test on line 6 was true.",
        ),
        (
            "steps",
            ["start[1] + right", "start[1] + 2 * right"],
            ["XO.", (0, 0)],
            "Line 6 added C1, after the test on line 5 was true.",
        ),
        (
            "liberties_of",
            ["for stone in chain:", "for stone in sorted(chain):\n        liberties = set()"],
            [".XX.", frozenset({(0, 1), (0, 2)})],
            "A1 was in `liberties`, until line 4 took it out.",
        ),
        (
            "line_from",
            ["== board[point]:", "is None:"],
            ["XOX", (0, 0), (0, 1)],
            "B1 was in `line`, but line 11 did not return it, after the test on line 9 was false.",
        ),
        (
            "line_from",
            ["cell = (point[0] + down, point[1] + right)", "cell = point"],
            ["XOX", (0, 0), (0, 1)],
            "This time the test on line 6 was never true, so line 7 never added anything.",
        ),
        (
            "is_enclosed",
            ["!= enemy", "== enemy"],
            ["OOO/OXO/OOO", (1, 1)],
            "Your answer came from line 8, after the test on line 7 was true.",
        ),
        # No test was made about the point that was missed, so none is blamed.
        ("captured_by", ["captured | chain", "captured | {near}"], ["OOX.", (0, 2)], None),
        ("steps", ["start[1] + right", "start[1]"], ["X./..", (0, 0)], None),
        ("count_touching", ['!= "."', '== "."'], ["X../X..", (0, 0)], None),
    ],
)
def test_only_what_the_run_proves_is_said(name, edits, position, sentence):
    assert decided(name, edited(name, *edits), *position) == sentence


@pytest.mark.parametrize(
    ("name", "old", "new", "words", "line"),
    [
        (
            "captured_by",
            "not liberties_of(board, chain)",
            "liberties_of(board, chain) == 0",
            "is a set, so `liberties_of(board, chain) == 0` is never true. How many items it holds",
            "== 0",
        ),
        (
            "attacks",
            "board[cell] == enemy",
            "cell == enemy",
            "`cell` is a point and `enemy` is a piece, so `cell == enemy` is never true",
            "cell ==",
        ),
        ("gaps", "board[cell] != enemy", "cell != enemy", "is always true", "cell !="),
        ("ko", "== earlier.board", "== earlier", "Its board is `earlier.board`.", "== earlier"),
        (
            "ko",
            "after.board == earlier.board",
            "after == earlier",
            "Compare their boards",
            "after ==",
        ),
        ("superko", "== earlier.board", "is earlier.board", "the very same object", "is earlier"),
        ("steps", "is None", '== "."', 'a point holds `"X"`, the letter `"O"` or `None`', '"."'),
        ("can_breathe", '== "."', "is None", 'the letter `"O"` or `"."`', "is None"),
        (
            "safe_steps",
            "enemy not in nearby",
            "enemy not in around(board, end)",
            "holds points, and not pieces",
            "enemy not in",
        ),
        (
            "steps",
            "(start[0] + down, start[1] + right)",
            "start + (down, right)",
            "joins two pairs into four numbers",
            "start +",
        ),
        ("liberties_of", "set()", "{}", "An empty set is written `set()`", "{}"),
        (
            "line_from",
            "down, right = direction",
            "for down, right in direction: pass",
            "`direction` is one pair",
            "for down",
        ),
        ("liberties_of", "return liberties", "return len(liberties)", "returns a number", "len("),
        (
            "chain_at",
            "{start}",
            "set(start)",
            "To keep the point whole, write `{start}`",
            "set(start)",
        ),
        ("steps", "append(point)", "append([point])", "puts a list into your answer", "[point]"),
        ("attacks", "append(cell)", "append(board[cell])", "what stands on a point", "append"),
        ("hopped", "(row + end_row) // 2", "(row + end_row) / 4", "whole numbers", "/ 4"),
        (
            "is_enclosed",
            "< 8:\n        return False",
            '< 8:\n        return "False"',
            "has quotes",
            '"False"',
        ),
        ("attacks", "opponent(board[start])", "opponent(start)", "`start` is a point", "opponent"),
        (
            "captured_by",
            "liberties_of(board, chain)",
            "liberties_of(board, near)",
            "needs a whole chain",
            "liberties_of",
        ),
        ("ko", "earlier and ", "", "`earlier` is None here", "earlier.board"),
        ("hops", "end in board", "over in board", "which is off the board", "board[end]"),
        ("attacks", "enemy:", "enemey:", "Did you mean `enemy`?", "enemey"),
        (
            "slides",
            "            point = (point[0] + down, point[1] + right)\n",
            "",
            "`point` does not change",
            "while",
        ),
        (
            "leaps",
            "    return ends",
            "        return ends",
            "never gets to its second round",
            "return",
        ),
        (
            "leaps",
            "over = (row + down, col + right)",
            "row += down\n        over = (row, col + right)",
            "each direction starts from where the one before it ended",
            "row +=",
        ),
        (
            "chain_at",
            "neighbours(board, stone)",
            "neighbours(board, start) * 2",
            "You find only the stones next to the first one",
            "",
        ),
    ],
)
def test_a_certain_cause_is_named_with_its_line(name, old, new, words, line):
    # A lesson's helpers are plain Python in its cells, so what they return is recorded.
    around = "def around(board, point):\n    return list(board.neighbours(point, ALL_DIRECTIONS))"
    helpers = {
        "liberties_of": COURSE.exercises["liberties_of"].reference,
        "around": function_of("gaps", f"{around}\ngaps = around"),
    }
    finding = found(name, edited(name, old, new), **helpers)
    assert words in finding.sentence and finding.cause
    assert [line in text for text in quoted(finding)] == ([True] if line else [])


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        (
            "captured_by",
            "    return captured",
            "    if captured:\n        return captured",
            "`return set()`",
        ),
        ("line_from", "\n    return []", "", "`return []`"),
        ("is_hop", "\n    return False", "", "`return False`"),
        ("steps", "return ends", "print(ends)", "`print` only shows a value. Your function has no"),
    ],
)
def test_a_missing_return_says_what_to_return(name, old, new, words):
    assert words in found(name, edited(name, old, new)).sentence


def test_a_named_cause_stands_alone_and_any_other_failure_opens_a_hint(capsys):
    check(function_of("hopped", edited("hopped", " or abs(end_col - col) == 2", "")))
    said = capsys.readouterr().out
    assert "Your function misses hops along a row.\nFor a hint:" in said and "Hint 2" not in said
    muddled = function_of("hopped", edited("hopped", "(row + end_row) // 2", "row"))
    for number in (2, 3, 3):  # the first says how to begin, and the fourth is the solution's lines
        check(muddled)
        assert f"Hint {number} of 4." in capsys.readouterr().out


def test_a_known_mistakes_words_are_true_of_any_code_that_behaves_so():
    verdict = check(function_of("safe_steps", "safe_steps = lambda b, s: steps(b, s)"), "return")
    assert card_for(COURSE.exercises["safe_steps"], verdict).note.text == (
        "Your function keeps every step, whether it is safe or not."
    )


def test_a_name_that_the_lesson_never_defines_fails(capsys):
    function = function_of(
        "put_stone", edited("put_stone", 'not in (".", player)', "== opponent(player)")
    )
    del function.__globals__["opponent"]
    check(function)
    said = capsys.readouterr().out
    assert "put_stone: failed" in said and "`opponent`, and nothing has defined" in said


@pytest.mark.parametrize(
    ("rows", "copy", "words"),
    [
        (
            '[["."] * size] * size',
            "[list(row) for row in grid]",
            "the very same list for every row",
        ),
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
    assert "while it is still working on that very question" in found("chain_at", source).sentence


def test_a_referee_is_told_which_test_skipped_a_legal_move():
    source = edited("play_go", "if after == earlier:", "if move == (0, 0):")
    verdict = Check(COURSE.exercises["play_go"], function_of("play_go", source)).verdict()
    assert "is legal, but your board stayed" in verdict.message
    assert quoted(verdict.finding) == {"if move == (0, 0):", "continue"}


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
    ],
)
def test_a_slip_in_the_text_is_named(name, old, new, words):
    left_over = {"snake": Board(25), "chain": {(2, 2)}, "first": games.go().start()}
    finding = found(name, edited(name, old, new), **left_over)
    assert finding.kind == "slip" and words in finding.sentence and len(finding.lines) == 1


def test_an_unused_argument_is_named_and_no_line_is_blamed():
    finding = found("ray", edited("ray", "down, right = direction", "down, right = 0, 1"))
    assert "given `direction`, and never" in finding.sentence and not finding.lines


def test_an_unused_argument_is_not_the_cause_of_an_endless_loop():
    source = "def steps(board, start):\n    while True:\n        pass"
    verdict = check(function_of("steps", source), "return")
    assert "did not finish" in verdict.message and not verdict.has_a_cause


def certain_faults(exercise, function):
    run = RecordedCall(Trial(exercise, function), opening_call(exercise))
    return [*slips(run.program), *loop_slips(run.program), *mismatches(run)]


@pytest.mark.parametrize("exercise", COURSE.exercises.values(), ids=COURSE.exercises)
def test_no_fault_is_seen_in_a_solution(exercise):
    assert certain_faults(exercise, exercise.reference) == []


def test_a_table_of_directions_from_another_cell_is_no_slip():
    source = edited("steps", "ALL_DIRECTIONS", "ways")
    assert found("steps", source, ways=[(0, 1), (1, 0)]).kind != "slip"


def test_a_misspelt_name_is_pointed_out_and_a_helper_from_above_is_not():
    exercise = COURSE.exercises["neighbours"]
    other = exercise.solution.replace("def neighbours", "def neighbors")
    after, before = f"{exercise.starter}\n{other}", f"{other}\n{exercise.starter}"
    assert "You have written `neighbors`" in check(exercise.compiled(after), "return").message
    assert "Replace the ..." in check(exercise.compiled(before), "return").message


def test_a_lambda_is_checked_like_any_function():
    source = "attacks = lambda board, start: [c for c in around(board, start) if board[c]{}]"
    assert check(function_of("attacks", source.format(" == opponent(board[start])")), "return")
    wrong = check(function_of("attacks", source.format(" == '.'")), "return")
    assert "is never true" in wrong.mistake and wrong.finding.lines[0].number == 1


def test_a_wrong_rule_from_an_earlier_cell_is_blamed_and_not_its_caller():
    wrong = function_of("chain_at", "def chain_at(board, start):\n    return {start}")
    finding = found("captured_by", COURSE.exercises["captured_by"].solution, chain_at=wrong)
    assert finding.sentence.startswith("Your function calls `chain_at`, and that one is wrong.")


def test_a_right_helper_is_not_blamed():
    right = COURSE.exercises["chain_at"].reference
    source = edited("captured_by", "captured | chain", "captured | {point}")
    finding = found("captured_by", source, chain_at=right)
    assert not (finding and finding.kind == "wrong helper")


def test_answers_kept_between_calls_are_named():
    in_a_global = "ends = []\n" + edited("steps", "    ends = []\n", "")
    assert found("steps", in_a_global).sentence.startswith("`ends` is made only once")
    in_a_default = edited("steps", "    ends = []\n", "", "start):", "start, ends=[]):")
    assert "The default value of `ends`" in found("steps", in_a_default).sentence


@pytest.mark.parametrize("text", [None, "def gaps(board, point):\n    return 1 / 0\n", "def ("])
def test_no_line_is_quoted_from_source_that_is_lost_or_stale(text, monkeypatch):
    function = function_of("gaps", edited("gaps", "board[cell]", "cell"))
    assert quoted(finding_for("gaps", function))
    filename = function.__code__.co_filename
    monkeypatch.delitem(linecache.cache, filename)
    if text:
        monkeypatch.setitem(linecache.cache, filename, (1, None, text.splitlines(True), filename))
    assert not quoted(finding_for("gaps", function))


# For each wrong answer, by the start of its text's SHA-256: the lines that a teacher would point
# at. They are model-labelled, without sight of the checker.
FAULTY_LINES = Path(__file__).with_name("faulty_lines.json")


@needs_shared
@pytest.mark.sweep
@pytest.mark.parametrize("file", ["messy.json", "fresh.json"])
def test_beginners_answers_keep_their_verdicts_and_a_cause_quotes_a_faulty_line(file):
    labels = json.loads(FAULTY_LINES.read_bytes())
    blamed = {}
    for entry in json.loads((benchmark.SHARED / file).read_text("utf-8")):
        exercise = COURSE.exercises[entry["exercise"]]
        try:
            function = benchmark.function_of(entry, file)
        except SyntaxError:
            continue
        verdict = Check(exercise, function).verdict()
        assert bool(verdict) == entry["correct"], entry["source"]
        if verdict:
            assert certain_faults(exercise, function) == [], entry["source"]
        elif verdict.has_a_cause and verdict.finding.lines:
            faulty = labels[hashlib.sha256(entry["source"].encode()).hexdigest()[:8]]
            blamed[verdict.mistake] = any(line.number in faulty for line in verdict.finding.lines)
    missed = [words for words, is_faulty in blamed.items() if not is_faulty]
    assert len(blamed) >= 20 and not missed, missed


def test_a_point_that_was_taken_apart_is_not_mistaken_for_one_pair():
    source = edited("line_from", "line.append(cell)", "line += cell")
    assert quoted(found("line_from", source)) == {"line += cell"}


def test_a_scan_that_returns_in_its_first_round_is_told_so():
    source = """
        def line_from(board, point, direction):
            line, cell = [], point
            while cell in board and board[cell]:
                if board[cell] == board[point]:
                    return line
                line.append(cell)
                cell = (cell[0] + direction[0], cell[1] + direction[1])
            return []
    """
    assert decided("line_from", source, "XOX", (0, 0), (0, 1)) == (
        "The `return` on line 5 ended the loop in its very first round, "
        "after the test on line 4 was true."
    )


def test_the_return_that_gave_the_answer_is_quoted_beside_one_that_was_passed_by():
    source = """
        def ko(after):
            if after.previous.previous:
                if after.board == after.previous.previous.board:
                    return "ko"
            return "fine"
    """
    exercise, function = COURSE.exercises["ko"], function_of("ko", source)
    trial = Trial(exercise, function)
    call = next(each for each in exercise.calls if exercise.calls.given(each)[0].number == 1)
    run = RecordedCall(trial, call)
    finding = deciding_line(run, difference_in(exercise, call, trial.yours(call)))
    assert finding.sentence.startswith("Your answer came from line 5.")
    assert 'return "fine"' in quoted(finding)


@pytest.mark.parametrize(
    ("old", "new", "hint"),
    [('player = "O" if', "_ = 0 if", 1), ("if after == earlier:", "if False:", 4)],
    ids=["turns", "ko"],
)
def test_a_referee_is_offered_the_hint_for_its_stage(old, new, hint):
    exercise = COURSE.exercises["play_go"]
    assert len(exercise.hints) == len(exercise.calls.stages)
    verdict = Check(exercise, function_of("play_go", edited("play_go", old, new))).verdict()
    hints = Hints(Counter(), exercise)
    for _ in range(2):
        hints.offer(verdict.stages)
        assert hints.given[-1].text == exercise.hints[hint - 1]


@pytest.mark.parametrize(
    ("line", "words"),
    [("del after[point]", "returned has no ("), ("after[point] = None", "has None at (")],
)
def test_a_dictionary_that_is_not_whole_is_told_where(line, words):
    source = f"def put_stone(board, point, player):\n after = dict(board)\n {line}\n return after"
    verdict = check(function_of("put_stone", source), "return")
    assert words in card_for(COURSE.exercises["put_stone"], verdict).note.text


def test_a_loop_that_returns_on_every_branch_has_them_all_quoted():
    source = """
        def is_enclosed(board, point):
            for cell in around(board, point):
                if board[cell] == opponent(board[point]):
                    return True
                else:
                    return False
    """
    assert quoted(found("is_enclosed", source)) == {"return True", "return False"}
