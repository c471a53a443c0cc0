"""Serve a built site as plainly as can be, and work its Lab."""

import contextlib
import functools
import http.server
import threading

from .driver import Lab

NOTEBOOK = "jupyterapp.shell.currentWidget"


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


class SiteLab(Lab):
    """The notebook that a page of the site has open."""

    def __init__(self, page):
        self.page = page

    def open(self, address, name):
        self.page.goto(f"{address}lab/index.html?path={name}")
        return self.shown(name)

    def shown(self, name):
        ready = "window.jupyterapp?.shell.currentWidget?.context"
        self.page.wait_for_function(
            f"name => {ready}?.path == name && {ready}.isReady", arg=name, timeout=90_000
        )
        return self

    def write(self, index, code):
        self.page.evaluate(
            f"([i, code]) => {NOTEBOOK}.model.cells.get(i).sharedModel.setSource(code)",
            [index, code],
        )

    def cells(self):
        return self.page.evaluate(f"{NOTEBOOK}.model.toJSON().cells")

    def output(self, index):
        return self.cell(index).locator(".jp-OutputArea")

    def is_dirty(self):
        return self.page.evaluate(f"{NOTEBOOK}.context.model.dirty")

    def kernel_id(self):
        return self.page.evaluate(f"{NOTEBOOK}.sessionContext.session.kernel.id")

    def open_with_kernel(self, name, kernel):
        """In a kernel that is running already, once it has forgotten its variables."""
        self.command("docmanager:open", path=name, kernel={"id": kernel})
        self.shown(name).page.evaluate(
            f"""async () => {{ const context = {NOTEBOOK}.sessionContext; await context.ready;
                await context.session.kernel.requestExecute({{code: '%reset -f'}}).done }}"""
        )
        return self

    def close_notebook(self):
        self.page.evaluate(f"{NOTEBOOK}.dispose()")
