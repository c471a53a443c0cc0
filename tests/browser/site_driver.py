"""Serve a built site from a plain file server, and drive its JupyterLab."""

import contextlib
import functools
import http.server
import threading

from .driver import NOTEBOOK, Notebook

# A name that is not localhost makes a page as insecure as one from a classroom's own server.
INSECURE_HOST = "classroom.test"  # the fixture `browser` maps it to 127.0.0.1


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
        return self.shown(name)

    def open_with_kernel(self, name, kernel):
        """In a kernel that is running already, once it has forgotten its variables."""
        self.command("docmanager:open", path=name, kernel={"id": kernel})
        self.shown(name).page.evaluate(f"{NOTEBOOK}.sessionContext.ready")
        self.execute("%reset -f")
        return self
