"""The command, in Python, and the pages, in JavaScript, go on with the same lesson."""

import base64
import json
import shutil
import subprocess
from pathlib import Path

import pytest

from capture_tutorial.course import COURSE
from capture_tutorial.jupyter import place

from ..programs import ROOT, program

EXTENSION = ROOT / "capture_tutorial/jupyter/labextension"
SAMPLE = Path(__file__).parent / "samples/learner-1.json"
NOTEBOOKS = {number: lesson.notebook for number, lesson in COURSE.lessons.items()}


def in_node(expression, **values):
    """Evaluate it beside learner.js, which it knows as `learner`."""
    source = base64.b64encode((EXTENSION / "learner.js").read_bytes()).decode()
    script = f"import * as learner from 'data:text/javascript;base64,{source}';"
    script += "".join(f"const {name} = {json.dumps(value)};" for name, value in values.items())
    script += f"console.log(JSON.stringify({expression}))"
    command = [program("node"), "--input-type=module"]
    return json.loads(subprocess.check_output(command, input=script.encode()))


def on_a_page(folder):
    record = folder / place.NAME
    return in_node(
        "learner.toContinue(lessons, learner.parseLearner(text), new Set(solved),"
        " (name) => files.includes(name)).notebook",
        lessons=json.loads((EXTENSION / "course.json").read_bytes())["lessons"],
        text=record.read_text("utf-8") if record.exists() else None,
        solved=json.loads((folder / "capture-progress.json").read_bytes())["solved"],
        files=[path.name for path in folder.iterdir()],
    )


def at(lesson, practice=False, notebook=None, time="2026-12-01"):
    notebook = notebook or NOTEBOOKS[lesson]
    entry = {"lesson": lesson, "cell": "a", "practice": practice, "at": time}
    return {"version": 1, "last": notebook, "places": {notebook: entry}}


@pytest.mark.parametrize("choose", [place.notebook_to_continue, on_a_page])
@pytest.mark.parametrize(
    ("finished", "record", "expected"),
    [
        pytest.param([], None, NOTEBOOKS[0], id="a new learner"),
        pytest.param([0, 1, 3], None, NOTEBOOKS[2], id="older progress has no place"),
        pytest.param([], at(6), NOTEBOOKS[6], id="in the middle of a lesson"),
        pytest.param([0, 1], at(1), NOTEBOOKS[2], id="a lesson is finished"),
        pytest.param([3, 4], at(3), NOTEBOOKS[5], id="and so is the next"),
        pytest.param([3], at(3, practice=True), NOTEBOOKS[3], id="in more practice"),
        pytest.param({*NOTEBOOKS} - {2}, at(9), NOTEBOOKS[2], id="only an earlier one is left"),
        pytest.param(NOTEBOOKS, at(9), NOTEBOOKS[9], id="nothing is left"),
        pytest.param([], at(5, notebook="my 05.ipynb"), "my 05.ipynb", id="a renamed copy"),
        pytest.param([], at(5, notebook="05 (replaced 2).ipynb"), NOTEBOOKS[5], id="a kept copy"),
        pytest.param([], at(5, notebook="../gone.ipynb"), NOTEBOOKS[5], id="that is gone"),
        pytest.param([0], at(5) | {"version": 2}, NOTEBOOKS[1], id="a newer version"),
        pytest.param([0], at(5) | {"places": []}, NOTEBOOKS[1], id="a damaged record"),
    ],
)
def test_the_lesson_to_go_on_with(choose, finished, record, expected, tmp_path):
    for name in [*NOTEBOOKS.values(), "my 05.ipynb", "05 (replaced 2).ipynb"]:
        (tmp_path / name).touch()
    solved = [name for number in finished for name in COURSE.lessons[number].core]
    (tmp_path / "capture-progress.json").write_text(json.dumps({"version": 1, "solved": solved}))
    if record:
        (tmp_path / place.NAME).write_text(json.dumps(record))
    assert choose(tmp_path) == expected


@pytest.mark.parametrize("choose", [place.notebook_to_continue, on_a_page])
def test_the_first_version_is_read(choose, tmp_path):
    shutil.copy(SAMPLE, tmp_path / place.NAME)
    (tmp_path / "capture-progress.json").write_text('{"version": 1, "solved": []}')
    assert choose(tmp_path) == NOTEBOOKS[6]


def test_of_two_computers_records_the_later_places_count():
    school, home = at(3, time="2026-12-01"), at(4, time="2026-12-03")
    home["places"] |= at(3, practice=True, time="2026-12-02")["places"]
    both_ways = "[learner.merged(school, home), learner.merged(home, school)]"
    assert in_node(both_ways, school=school, home=home) == [home, home]
