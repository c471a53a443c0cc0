"""What was released keeps working. The data beside this file is that release's, and is frozen."""

import contextlib
import doctest
import importlib
import io
import json
from pathlib import Path

import pytest

import capture_tutorial
from capture_tutorial import puzzle

from .surface import arguments, find

HERE = Path(__file__).parent / "first"
NAMES = json.loads((HERE / "names.json").read_text("utf-8"))
SOLUTIONS = json.loads((HERE / "solutions.json").read_text("utf-8"))
LESSONS = sorted((HERE / "lessons").iterdir())


def parts(words):
    """The arguments that can be given by position, and the rest."""
    split = next((i for i, word in enumerate(words) if word.startswith("*")), len(words))
    return words[:split], [word for word in words[split:] if word != "*"]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_takes_the_arguments_that_it_took(name):
    thing = find(name)
    if NAMES[name] is not None:
        (old, old_rest), (new, new_rest) = parts(NAMES[name]), parts(arguments(thing))
        assert len(new) >= len(old) and set(old_rest) <= {*new, *new_rest}
        for was, now in zip(old, new, strict=False):
            assert now == was or now.startswith(f"{was}=")
        added = {*new[len(old) :], *new_rest} - {*old_rest}
        assert all("=" in word or word.startswith("*") for word in added)


@pytest.mark.parametrize(
    ("module", "names"),
    [
        ("grid", "Point Region ORTHOGONAL DIAGONAL ALL_DIRECTIONS"),
        ("board", "Board opponent"),
        ("move", "Move IllegalMove"),
        ("game", "Game State"),
    ],
)
def test_the_classes_import_from_their_first_homes(module, names):
    home = importlib.import_module(f"capture_tutorial.{module}")
    for name in names.split():
        assert getattr(home, name) is getattr(capture_tutorial, name)


def test_a_hub_finds_the_contents_manager():
    from jupyter_server.services.contents.manager import ContentsManager
    from traitlets import import_item

    assert issubclass(import_item("capture_tutorial.saved.LessonContents"), ContentsManager)


def test_the_manuals_examples_run():
    failed, tried = doctest.testfile(str(HERE / "manual.txt"), False, encoding="utf-8")
    assert tried > 25 and not failed


def test_every_puzzle_opens_by_its_name():
    for name in (HERE / "puzzles.txt").read_text().split():
        assert name in repr(puzzle(name))


@pytest.mark.slow
@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.name[:2])
def test_a_lesson_runs_untouched_and_its_answers_pass(path):
    scope, exercises = {}, []
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        for cell in json.loads(path.read_text("utf-8"))["cells"]:
            if cell["cell_type"] == "code":
                source = "".join(cell["source"])
                exec(compile(source, "<lesson>", "exec"), scope)
                if "exercise" in cell["metadata"].get("tags", ()):
                    exercises.append(name := source[4 : source.index("(")])
                    exec(f"{SOLUTIONS[name]}\ncheck({name})", scope)
    for name in exercises:
        assert f"{name}: not attempted" in printed.getvalue()
        assert f"{name}: passed" in printed.getvalue()
    assert len(exercises) == (0 if path.name[:2] in ("00", "11") else 3)
