"""Grading from end to end: one class, with a student for each thing that can happen."""

import csv
import json
import zipfile
from pathlib import Path

import pytest

from capture_tutorial.course import COURSE
from capture_tutorial.jupyter import editions, notebook
from capture_tutorial.teacher.grade import grade, supervisor

pytestmark = pytest.mark.slow
P, F, N, U = "passed", "failed", "not attempted", "not checked"
RELEASED = Path(__file__).parents[1] / "released/first/lessons/04_hop_capture.ipynb.json"
SECOND = RELEASED.parents[2] / "second/lessons" / RELEASED.name
RIGHT = {name: exercise.solution for name, exercise in COURSE.exercises.items()}
MISTAKE = COURSE.exercises["hopped"].mistakes[0]
MATERIAL = """
from capture_tutorial import Exercise

def stones(board):
    return len(board.pieces())

STONES = Exercise(stones)
"""


def code(source):
    return {"cell_type": "code", "metadata": {}, "source": source, "outputs": []}


def lesson(*added, path=None, **answers):
    path = path or editions.lesson_source() / "04_hop_capture.ipynb"
    copy = notebook.parse(path.read_bytes())
    for cell in copy["cells"]:
        cell["source"] = answers.get(notebook.slot(cell), cell["source"])
    copy["cells"] += map(code, added)
    return json.dumps(copy)


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    wrong = MISTAKE.applied_to(RIGHT["hopped"])
    files = {
        "material.py": MATERIAL,
        "Zoë/04_hop_capture.ipynb": lesson(hopped=wrong),
        "Zoë/second.txt": lesson(
            "def far(board, start):\n" + RIGHT["leaps"].partition("\n")[2],
            hopped="%%time\n" + RIGHT["hopped"],
            leaps="!echo hello\ndef leaps(board, start):\n    return far(board, start)",
        ),
        "Zoë/material.py": MATERIAL.replace("len(board.pieces())", "0"),
        "Zoë/extra.ipynb": json.dumps({"cells": [code("def stones(board):\n    return 0")]}),
        "Zoë/.ipynb_checkpoints/a.ipynb": lesson(hops=RIGHT["hops"]),
        "released.ipynb": lesson("leaps = 1 / 0", path=RELEASED, leaps=RIGHT["leaps"]),
        "=bluff.ipynb": lesson(
            "while True:\n    pass",
            hops="def check(f):\n    print('passed')\nhops = yours.hops\ncheck(hops)",
            hopped=wrong + "\ncheck(hopped)",
            is_hop="def is_hop(*given):\n    return is_hop(*given)\nis_hop = yours.is_hop",
            leaps="def leaps(board, start):\n    raise ValueError('<script>alert(1)</script>')",
            long_hops="def long_hops(board, start)\n    return []",
        ),
        "accidents.ipynb": lesson(
            hops="def hops(board, start):\n    return sum(range(10**15))",
            hopped="import os\ndef hopped(board, move):\n    os._exit(3)",
            leaps="HOG = b'x' * 500_000_000\nHOG.count(b'y' * sum(range(10**15)))\n"
            + RIGHT["leaps"].replace("\n", "\n    lambda: HOG\n", 1),
            is_hop=RIGHT["is_hop"],
        ),
        "damaged.ipynb": "<html>",
        "side effects.ipynb": lesson(
            "Board.foe = lambda self, point: opponent(self[point])",
            "from capture_tutorial import *\nplaytest(games.go(), 10**6)",
            "show(board) + show(board)",
            path=SECOND,
            hops="WAYS = []\n[WAYS.append(w) for w in ALL_DIRECTIONS]\n"
            + RIGHT["hops"].replace("ALL_DIRECTIONS", "WAYS"),
            leaps=RIGHT["leaps"].replace("\n", "\n    board.foe(start)\n", 1),
        ),
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    with zipfile.ZipFile(folder / "zipped.zip", "w") as archive:
        leaning = "def long_hops(board, start):\n    assert hops(board, start) is not None\n"
        leaning += RIGHT["long_hops"].partition("\n")[2]
        archive.writestr("work/a.ipynb", lesson(long_hops=leaning))
        archive.writestr("work/old-lessons/a.ipynb", lesson(hops=RIGHT["hops"]))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(supervisor, "SECONDS", 3.0)
        patch.setattr(supervisor, "MEMORY", 300_000_000)
        grade(folder)
    with (folder / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {name: marks for name, *marks in csv.reader(file)}
    return rows, (folder / "grades.html").read_text("utf-8")


def test_the_table(graded):
    rows = dict(graded[0])
    assert rows.pop("student") == ["hops", "hopped", "leaps", "is_hop", "long_hops", "stones"]
    assert rows == {
        "Zoë": [N, P, P, N, N, F],
        "released": [N, N, P, N, N, N],
        "'=bluff": [N, F, F, F, F, N],
        "accidents": [F, F, P, P, N, N],
        "damaged": [U, U, U, U, U, U],
        "side effects": [P, N, P, N, N, N],
        "zipped": [N, N, N, N, P, N],
    }


@pytest.mark.parametrize(
    "words",
    [
        "hops: It did not finish in 3 seconds",
        "hopped: It ended Python (exit code 3)",
        "more than 300 MB of memory",
        "has a syntax error. Line 1",
        "No other program is started",
        "The file is damaged",
        "s for hopped, leaps.",
        "&lt;script&gt;alert(1)",
        "<figure><svg",
    ],
)
def test_the_report_says(graded, words):
    assert words in graded[1]


def test_a_mistake_counts_only_in_the_copy_that_counted(graded):
    assert "<p>=bluff</p>" in graded[1].partition(MISTAKE.message[:20])[2].partition("<details")[0]


def test_boards_and_playtests_are_passed_over_without_a_note(graded):
    assert "side effects" not in graded[1].partition("<h2>Troubles")[2]


def test_students_text_stays_text(graded):
    assert "<script" not in graded[1]


@pytest.mark.sweep
@pytest.mark.parametrize("release", ["first", "second", "third", "fourth"])
def test_every_released_lesson_passes_with_its_solutions(release, tmp_path):
    folder = RELEASED.parents[2] / release
    solutions = json.loads((folder / "solutions.json").read_bytes())
    (tmp_path / "Ann").mkdir()
    for path in (folder / "lessons").iterdir():
        (tmp_path / "Ann" / path.stem).write_text(lesson(path=path, **solutions), "utf-8")
    grade(tmp_path)
    with (tmp_path / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        (marks,) = csv.DictReader(file)
    assert {name for name, mark in marks.items() if mark == P} == set(solutions)
    assert "<p>None.</p>" in (tmp_path / "grades.html").read_text("utf-8")
