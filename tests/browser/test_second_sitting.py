"""A half-done lesson wakes up after a restart of its kernel or its server, and after a reload."""

import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from capture_tutorial.course import COURSE

from ..programs import ROOT, library
from . import sittings
from .driver import KERNEL, LAB_OPTIONS, NOTEBOOK, Lab, Notebook, serving, until
from .sittings import LESSON

PACKAGE = "__import__('capture_tutorial').__file__"


def from_a_wheel(folder):
    """The options and the environment with which a server uses only a wheel's copy of our files."""
    from hatchling.builders.wheel import WheelBuilder

    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-index"]
    subprocess.run([*pip, "--target", folder / "installed", wheel], check=True)
    share = folder / "installed/share/jupyter"
    for other in Path(sys.prefix, "share/jupyter/labextensions").iterdir():
        if other.name != "capture-tutorial":
            (share / "labextensions" / other.name).symlink_to(other)
    options = [
        f"--LabApp.labextensions_path={share / 'labextensions'}",
        f"--LabApp.app_settings_dir={share / 'lab/settings'}",
    ]
    return options, {"PYTHONPATH": str(folder / "installed")}


def open_in(front_end, page, address):
    base, token = address.split("/lab")[0], address.split("token=")[1]
    page.goto(
        f"{base}/{'notebooks' if front_end == 'notebook' else 'lab/tree'}/{LESSON}?token={token}"
    )
    return Notebook(page).shown(LESSON)


@pytest.mark.parametrize(
    "front_end", ["lab", *(pytest.param(n, marks=pytest.mark.sweep) for n in ("notebook", "wheel"))]
)
def test_a_half_done_lesson_wakes_up(front_end, new_page, tmp_path):
    library("notebook")
    options, env = from_a_wheel(tmp_path) if front_end == "wheel" else ([], {})
    with serving(tmp_path, "work", *LAB_OPTIONS, *options, env=env) as address:
        lab = open_in(front_end, new_page(1366, 650), address)
        sittings.first_sitting(lab)
        lab.execute(f"open('package', 'w').write({PACKAGE})")
        assert ("installed" in (tmp_path / "work/package").read_text()) == bool(env)
        expect(lab.page.get_by_text("Jupyter news")).to_have_count(0)
        expect(lab.page.locator("#filebrowser")).to_be_hidden()

        lab.restart_kernel()
        sittings.wake_the_game(lab)
        until(lambda: not lab.is_dirty())
        lab.page.reload()
        game = lab.shown(LESSON).index_of("play(game")
        expect(lab.cell(game)).to_be_in_viewport()
        expect(lab.board(game, 5).message).to_contain_text("Red played B1-B2")
    lab.page.close()

    with serving(tmp_path, "work", *LAB_OPTIONS, *options, env=env) as address:
        if front_end == "notebook":
            lab = open_in(front_end, new_page(1366, 650), address)
        else:
            (page := new_page(1366, 650)).goto(address.replace("/lab?", "/?"))
            lab = Notebook(page).shown(LESSON)  # and not lesson 00
        sittings.second_sitting(lab)


@pytest.fixture(scope="module")
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


def lesson_with(page, server, name, *sources, ids="n03-{:02}"):
    """Open a notebook that someone else has run: it has outputs, and no signature."""
    output = nbformat.v4.new_output("display_data", {"text/html": "<b>old</b>"})
    cells = [
        nbformat.v4.new_code_cell(source, id=ids.format(number), outputs=[output])
        for number, source in enumerate(sources)
    ]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), server[1] / name)
    return Lab(page, server[0], name)


def start(lab, index, answer=None):
    """Run a cell without waiting for it, and press a button in the dialog."""
    lab.page.evaluate(f"({NOTEBOOK}).content.activeCellIndex = {index}")
    lab.page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")
    if answer:
        lab.page.get_by_role("button", name=answer).click()


@pytest.mark.sweep
def test_an_untrusted_lesson_asks_first_and_a_mistake_is_pointed_out(page, server):
    cells = ["a = 1", "b = oops", "c = (", "print('a is', a)"]
    lab = lesson_with(page, server, "student.ipynb", *cells)
    start(lab, 3, "Run only this cell")
    expect(lab.output(3)).to_contain_text("NameError")

    lab.restart_kernel()
    start(lab, 3, "Run them")
    expect(lab.output(3)).to_contain_text("a is 1")
    for words, index in (("name 'oops' is not defined", 1), ("SyntaxError", 2)):
        expect(page.locator(".ct-notices")).to_contain_text(words)
        page.get_by_role("button", name="Show me").click()
        assert page.evaluate(f"{NOTEBOOK}.content.activeCellIndex") == index
    lab.shut_down_kernel()


