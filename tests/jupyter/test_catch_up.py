"""What a fresh kernel runs of the cells above, and what it leaves alone."""

import sys
from pathlib import Path

import nbformat
import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from capture_tutorial import check
from capture_tutorial.course import COURSE
from capture_tutorial.jupyter.calls import _session_in, session
from capture_tutorial.jupyter.catch_up import load

from ..programs import ROOT


@pytest.fixture
def shell():
    """It is not installed as the process's shell, so other tests see none."""
    main = sys.modules["__main__"]
    made = InteractiveShell(config=Config(HistoryManager={"enabled": False}))
    sys.modules["__main__"] = main
    load("from capture_tutorial import *", made)
    return made


def test_demonstrations_are_skipped_and_definitions_are_not(shell, capsys):
    cell = """
calls = []
def game():
    calls.append(1)
    return games.go(3)
playtest(game())
print(playtest(game()))
for size in (3, 4):
    play(game())
    last = size
table = play(game())
calls.append(show(game().board))
"""
    assert load(cell, shell) == []
    assert len(shell.user_ns["calls"]) == 3 and shell.user_ns["last"] == 4
    assert not capsys.readouterr().out


def test_a_learners_own_function_with_one_of_our_names_is_run(shell):
    load("seen = []\ndef play(move):\n    seen.append(move)\nplay('A1')", shell)
    assert shell.user_ns["seen"] == ["A1"]


@pytest.mark.parametrize(
    "line",
    [
        "open('old.txt', 'w').write('new')",
        "with open('old.txt', 'a') as file: file.write('new')",
        "import pathlib; pathlib.Path('old.txt').write_text('new')",
        "import os; os.remove('old.txt')",
        "import os; open('b', 'w').close(); os.replace('b', 'old.txt')",
        "import shutil; open('b', 'w').close(); shutil.copy('b', 'old.txt')",
        "save_game(games.go().start(), 'old.txt', overwrite=True)",
        "!echo new > old.txt",
        "%%writefile old.txt\nnew",
    ],
)
def test_a_file_that_was_there_is_never_changed(line, shell):
    Path("old.txt").write_text("yesterday")
    assert load(line, shell) == []
    assert Path("old.txt").read_text() == "yesterday"
    Path("old.txt").write_text("afterwards, files can be changed again")


def test_a_definition_that_would_change_a_file_is_named(shell):
    Path("old.txt").write_text("yesterday")
    (problem,) = load("text = open('old.txt').read()\nlog = open('old.txt', 'w')", shell)
    assert problem == "Line 2 was left out: it would change the file old.txt."
    assert shell.user_ns["text"] == "yesterday"


def test_mistakes_are_listed_and_the_other_lines_run(shell):
    problems = load("a = 1 / 0\nb = input()\nc = 3", shell)
    assert [text[:14] for text in problems] == ["Line 1: ZeroDi", "Line 2: Your c"]
    assert shell.user_ns["c"] == 3


@pytest.mark.parametrize("lesson", COURSE.lessons.values(), ids=lambda lesson: lesson.notebook)
def test_every_lesson_loads_without_a_problem_and_marks_nothing(lesson, shell):
    for cell in nbformat.read(ROOT / "notebooks" / lesson.notebook, 4).cells:
        tags = cell.metadata.get("tags", [])
        if cell.cell_type == "code" and ("exercise" in tags or "raises-exception" not in tags):
            assert load(cell.source, shell) == [], cell.source
    assert {each.name for each in lesson.exercises} <= shell.user_ns.keys()
    assert not list(Path().iterdir())


@pytest.mark.parametrize("missing", ["around", "my_own_helper"])
def test_a_helper_that_was_not_run_takes_no_mark_away(missing, capsys):
    session().record("attacks")
    _session_in.cache_clear()  # a new kernel
    source = COURSE.exercises["attacks"].solution.replace("around", missing)
    check(COURSE.exercises["attacks"].compiled(f"around = 0\ndel around\n{source}"))
    said = capsys.readouterr().out
    assert "not checked yet" in said and missing in said and "failed" not in said
    assert "attacks" in session().solved
