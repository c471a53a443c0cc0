"""The board in real JupyterLab, worked with the mouse and judged by its pixels."""

import random
import urllib.error
import urllib.request

import pytest
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from capture_tutorial import games

from ..programs import ROOT
from .driver import IMPORTS, Lab, is_near, until
from .test_journeys import WRONG

KO = r"play(games.go().start('.XO.\nXO.O\n.XO.'))"
GREEN, RED, YELLOW = (28, 138, 60), (196, 22, 28), (255, 228, 94)


def test_the_four_captures_and_a_refused_ko(notebook):
    lab = notebook(
        r"play(games.simple().start('.O.\nX.O'))",
        r"play(games.hop().start('XO.\n..O'))",
        r"play(games.surround().start('XOO.\nO..X'))",
        r"play(games.full_surround().start('XXX.\nXO.X\nXXXO'))",
        KO,
    )
    simple, hop, surround, ring, go = (
        lab.board(i, *size) for i, size in enumerate([(2, 3), (2, 3), (2, 4), (3, 4), (3, 4)])
    )
    simple.click("A1")
    until(
        lambda: (
            is_near(simple.colour("B1"), GREEN) and is_near(simple.colour("A1", 0.4, 0.4), YELLOW)
        )
    )
    simple.click("B2")
    simple.shows(".X./..O")
    hop.shows("XO./..O")  # boards in one notebook are independent
    hop.click("A2", "C2")
    hop.shows("..X/..O")
    surround.click("D1", "D2")
    surround.shows("XXXX/O...")
    ring.click("D2", "C2")
    ring.shows("XXX./XXX./XXXO")
    go.click("C2", "B2")
    expect(go.message).to_contain_text("B2 would retake the ko at once")
    go.shows(".XO./X.XO/.XO.")
    until(lambda: is_near(go.colour("B2", 0, -0.18), RED))
    until(lambda: is_near(go.colour("C2", 0.41, 0.41), RED))
    expect(go.status).to_have_text("White to play.")


def test_the_board_is_alive_after_a_reload(notebook):
    lab = notebook(KO)
    lab.board(0, 3, 4).click("C2")
    lab.board(0, 3, 4).shows(".XO./X.XO/.XO.")
    lab.save()
    lab.page.reload()
    board = lab.board(0, 3, 4)
    board.shows(".XO./X.XO/.XO.")
    board.click("D1")
    board.shows(".XO./X.XO/.XOO")
    assert_page_scrolls_and_keys_work(lab, board)


def assert_page_scrolls_and_keys_work(lab, board):
    page = lab.page
    page.set_viewport_size({"width": 1280, "height": 420})
    board.hover("B2")
    top = board.canvas.bounding_box()["y"]
    page.mouse.wheel(0, 60)
    until(lambda: board.canvas.bounding_box()["y"] < top)
    board.click("B3")
    expect(board.message).to_contain_text("B3 is occupied")
    page.evaluate("window.focused = document.activeElement")
    page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement != focused && !focused.matches('canvas')")
    board.click("B3")
    count = lab.cell(0).locator(".jp-InputPrompt").inner_text()
    page.keyboard.press("Shift+Enter")
    expect(lab.cell(0).locator(".jp-InputPrompt")).not_to_have_text(count)


def test_scrolling_tab_and_shift_enter_work_after_a_click(notebook):
    lab = notebook(KO, "1")
    assert_page_scrolls_and_keys_work(lab, lab.board(0, 3, 4))


def test_a_typed_move_arrives_whole_and_only_on_enter(notebook):
    lab = notebook("play(games.go((11, 2)))")
    board = lab.board(0, 11, 2)
    box = board.panel.get_by_role("textbox", name="Move")
    box.fill("B1")
    board.click("A1")  # leaving the box plays nothing
    expect(board.message).to_have_text("Black played A1.")
    box.press("Enter")
    expect(box).to_have_value("")
    for _ in range(2):  # the same text twice running is heard twice
        lab.page.keyboard.type("a11\n")
        expect(box).to_have_value("")
    expect(board.message).to_contain_text("A11 is occupied")
    board.shows("X./" + "../" * 9 + "XO")


def test_moving_the_mouse_sends_nothing(notebook):
    lab = notebook(KO)
    board = lab.board(0, 3, 4)
    lab.page.evaluate("""() => { window.sent = [];
        jupyterapp.shell.currentWidget.sessionContext.session.kernel.anyMessage.connect(
            (_, {direction, msg}) => direction == 'send' && sent.push(msg.content.data?.content?.event)) }""")
    lab.page.mouse.move(*board.spot("A1"))
    lab.page.mouse.move(*board.spot("D3"), steps=20)
    board.click("C2")
    board.shows(".XO./X.XO/.XO.")
    assert [event for event in lab.page.evaluate("sent") if event] == ["mouse_down"]


