import json
import os
import random
from itertools import pairwise

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from capture_tutorial.cli import main
from capture_tutorial.course_progress import progress_file
from capture_tutorial.jupyter import editions, notebook
from capture_tutorial.jupyter.carry import carry
from capture_tutorial.jupyter.notebook import new_cell, source
from tools.editions import record

from ..programs import ROOT

RELEASED = sorted((ROOT / "tests/released/first/lessons").iterdir())
SOLUTIONS = json.loads((ROOT / "tests/released/first/solutions.json").read_text("utf-8"))


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


def read(path):
    nbformat.validate(raw := json.loads(path.read_bytes()))
    assert len({cell["id"] for cell in raw["cells"]}) == len(raw["cells"])
    return nbformat.read(path, 4)


def update(folder):
    return main([str(folder), "--update"])


def test_the_manifest_lists_the_lessons_as_they_are():
    manifest = editions.read_manifest()
    listed = editions.brought_up_to_date(manifest, ROOT / "notebooks") == manifest
    assert listed, "A lesson has changed. Run: python -m tools.editions"


def test_a_mistyped_folder_is_not_made_and_called_up_to_date(tmp_path, capsys):
    assert main([str(tmp_path / "my-lesons"), "--update"]) == 1
    assert "There is no folder" in capsys.readouterr().err
    assert not (tmp_path / "my-lesons").exists()


def test_a_lesson_is_recognised_by_its_contents():
    known = editions.known()
    for path in RELEASED:
        found = editions.recognise(json.loads(path.read_bytes()), known)
        assert (found.lesson, found.number) == (path.stem, 1)
    assert editions.recognise(new_notebook(cells=[new_code_cell("progress(4)")]), known) is None


def test_the_released_lessons_run_and_saved_become_the_new_ones(tmp_path):
    for path in RELEASED:
        lesson = nbformat.read(path, 4)
        for cell in lesson.cells:
            if cell.cell_type == "code":
                cell.update(execution_count=7, outputs=[new_output("stream", text="ran")])
        lesson.cells.append(new_code_cell(""))
        nbformat.write(lesson, tmp_path / path.stem)
    before = files(tmp_path)
    assert update(tmp_path) == 0
    for new in (ROOT / "notebooks").glob("*.ipynb"):
        if (backup := tmp_path / "old-lessons" / new.name).exists():
            assert backup.read_bytes() == before[new.relative_to(new.parent)]
            assert (tmp_path / new.name).read_bytes() == new.read_bytes()
        sources = [
            [c.source for c in read(p).cells if c.source] for p in (new, tmp_path / new.name)
        ]
        assert sources[0] == sources[1]


def test_work_in_the_released_lessons_is_carried_over(tmp_path):
    for path in RELEASED:
        lesson = nbformat.read(path, 4)
        for cell in lesson.cells:
            if "exercise" in cell.metadata.get("tags", ()):
                name = cell.source[4 : cell.source.index("(")]
                cell.source = f"{SOLUTIONS[name]}\ncheck({name})"
            elif cell.source.startswith("# Your "):
                cell.source += "\nmine = 1"
        lesson.cells.insert(3, new_markdown_cell("My note: é, 碁"))
        nbformat.write(lesson, tmp_path / path.stem)
    assert update(tmp_path) == 0
    cells = [cell for path in tmp_path.glob("*.ipynb") for cell in read(path).cells]
    exercises = [cell.source for cell in cells if "exercise" in cell.metadata.get("tags", ())]
    for name, solution in SOLUTIONS.items():
        assert exercises.count(f"{solution}\ncheck({name})") == 1
    assert sum(cell.source == "My note: é, 碁" for cell in cells) == 12
    assert sum(c.cell_type == "code" and c.source.endswith("\nmine = 1") for c in cells) == 3
    after = files(tmp_path)
    assert update(tmp_path) == 0 and files(tmp_path) == after


def test_work_in_the_second_releases_lessons_is_carried_over(tmp_path):
    second = ROOT / "tests/released/second"
    solutions, answers = json.loads((second / "solutions.json").read_bytes()), []
    for path in (second / "lessons").iterdir():
        lesson, cells = nbformat.read(path, 4), []
        for cell in lesson.cells:
            cells.append(cell)
            if "exercise" in cell.metadata.get("tags", ()):
                name = notebook.slot(cell)
                cell.source = f"{solutions[name]}\ncheck({name})"
                cells.append(new_code_cell(f"mine = {name}"))
                answers.append((cell.source, cells[-1].source))
        lesson.cells = [*cells, new_markdown_cell("My note")]
        nbformat.write(lesson, tmp_path / path.stem)
    assert update(tmp_path) == 0
    sources = []
    for new in (ROOT / "notebooks" / old.stem for old in (second / "lessons").iterdir()):
        cells = read(tmp_path / new.name).cells
        assert {cell.id for cell in read(new).cells} < {cell.id for cell in cells}
        assert [cell.source for cell in cells].count("My note") == 1
        sources += [cell.source for cell in cells]
    assert len(answers) == len(solutions) and set(answers) <= set(pairwise(sources))
    after = files(tmp_path)
    assert update(tmp_path) == 0 and files(tmp_path) == after


