"""The classroom board, served by Voilà."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from .driver import LiveBoard, serving, until


@pytest.fixture(scope="module")
def address(browser, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("home"), "classroom") as found:
        yield found


def board_on(page, rows, cols=None, which=0):
    return LiveBoard(page, page.locator(".ct-panel"), rows, cols, large=True, which=which)


@pytest.fixture
def room(address, new_page):
    def enter(*size, **options):
        (page := new_page(*size, **options)).goto(address, timeout=90_000)
        return board_on(page, 9)

    return enter


def in_each_mode(board, faults):
    """Go through the modes, and see that each settles with no faults."""
    steps = [
        (lambda: board.type("E5"), "White to play"),
        (lambda: board.press("Edit"), "Edit the position"),
        (lambda: board.press("Back to the game"), "White to play"),
        (lambda: board.press("Record"), "Move 0"),
        (lambda: board.choose("Puzzle", "09 ko-threat"), "The ko is closed"),
        (lambda: board.choose("Compare", "ko off | ko on"), "The same so far"),
    ]
    for step, status in steps:
        step()
        expect(board.status).to_contain_text(status)
        board.page.wait_for_timeout(500)  # the controls follow the status: don't judge the old ones
        until(lambda: not faults(), lambda status=status: (status, faults()))


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080), (820, 1180)])
def test_it_fills_the_screen_without_scrolling(room, size):
    board = room(*size)
    least = (0.9 if size[0] > size[1] else 0.4) * size[1]
    until(lambda: board.canvas.bounding_box()["height"] > least, board.canvas.bounding_box)
    assert "import" not in board.page.locator("body").inner_text()
    overflowing = """() => [document.documentElement, ...document.querySelectorAll('.ct-side, .ct-boards')]
        .filter(e => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1).map(e => e.className)"""
    in_each_mode(board, lambda: board.page.evaluate(overflowing))


def test_axe_finds_nothing_serious_and_the_status_is_announced(room):
    board = room()

    def serious():
        found = Axe().run(board.page, context=".ct-panel").response["violations"]
        return [
            (v["id"], v["nodes"][0]["html"])
            for v in found
            if v["impact"] in ("serious", "critical")
        ]

    in_each_mode(board, serious)
    expect(board.panel.get_by_role("status")).to_contain_text("The same so far")
    expect(board.panel.get_by_role("img", name="Black: B4 A3 B2")).to_have_count(2)


def test_each_tab_has_its_own_game_by_touch_or_by_keyboard(room):
    tablet, desk = room(has_touch=True), room()
    tablet.tap("A9")
    expect(desk.panel.get_by_role("textbox", name="Move")).to_be_visible()
    for _ in range(20):
        desk.page.keyboard.press("Tab")
        if desk.page.evaluate("document.activeElement.type == 'text'"):
            break
    desk.page.keyboard.type("j1\n")
    tablet.shows("X" + "/".join(["." * 9] * 9)[1:])
    desk.shows("/".join(["." * 9] * 9)[:-1] + "X")


def test_the_editor_pastes_copies_and_saves_a_picture(room, tmp_path):
    board = room(permissions=["clipboard-read", "clipboard-write"])
    board.press("Edit")
    board.panel.get_by_role("textbox", name="Diagram").fill("x . .\n. . o")
    board.press("Use diagram")
    board = board_on(board.page, 2, 3)
    board.click("B2")
    expect(board.panel.get_by_role("textbox", name="Diagram")).to_have_value("X X .\n. . O")
    board.press("Copy diagram")
    until(lambda: board.page.evaluate("navigator.clipboard.readText()") == "X X .\n. . O")
    board.press("Save picture")
    with board.page.expect_download() as download:
        board.panel.get_by_role("link").click()
    assert Image.open(download.value.path()).format == "PNG"
    board.press("Play from here")
    board.click("A1")
    board.shows("XX./X.O")


def test_two_boards_follow_the_same_clicks(room):
    board = room()
    board.choose("Compare", "ko off | ko on")
    left, right = (board_on(board.page, 5, which=which) for which in (0, 1))
    left.click("C3")
    right.click("B3")
    expect(board.status).to_have_text("They part at move 2.")
    until(lambda: (left.painted()[12:17], right.painted()[12:17]) == ("XO.O.", "X.XO."))


def test_a_game_is_saved_as_a_download(room):
    board = room()
    board.click("A9")
    board.press("Save")
    with board.page.expect_download() as download:
        board.panel.get_by_role("link").click()
    assert ";B[aa])" in download.value.path().read_text()