@pytest.mark.sweep
def test_a_tap_in_a_narrow_dense_dark_window(server, new_page):
    page = new_page(width=480, has_touch=True, device_scale_factor=2)
    lab = Lab.with_cells(page, *server, IMPORTS + "play(games.go(13))")
    lab.command("application:toggle-left-area")
    lab.command("apputils:change-theme", theme="JupyterLab Dark")
    expect(lab.page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
    expect(lab.page.locator("#jupyterlab-splash")).to_have_count(0)
    board = lab.board(0, 13)

    def fits():
        box = board.canvas.bounding_box()
        square, sharp = (
            abs(box["width"] - box["height"]) < 1,
            board.image().width >= 2 * box["width"],
        )
        return box["x"] + box["width"] <= 480 and square and sharp

    until(fits, board.canvas.bounding_box)
    assert board.image().getextrema()[3] == (255, 255)
    board.tap("N1")
    until(lambda: board.painted().endswith("X"))
    lab.command("apputils:change-theme", theme="JupyterLab Light")  # the server keeps the choice
    expect(lab.page.locator("body")).to_have_attribute("data-jp-theme-light", "true")
    lab.shut_down_kernel()


def test_an_error_in_a_rule_shows_its_line_and_nothing_jumps(notebook):
    rule = "def mine(board, move):\n    return [] if move.end.col else 1 / 0\n"
    lab = notebook(rule + "play(games.go(3).variant(captures=[rules.remove(mine)]))")
    board = lab.board(0, 3)
    undo = board.panel.get_by_role("button", name="Undo")
    below_the_top = (
        "b => b.getBoundingClientRect().y - b.closest('.ct-panel').getBoundingClientRect().y"
    )
    undo.scroll_into_view_if_needed()  # which waits until it stands still
    place = undo.evaluate(below_the_top)
    board.click("A1")
    expect(board.message).to_contain_text("return [] if move.end.col else 1 / 0")
    assert undo.evaluate(below_the_top) == pytest.approx(place, abs=0.5)
    board.type("b2")
    board.shows(".../.X./...")


SLOW_BOT = """
import os, time
def slow(state):
    while not os.path.exists({gate!r}):
        time.sleep(0.05)
    time.sleep(2)
    return "pass"
play(games.go(3), slow)
"""


def test_clicks_made_while_the_bot_thinks_are_dropped(notebook, tmp_path):
    lab = notebook(SLOW_BOT.format(gate=str(tmp_path / "gate")))
    board = lab.board(0, 3)
    board.click("B2", "A1")
    board.shows(".../.X./...")
    expect(board.message).to_contain_text("thinking")
    board.click("C3")
    (tmp_path / "gate").touch()
    expect(board.message).to_contain_text("White passed")
    board.wait_after_a_reply()
    board.click("A3")
    board.shows("X../.X./...")


@pytest.mark.sweep
def test_running_a_cell_again_and_again_leaks_no_widget(notebook):
    count = "import ipywidgets; print(len(ipywidgets.widgets.widget._instances))"
    lab = notebook("play(games.go(3))", count)
    before = lab.printed(1)
    lab.run(0, times=10)
    lab.run(1)
    assert lab.printed(1) == before
    board = lab.board(0, 3)
    board.click("B2")
    board.shows(".../.X./...")


def test_the_viewer_refuses_bad_uploads_and_its_slider_fits_each_record(notebook, tmp_path):
    lab = notebook("review()")
    viewer = lab.board(0, 9)
    for content, words in (
        ("no record", "not an SGF"),
        (" " * 17_000_000, "over 16 MB"),
        ("(;SZ[2]PB[<i>me</i>];B[aa])", "<i>me</i>"),
    ):
        (file := tmp_path / "game.sgf").write_text(content)
        with lab.page.expect_file_chooser() as chooser:
            viewer.panel.get_by_role("button", name="Open").click()
        chooser.value.set_files(file)
        expect(viewer.message).to_contain_text(words)
    file.write_text("(;SZ[2];B[aa](;W[bb];B[];W[])(;W[ba];B[ab];W[];B[];W[]))")
    with lab.page.expect_file_chooser() as chooser:
        viewer.panel.get_by_role("button", name="Open").click()
    chooser.value.set_files(file)
    expect(viewer.status).to_have_text("Move 0 of 4")
    viewer.panel.get_by_role("slider").press("End")
    expect(viewer.status).to_have_text("Move 4 of 4")


def test_a_lesson_exported_as_html_has_its_pictures_with_alt_text():
    lesson = ROOT / "notebooks/09_ko.ipynb"
    page, _ = HTMLExporter().from_filename(lesson)
    assert page.count('src="data:image/png') > 10 and "model not found" not in page
    classic, _ = HTMLExporter(template_name="classic").from_filename(lesson)
    assert classic.count('alt="A board of') > 10


def test_the_first_lesson_opens_and_the_token_stays_on(server, new_page):
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(server[0].split("/lab")[0] + "/api/contents")
    (page := new_page()).goto(server[0])
    expect(page.get_by_role("heading", name="Play first")).to_be_visible()


# One game places pieces, and the other moves them hop by hop.
@pytest.mark.parametrize("game", ["go(5)", "checkers()"])
@pytest.mark.parametrize("length", [50, pytest.param(500, marks=pytest.mark.sweep)])
def test_rapid_clicks_and_presses(notebook, game, length):
    watch = (
        "import capture_tutorial.panels.panel as panel\nerrors = []\n"
        "describe, panel.describe = panel.describe, lambda error: errors.append(error) or 'error'\n"
    )
    count = (
        "clicks, click = [], table.click\ntable.click = lambda p: (clicks.append(p), click(p))\n"
    )
    report = "print(len(errors), len(clicks), table.state.board.to_text().replace(' ', '').replace('\\n', '/'))"
    lab = notebook(f"{watch}table = play(games.{game})\n{count}table", report)
    size, rng, faults = eval(f"games.{game}", {"games": games}).board.rows, random.Random(game), []
    lab.page.on("pageerror", lambda error: faults.append(error))
    board = lab.board(0, size)
    spots = [list(board.share(point)) for point in board.empty]
    buttons = ["Undo"] * 4 + ["Redo"] * 4 + ["Pass"] * 3 + ["Reset"]
    actions = [
        rng.choice(buttons) if rng.random() < 0.1 else rng.choice(spots) for _ in range(length)
    ]
    board.panel.evaluate(
        """async (panel, actions) => { for (const action of actions) {
            const canvas = panel.querySelector('canvas'), {x, y, width, height} = canvas.getBoundingClientRect();
            if (typeof action == 'string') [...panel.querySelectorAll('button')].find(b => b.textContent == action)?.click();
            else canvas.dispatchEvent(new MouseEvent('mousedown', {clientX: x + width * action[0], clientY: y + height * action[1], bubbles: true}));
            await new Promise(resume => setTimeout(resume, 2)) } }""",
        actions,
    )
    board.type("Z99")
    expect(board.message).to_contain_text("Z99", timeout=120_000)  # all before it has been handled
    lab.run(1)
    lab.execute("panel.describe = describe")
    errors, heard, diagram = lab.printed(1).split()
    board.shows(diagram)
    assert (errors, faults) == ("0", [])
    assert int(heard) == sum(action in spots for action in actions)


COUNT = """import ipywidgets
print(len(ipywidgets.widgets.widget._instances), len(get_ipython().events.callbacks["post_run_cell"]))"""


@pytest.mark.sweep
def test_the_buttons_of_a_check_work_after_a_reload_and_a_rerun(notebook):
    lab = notebook("from capture_tutorial import check", WRONG, COUNT)
    before, panel = lab.printed(2), lab.cell(1).locator(".ct-panel")

    def press(label):
        panel.get_by_role("button", name=label, exact=True).click()

    expect(panel).to_contain_text("chain_at: failed")
    expect(panel.locator("canvas")).to_have_count(1)
    press("Hint")
    press("Step through")
    lit = panel.locator(".ct-lit")
    expect(lit).to_be_visible()
    opened_at = lit.inner_text()
    expect(panel.locator(".ct-variables")).to_contain_text("chain = {(")
    expect(panel.locator("canvas")).to_have_attribute("role", "img")
    board, code = panel.locator("canvas").bounding_box(), lit.bounding_box()
    assert code["x"] > board["x"] + board["width"]
    height = panel.bounding_box()["height"]
    press("Next line")  # the line at fault looks at two cells
    press("Next line")
    expect(lit).not_to_have_text(opened_at)
    assert panel.bounding_box()["height"] == height

    lab.save()
    lab.page.reload()
    press("Back to the result")
    press("Try it on a board")
    expect(panel).to_contain_text("This board runs your chain_at.")

    lab.wait_for_kernel()
    lab.run(1)
    lab.run(2)
    assert lab.printed(2) == before
    expect(panel).to_contain_text("chain_at: failed")
    press("Hint")  # a named cause stands alone until a hint is asked for
    expect(panel).to_contain_text("Hint 1 of")


def test_a_failed_check_and_its_hint_fit_under_the_answer(notebook):
    answer = """from capture_tutorial import check
def neighbours(grid, point, directions):
    found = []
    for down, right in directions:
        row, col = point[0] + down, point[1] + right
        if row < grid.shape[0] and col < grid.shape[1]:
            found.append((row, col))
    return found
check(neighbours)"""
    lab = notebook(answer)
    lab.page.set_viewport_size({"width": 1366, "height": 650})
    card = lab.cell(0).locator(".ct-panel")
    card.get_by_role("button", name="Hint").click()
    expect(card).to_contain_text("Hint 1")
    expect(card.locator("canvas")).to_have_count(1)
    expect(card.get_by_text("To make this call yourself")).to_be_hidden()
    assert card.bounding_box()["height"] <= 300
