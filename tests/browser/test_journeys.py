"""One journey through each kind of panel, on a computer's Python and on the browser's own.

Each asserts on what can be seen: a part that is on the page, but hidden, does not count.
"""

import re

import pytest
from playwright.sync_api import expect

from .driver import NOTEBOOK, until
from .site_driver import SiteLab

WRONG = """def chain_at(board, start):
    chain = {start}
    for near in board.neighbours(start):
        if board[near] == board[start]:
            chain.add(near)
    return chain

check(chain_at)"""
CUT_OFF = "(part) => part.scrollHeight > part.clientHeight + 1"


@pytest.fixture(scope="module")
def site_lab(browser, site_address):
    with browser.new_context() as context:
        yield SiteLab(context.new_page()).open(site_address, "week 1.ipynb")


@pytest.fixture(params=["computer", "site"])
def run(request):
    """Call it with a cell, to get the notebook in which that has been run."""
    lab = request.getfixturevalue("site_lab" if request.param == "site" else "shared_lab")
    lab.page.set_viewport_size({"width": 1366, "height": 650})

    def run(code):
        lab.replace_cells(f"from capture_tutorial import *\n{code}")
        return lab.run_all()

    return run


def sees(panel, words):
    expect(panel.get_by_text(words).first).to_be_visible()


def press(panel, *labels):
    for label in labels:
        panel.get_by_role("button", name=label, exact=True).click()


def through_a_ko(board):
    board.click("C2", "B2")
    sees(board.panel, "B2 would retake the ko at once")
    board.shows(".XO./X.XO/.XO.")
    board.press("Undo")
    board.shows(".XO./XO.O/.XO.")
    board.type("C2")
    board.press("Save")


def test_a_game(run):
    through_a_ko(board := run(r"play(games.go().start('.XO.\nXO.O\n.XO.'))").board(0, 3, 4))
    expect(board.panel.get_by_role("textbox", name="Save as")).to_be_focused()
    board.page.keyboard.type("journey\n")
    sees(board.panel, "Saved journey")
    board.press("Reset")
    board.shows(".XO./XO.O/.XO.")
    board.press("Open")
    board.choose("Open", "journey.sgf")
    board.shows(".XO./X.XO/.XO.")


def test_a_failed_check(run):
    panel = run(WRONG).cell(0).locator(".ct-panel")
    sees(panel, "chain_at: failed")
    press(panel, "Step through")
    expect(panel.locator(".ct-lit")).to_be_visible()
    sees(panel.locator(".ct-variables"), "chain = {(")
    press(panel, "Hint")
    sees(panel, re.compile(r"Hint \d of"))
    press(panel, "Back to the result")
    expect(panel.locator(".ct-code")).to_be_hidden()
    expect(panel.locator(".ct-captions")).to_be_visible()
    press(panel, "Try it on a board")
    sees(panel, "This board runs your chain_at.")
    sees(panel, "Click a point to ask about it.")


def test_the_words_beside_a_board_are_whole(run):
    answer = "def neighbours(grid, point, directions):\n    return [grid[9, 9]]\n"
    panel = run(f"{answer}check(neighbours)").cell(0).locator(".ct-panel")
    press(panel, "Try it on a board")
    sees(panel, "This board runs your neighbours.")
    assert not panel.locator(".ct-message").evaluate(CUT_OFF)


def test_puzzles(run):
    board = run("puzzle('snapback', 'first-hop')").board(0, 5)
    board.click("A1")
    sees(board.panel, "No. ")
    board.click("E5", "B1", "B1")
    sees(board.panel, "Solved.")


def test_the_stepper(run):
    scan = "def scan(board):\n    return [p for p in board if board[p]]\n"
    board = run(f"{scan}step_through(scan, Board.from_text('X.O'))").board(0, 1, 3)
    board.panel.get_by_role("slider").press("ArrowRight")
    sees(board.panel, "Looking at B1: empty.")
    sees(board.panel.locator(".ct-lit"), "return [p for p")


def test_the_viewer(run, tmp_path):
    viewer = (lab := run("review()")).board(0, 9)
    (file := tmp_path / "game.sgf").write_text("(;SZ[2]PB[<i>me</i>];B[aa])")
    with lab.page.expect_file_chooser() as chooser:
        viewer.press("Open")
    chooser.value.set_files(file)
    sees(viewer.panel, "<i>me</i>")
    viewer.press("Next")
    lab.board(0, 2).shows("X./..")


def test_the_classroom(run):
    through_the_classroom(run("classroom()").board(0, 5))


def through_the_classroom(board):
    panel = board.panel
    for _ in range(2):  # the second time, each row has been hidden before
        press(panel, "More", "Lessons")
        board.choose("Compare", "ko off | ko on")
        until(lambda: panel.locator("canvas").count() == 2)
        sees(panel.locator(".ct-captions"), "ko off")
        press(panel, "Back to the game", "Tools", "Edit", "Play from here", "Less")
        expect(panel.get_by_role("button", name="Tools")).to_be_hidden()


def test_a_notebook_that_opens_as_the_theme_arrives_gets_the_keys(run):
    """The Lab then hides itself for one frame. Here that frame lasts as long as the test."""
    page = run("").page
    page.evaluate(f"document.activeElement.blur(), jupyterapp.shell.hide(), {NOTEBOOK}.activate()")
    try:
        expect(page.locator(".jp-NotebookPanel:focus-within")).to_have_count(1)
    finally:
        page.evaluate("jupyterapp.shell.show()")
