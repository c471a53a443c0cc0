"""Whatever has become of its kernel, a board is alive, or a picture, or says that it has stopped."""

import json

import nbformat
import pytest
from playwright.sync_api import expect

from .driver import KERNEL, LAB_OPTIONS, NOTEBOOK, Lab, serving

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


def assert_pictures_show(lab):
    expect(lab.cell(0).locator(".jp-RenderedImage img")).to_be_visible()
    expect(lab.cell(1).locator(".jp-RenderedText")).to_contain_text("Canvas(")


def test_a_busy_kernel_is_alive_and_a_restarted_one_leaves_pictures(server, page, tmp_path):
    lab = Lab.with_cells(page, *server, BOARD, CANVAS, "")
    board, name = lab.board(0, 3), lab.save()
    wait = (
        f"import os, time\nwhile not os.path.exists({str(tmp_path / 'gate')!r}): time.sleep(0.05)"
    )
    page.evaluate(f"code => void {KERNEL}.requestExecute({{code}})", wait)
    page.wait_for_function(f"{KERNEL}.status == 'busy'")
    served = page.evaluate("name => jupyterapp.serviceManager.contents.get(name)", name)
    assert json.dumps(served).count("widget-view") == 2
    page.wait_for_timeout(2500)
    expect(board.panel.get_by_role("alert")).to_have_count(0)
    (tmp_path / "gate").touch()

    page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")
    expect(board.panel.get_by_role("alert")).to_contain_text("Run All Cells")
    lab.save()
    on_disk = (server[1] / name).read_bytes()
    lab.command("application:close")
    lab.command("docmanager:open", path=name)
    assert_pictures_show(lab)
    assert (server[1] / name).read_bytes() == on_disk
    lab.wait_for_kernel()
    lab.run_all().board(0, 3).click("B2")
    lab.board(0, 3).shows(".../.X./...")
    expect(board.panel.get_by_role("alert")).to_have_count(0)
    lab.shut_down_kernel()
    expect(board.panel.get_by_role("alert")).to_contain_text("not running")


def test_a_saved_notebook_shows_pictures_when_its_kernel_is_gone(server, page):
    lab = Lab.with_cells(page, *server, BOARD)
    lab.board(0, 3)
    name = lab.save()
    assert "widget-view" in (server[1] / name).read_text()
    lab.shut_down_kernel()
    for saved in (name, "03_simple_capture.ipynb"):  # the second is not trusted
        lab = Lab(page, server[0], saved)
        expect(lab.page.locator(".jp-RenderedImage img").first).to_be_visible()
        assert "model not found" not in lab.page.locator(".jp-Notebook").inner_text()
        lab.shut_down_kernel()


def test_pictures_and_trust_outlast_the_server(new_page, tmp_path):
    with serving(tmp_path, "work", *LAB_OPTIONS) as address:
        lab = Lab.with_cells(new_page(1280, 720), address, tmp_path / "work", BOARD, CANVAS)
        board, name = lab.board(0, 3), lab.save()
    expect(board.panel.get_by_role("alert")).to_contain_text("start it again")
    lab.page.close()
    notebook = nbformat.read(file := tmp_path / "work" / name, 4)
    notebook.cells[0].source += "  # edited elsewhere, so not trusted"
    nbformat.write(notebook, file)

    with serving(tmp_path, "work", *LAB_OPTIONS) as address:
        lab = Lab(new_page(), address, name)
        trusted = f"{NOTEBOOK}.content.widgets[0].model.trusted"
        assert not lab.page.evaluate(trusted)
        lab.page.evaluate("void jupyterapp.commands.execute('notebook:trust')")
        with lab.page.expect_response(lambda r: r.request.method != "GET" and name in r.url):
            lab.page.locator(".jp-Dialog .jp-mod-accept").click()
        lab.page.reload()
        lab.wait_for_kernel()
        assert_pictures_show(lab)
        assert lab.page.evaluate(trusted)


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


def test_the_classroom_says_when_its_server_has_stopped(new_page, tmp_path):
    with serving(tmp_path, "classroom") as address:
        (page := new_page(1280, 720)).goto(address, timeout=90_000)
        expect(page.locator("canvas").first).to_have_attribute("role", "img")
        expect(page.locator(".ct-notice")).to_have_count(0)
    expect(page.locator(".ct-notice")).to_contain_text("again and open the address")
