"""A shared game, opened from disk as its reader would; and the site's pages of the same kind."""

import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from capture_tutorial import Game, games, rules, share

from ..rules.real_games import GAMES
from .driver import LiveBoard, until
from .site_driver import OWN, SiteLab
from .test_firefox import firefox, value  # noqa: F401 (a fixture)
from .test_journeys import press, sees, through_a_ko, through_the_classroom

KO = games.go().start(".XO.\nXO.O\n.XO.")


def shared(game, **options):
    (folder := Path("my games ü")).mkdir()
    share(game, folder / "a game.html", **options)
    return (folder / "a game.html").resolve()


def opened(page, address, *size, **options):
    page.goto(address)
    expect(page.locator("[data-live]")).to_be_visible(timeout=60_000)
    return LiveBoard(page, page.locator(".ct-panel"), *size, **options)


def test_a_game_with_save_and_open_asks_no_host_for_anything(new_page):
    page, asked, path = new_page(offline=True), [], shared(KO, opponent=None)
    page.on("request", lambda request: asked.append(request.url[:5]))
    through_a_ko(board := opened(page, path.as_uri(), 3, 4))
    with page.expect_download() as download:
        page.get_by_role("link", name="Download Go.sgf").click()
    board.press("Reset")
    board.shows(".XO./XO.O/.XO.")
    with page.expect_file_chooser() as chooser:
        board.press("Open")
    chooser.value.set_files(download.value.path())
    board.shows(".XO./X.XO/.XO.")
    assert set(asked) <= {"file:", "data:"} and path.stat().st_size < 12_000_000


@pytest.mark.sweep
def test_on_a_phone_words_stay_text_and_an_endless_rule_is_stopped(new_page):
    def judge(after):
        while sys.platform == "emscripten" and after.number == 3:  # or `share` would refuse it
            pass
        return after.move.end == (0, 0) and "</script><b>Not there</b>"

    def last_move(state):
        return state.legal_moves()[-1]

    game = Game("<i>Mine</i>", "...\n...", placements=[rules.anywhere], bans=[judge])
    page = new_page(360, 640, has_touch=True, is_mobile=True)
    board = opened(page, shared(game, opponent=last_move).as_uri(), 2, 3)
    assert board.canvas.bounding_box()["width"] > 320
    board.tap("A2")
    sees(board.panel, "</script><b>Not there</b>")
    board.tap("A1")
    sees(board.panel, "did not finish")
    expect(page.get_by_role("heading")).to_have_text("<i>Mine</i>")
    expect(page.get_by_role("combobox", name="Opponent")).to_have_value("last_move")
    page.get_by_text("How it works").click()
    sees(page, "def judge(after):")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.sweep
@pytest.mark.parametrize("make", [*GAMES, games.morris, games.fanorona], ids=lambda f: f.__name__)
def test_each_kind_of_game_is_played_against_a_bot_in_another_pages_frame(new_page, make):
    start, page = make().start(), new_page()
    path = shared(start, opponent="search")
    (blog := path.with_name("blog.html")).write_text(
        '<iframe src="a game.html" sandbox="allow-scripts" width="900" height="700"></iframe>'
    )
    page.goto(blog.as_uri())
    panel = page.frame_locator("iframe").locator(".ct-panel[data-live]")
    expect(panel).to_be_visible(timeout=60_000)
    box = panel.get_by_role("textbox", name="Move")
    box.fill(move := str(start.legal_moves()[0]))
    box.press("Enter")
    sees(panel.locator(".ct-moves"), f"1. {move}")
    if start.play(move).to_play == "X":
        press(panel, "Bot moves")
    sees(panel.locator(".ct-moves"), "2. ")
    expect(panel.locator(".ct-bad")).to_have_count(0)


@pytest.mark.sweep
def test_in_firefox(firefox):  # noqa: F811
    firefox.navigate(shared(KO, opponent=None).as_uri())
    until(lambda: value(firefox, "Boolean(document.querySelector('[data-live]'))"))
    firefox.find_element("css selector", ".ct-entry input").send_keys("C2\ue007")
    until(lambda: "captured B2" in value(firefox, "document.body.innerText"))


def test_the_front_pages_board_starts_python_only_when_it_is_played(new_page, site_address):
    page = new_page()
    page.goto(site_address)
    board = LiveBoard(page, page.frame_locator("iframe").locator(".ct-panel"), 5)
    assert not page.workers
    board.click("B2", "C3")
    expect(board.message).to_contain_text("captured C3", timeout=60_000)


@pytest.mark.sweep
@pytest.mark.parametrize("is_one_file", [False, True])
def test_the_sites_classroom(new_page, site_address, is_one_file, tmp_path):
    page, address = new_page(), f"{site_address}classroom.html"
    if is_one_file:
        page.goto(site_address)
        with page.expect_download() as download:
            page.get_by_role("link", name="download it as one file").click()
        download.value.save_as(tmp_path / "classroom.html")
        page, address = new_page(offline=True), (tmp_path / "classroom.html").as_uri()
    board = opened(page, address, 5, large=True)
    assert board.panel.bounding_box() == {"x": 0, "y": 0, **page.viewport_size}
    through_the_classroom(board)
    press(board.panel, "More", "Tools", "Edit", "Save picture")
    expect(page.get_by_role("link", name="Download position.svg")).to_be_visible()


@pytest.mark.sweep
def test_on_the_site_share_gives_a_download(new_page, site_address, tmp_path):
    lab = SiteLab(new_page()).open(site_address, OWN)
    lab.replace_cells(
        "from capture_tutorial import *\n"
        "def right(board, start):\n    return [(start[0], start[1] + 1)] * (start[1] < 2)\n"
        "share(Game('Mine', 'X..\\nO..', moves=[right, yours.hops]), 'mine.html')"
    )
    lab.run_all()
    with lab.page.expect_download() as download:
        lab.page.get_by_role("link", name="Download mine.html").click()
    download.value.save_as(tmp_path / "mine.html")
    board = opened(new_page(offline=True), (tmp_path / "mine.html").as_uri(), 2, 3)
    board.click("A2", "B2")
    board.shows(".X./.O.")