def test_a_released_challenge_arrives_whole_though_it_defines_an_exercise(tmp_path):
    (path,) = (path for path in RELEASED if path.name.startswith("11"))
    lesson, work = nbformat.read(path, 4), []
    for cell, name in zip(
        [cell for cell in lesson.cells if cell.source.startswith("# Your ")],
        ["advances", "pairs", "cornered"],
        strict=True,
    ):
        cell.source = (
            f"def {name}(board, at):\n    return []\n\nmine = Game('Mine', start, [{name}])"
        )
        work.append(cell.source)
    nbformat.write(lesson, tmp_path / path.stem)
    assert update(tmp_path) == 0
    code = [c.source for c in read(tmp_path / path.stem).cells if c.cell_type == "code"]
    assert [source for source in code if "mine" in source] == work


def exercise(name):
    return f"def {name}(n):\n    ...\n\ncheck({name})"


def lesson_of(prefix, *sources):
    cells = [
        new_markdown_cell(text) if text.startswith("##") else new_code_cell(text)
        for text in sources
    ]
    for number, cell in enumerate(cells):
        cell.id = f"{prefix}-{number}"
        if "..." in cell.source:
            cell.metadata.tags = ["exercise"]
    return new_notebook(cells=cells)


HOPS, LEAPS = "def hops(n):\n    return n + 2", "def leaps(n):\n    return n * 3"
OLD = ["## Hop", "check = id", "far = 9", HOPS, exercise("leaps"), exercise("runs"), "# Your Pente"]
NEW = ["## Hops", "check = id", exercise("hops"), exercise("runs"), exercise("leaps"), OLD[-1]]


class Learner:
    """Holds the first edition of a small course, which has since had a second."""

    def __init__(self, root):
        self.source, self.folder = root / "source", root / "mine"
        self.source.mkdir()
        self.folder.mkdir()
        self.path = self.folder / "hop.ipynb"
        self.lesson = self.publish("a", OLD)
        self.cells = self.lesson.cells
        self.publish("b", NEW)

    def publish(self, prefix, sources, name="hop.ipynb"):
        nbformat.write(lesson := lesson_of(prefix, *sources), self.source / name)
        record()
        return lesson

    def save(self):
        self.path.write_text(json.dumps(self.lesson))

    def updated(self):
        """The code that Run All would run, once the lesson is saved and updated."""
        self.save()
        assert update(self.folder) == 0
        return [cell.source for cell in read(self.path).cells if cell.cell_type == "code"]


@pytest.fixture
def learner(tmp_path, monkeypatch):
    monkeypatch.delenv(progress_file.VARIABLE, raising=False)
    monkeypatch.setattr(editions, "lesson_source", lambda: tmp_path / "source")
    monkeypatch.setattr(editions, "MANIFEST", tmp_path / "editions.json")
    editions.MANIFEST.write_text('{"version": 1, "editions": []}')
    return Learner(tmp_path)


def run(sources):
    exec("\n".join(sources), scope := {})
    return scope


def test_a_start_tells_of_newer_lessons_and_changes_nothing(learner, capsys):
    learner.publish("c", ["## Go", "a = 1"], "go.ipynb")
    learner.save()
    before = files(learner.folder)
    assert main([str(learner.folder), "--copy-only"]) == 0 and files(learner.folder) == before
    assert "newer lessons (2)" in capsys.readouterr().out
    assert learner.updated() == NEW[1:] and (learner.folder / "go.ipynb").exists()
    main([str(learner.folder), "--copy-only"])
    assert "newer lessons" not in capsys.readouterr().out


@pytest.mark.parametrize("how", ["in place", "untagged", "retyped", "split", "below", "no ids"])
def test_an_answer_goes_to_its_exercise(learner, how):
    cells, answer = learner.cells, f"{LEAPS}\n\n\ncheck(leaps)"
    if how == "retyped":
        cells[4] = new_code_cell(answer)
    elif how == "split":
        cells[4].source = "check(leaps)"
        cells.insert(4, new_code_cell(LEAPS))
    elif how == "below":
        cells.append(new_code_cell(answer))
    else:
        cells[4].source = answer
    for cell in cells:
        cell.pop({"no ids": "id"}.get(how), None)
        cell.metadata.pop({"untagged": "tags"}.get(how), None)
    arrived = [LEAPS, "check(leaps)"] if how == "split" else [answer]
    assert learner.updated() == [*NEW[1:4], *arrived, NEW[5]]


def test_an_edited_cell_of_the_lesson_stays_code_and_is_labelled(learner):
    learner.cells[2].source = edited = "far = 10"
    assert learner.updated() == [NEW[1], edited, *NEW[2:]]
    assert "Your version" in read(learner.path).cells[2].source


def test_two_answers_in_one_cell_both_arrive(learner):
    learner.cells[4].source = f"{LEAPS}\ndef runs(n):\n    return 7"
    scope = run(learner.updated())
    assert (scope["leaps"](1), scope["runs"](1)) == (3, 7)


