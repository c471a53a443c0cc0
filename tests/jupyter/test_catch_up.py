"""What a fresh kernel runs of the cells above, and what it leaves alone."""

import sys
from pathlib import Path

import nbformat
import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from capture_tutorial import check
from capture_tutorial.course import COURSE
from capture_tutorial.jupyter import notebook
from capture_tutorial.jupyter.catch_up import lines_to_ask_about, load
from capture_tutorial.jupyter.commands import _session_in, session
from capture_tutorial.jupyter.variables import cells_needed

from ..course.notebooks import read
from ..programs import ROOT


@pytest.fixture
def shell():
    """It is not installed as the process's shell, so other tests see none."""
    main = sys.modules["__main__"]
    made = InteractiveShell(config=Config(HistoryManager={"enabled": False}))
    sys.modules["__main__"] = main
    load("from capture_tutorial import *", made)
    return made


def loadable(cells, shell):
    return [line is None for line in lines_to_ask_about(cells, shell)]


ANSWER = COURSE.exercises["attacks"].solution
YOUR_GAME = next(cell.source for cell in read(11).cells if cell.source.startswith("# Your game"))


@pytest.mark.parametrize(
    "cell",
    [
        f"{ANSWER}\ncheck(attacks)\nprint(sorted(attacks(Board(3), (0, 0))))",
        f"{ANSWER}\nassert attacks(board, (0, 0)) == []\nattacks(board, (0, 0))",
        YOUR_GAME.replace("My game", "Fox"),
        "import capture_tutorial as ct\ngame = ct.games.go(5).variant(bans=[ct.rules.ko])",
        "rows, cols = 3, 4\nWAYS = [(r, c) for r in range(rows) for c in range(cols)]",
        "board = Board.from_text('X.').put('B1', 'O')\nshow(board) + show(board)\nboard",
        "from functools import cache\n@cache\ndef far(n=len('ab')):\n    return n",
        "from dataclasses import dataclass\n@dataclass\nclass A:\n    'Doc.'\n    x: int = 1",
        "playtest(games.go(5), 10).win_rate",
        "def broken(:",
        "",
    ],
)
def test_a_cell_that_only_defines_and_shows_is_loaded_with_no_question(cell, shell):
    assert loadable([cell], shell) == [True]


@pytest.mark.parametrize(
    "cell",
    [
        "import os, shutil\nshutil.rmtree('games', ignore_errors=True)\nos.makedirs('games')",
        "out = !echo run >> runs.txt",
        "%%bash\necho run >> runs.txt",
        "%%writefile old.txt\nnew",
        "import sqlite3\ndb = sqlite3.connect('a.db')",
        "total = 0\nwith open('log.txt', 'w') as log:\n    total = sum(range(5))",
        "rates = {'simple': []}\nfor n in (1, 2):\n    rates['simple'].append(playtest(game, n))",
        "save_game(state, 'a.game', overwrite=True)",
        "show(board).save('a.png', overwrite=True)",
        "import asyncio\nawait asyncio.sleep(0)",
        "report = playtest(game)",
        "OTHER = {}\nOTHER['X'] = 'O'",
        "Board.foe = len",
        "count = 0\ncount += 1",
        "stack = [1, 2]\nprint(stack.pop())",
        "print(next(moves))",
        "print(total := 5)",
        "print('score', file=log)",
        "def fill():\n    WAYS.append(1)\nfill()",
        "def play(move):\n    seen.append(move)\nplay('A1')",
        "from shutil import rmtree as Game\ngame = Game('games')",
        "import os as rules\ngone = rules.remove('a.game')",
        "def far(n=open('log', 'w')):\n    return n",
        "@register\ndef far(n):\n    return n",
        "class Log:\n    file = open('log', 'w')",
        "del board",
        "def visit(point):\n    seen.append(point)\nprint(visit('A1'))",
        "def visit(point):\n    seen.append(point)\nprint(sorted('AB', key=visit))",
    ],
)
def test_any_other_cell_is_asked_about(cell, shell):
    assert loadable([cell], shell) == [False]


