"""What was released keeps working. Each folder beside this file is one release's, and is frozen.

`first` is commit 6637434, `second` is b64de6a, `third` is 98ec776, and `fourth` is 06645d5. A later
names.json lists only what changed. tests/browser opens each site-store.json, which is what a
browser held for the site.
"""

import base64
import contextlib
import doctest
import io
import json
import pickle
import re
import runpy
import shutil
from pathlib import Path

import pytest

import capture_tutorial
from capture_tutorial import load_game, progress, puzzle, sgf
from capture_tutorial.jupyter.place import notebook_to_continue

from .surface import arguments, find

RELEASES = [Path(__file__).parent / name for name in ("first", "second", "third", "fourth")]
FIRST, SECOND, THIRD, FOURTH = RELEASES
LESSONS = [path for release in RELEASES for path in sorted((release / "lessons").iterdir())]


def data(path):
    return json.loads(path.read_text("utf-8"))


NAMES = [entry for release in RELEASES for entry in data(release / "names.json").items()]
PICKLED_STATES = [
    pytest.param(entry, id=f"{release.name}-{name}")
    for release in RELEASES[1:]
    for name, entry in data(release / "pickles.json")["states"].items()
]
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
since_the_second = pytest.mark.parametrize("release", RELEASES[1:], ids=lambda path: path.name)


def parts(words):
    """The arguments that can be given by position, and the rest."""
    split = next((i for i, word in enumerate(words) if word.startswith("*")), len(words))
    return words[:split], [word for word in words[split:] if word != "*"]


@pytest.mark.parametrize(("name", "took"), NAMES, ids=[name for name, _ in NAMES])
def test_a_name_takes_the_arguments_that_it_took(name, took):
    thing = find(name)
    if took is not None:
        (old, old_rest), (new, new_rest) = parts(took), parts(arguments(thing))
        assert len(new) >= len(old) and set(old_rest) <= {*new, *new_rest}
        for was, now in zip(old, new, strict=False):
            assert now == was or now.startswith(f"{was}=")
        added = {*new[len(old) :], *new_rest} - {*old_rest}
        assert all("=" in word or word.startswith("*") for word in added)