def test_an_answer_that_cannot_be_kept_working_is_named(learner, capsys):
    """The new lesson asks for `runs` before `leaps`."""
    learner.cells[4].source = LEAPS
    learner.cells[5].source = "def runs(n):\n    return leaps(n)"
    learner.updated()
    said = capsys.readouterr().out
    assert "Check runs again: its cell uses leaps" in said and "Check leaps" not in said


def test_an_answer_keeps_what_it_leans_on(learner):
    learner.cells[1].source += "\nimport math"
    learner.cells[5].source = "def runs(n):\n    return twice(math.isqrt(far))\ncheck(runs)"
    learner.cells.insert(5, new_code_cell("def twice(n):\n    return 2 * n"))
    assert run(learner.updated())["runs"](0) == 6


def test_added_cells_stay_near_and_cannot_stop_run_all(learner):
    learner.cells[6].source = "pente = 5"
    learner.cells.insert(5, new_code_cell("1 / 0"))
    learner.cells.insert(2, new_code_cell("%time early = 1"))
    assert learner.updated() == [NEW[1], "%time early = 1", *NEW[2:5], "1 / 0", "pente = 5"]
    assert read(learner.path).cells[-2].metadata.tags == ["raises-exception"]


def test_work_goes_on_to_a_third_edition(learner):
    learner.cells[4].source = LEAPS
    learner.updated()
    learner.lesson = read(learner.path)
    learner.lesson.cells[2].source = HOPS
    learner.publish("c", [*NEW, "more = 1"])
    scope = run(learner.updated())
    assert (scope["hops"](1), scope["leaps"](2), scope["more"]) == (3, 6, 1)
    assert sorted(os.listdir(learner.folder / "old-lessons")) == ["hop-2.ipynb", "hop.ipynb"]


def test_what_saved_outputs_call_solved_stays_solved(learner):
    shown = "3 of 4 solved.\nPuzzles solved: a-b, c\nExercises solved: runs\nExercises left: x"
    learner.cells[2].outputs = [new_output("display_data", {"text/plain": shown})]
    learner.cells[4].outputs = [new_output("display_data", {"text/plain": "leaps: passed.\n"})]
    learner.cells[5].outputs = [new_output("stream", text="runs: failed.\n")]
    learner.updated()
    assert progress_file.read(learner.folder / progress_file.NAME) == {"a-b", "c", "leaps"}


@pytest.mark.parametrize("content", [b'{"cells": [', b"\xff", b'{"cells": [1]}', b'{"cells": []}'])
def test_a_file_that_is_not_the_lesson_is_reported_and_left(learner, content, capsys):
    learner.path.write_bytes(content)
    assert main([str(learner.folder), "--copy-only"]) == 0 and update(learner.folder) == 1
    assert "hop.ipynb: left as it is, because it" in capsys.readouterr().out
    assert list(files(learner.folder).values()) == [content]


@pytest.mark.parametrize("step", ["link", "replace"])
def test_an_interrupted_update_loses_nothing(learner, monkeypatch, step):
    def interrupt(*_):
        raise KeyboardInterrupt

    learner.cells[4].source = LEAPS
    learner.save()
    before = learner.path.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(os, step, interrupt)
        assert update(learner.folder) == 130
    assert set(files(learner.folder).values()) == {before}
    assert run(learner.updated())["leaps"](1) == 3
    assert list(files(learner.folder / "old-lessons").values()) == [before]


def test_whatever_was_typed_is_still_there_and_a_second_update_does_nothing(learner):
    for seed in range(40):
        chance, typed = random.Random(seed), []
        learner.lesson = lesson_of("a", *OLD)
        cells = learner.lesson.cells
        for number in range(5):
            text = chance.choice([HOPS, LEAPS, "def runs(:", "far", "# Your Pente", "x = leaps"])
            typed.append(f"{text}\n# {number}")
            if chance.random() < 0.5:
                chance.choice(cells).source += f"\n{typed[-1]}"
            else:
                cells.insert(chance.randrange(len(cells) + 1), new_code_cell(typed[-1]))
        learner.updated()
        text = "\n".join(cell.source for cell in read(learner.path).cells)
        assert all(each in text for each in typed), seed
        after = learner.path.read_bytes()
        assert update(learner.folder) == 0 and learner.path.read_bytes() == after, seed


def test_an_old_cell_that_the_learner_needs_is_kept_whole():
    def lesson(*sources):
        cells = [new_cell("code", text) | {"id": f"c{at}"} for at, text in enumerate(sources)]
        return {"cells": cells, "metadata": {}}

    old = lesson("import math", "half = {}\nhalf[2] = 1", "unused = 2")
    edition = editions.editions_in([{"a.ipynb": editions.describe(old)}])[0]
    old["cells"].append(new_cell("code", "print(math.pi, half)"))
    carried = carry(old, edition, lesson("import math, sys"))
    _, label, kept, _ = map(source, carried.notebook["cells"])
    assert "your code uses `half`" in label and kept == "half = {}\nhalf[2] = 1"