def test_a_cell_that_does_more_than_define_is_run_whole_or_not_at_all(page, server):
    (server[1] / "games").mkdir()
    (saved := server[1] / "games/mine.game").write_text("saved since")
    cells = [
        "size = 5",
        "import shutil\nshutil.rmtree('games', ignore_errors=True)",
        "total = 0\nwith open('log.txt', 'w') as log:\n    total = sum(range(size))",
        "print(size, 'and', globals().get('total'))",
        "print('no second question')",
    ]
    lab = lesson_with(page, server, "mine.ipynb", *cells)
    page.evaluate(f"({NOTEBOOK}).content.widgets.forEach((cell) => cell.model.trusted = true)")
    start(lab, 3)
    expect(page.locator(".ct-cells > div")).to_contain_text(["rmtree", "log.txt"])
    expect(page.get_by_role("button", name="Skip them")).to_be_focused()
    page.keyboard.press("Enter")
    expect(lab.output(3)).to_contain_text("5 and None")
    lab.run(4)
    expect(lab.output(4)).to_contain_text("no second question")
    assert saved.exists() and not (server[1] / "log.txt").exists()

    lab.restart_kernel()
    start(lab, 3, "Run them")
    expect(lab.output(3)).to_contain_text("5 and 10")
    assert not saved.exists()
    lab.shut_down_kernel()


@pytest.mark.sweep
def test_a_skipped_cell_is_offered_again_where_it_is_missed(page, server):
    hops = COURSE.exercises["hops"].solution
    cells = [
        "from capture_tutorial import *",
        f"{hops}\nanswer = hops(Board.from_text('XO.'), (0, 0))",
        "size = 3\nprint(answer)",
        "game = Game('Mine', 'XO.'[:size], [yours.hops])",
        "print('needs nothing')",
        "play(game)",
    ]
    lab = lesson_with(page, server, "skipped.ipynb", *cells)
    page.evaluate(f"({NOTEBOOK}).content.widgets.forEach((cell) => cell.model.trusted = true)")
    start(lab, 4)
    expect(page.locator(".ct-cells > div > pre")).to_contain_text("answer = hops(")
    page.get_by_role("button", name="Skip them").click()
    expect(lab.output(4)).to_contain_text("needs nothing")
    start(lab, 5)
    expect(page.locator(".ct-question")).to_contain_text("needs code that you skipped")
    page.get_by_role("button", name="Skip them").click()
    page.get_by_role("button", name="Ask me again").click()
    expect(lab.output(5)).to_have_text("old")
    page.get_by_role("button", name="Run them").click()
    expect(lab.output(5)).to_contain_text("This board runs your hops.")

    lab.restart_kernel()
    lab.write(5, "print('size', size)")  # it needs the skipped cell only by way of another
    start(lab, 5, "Skip them")
    page.get_by_role("button", name="Ask me again").click()
    page.get_by_role("button", name="Run them").click()
    expect(lab.output(5)).to_contain_text("size 3")
    lab.shut_down_kernel()


@pytest.mark.sweep
@pytest.mark.parametrize("run_next", [1, 2])
def test_a_cell_that_is_mended_no_longer_needs_a_look(page, server, run_next):
    lab = lesson_with(page, server, f"mended{run_next}.ipynb", "a = 1", "b = oops", "print(a)")
    start(lab, 2, "Run them")
    expect(page.get_by_text("needs a look")).to_be_visible()
    lab.write(1, "b = 2")
    lab.run(run_next)
    expect(page.get_by_text("needs a look")).to_have_count(0)
    lab.shut_down_kernel()


@pytest.mark.sweep
def test_stop_ends_the_catching_up(page, server):
    wait = "import threading\nopen('waiting', 'x').close()\nthreading.Event().wait()"
    lab = lesson_with(page, server, "slow.ipynb", wait, "open('second', 'x')", "print('third')")
    start(lab, 2, "Run them")  # Jupyter does not trust it
    expect(page.locator(".ct-cells")).to_be_visible()
    page.get_by_role("button", name="Run them").click()
    until((server[1] / "waiting").exists)
    page.get_by_role("button", name="Stop", exact=True).click()
    expect(page.locator(".ct-notices")).to_contain_text("Stopped")
    page.wait_for_function(f"{KERNEL}.status == 'idle'")
    expect(lab.output(2)).to_have_text("old")
    expect(lab.cell(2).locator(".jp-InputPrompt")).not_to_contain_text("*")
    assert not (server[1] / "second").exists()
    lab.shut_down_kernel()


@pytest.mark.sweep
def test_only_a_lesson_is_woken_and_a_setting_turns_it_off(new_page, tmp_path):
    cells = ["a = 1", "b = 2", "print(a)"]
    with serving(tmp_path, "work", *LAB_OPTIONS) as address:
        server = address, tmp_path / "work"
        lab = lesson_with(new_page(), server, "other.ipynb", *cells, ids="cell-{}")
        lab.run(2)
        expect(lab.output(2)).to_contain_text("NameError")
        file = tmp_path / "config/lab/user-settings/capture-tutorial/plugin.jupyterlab-settings"
        file.parent.mkdir(parents=True)
        file.write_text('{"wakeLessons": false}')
        lab = lesson_with(new_page(), server, "lesson.ipynb", *cells)
        lab.run(2)
        expect(lab.output(2)).to_contain_text("NameError")
