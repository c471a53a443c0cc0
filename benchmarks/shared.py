"""A shared game from the opening of its file to a live board, beside lesson 00 on the site."""

import shutil
import statistics
import tempfile
import time
from pathlib import Path

from capture_tutorial import share
from capture_tutorial.teacher import site
from tests.browser.driver import chromium
from tests.browser.site_driver import SiteLab, file_server
from tests.rules.real_games import yote

ROUNDS = 3


def on_its_page(browser_path: str, file: Path) -> tuple[float, float]:
    """The seconds until the board is seen, and until it is live."""
    with chromium(browser_path) as browser:
        page, started = browser.new_page(), time.monotonic()
        page.goto(file.as_uri(), wait_until="commit")
        page.wait_for_selector("canvas")
        seen = time.monotonic() - started
        page.wait_for_selector("[data-live]")
        return seen, time.monotonic() - started


def on_the_site(browser_path: str, address: str) -> float:
    """From the lesson's own address, for someone who runs its cells at once."""
    with chromium(browser_path) as browser:
        lab, started = SiteLab(browser.new_page()), time.monotonic()
        lab.open(address, "00_play_first.ipynb")
        game = lab.index_of("play(")
        for index in sorted({lab.index_of("import"), game}):
            lab.run(index)
        lab.board(game, 5)
        return time.monotonic() - started


def main() -> None:
    path = shutil.which("chromium") or shutil.which("google-chrome")
    if not path:
        return print("This needs Chromium.")
    with tempfile.TemporaryDirectory() as folder:
        share(yote(), file := Path(folder, "game.html"))
        site.build(Path(folder, "www"))
        with file_server(Path(folder, "www")) as (address, _):
            rounds = [(*on_its_page(path, file), on_the_site(path, address)) for _ in range(ROUNDS)]
        seen, live, lesson = map(statistics.median, zip(*rounds, strict=True))
        print(
            f"{file.stat().st_size / 1e6:.1f} MB, seen after {seen:.2f} s and live after "
            f"{live:.1f} s. Lesson 00: {lesson:.1f} s. Ratio: {live / lesson:.2f}."
        )
