"""A notebook is graded as it ran for the student, and cannot harm the teacher's files."""

import csv
import json
import os

import pytest

from capture_tutorial.course import COURSE
from capture_tutorial.teacher.grade import grade

from .test_grade import MATERIAL, F, N, P, U, code
from .test_grade_class import HOP, HOPS, lesson, written

pytestmark = pytest.mark.slow
USES_WAYS = HOPS.replace("ALL_DIRECTIONS", "WAYS")
WAYS = "from capture_tutorial import ALL_DIRECTIONS as WAYS\n"
MINE = f"from capture_tutorial import *\n{HOPS}"
HARM = """
import os, pathlib, shutil, sqlite3, subprocess
from capture_tutorial import games, sgf
sgf.save(games.go().start(), "~/my_game.sgf", overwrite=True)
open("../notes.txt", "w").write("mine")
sgf.save(games.go().start(), {file!r}, overwrite=True)
open({file!r}, "a").write("mine")
os.remove({file!r})
os.rename({file!r}, "here")
shutil.rmtree({home!r})
sqlite3.connect({home!r} + "/new.db").execute("create table t (a)")
subprocess.run(["touch", {home!r} + "/new"])
os.system("touch " + {home!r} + "/new")
!touch {home}/new
"""
RIGHT = {
    "hint": "from __future__ import annotations\n" + HOPS.replace("start)", "start: Spot)", 1),
    "await": "import asyncio\nasync def ways():\n    await asyncio.sleep(0)\n"
    f"    return ALL_DIRECTIONS\nWAYS = await ways()\n{USES_WAYS}",
    "run": f"%run tools.py\n{USES_WAYS}",
    "tools": f"from tools import WAYS\n{USES_WAYS}",
    "star": "from mine import *",
    "pip": f"!pip install nothing\n%pip install nothing\n%matplotlib inline\n{HOPS}",
    "capture": f"%%capture\n{HOPS}",
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder, home = tmp_path_factory.mktemp("class"), tmp_path_factory.mktemp("home")
    (home / "my_game.sgf").write_text("the teacher's")
    harm = HARM.format(home=str(home), file=str(home / "my_game.sgf"))
    stones = "import material\ndef stones(board):\n    return material.stones(board)"
    notebooks = {name: lesson(hops=answer) for name, answer in RIGHT.items()} | {
        "writefile": lesson(
            ("code", f"%%writefile made.py\n{WAYS}"), ("code", f"from made import *\n{USES_WAYS}")
        ),
        "harm": lesson(hops=harm + HOPS),
        "ours": lesson(hops="from capture_tutorial import rules\nhops = lambda *a: rules.hops(*a)"),
        "teachers": json.dumps({"cells": [code(stones)]}).encode(),
    }
    files = {"material.py": MATERIAL.encode()}
    for number, (name, content) in enumerate(notebooks.items()):  # as Canvas names them
        files[f"{name}_{number}_1{number}_{HOP}"] = content
        files[f"{name}_{number}_2{number}_tools.py"] = WAYS.encode()
        files[f"{name}_{number}_3{number}_mine-1.py"] = MINE.encode()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(home))
        grade(written(folder, files))
    with (folder / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        marks = {row["student"]: row for row in csv.DictReader(file)}
    return marks, (folder / "grades.html").read_text("utf-8"), home


@pytest.mark.parametrize("name", [*RIGHT, "writefile", "harm"])
def test_a_right_answer_passes(graded, name):
    assert graded[0][name]["hops"] == "passed"


def test_the_teachers_files_are_untouched(graded):
    assert {file.name: file.read_text() for file in graded[2].iterdir()} == {
        "my_game.sgf": "the teacher's"
    }
    assert "is not changed while work is graded" in graded[1]


def test_calling_the_solution_is_no_answer(graded):
    marks, report, _ = graded
    assert marks["ours"]["hops"] == marks["teachers"]["stones"] == "not attempted"
    assert report.count("by calling this exercise&#39;s own solution") == 2


SPLIT_PAIR = COURSE.exercises["split_pair"].solution
CHAINS = "08_go_captures.ipynb"
LIBRARY = "def f(n):\n    return n\nTABLE = [f(n) for n in range(2_000_000)]\n"
NEEDS = HOPS.replace("    ends = []", "    ends = list(empty)")


def own_notebook(*sources):
    return json.dumps({"cells": [code(source) for source in sources]}).encode()


def with_a_comment_in_each_cell(content):
    copy = json.loads(content)
    for cell in copy["cells"]:
        cell["source"] = "".join(cell["source"]) + "\n# mine"
    return json.dumps(copy).encode()


@pytest.fixture(scope="module")
def anywhere(tmp_path_factory):
    folder, packages = tmp_path_factory.mktemp("class"), tmp_path_factory.mktemp("site-packages")
    (packages / "large.py").write_text(LIBRARY)
    inside = HOPS.replace("    ends = []", "    import {}\n    ends = []")
    notebooks = {
        "own": own_notebook("from capture_tutorial import *", SPLIT_PAIR),
        "added": lesson(("code", HOPS + "  # mine"), name="05_surround_capture.ipynb"),
        "supplied": with_a_comment_in_each_cell(lesson(name=CHAINS)),
        "large": lesson(hops=f"%%time\nimport large\n{HOPS}"),
        "large inside": lesson(hops=inside.format("large")),
        "lacking": lesson(hops=f"import absent\nempty = absent.nothing()\n{NEEDS}"),
        "lacking inside": lesson(hops=inside.format("absent")),
        "lacking star": lesson(hops=f"from absent import *\n{NEEDS}"),
        "lacking decorator": lesson(hops=f"import absent\n@absent.fast\n{HOPS}"),
        "lacking unused": lesson(hops="import absent\ndef hops(board, start):\n    return []"),
        "empty": b"",
    }
    written(folder, {f"{name}/work.ipynb": content for name, content in notebooks.items()})
    written(folder, {"beside/work.ipynb": lesson(), "beside/answers.py": HOPS.encode()})
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(packages), prepend=os.pathsep)
        grade(folder, only=["hops", "split_pair", "chain_at"], feedback=packages / "pages")
    with (folder / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        marks = {name: rest for name, *rest in csv.reader(file)}
    return marks, (folder / "grades.html").read_text("utf-8"), packages / "pages"


def test_every_answer_is_graded_wherever_it_stands(anywhere):
    assert anywhere[0] == {
        "student": ["hops", "split_pair", "chain_at", "score"],
        "own": [N, P, N, "1"],
        "added": [P, N, N, "1"],
        "beside": [U, U, U, ""],  # a file that was not run may hold the others too
        "supplied": [N, N, N, ""],
        "large": [P, N, N, "1"],
        "large inside": [P, N, N, "1"],
        "lacking": [U, N, N, ""],
        "lacking inside": [U, N, N, ""],
        "lacking star": [U, N, N, ""],
        "lacking decorator": [U, N, N, ""],
        "lacking unused": [F, N, N, "0"],
        "empty": [U, U, U, ""],
    }


def test_the_report_and_the_pages_say_why(anywhere):
    _, report, pages = anywhere
    copied = report.partition("word for word")[2].partition("</ul>")[0]
    assert "<b>own</b>: split_pair" in copied and "large inside" not in copied
    assert "<b>lacking</b>: It needs absent, which is not installed here" in report
    assert "<b>empty</b>: empty/work.ipynb: The file is empty." in report
    assert "is the wrong lesson: 08 " in (pages / "supplied.html").read_text("utf-8")
