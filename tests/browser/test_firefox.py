"""The main click test in the Firefox that is installed, which Playwright cannot drive."""

import pytest

from capture_tutorial import Board
from capture_tutorial.drawing.art import Geometry
from capture_tutorial.drawing.scene import Scene
from capture_tutorial.teacher import site

from ..programs import library, program
from .driver import (
    IMPORTS,
    KERNEL,
    LAB_OPTIONS,
    NOTEBOOK,
    LiveBoard,
    free_port,
    is_near,
    serving,
    until,
    write_notebook,
)
from .site_driver import file_server

CELLS = [
    IMPORTS + r"play(games.simple().start('.O.\nX.O'))",
    r"play(games.hop().start('XO.\n..O'))",
    r"play(games.surround().start('XOO.\nO..X'))",
    r"play(games.full_surround().start('XXX.\nXO.X\nXXXO'))",
    r"play(games.go().start('.XO.\nXO.O\n.XO.'))",
]
SIZES = [(2, 3), (2, 3), (2, 4), (3, 4), (3, 4)]
GREEN, RED = (28, 138, 60), (196, 22, 28)


@pytest.fixture
def firefox(tmp_path):
    path, marionette = program("firefox-esr", "firefox"), library("marionette_driver.marionette")
    log = str(tmp_path / "firefox.log")
    browser = marionette.Marionette(bin=path, port=free_port(), headless=True, gecko_log=log)
    try:
        browser.start_session()
        browser.set_window_rect(width=1280, height=900)
        yield browser
    finally:
        browser.quit(in_app=False)
        browser.instance.close(clean=True)


def value(firefox, expression):
    return firefox.execute_script(f"return {expression}", sandbox=None)


class FirefoxCanvas:
    """As much of Playwright's locator as a LiveBoard needs to click and to read pixels."""

    def __init__(self, firefox, index):
        self.firefox = firefox
        self.path = f"document.querySelectorAll('.ct-panel')[{index}]?.querySelector('canvas')"
        until(
            lambda: self.evaluate("canvas => canvas?.getAttribute('role')") == "img",
            lambda: value(firefox, "document.body.innerText"),
        )

    def evaluate(self, function):
        return value(self.firefox, f"({function})({self.path})")

    def bounding_box(self):
        return self.evaluate("canvas => canvas.getBoundingClientRect().toJSON()")

    def click(self, position):
        self.evaluate("canvas => canvas.scrollIntoView({block: 'center'})")
        box, element = self.bounding_box(), self.evaluate("canvas => canvas")
        x, y = round(position["x"] - box["width"] / 2), round(position["y"] - box["height"] / 2)
        mouse = self.firefox.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(x, y, origin=element).click().perform()


class FirefoxBoard(LiveBoard):
    def __init__(self, firefox, index, size):
        self.canvas, self.empty = FirefoxCanvas(firefox, index), Board(*size)
        self.geometry = Geometry.of(Scene(self.empty))
        until(lambda: self.image().getpixel((1, 1))[3] == 255)

    def text(self):
        return self.canvas.evaluate("canvas => canvas.closest('.ct-panel').innerText")


@pytest.mark.sweep
def test_the_four_captures_and_a_refused_ko_in_firefox(firefox, tmp_path):
    with serving(tmp_path, "work", *LAB_OPTIONS) as address:
        write_notebook(tmp_path / "work/boards.ipynb", *CELLS)
        base, token = address.split("/lab")[0], address.split("token=")[1]
        firefox.navigate(f"{base}/lab/tree/boards.ipynb?token={token}")
        until(lambda: value(firefox, f"{KERNEL}?.status") == "idle")
        value(firefox, "void window.jupyterapp.commands.execute('notebook:run-all-cells')")
        simple, hop, surround, ring, go = (
            FirefoxBoard(firefox, *each) for each in enumerate(SIZES)
        )

        simple.click("A1")
        until(lambda: is_near(simple.colour("B1"), GREEN))
        simple.click("B2")
        simple.shows(".X./..O")
        hop.click("A2", "C2")
        hop.shows("..X/..O")
        surround.click("D1", "D2")
        surround.shows("XXXX/O...")
        ring.click("D2", "C2")
        ring.shows("XXX./XXX./XXXO")
        go.click("C2")
        go.shows(".XO./X.XO/.XO.")

        value(firefox, "void (window.clock = performance.now(), performance.now = () => clock)")
        go.click("B2")
        until(lambda: "B2 would retake the ko at once" in go.text())
        value(firefox, "window.clock += 600")
        go.shows(".XO./XO.O/.XO.")  # the board that would come back
        value(firefox, "window.clock += 900")
        go.shows(".XO./X.XO/.XO.")
        until(lambda: is_near(go.colour("B2", 0, -0.18), RED))
        assert "White to play." in go.text()
        assert go.canvas.evaluate("canvas => !!canvas.parentNode.querySelector('.ct-pointer')")


@pytest.mark.sweep
def test_the_site_from_its_front_page_to_a_capture_and_back_in_firefox(firefox, tmp_path):
    library("jupyterlite_core")
    site.build(tmp_path / "www")
    with file_server(tmp_path / "www") as (address, _):
        firefox.navigate(address)
        firefox.find_element("id", "start").click()
        until(lambda: value(firefox, f"{NOTEBOOK}?.context?.isReady"))
        value(firefox, "void window.jupyterapp.commands.execute('notebook:run-all-cells')")
        until(lambda: value(firefox, "document.querySelectorAll('.ct-panel').length > 1"), wait=120)
        game, hop = FirefoxBoard(firefox, 0, (5, 5)), FirefoxCanvas(firefox, 1)
        game.click("B2", "C3")
        until(lambda: game.painted().count("O") == 1)
        assert hop.bounding_box()["width"] > 100
        value(firefox, "document.querySelector('#ct-bar button').click()")
        until(lambda: "my-work.zip holds" in value(firefox, "document.body.innerText"))
        firefox.navigate(address)
        until(lambda: firefox.find_element("id", "start").text == "Continue: 00 Play first")
