"""Start our commands on loopback, and work their pages in Chromium as a person would."""

import base64
import contextlib
import io
import os
import re
import socket
import subprocess
import sys
import time
from pathlib import Path

import nbformat
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from capture_tutorial import Board
from capture_tutorial.drawing.art import Geometry
from capture_tutorial.drawing.scene import Scene

expect.set_options(timeout=30_000)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
QUIET += ["--disable-gpu", "--disable-software-rasterizer"]  # drawing without them is faster
LAB_OPTIONS = [
    "--allow-root",
    "--expose-app-in-browser",
    "--JupyterNotebookApp.expose_app_in_browser=True",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
    "--ServerApp.jpserver_extensions={'jupyter_lsp': False, 'voila.server_extension': False}",
]
IMPORTS = "from capture_tutorial import Board, games, play, puzzle, review, rules, step_through\n"
NOTEBOOK = "window.jupyterapp?.shell.currentWidget"  # in JavaScript, as is the next
KERNEL = f"{NOTEBOOK}?.sessionContext?.session?.kernel"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def write_notebook(path, *cells):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, path)


@contextlib.contextmanager
def serving(
    home, *arguments, command=(sys.executable, "-m", "capture_tutorial"), env=(), port=None
):
    """Run a command with Jupyter folders of its own, and give the address that it prints."""
    home, port = Path(home), port or free_port()
    folders = {f"JUPYTER_{n.upper()}_DIR": str(home / n) for n in ("config", "data", "runtime")}
    with (home / "log").open("w") as log:
        process = subprocess.Popen(
            [*command, *map(str, arguments), "--no-browser", "--port", str(port)],
            env=os.environ | folders | dict(env),
            stdout=log,
            stderr=log,
            stdin=subprocess.DEVNULL,
            cwd=home,
        )
    try:
        deadline = time.monotonic() + 300
        pattern = rf"http://(?:127.0.0.1|localhost):{port}/(?:\S*token=\w+)?(?=\s)"
        while not (found := re.search(pattern, (home / "log").read_text())):
            assert process.poll() is None and time.monotonic() < deadline, (
                home / "log"
            ).read_text()
            time.sleep(0.1)
        while True:
            with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            assert time.monotonic() < deadline
            time.sleep(0.1)
        yield found[0]
    finally:
        process.terminate()
        try:
            process.wait(30)
        except subprocess.TimeoutExpired:
            process.kill()


@contextlib.contextmanager
def chromium(path, *options):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=[*QUIET, *options])
        yield browser
        browser.close()


class Notebook:
    """The notebook that a page has in front, in JupyterLab or on the site."""

    def __init__(self, page):
        self.page = page

    def command(self, name, **arguments):
        self.page.evaluate(
            """([name, given]) => new Promise((resolve, reject) => {
                jupyterapp.commands.execute(name, given).then(() => resolve(), reject);
                setTimeout(() => reject(new Error(`${name} never finished`)), 180_000) })""",
            [name, arguments],
        )

    def shown(self, name):
        """Wait until the notebook with this path is in front, and loaded."""
        context = f"{NOTEBOOK}?.context"
        self.page.wait_for_function(
            f"name => {context}?.path == name && {context}.isReady", arg=name, timeout=90_000
        )
        return self

    def wait_for_kernel(self):
        self.page.wait_for_function(f"{KERNEL}?.status == 'idle'", timeout=90_000)

    def kernel_id(self):
        return self.page.evaluate(f"{KERNEL}.id")

    def execute(self, code):
        """Run code in the kernel, outside any cell."""
        self.page.evaluate(
            f"async code => {{ await {KERNEL}.requestExecute({{code}}).done }}", code
        )

    def run_all(self):
        self.command("notebook:run-all-cells")
        return self

    def run(self, index, times=1):
        self.page.evaluate(f"({NOTEBOOK}).content.activeCellIndex = {index}")
        for _ in range(times):
            self.command("notebook:run-cell")

    def write(self, index, code):
        self.page.evaluate(
            f"code => {NOTEBOOK}.model.cells.get({index}).sharedModel.setSource(code)", code
        )

    def replace_cells(self, *cells):
        """Delete every cell and the kernel's variables, and put in these cells."""
        self.wait_for_kernel()
        self.execute("%reset -f")
        self.command("notebook:select-all")
        self.command("notebook:delete-cell")  # which leaves one empty cell
        self.page.wait_for_function(f"{NOTEBOOK}.model.cells.length == 1")
        self.page.evaluate(
            f"""cells => {{ const model = {NOTEBOOK}.model.sharedModel;
                model.insertCells(1, cells); model.deleteCell(0) }}""",
            [{"cell_type": "code", "source": c, "metadata": {"trusted": True}} for c in cells],
        )

    def cells(self):
        """As they would be saved."""
        return self.page.evaluate(f"{NOTEBOOK}.model.toJSON().cells")

    def printed(self, index):
        """What a cell printed, from the notebook's model: the page paints it some time later."""
        found = self.cells()[index]["outputs"]
        assert {output.get("name") for output in found} == {"stdout"}, found
        return "".join("".join(output["text"]) for output in found)

    def index_of(self, text):
        """Find the first code cell that holds this text."""
        code = [c["source"] if c["cell_type"] == "code" else "" for c in self.cells()]
        return next(index for index, source in enumerate(code) if text in source)

    def restart_kernel(self):
        self.page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")

    def cell(self, index):
        return self.page.locator(".jp-NotebookPanel:visible .jp-Cell").nth(index)

    def output(self, index):
        return self.cell(index).locator(".jp-OutputArea")

    def board(self, index, rows, cols=None):
        """The board in this cell."""
        return LiveBoard(self.page, self.cell(index).locator(".ct-panel"), rows, cols)

    def is_dirty(self):
        return self.page.evaluate(f"{NOTEBOOK}.context.model.dirty")

    def save(self):
        """Save, and return the notebook's path."""
        self.page.evaluate(f"{NOTEBOOK}.context.save()")
        return self.page.evaluate(f"{NOTEBOOK}.context.path")

    def close_tab(self):
        """Save and close. The kernel goes on.

        A save that the closing cuts short opens a dialog, which keeps the focus from the next
        notebook. Saves take turns, so once this last one has ended, none is under way.
        """
        self.page.evaluate(
            f"""async () => {{ const panel = {NOTEBOOK}, last = panel?.context?.save();
                if (last) panel.context.save = () => last;
                await last; panel?.dispose() }}"""
        )

    def shut_down_kernel(self):
        self.page.evaluate(f"{NOTEBOOK}.sessionContext.shutdown()")


