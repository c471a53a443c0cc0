"""Serve a built site from a plain file server, and drive its JupyterLab."""

import contextlib
import functools
import http.server
import threading

import nbformat

from capture_tutorial.teacher import site

from .driver import NOTEBOOK, Notebook

# A name that is not localhost makes a page as insecure as one from a classroom's own server.
INSECURE_HOST = "classroom.test"  # the fixture `browser` maps it to 127.0.0.1

MATERIAL = '''
from capture_tutorial import Exercise

def count_red(board):
    """How many pieces has X?"""
    return len(board.pieces("X"))

counting = Exercise(count_red)
'''
OWN = "week 1.ipynb"
CELLS = [
    "from capture_tutorial import *\n" + r"play(games.simple().start('.O.\nX.O'))",
    r"play(games.hop().start('XO.\n..O'))",
    r"play(games.surround().start('XOO.\nO..X'))",
    r"play(games.full_surround().start('XXX.\nXO.X\nXXXO'))",
    r"play(games.go().start('.XO.\nXO.O\n.XO.'))",
    "def count_red(board):\n    while True:\n        pass\ncheck(count_red)",
    "from capture_tutorial.formats.gtp.client import GtpProgram\nGtpProgram('gnugo')",
]


def build_site(home):
    """With a teacher's own notebook and material, under a path that has a space in it."""
    (home / "own").mkdir()
    (home / "own/material.py").write_text(MATERIAL)
    cells = [nbformat.v4.new_code_cell(code) for code in CELLS]
    cells.append(nbformat.v4.new_markdown_cell("# Counting <b>pieces"))
    nbformat.write(nbformat.v4.new_notebook(cells=cells), home / "own" / OWN)
    site.build(home / "www/my class/go", home / "own")


@contextlib.contextmanager
def file_server(folder):
    """Gives its address, and a list that grows with the (path, bytes) of each file sent."""
    sent = []

    class Handler(http.server.SimpleHTTPRequestHandler):
        def copyfile(self, source, target):
            content = source.read()
            sent.append((self.path, len(content)))
            with contextlib.suppress(ConnectionError):
                target.write(content)

        def log_message(self, *_):
            pass

    handler = functools.partial(Handler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.socket.listen(128)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/", sent
        finally:
            server.shutdown()


class SiteLab(Notebook):
    """The notebook that a page of the site has open."""

    def open(self, address, name):
        self.page.goto(f"{address}lab/index.html?path={name}")
        self.page.wait_for_selector("#ct-bar", state="attached", timeout=90_000)  # it has started
        return self.shown(name)

    def stored(self, name):
        """A notebook in the browser's store, as JSON."""
        file = "jupyterapp.serviceManager.contents.get(name, { content: true })"
        return self.page.evaluate(f"async name => JSON.stringify((await {file}).content)", name)

    def open_with_kernel(self, name, kernel):
        """In a kernel that is running already, once it has forgotten its variables."""
        self.command("docmanager:open", path=name, kernel={"id": kernel})
        self.shown(name).page.evaluate(f"{NOTEBOOK}.sessionContext.ready")
        self.execute("%reset -f")
        return self
