"""Keys pressed at a board stay there, and what has just been run is in view."""

import json
import re

import pytest
from playwright.sync_api import expect

from .driver import KERNEL, NOTEBOOK, Lab, until

LETTERS = "foxddmabz"  # as commands, these cut, delete, convert and insert cells
PANELS = [
    "play(games.go(5).start().play('C3'), opponent='random')",
    "review(games.go(5).start().play('C3'))",
    "puzzle('corner-cells', 'first-hop')",
    "def steps(board, start):\n    return []\ncheck(steps)",
    "classroom()",
]


def sources(lab):
    return [(cell["cell_type"], cell["source"]) for cell in lab.cells()]


def test_a_name_is_typed_straight_after_save(notebook):
    lab = notebook("play(games.hop().start().play('B1-B2'))")
    board, before = lab.board(0, 5), sources(lab)
    board.press("Save")
    expect(board.panel.get_by_role("textbox", name="Save as")).to_be_focused()
    lab.page.keyboard.type("my fox game\n")
    expect(board.message).to_contain_text("Saved my fox game.game")
    lab.page.keyboard.type(f"{LETTERS} ")
    board.click("A5")
    lab.page.keyboard.type(LETTERS)
    expect(board.status).to_have_text("Blue to play.")
    board.press("Open")
    expect(board.panel.get_by_role("combobox", name="Open")).to_be_focused()
    assert sources(lab) == before


def test_letters_typed_before_the_field_appears_go_into_it(notebook, server):
    lab = notebook("play(games.hop())")
    board, go_on = lab.board(0, 5), server[1] / "go on"
    wait = f"import os, time\nwhile not os.path.exists({go_on.name!r}): time.sleep(0.02)"
    lab.page.evaluate(f"code => void {KERNEL}.requestExecute({{code}})", wait)
    board.press("Save")
    lab.page.keyboard.type("My fi")
    go_on.touch()
    expect(board.panel.get_by_role("textbox", name="Save as")).to_be_focused()
    lab.page.keyboard.type("rst game\n")
    expect(board.message).to_contain_text("Saved My first game.game")


@pytest.mark.sweep
@pytest.mark.parametrize("code", PANELS)
def test_no_letter_after_any_button_edits_the_notebook(notebook, code):
    lab = notebook(f"from capture_tutorial import *\n{code}")
    panel, before, pressed = lab.cell(0).locator(".ct-panel"), sources(lab), set()
    buttons = panel.locator("button:enabled:visible:not(.widget-upload)")
    expect(buttons.first).to_be_visible()
    while left := [name for name in buttons.all_text_contents() if name not in pressed]:
        # Those that close a part of the panel come last.
        label = min(left, key=lambda name: name.startswith(("Less", "Back to", "Play from")))
        pressed.add(label)
        buttons.get_by_text(label, exact=True).first.click()
        lab.page.keyboard.type(LETTERS, delay=30)  # before, while and after the panel changes
        lab.wait_for_kernel()
        assert sources(lab) == before, label
    assert len(pressed) > 1


def is_in_view(lab, locator):
    room = lab.page.locator(".jp-NotebookPanel:visible .jp-WindowedPanel-outer").bounding_box()
    box = locator.bounding_box()
    return room["y"] <= box["y"] and box["y"] + box["height"] <= room["y"] + room["height"]


def test_on_a_phone_a_hint_and_the_steppers_code_come_into_view(notebook):
    lab = notebook(f"from capture_tutorial import *\n{PANELS[3]}", "1\n" * 40)
    lab.page.set_viewport_size({"width": 1280, "height": 640})
    panel = lab.cell(0).locator(".ct-panel")
    panel.evaluate("panel => panel.style.width = '340px'")  # whether or not the files are listed
    expect(panel).to_have_attribute("data-tiny", "")
    for label, part in [("Hint", ".ct-hint"), ("Step through", ".ct-code"), ("Hint", ".ct-hint")]:
        button = panel.get_by_role("button", name=re.compile(f"{label}|Solution")).first
        button.evaluate("button => button.scrollIntoView({ block: 'end' })")
        button.click()
        expect(panel.locator(f"{part}:visible")).to_be_in_viewport(ratio=0.95)


@pytest.mark.parametrize("last", ["board", "Move box", "Undo"])
def test_escape_leads_from_a_board_back_to_its_cell(notebook, last):
    lab = notebook("play(games.go(3))", "1")
    board = lab.board(0, 3)
    (board.type if last == "Move box" else board.click)("B2")
    board.shows(".../.X./...")
    if last == "Undo":  # which then is disabled, and loses the focus
        board.press("Undo")
        expect(board.panel.get_by_role("button", name="Undo")).to_be_disabled()
    lab.page.keyboard.press("Escape")
    expect(lab.cell(0)).to_be_focused()
    lab.page.keyboard.press("ArrowDown")
    expect(lab.cell(1)).to_have_class(re.compile("jp-mod-active"))


def shift_enter(lab, index):
    lab.page.evaluate(f"{NOTEBOOK}.content.scrollToItem({index})")
    lab.page.locator(".jp-NotebookPanel:visible").locator(
        f"[data-windowed-list-index='{index}'] .cm-line"
    ).first.click()
    lab.page.keyboard.press("Shift+Enter")
    return lab.page.locator(f".jp-NotebookPanel:visible [data-windowed-list-index='{index}']")


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("lesson", "text", "code", "part"),
    [
        ("00_play_first.ipynb", "play(games.simple", None, "canvas"),
        ("06_full_surround_capture.ipynb", "play(hunt", None, "canvas"),
        ("02_moves_and_turns.ipynb", "check(steps)", PANELS[3], ".jp-InputArea, .ct-panel"),
    ],
)
def test_what_has_just_been_run_is_in_view(new_page, server, lesson, text, code, part):
    lab = Lab(new_page(), server[0], lesson)
    lab.page.set_viewport_size({"width": 1366, "height": 650})
    index = lab.index_of(text)
    if code:
        lab.write(index, code)
    cell = shift_enter(lab, index)
    expect(cell.locator("canvas")).to_be_visible()
    lab.page.wait_for_timeout(3000)  # until nothing scrolls any more
    assert all(is_in_view(lab, each) for each in cell.locator(part).all())


@pytest.mark.sweep
def test_a_flood_of_print_is_not_kept_and_a_cell_may_change_its_type(new_page, server):
    lab, errors = Lab(new_page(), server[0], "05_surround_capture.ipynb"), []
    lab.page.on("pageerror", errors.append)
    index = lab.index_of("import")
    lab.write(index, "import time\nwhile True:\n    print('again and again')\n    time.sleep(1e-4)")
    shift_enter(lab, index)
    stop = lab.page.locator(".ct-notices").get_by_role("button", name="Stop")
    expect(lab.page.get_by_text("goes on printing")).to_be_in_viewport()
    stop.click()
    expect(stop).to_have_count(0)
    assert "The rest is not shown" in json.dumps(lab.cells()[index])
    assert len(json.dumps(lab.cells()[index])) < 70_000
    lab.command("notebook:change-cell-to-markdown")
    lab.command("notebook:change-cell-to-code")
    lab.page.wait_for_timeout(300)
    assert not errors


def test_a_narrow_panel_gives_its_code_the_whole_width(notebook):
    code = "def f(board):\n    return board['A1']\n"
    lab = notebook(f"from capture_tutorial import *\n{code}step_through(f, Board(5))")
    lab.cell(0).locator(".ct-panel").evaluate("panel => (panel.style.width = '420px')")
    until(lambda: lab.cell(0).locator(".ct-code").bounding_box()["width"] > 400)