def test_the_line_that_causes_the_question_is_known(shell):
    cells = ["\n  \ndef f():\n    pass\n\nsize = 3\nf()\nf()", "%%bash\nls", "a = 1\n!ls"]
    assert lines_to_ask_about(cells, shell) == [7, 1, 2]


@pytest.mark.parametrize(
    ("cells", "needed"),
    [
        (["a = 1", "b = 2", "print(a)"], [0]),
        (["a = 1", "a = 2", "print(a)"], [1]),
        (["a = 1", "b = a", "a = 2", "print(b)"], [0, 1]),
        (["def f():\n    return g()", "def g(): ...", "x = 1", "f()"], [0, 1]),
        (["def hops(): ...", "game = Game(yours.hops)", "play(game)"], [0, 1]),
        (["def f():\n    return n", "game = Game(f)", "n = 2", "play(game)"], [0, 1, 2]),
        (["from math import *", "print(len([]))"], []),
        (["from math import *", "print(pi)"], [0]),
        (["a = 1", "a = 2\nprint(a)"], []),
    ],
)
def test_the_cells_that_the_last_one_needs(cells, needed):
    assert cells_needed(cells)[-1] == needed


def test_a_name_means_what_the_cells_above_or_the_kernel_made_of_it(shell):
    mine, use = "def Game(name):\n    open(name, 'w')", "game = Game('a')"
    assert loadable([use, mine, use], shell) == [True, True, False]
    load(mine, shell)
    assert loadable([use], shell) == [False]


def test_loading_passes_over_what_only_shows(shell, capsys):
    cell = "def hops():\n    open('log', 'w')\nprint(hops())\nplay(games.go())\nsize = 3"
    assert load(cell, shell) == []
    assert shell.user_ns["size"] == 3 and not Path("log").exists() and not capsys.readouterr().out


def test_a_learners_cell_ends_at_its_first_error_as_it_would_in_jupyter(shell):
    (problem,) = load("a = 1\nb = 1 / 0\na = 2", shell)
    assert problem.startswith("Line 2: ZeroDivisionError") and shell.user_ns["a"] == 1


@pytest.mark.parametrize("rest", ["def broken(:", "return 5"])
def test_nothing_of_a_cell_with_a_syntax_error_is_run(rest, shell):
    (problem,) = load(f"a = 1\n{rest}", shell)
    assert problem.startswith("SyntaxError on line 2") and "a" not in shell.user_ns


def test_a_future_import_holds_for_the_lines_below_it(shell):
    assert load("from __future__ import annotations\ndef f(a: Spot): ...", shell) == []


LESSONS = [
    *sorted((ROOT / "notebooks").glob("*.ipynb")),
    *(
        pytest.param(path, marks=pytest.mark.sweep)
        for path in sorted(ROOT.glob("tests/released/*/lessons/*"))
    ),
]


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: f"{path.parts[-3]}-{path.name[:2]}")
def test_every_lesson_loads_with_no_question_and_writes_no_file(path, shell):
    cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    assert all(loadable([cell.source for cell in cells], shell))
    for cell in cells:
        tags = cell.metadata.get("tags", [])
        if "exercise" in tags or "raises-exception" not in tags:
            assert load(cell.source, shell) == [], cell.source
        if "exercise" in tags:
            assert notebook.slot(cell) in shell.user_ns
    assert not list(Path().iterdir())


def test_every_solution_is_loaded_with_no_question(shell):
    answers = [f"{each.solution}\ncheck({name})" for name, each in COURSE.exercises.items()]
    assert all(loadable(answers, shell))


@pytest.mark.parametrize("missing", ["around", "my_own_helper"])
def test_a_helper_that_was_not_run_takes_no_mark_away(missing, capsys):
    session().record("attacks")
    _session_in.cache_clear()  # a new kernel
    source = COURSE.exercises["attacks"].solution.replace("around", missing)
    check(COURSE.exercises["attacks"].compiled(f"around = 0\ndel around\n{source}"))
    said = capsys.readouterr().out
    assert ("not checked yet" in said) == (missing == "around") and missing in said
    assert "attacks" in session().solved
