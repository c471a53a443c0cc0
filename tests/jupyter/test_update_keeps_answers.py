"""An answer that passes in a released lesson passes after the update, from each release."""

import contextlib
import io
import json
from unittest.mock import Mock

import nbformat
import pytest
from nbformat.v4 import new_code_cell

import capture_tutorial
from capture_tutorial.cli import main
from capture_tutorial.course import COURSE
from capture_tutorial.jupyter import editions, notebook
from capture_tutorial.jupyter.carry import carry
from capture_tutorial.jupyter.commands import DEMONSTRATIONS
from capture_tutorial.jupyter.variables import defined, statements
from tools.editions import GIVEN, checksums_in

from ..programs import ROOT

RELEASED = ROOT / "tests/released"
LESSON = "05_surround_capture.ipynb"
# An exercise of lesson 05 in each release. Each one's solution calls `opponent`.
EXERCISES = {"first": "split_pair", "second": "line_from", "third": "line_from"}


def solutions(release):
    return json.loads((RELEASED / release / "solutions.json").read_bytes())


def verdicts(cells):
    """Run a notebook from the top, and give the results of each exercise's checks in order.

    An error in a cell of the lesson's own is raised.
    """
    found, scope = {}, {}

    def check(function):
        exercise = COURSE.exercises[function.__name__]
        if exercise.is_untouched(function):
            return capture_tutorial.yours.stand_in_for(exercise, function)
        found.setdefault(exercise.name, []).append(bool(capture_tutorial.check(function, "return")))

    def nothing(*arguments, **keywords):
        pass

    for cell in cells:
        scope.update(check=check, playtest=nothing, where_differ=nothing)
        allowed = Exception if "raises-exception" in notebook.tags(cell) else ()
        with contextlib.redirect_stdout(io.StringIO()), contextlib.suppress(allowed):
            exec(notebook.code(cell), scope)
    return found


def a_later_try_with_no_check(cells, place, right, wrong, name):
    cells[place].source = f"{wrong}\ncheck({name})"
    cells.insert(place + 1, new_code_cell(right))
    cells.append(new_code_cell(f"check({name})"))
    return [False, True]


def a_broken_experiment_at_the_end(cells, place, right, wrong, name):
    cells[place].source = f"{right}\ncheck({name})"
    cells.append(new_code_cell(f"{wrong}\ncheck({name})"))
    return [True, False]


def a_table_added_to_a_cell_of_the_lesson(cells, place, right, wrong, name):
    above = [cell for cell in cells[:place] if cell.cell_type == "code"][1]
    above.source += '\nOTHER = {}\nOTHER["X"] = "O"\nOTHER["O"] = "X"'
    cells[place].source = f"{right}\ncheck({name})".replace("opponent(", "OTHER.get(")
    assert "OTHER" in cells[place].source
    return [True]


def a_star_import_added_to_the_first_cell(cells, place, right, wrong, name):
    cells[1].source = f"from math import *\n{cells[1].source}"
    cells[place].source = f"{right}\ncheck({name})".replace(":\n", ":\n    floor(1.5)\n", 1)
    return [True]


@pytest.mark.slow
@pytest.mark.parametrize(
    "release", ["second", *(pytest.param(r, marks=pytest.mark.sweep) for r in ("first", "third"))]
)
@pytest.mark.parametrize(
    "work",
    [
        a_later_try_with_no_check,
        a_broken_experiment_at_the_end,
        a_table_added_to_a_cell_of_the_lesson,
        a_star_import_added_to_the_first_cell,
    ],
)
def test_every_check_gives_what_it_gave(release, work, tmp_path, capsys):
    name = EXERCISES[release]
    lesson = nbformat.read(RELEASED / release / f"lessons/{LESSON}.json", 4)
    place = [notebook.slot(cell) for cell in lesson.cells].index(name)
    wrong = f"{COURSE.exercises[name].heading}\n    return []"
    expected = {name: work(lesson.cells, place, solutions(release)[name], wrong, name)}
    assert verdicts(lesson.cells) == expected
    nbformat.write(lesson, tmp_path / LESSON)
    assert main([str(tmp_path), "--update"]) == 0
    assert "Check" not in capsys.readouterr().out
    assert verdicts(nbformat.read(tmp_path / LESSON, 4).cells) == expected


@pytest.mark.sweep
@pytest.mark.parametrize("is_all_edited", [False, True], ids=["answered", "every cell edited"])
@pytest.mark.parametrize(
    "path",
    sorted(RELEASED.glob("*/lessons/*")),
    ids=lambda path: f"{path.parts[-3]}-{path.name[:2]}",
)
def test_every_answer_passes_afterwards_and_the_new_lesson_runs(path, is_all_edited):
    lesson, right = nbformat.read(path, 4), solutions(path.parts[-3])
    edition = editions.recognise(lesson, editions.known())
    names = []
    for cell in lesson.cells:
        if "exercise" in notebook.tags(cell):
            names.append(name := notebook.slot(cell))
            cell.source = f"{right[name]}\ncheck({name})"
        elif is_all_edited and cell.cell_type == "code":
            cell.source += "\n# mine"
    new = notebook.parse((editions.lesson_source() / path.stem).read_bytes())
    carried = carry(lesson, edition, new)
    found = verdicts(carried.notebook["cells"])
    assert {name: found.get(name) for name in names} == {name: [True] for name in names}


def failing_cells(cells):
    """The exercises whose cells raise an error, when the notebook is run from the top."""
    scope, failing = {}, set()
    for cell in cells:
        scope.update(dict.fromkeys(DEMONSTRATIONS, lambda *arguments, **keywords: Mock()))
        try:
            with contextlib.redirect_stdout(io.StringIO()):
                exec(notebook.code(cell), scope)
        except NameError:
            failing.add(notebook.slot(cell))
        except Exception:
            pass  # a picture of something that was left out above
    return failing - {""}


@pytest.mark.parametrize(
    "path", sorted(RELEASED.glob("*/lessons/*")), ids=lambda p: f"{p.parts[-3]}-{p.name[:2]}"
)
def test_an_answer_whose_trial_line_no_longer_runs_is_named(path):
    lesson, right = nbformat.read(path, 4), solutions(path.parts[-3])
    edition, above = editions.recognise(lesson, editions.known()), set()
    for cell in lesson.cells:
        if "exercise" in notebook.tags(cell):
            name, trial = notebook.slot(cell), ", ".join(above & {"board", "grid", "state", "game"})
            cell.source = f"{right[name]}\ncheck({name})\nprint({trial})"
        above |= defined(*statements(notebook.code(cell)))
    new = notebook.parse((editions.lesson_source() / path.stem).read_bytes())
    carried = carry(lesson, edition, new)
    broken = failing_cells(carried.notebook["cells"]) - failing_cells(lesson.cells)
    assert broken & set(right) <= set(carried.in_doubt)


def test_the_pages_know_every_cell_that_a_lesson_has_given():
    lessons = [*RELEASED.glob("*/lessons/*"), *editions.lesson_source().glob("*.ipynb")]
    assert set(json.loads(GIVEN.read_bytes())) == set().union(*map(checksums_in, lessons))
