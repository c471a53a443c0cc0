import pytest

from capture_tutorial import check, hint, progress
from capture_tutorial.checker.verdict import Check
from capture_tutorial.course import COURSE

SLIDES = COURSE.exercises["slides"]


def verdict(body, exercise=SLIDES):
    source = body if body.startswith("def") else f"{exercise.heading}\n    {body}"
    return Check(exercise, exercise.compiled(source)).verdict()


def edited(old, new, exercise=SLIDES):
    assert old in exercise.solution
    return verdict(exercise.solution.replace(old, new), exercise)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("ends = []", "gave None"),
        ("print([start])", "use return"),
        ("def slides(board):\n    return []", "Begin it with: def slides(board, start):"),
        ("return 3", "returned 3. It should return a list of points"),
        ("return start", "It should return a list of points"),
        ("return board", "returned a board"),
        ("return slides(board, start)", "endless recursion"),
        ("board[start] = None", "A board never changes"),
        ("return {start} + {start}", "Join two sets with |"),
        ("ends = set()\n    ends += {start}", "Join two sets with |"),
        ("return [point[0] for point in start]", "A number stands where a pair"),
        ("raise SystemExit", "SystemExit"),
        ("while True: pass", "never ends"),
        ("while True: print('again')", "never ends"),
        ("while True:\n        try: start += ()\n        except: pass", "never ends"),
        ("import time\n    while True: time.sleep(0.01)", "never ends"),
        ("import itertools\n    return itertools.count()", "It should return a list of points"),
    ],
)
def test_each_accident_gets_a_plain_message(body, words):
    result = verdict(body)
    assert result.status == "failed" and words in result.message


def test_an_exception_shows_the_learners_line():
    result = edited("point in board and ", "")
    assert "is off the board" in result.message
    assert result.yours.code == "In slides, line 5:\n    while board[point] is None:"


def test_a_changed_input_is_noticed():
    result = edited(
        "    return found",
        '    grid[0, 0] = "O"\n    return found',
        COURSE.exercises["find_pieces"],
    )
    assert "changed the grid" in result.message


@pytest.mark.slow
def test_a_mistake_that_fits_only_in_part_is_not_given_as_the_whole_cause():
    source = SLIDES.solution.replace("while", "if").replace(
        "ends = []", "ends = [start] * (board.rows == 6)"
    )
    result = verdict(source)
    assert result.status == "failed" and not result.has_a_cause


def test_printing_does_not_flood_the_page(capsys):
    check(
        SLIDES.compiled(SLIDES.solution.replace("ends = []", "ends = []; print('line\\n' * 500)"))
    )
    shown = capsys.readouterr().out
    assert "passed" in shown and 0 < shown.count("line") < 10


def test_progress_follows_the_last_check():
    check(SLIDES.reference)
    assert "Exercises solved: slides" in repr(progress(2))
    check(SLIDES.compiled(SLIDES.starter))
    assert "Exercises solved" not in repr(progress(2)) and "slides" in repr(progress(2))


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(ValueError, match="Did you mean slides"):
        hint("slide")


def test_an_error_inside_a_helper_shows_the_learners_line_too():
    result = verdict(
        "def slides(board, start):\n    return helper()\ndef helper():\n    return 1 / 0"
    )
    assert "return helper()" in result.yours.code and "return 1 / 0" in result.yours.code


def test_a_function_with_no_source_file_is_watched_too():
    exec("def slides(board, start):\n    while True:\n        start = start", scope := {})
    assert "never ends" in Check(SLIDES, scope["slides"]).verdict().message


def test_a_ban_that_refuses_nothing_is_an_attempt():
    ko = COURSE.exercises["ko"]
    assert verdict("return None", ko).status == "failed"
    assert verdict("pass", ko).status == "not attempted"


def test_a_return_that_belongs_in_its_loop_is_not_called_early():
    result = edited(
        "            return 0", "            return count + 0", COURSE.exercises["count_line"]
    )
    assert "empty cell close the line" in result.mistake and "inside the loop" not in result.mistake


def test_a_given_helper_is_not_blamed_for_a_missing_list():
    helper = "def half_way(move):\n    (a, b), (c, d) = move.path\n"
    helper += "    return (a + c) // 2, (b + d) // 2\n"
    body = "def hopped(board, move):\n    (a, b), (c, d) = move.path\n"
    body += "    if 2 in (abs(a - c), abs(b - d)):\n        return half_way(move)\n    return []"
    hopped = COURSE.exercises["hopped"]
    assert "return half_way(move)" in verdict(helper + body, hopped).mistake
    missing = verdict(body, hopped)
    assert "`half_way`, and nothing has defined" in missing.mistake