class Lab(Notebook):
    """Opens a notebook in JupyterLab, and waits for its kernel."""

    def __init__(self, page, address, name):
        super().__init__(page)
        base, token = address.split("/lab")[0], address.split("token=")[1]
        if page.url.startswith(base):  # loading JupyterLab takes longer than most tests
            self.close_tab()
            self.command("docmanager:open", path=name)
        else:
            page.goto(f"{base}/lab/workspaces/w{time.time_ns()}/tree/{name}?token={token}")
        self.shown(name).wait_for_kernel()

    @classmethod
    def with_cells(cls, page, address, folder, *cells):
        """Make a notebook of these cells, open it and run it."""
        write_notebook(Path(folder, name := f"n{time.time_ns()}.ipynb"), *cells)
        return cls(page, address, name).run_all()


class LiveBoard:
    """One panel on a page. What it says about the board comes from the canvas's pixels."""

    def __init__(self, page, panel, rows, cols=None, large=False, which=0):
        self.page, self.panel = page, panel
        self.canvas = panel.locator("canvas").nth(which)
        self.empty = rows if isinstance(rows, Board) else Board(rows, cols)
        self.geometry = Geometry.of(Scene(self.empty, size="screen" if large else "usual"))
        self.status, self.message = panel.locator(".ct-status"), panel.locator(".ct-message")
        expect(self.canvas).to_have_attribute("width", str(self.geometry.size[0]))
        expect(self.canvas).to_have_attribute("height", str(self.geometry.size[1]))
        expect(self.canvas).to_have_attribute("role", "img")  # workarounds.js has run
        expect(panel.locator(".ct-row > *").first).to_be_visible()
        until(lambda: self.image().getpixel((1, 1))[3] == 255)

    def share(self, name):
        """How far across and down the canvas a point is, from 0 to 1."""
        (x, y), (width, height) = self.geometry.centre(self.empty.point(name)), self.geometry.size
        return x / width, y / height

    def position(self, name):
        """A point's place in the canvas, which holds while other outputs push the canvas about."""
        box, (across, down) = self.canvas.bounding_box(), self.share(name)
        return {"x": box["width"] * across, "y": box["height"] * down}

    def spot(self, name):
        """A point's place in the window, for now."""
        self.canvas.scroll_into_view_if_needed()
        box, position = self.canvas.bounding_box(), self.position(name)
        return box["x"] + position["x"], box["y"] + position["y"]

    def click(self, *points):
        for name in points:
            self.canvas.click(position=self.position(name))

    def wait_after_a_reply(self):
        """A click that follows a bot's move sooner than a person could react is dropped."""
        time.sleep(1)

    def tap(self, name):
        self.canvas.tap(position=self.position(name))

    def hover(self, name):
        self.canvas.hover(position=self.position(name))

    def press(self, label):
        self.panel.get_by_role("button", name=label, exact=True).click()

    def type(self, text, label="Move"):
        box = self.panel.get_by_role("textbox", name=label)
        box.press_sequentially(text)
        box.press("Enter")

    def choose(self, label, option):
        self.panel.get_by_role("combobox", name=label).select_option(label=option)

    def image(self):
        data = self.canvas.evaluate("canvas => canvas.toDataURL()").partition(",")[2]
        return Image.open(io.BytesIO(base64.b64decode(data))).convert("RGBA")

    def colour(self, name, dx=0.0, dy=0.0, image=None):
        (x, y), cell = self.geometry.centre(self.empty.point(name)), self.geometry.cell
        return (image or self.image()).getpixel((round(x + dx * cell), round(y + dy * cell)))[:3]

    def painted(self):
        """The diagram that the pixels show, with / between rows."""
        image = self.image()
        cells = [piece_of(self.colour(p, 0.1, 0.32, image)) for p in self.empty.points]
        cols = self.empty.cols
        return "/".join("".join(cells[i : i + cols]) for i in range(0, len(cells), cols))

    def shows(self, diagram):
        until(lambda: self.painted() == diagram, lambda: f"painted {self.painted()}, not {diagram}")


def piece_of(colour):
    pieces = {(198, 47, 39): "X", (21, 21, 23): "X", (59, 134, 221): "O", (240, 238, 232): "O"}
    near = [piece for rgb, piece in pieces.items() if is_near(colour, rgb)]
    return near[0] if near else "."


def is_near(colour, other):
    return all(abs(a - b) <= 6 for a, b in zip(colour, other, strict=True))


def until(condition, explain=lambda: "it never came true", wait=30):
    deadline = time.monotonic() + wait
    while not condition():
        assert time.monotonic() < deadline, explain()
        time.sleep(0.05)
