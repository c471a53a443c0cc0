"""The classroom board, served by Voilà."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from .driver import LiveBoard, until


def board_on(page, rows, cols=None, which=0):
    return LiveBoard(page, page.locator(".ct-panel"), rows, cols, large=True, which=which)


@pytest.fixture
def room(classroom_server, new_page):
    address, _ = classroom_server

    def enter(*size, **options):
        (page := new_page(*size, **options)).goto(address, timeout=90_000)
        return board_on(page, 5)

    return enter


def press(board, *labels):
    for label in labels:
        board.press(label)


SCREENS = [(1920, 1080), (820, 1180), (1280, 720)]
OVERFLOWING = """() => [document.documentElement, ...document.querySelectorAll('.ct-side, .ct-boards, .ct-message')]
    .filter(e => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1).map(e => e.className)"""


def serious_violations(page):
    found = Axe().run(page, context=".ct-panel").response["violations"]
    return [
        (v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")
    ]


def test_every_mode_fills_each_screen_without_scrolling_and_passes_axe(room):
    board = room()
    page = board.page
    assert "import" not in page.locator("body").inner_text()
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        least = (0.9 if width > height else 0.4) * height
        until(lambda least=least: board.canvas.bounding_box()["height"] > least)

    # Each step, then the status and a control that show that the step has ended.
    steps = [
        (lambda: board.press("Ko"), "May White take back", "More"),
        (lambda: press(board, "More", "Games"), "May White take back", "Opponent"),
        (lambda: press(board, "Tools", "Edit"), "Edit the position", "Play from here"),
        (lambda: press(board, "Back to the game", "Record"), "Move 0", "Back to the game"),
        (lambda: press(board, "Back to the game", "Lessons"), "May White take back", "Compare"),
        (lambda: board.choose("Puzzle", "09 ko-threat"), "The ko is closed", "Compare"),
        (lambda: board.choose("Compare", "suicide off | suicide on"), "The same so far", "Compare"),
        (lambda: board.type("B1"), "They part", "Compare"),
    ]
    for step, status, control in steps:
        step()
        expect(board.status).to_contain_text(status)
        expect(board.panel.locator(".ct-row").get_by_text(control, exact=True)).to_be_visible()
        for width, height in SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            until(
                lambda: not page.evaluate(OVERFLOWING),
                lambda status=status: (status, page.viewport_size, page.evaluate(OVERFLOWING)),
            )
        until(lambda: not serious_violations(page), lambda: serious_violations(page))
    expect(board.panel.get_by_role("status")).to_contain_text("They part")
    expect(board.panel.get_by_role("img", name="White: A2 B2 C1")).to_have_count(2)


@pytest.mark.sweep
def test_each_tab_has_its_own_game_by_touch_or_by_keyboard(room):
    tablet, desk = room(has_touch=True), room()
    tablet.tap("B2")
    tablet.tap("C3")
    desk.page.keyboard.press("PageDown")
    expect(desk.status).to_contain_text("Which blue pieces")
    desk.page.keyboard.press("PageUp")
    expect(desk.status).to_contain_text("Which move does it?")
    desk.panel.get_by_role("button", name="More").press("Enter")
    desk.type("d1-e1")
    tablet.shows("...O./...../..X../...../...X.")
    desk.shows("...O./...../..O../.X.../....X")


def test_the_editor_pastes_copies_and_saves_a_picture(room, tmp_path):
    board = room(permissions=["clipboard-read", "clipboard-write"])
    press(board, "More", "Tools", "Edit")
    board.panel.get_by_role("textbox", name="Diagram").fill("x . .\n. . o\nblue to play")
    board.press("Use diagram")
    board = board_on(board.page, 2, 3)
    board.click("B2")
    diagram = "X X .\n. . O\nBlue to play"
    expect(board.panel.get_by_role("textbox", name="Diagram")).to_have_value(diagram)
    board.press("Copy diagram")
    until(lambda: board.page.evaluate("navigator.clipboard.readText()") == diagram)
    board.press("Save picture")
    with board.page.expect_download() as download:
        board.panel.get_by_role("link").click()
    assert Image.open(download.value.path()).format == "PNG"
    board.press("Play from here")
    expect(board.status).to_have_text("Blue to play.")
    board.click("C1", "B1")
    board.shows("XX./.O.")


def test_a_game_is_saved_as_a_download_and_opened_as_an_upload(room):
    board = room()
    board.press("Go")
    expect(board.status).to_contain_text("Where must Black play")
    board_on(board.page, 5).click("A5")
    expect(board.message).to_contain_text("Black played A5")  # the move rebuilds the row of More
    press(board, "More", "Tools", "Save")
    with board.page.expect_download() as download:
        board.panel.get_by_role("link").click()
    assert ";B[aa])" in download.value.path().read_text()

    saved = board_on(board.page, 5).painted()
    board.press("Undo")
    until(lambda: board_on(board.page, 5).painted() != saved)
    with board.page.expect_file_chooser() as chooser:
        board.press("Open")
    chooser.value.set_files(download.value.path())
    expect(board.message).to_contain_text("The file is open")
    board_on(board.page, 5).shows(saved)


def chosen(board, menu, option, status, *size):
    """Choose from a menu, and give the board that comes up."""
    board.choose(menu, option)
    expect(board.status).to_contain_text(status)
    return board_on(board.page, *size)


@pytest.mark.sweep
def test_the_45_minute_plan(room):
    board = room()
    board.click("B2", "C3")
    board.shows("...O./...../..X../...../...X.")
    expect(board.message).to_contain_text("Red played")  # the move rebuilds the row of More
    board.press("More")
    board = chosen(board, "Puzzle", "00 first-hop", "Jump over", 3, 4)
    board.click("A1", "C3")
    expect(board.message).to_contain_text("Solved")

    board = chosen(board, "Puzzle", "05 surround-line", "change colour", 5)
    board.click("C4", "B3")
    board.press("Done")
    expect(board.message).to_contain_text("Two lines are closed")
    board.choose("Puzzle", "05 surround-gap")
    expect(board.message).to_contain_text("Click every such point")
    board.click("B2", "C2")
    board.press("Done")
    expect(board.message).to_contain_text("has a gap in it")

    left = chosen(board, "Compare", "no diagonals | diagonals", "The same so far", 5)
    left.click("B2", "C3")
    left.shows("..X.X/..XO./XXXOO/...../.....")
    board_on(board.page, 5, which=1).shows("..X.X/..XX./XXXOO/...../.....")


@pytest.mark.sweep
def test_the_90_minute_plan(room):
    board = room()
    press(board, "More", "Games")
    board = chosen(board, "Game", "First capture", "Black to play", 7)
    board.choose("Opponent", "greedy")
    press(board, "Marks", "Liberty counts")
    board.click("D4")
    expect(board.message).to_contain_text("White played")
    board.wait_after_a_reply()
    expect(board.panel.get_by_role("img", name="labels:")).to_have_count(1)

    board.press("Lessons")
    board = chosen(board, "Position", "08 Capture or suicide", "Black tries E1", 5)
    board.click("E1")
    expect(board.message).to_contain_text("That is suicide")
    board.click("A5")
    board.shows("X.X../.X.../X..../....O/...O.")

    left = chosen(board, "Compare", "ko off | ko on", "The same so far", 5)
    right = board_on(board.page, 5, which=1)
    left.click("C3")
    right.click("B3")
    expect(board.status).to_have_text("They part at move 2.")
    left.shows("...../.XO../XO.O./.XO../.....")
    right.shows("...../.XO../X.XO./.XO../.....")

    board = chosen(board, "Position", "09 Snapback", "Why is this retake legal?", 5)
    board.click("B1", "A1", "B1")
    board.shows("...../...../XX.../..XX./.XOO.")
    board = chosen(board, "Compare", "simple ko | superko", "The same so far", 7, 9)
    board.click("C6", "G6", "E2", "B6", "H6", "D2")
    expect(board.status).to_have_text("They part at move 6.")
    expect(board.message).to_contain_text("superko forbids")
