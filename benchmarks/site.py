"""The site from a cold link to the first capture, beside the site of the last release.

That one is built from git's history, so this needs a clone.
"""

import io
import os
import shutil
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from capture_tutorial.teacher import site
from tests.browser.driver import chromium, until
from tests.browser.site_driver import SiteLab, file_server

RELEASE, ROUNDS = "06645d5", 3


def first_capture(lab: SiteLab, address: str) -> float:
    """In seconds, for a learner who does not stop to read."""
    started = time.monotonic()
    lab.page.goto(address)
    lab.page.locator("a.start").click()
    lab.shown("00_play_first.ipynb")
    imports, game = lab.index_of("import"), lab.index_of("play(")
    for index in sorted({imports, game}):
        lab.run(index)
    board = lab.board(game, 5)
    board.click("B2", "C3")
    until(lambda: board.painted().count("O") == 1)
    return time.monotonic() - started


def build_release(folder: Path) -> None:
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=Path(__file__).parent.parent)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder / "source", filter="data")
    command = [sys.executable, "-m", "capture_tutorial", "site", str(folder / "www/released")]
    env = os.environ | {"PYTHONPATH": str(folder / "source")}
    subprocess.run(command, cwd=folder / "source", env=env, check=True)


def main() -> None:
    path = shutil.which("chromium") or shutil.which("google-chrome")
    if not path:
        return print("This needs Chromium.")
    seconds, megabytes = defaultdict(list), {}
    with tempfile.TemporaryDirectory() as folder:
        site.build(Path(folder, "www/today"))
        build_release(Path(folder))
        with file_server(Path(folder, "www")) as (address, sent):
            for name in ["released", "today"] * ROUNDS:
                with chromium(path) as browser:
                    lab = SiteLab(browser.new_page())
                    for visit in ("first", "second"):
                        sent.clear()
                        seconds[name, visit].append(first_capture(lab, f"{address}{name}/"))
                        megabytes[name, visit] = sum(size for _, size in sent) / 1e6
    for visit in ("first", "second"):
        old, new = (statistics.median(seconds[name, visit]) for name in ("released", "today"))
        print(
            f"{visit} visit: {new:.1f} s and {megabytes['today', visit]:.1f} MB. Released: "
            f"{old:.1f} s and {megabytes['released', visit]:.1f} MB. Ratio: {new / old:.2f}."
        )