@each_release
def test_the_manuals_examples_run(release):
    """Tracebacks now show where IllegalMove is defined, as the changelog says."""
    manual = (release / "manual.txt").read_text("utf-8")
    manual = manual.replace("capture_tutorial.move.", "capture_tutorial.core.move.")
    examples = doctest.DocTestParser().get_doctest(manual, {}, release.name, None, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert tried > 25 and not failed


@each_release
def test_every_puzzle_opens_by_its_name(release):
    for name in (release / "puzzles.txt").read_text().split():
        assert name in repr(puzzle(name))


@since_the_second
def test_the_manuals_material_joins_the_course(release):
    scope = runpy.run_path(shutil.copy(release / "material.py.txt", Path("material.py").absolute()))
    assert capture_tutorial.check(scope["bishop_steps"], mode="return")
    assert "corner" in repr(puzzle("corner"))


def unpickled(text):
    return pickle.loads(base64.b64decode(text))


@pytest.mark.parametrize("entry", PICKLED_STATES)
def test_a_pickled_state_opens_and_plays_on(entry):
    state = unpickled(entry["pickle"])
    assert state.board.to_text() == entry["board"]
    assert [str(move) for move in state.legal_moves()] == entry["moves"]
    for name in entry.keys() & {"to_play", "in_hand", "is_mid_turn"}:
        assert getattr(state, name) == entry[name]
    for move in entry["moves"]:
        assert state.play(move).previous is state
    assert state.game.variant(name="Mine").start().legal_moves()
    capture_tutorial.save_game(state, "saved.game")
    assert capture_tutorial.load_game("saved.game", state.game).board == state.board


@since_the_second
def test_a_pickled_record_and_step_open(release):
    pickles = data(release / "pickles.json")
    assert unpickled(pickles["record"]).info["black"] == "Ann"
    assert unpickled(pickles["step"]).comment == "here"


@pytest.mark.parametrize("release", RELEASES[2:], ids=lambda path: path.name)
def test_a_pickled_record_keeps_its_refusal_and_its_state_the_players(release):
    pickles = data(release / "pickles.json")
    assert unpickled(pickles["step"]).illegal.reason == "occupied"
    assert "PB[Ann]" in sgf.dumps(unpickled(pickles["recorded_state"]))


def test_a_pickled_state_keeps_its_resignation_and_its_dead_stones():
    pickles = data(FOURTH / "pickles.json")
    assert "RE[W+R]" in sgf.dumps(unpickled(pickles["resigned_state"]))
    assert "RE[B+8.5]" in sgf.dumps(unpickled(pickles["counted_state"]))


@pytest.mark.parametrize("path", sorted(FOURTH.glob("files/*.game")), ids=lambda path: path.stem)
def test_a_saved_game_keeps_its_hands_and_its_turn(path):
    entry, state = (
        data(FOURTH / "pickles.json")["states"][path.stem.replace("-", " ")],
        load_game(path),
    )
    assert (state.board.to_text(), state.to_play) == (entry["board"], entry["to_play"])
    assert (state.in_hand, state.is_mid_turn) == (entry["in_hand"], entry["is_mid_turn"])
    assert [str(move) for move in state.legal_moves()] == entry["moves"]


def test_the_learners_place_opens():
    shutil.copy(FOURTH / "files/capture-learner.json", ".")
    assert notebook_to_continue(Path()) == "03_simple_capture.ipynb"


def test_a_saved_game_keeps_its_options_and_its_resignation():
    state = load_game(THIRD / "files/resigned.game")
    assert (state.board["C3"], state.board["B2"], state.game.scoring.komi) == ("X", "O", 0.5)
    assert "RE[W+R]" in sgf.dumps(state)


def test_checkers_that_was_saved_as_a_draw_opens_as_one():
    state = load_game(THIRD / "files/drawn.game")
    assert state.number == 2 and state.is_over and state.winner is None


def test_a_saved_record_keeps_its_count():
    record = sgf.load(THIRD / "files/counted.sgf")
    assert (record.info["black"], record.info["result"]) == ("Ann", "B+17.5")
    assert "RE[B+17.5]" in sgf.dumps(record.steps[-1].state)


@pytest.mark.parametrize("release", RELEASES[2:], ids=lambda path: path.name)
def test_the_sites_progress_opens(release):
    store = {file["path"]: file["content"] for file in data(release / "site-store.json")}
    Path("capture-progress.json").write_bytes(base64.b64decode(store["capture-progress.json"]))
    assert repr(progress(3)).startswith("4 of 5 solved")


def lesson_case(path):
    """One lesson of each release is always run, and the others are a sweep."""
    number = path.name[:2]
    marks = () if number == "03" else pytest.mark.sweep
    return pytest.param(path, id=f"{path.parts[-3]}-{number}", marks=marks)


@pytest.mark.slow
@pytest.mark.parametrize("path", [lesson_case(path) for path in LESSONS])
def test_a_lesson_runs_untouched_and_its_answers_pass(path):
    solutions, scope, exercises = data(path.parent.parent / "solutions.json"), {}, []
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        for cell in data(path)["cells"]:
            if cell["cell_type"] == "code":
                source = "".join(cell["source"])
                exec(compile(source, "<lesson>", "exec"), scope)
                if "exercise" in cell["metadata"].get("tags", ()):
                    exercises.append(name := re.findall(r"^check\((\w+)\)", source, re.M)[-1])
                    exec(f"{solutions[name]}\ncheck({name})", scope)
    for name in exercises:
        assert f"{name}: not attempted" in printed.getvalue()
        assert f"{name}: passed" in printed.getvalue()
    assert exercises or path.name[:2] in ("00", "11")
