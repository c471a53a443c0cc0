"""Whatever has become of its kernel, a board is alive, or a picture, or says that it has stopped."""

import pytest
from playwright.sync_api import expect

from .driver import KERNEL, Lab, serving, until

BOARD = "from capture_tutorial import games, play\nplay(games.go(3))"
CANVAS = "from ipycanvas import Canvas\nCanvas(width=50, height=50)"
FAULTY_LINE = """window.lines = [];
window.WebSocket = class extends WebSocket {
    constructor(url, protocols) { super(window.cut ? url.replace('/api/', '/cut/') : url, protocols); lines.push(this) } }"""


@pytest.fixture(scope="module")
def page(browser):
    """One JupyterLab for this file. Its connections fail while `window.cut` is true."""
    with browser.new_context() as context:
        context.add_init_script(FAULTY_LINE)
        yield context.new_page()


@pytest.mark.sweep
def test_a_busy_kernel_is_alive_and_a_restarted_one_leaves_a_picture(server, page, tmp_path):
    lab = Lab.with_cells(page, *server, BOARD, CANVAS)
    board, gate = lab.board(0, 3), tmp_path / "gate"
    wait = f"import os, time\nwhile not os.path.exists({str(gate)!r}): time.sleep(0.05)"
    page.evaluate(f"code => void {KERNEL}.requestExecute({{code}})", wait)
    page.wait_for_function(f"{KERNEL}.status == 'busy'")
    page.wait_for_timeout(2500)
    expect(board.canvas).to_be_visible()
    expect(board.panel.get_by_role("alert")).to_have_count(0)
    gate.touch()

    for stop in (lab.restart_kernel, lab.shut_down_kernel):
        lab.run_all().board(0, 3).click("B2")
        lab.board(0, 3).shows(".../.X./...")
        stop()
        expect(lab.cell(0).locator(".jp-RenderedImage img")).to_be_visible()


def test_a_saved_notebook_shows_pictures_when_its_kernel_is_gone(server, page):
    lab = Lab.with_cells(page, *server, BOARD)
    lab.board(0, 3)
    name = lab.save()
    assert "widget-view" in (server[1] / name).read_text()
    lab.shut_down_kernel()
    for saved in (name, "03_simple_capture.ipynb"):
        lab = Lab(page, server[0], saved)
        expect(lab.page.locator(".jp-RenderedImage img").first).to_be_visible()
        assert "model not found" not in lab.page.locator(".jp-Notebook").inner_text()
        lab.shut_down_kernel()


def test_a_board_comes_back_with_the_connection(server, page):
    lab = Lab.with_cells(page, *server, BOARD)
    board = lab.board(0, 3)
    page.evaluate("window.cut = true; lines.forEach(line => line.close(4000))")
    expect(board.panel.get_by_role("alert")).to_contain_text("cannot reach its server")
    page.evaluate("window.cut = false")
    expect(board.panel.get_by_role("alert")).to_have_count(0)
    board.click("B2")
    board.shows(".../.X./...")
    lab.shut_down_kernel()


@pytest.mark.sweep
def test_the_classroom_says_when_its_server_has_stopped(new_page, tmp_path):
    with serving(tmp_path, "classroom") as address:
        (page := new_page(1280, 720)).goto(address, timeout=90_000)
        expect(page.locator("canvas").first).to_have_attribute("role", "img")
        expect(page.locator(".ct-notice")).to_have_count(0)
    expect(page.locator(".ct-notice")).to_contain_text("again and open the address")


@pytest.mark.sweep
def test_stop_reaches_a_slow_bot_and_the_game_goes_on(new_page, server):
    code = """
import threading
from capture_tutorial import games, play
def slow(state):
    open("thinking", "w").close()
    threading.Event().wait()
play(games.go(5), opponent=slow)
"""
    lab = Lab.with_cells(new_page(), *server, code)
    board = lab.board(0, 5)
    board.click("C3")
    until((server[1] / "thinking").exists)
    lab.command("notebook:interrupt-kernel")
    expect(board.message).to_contain_text("You stopped that")
    board.shows("...../...../..X../...../.....")
    lab.shut_down_kernel()
