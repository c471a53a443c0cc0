"""The site from a cold link to the first capture: the bytes fetched, and the time taken."""

import shutil
import tempfile
import time
from collections import Counter
from pathlib import Path

from capture_tutorial.cli import site
from tests.browser.driver import chromium, until
from tests.browser.site_driver import SiteLab, file_server


def first_capture(lab: SiteLab, address: str) -> float:
    """In seconds, for a learner who does not stop to read."""
    started = time.monotonic()
    lab.page.goto(address)
    lab.page.get_by_role("link", name="Start with lesson 00").click()
    lab.shown("00_play_first.ipynb")
    lab.run(1)
    lab.run(3)
    board = lab.board(3, 5)
    board.click("B2", "C3")
    until(lambda: board.painted().count("O") == 1)
    return time.monotonic() - started


def main() -> None:
    path = shutil.which("chromium") or shutil.which("google-chrome")
    if not path:
        return print("This needs Chromium.")
    with tempfile.TemporaryDirectory() as folder:
        site.build(Path(folder))
        with file_server(folder) as (address, sent), chromium(path) as browser:
            lab = SiteLab(browser.new_page())
            for visit in ("cold", "again"):
                sent.clear()
                seconds = first_capture(lab, address)
                parts: Counter[str] = Counter()
                for name, size in sent:
                    parts[name.split("/")[1]] += size
                largest = ", ".join(f"{n} {size / 1e6:.1f}" for n, size in parts.most_common(3))
                print(f"{visit}: {seconds:.1f} s, {parts.total() / 1e6:.1f} MB ({largest})")
