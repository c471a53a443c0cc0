"""Serve the classroom board with Voilà."""

import os
import re
import tempfile
from pathlib import Path
from typing import Any

import nbformat
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.routing import HostMatches, Rule
from tornado.web import RequestHandler
from traitlets import default
from voila.app import Voila

from ..jupyter.launch import ROOM_FOR_UPLOADS

_FOREIGN_HOST = r"(?!(localhost|127\.0\.0\.1|\[::1\])$).*"
_SECONDS_TO_LOAD = 100  # for a new page to reach its kernel
_OUTSIDE_LINK = re.compile(r'<link\b[^>]*\bhref="(https?:)?//[^>]*>')


class RoomKernels(AsyncMappingKernelManager):
    """Shuts down a kernel whose page has gone without closing it, as in a crash.

    Jupyter's own rule counts from the last click, so a quiet page would lose its game to a
    moment's broken connection. This one counts the checks in a row that find no page. No check
    runs while a laptop sleeps, so the page has the whole time to come back after it wakes.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._seconds_left: dict[str, int] = {}

    @default("cull_idle_timeout")
    def _seconds_without_a_page(self) -> int:
        return 90

    @default("cull_interval")
    def _seconds_between_checks(self) -> int:
        return 5

    def notify_connect(self, kernel_id: str) -> None:
        super().notify_connect(kernel_id)
        self._seconds_left[kernel_id] = self.cull_idle_timeout

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        if kernel_id not in self or self.kernel_model(kernel_id)["connections"]:
            return
        if (left := self._seconds_left.pop(kernel_id, _SECONDS_TO_LOAD)) > 0:
            self._seconds_left[kernel_id] = left - self.cull_interval
        else:
            await self.shutdown_kernel(kernel_id)


class _Refusal(RequestHandler):
    def prepare(self) -> None:
        self.set_status(403)
        self.finish("The classroom answers only at 127.0.0.1 or localhost. Use that address.")


class RoomServer(Voila):
    def init_handlers(self) -> list[Any]:
        """Check the host before every route: Jupyter's own check misses the files' routes."""
        return [Rule(HostMatches(_FOREIGN_HOST), _Refusal), *super().init_handlers()]

    def setup_template_dirs(self) -> None:
        """Put first a copy of Voilà's pages without their icon fonts from an outside site."""
        super().setup_template_dirs()
        (ours := Path(self.root_dir, "templates")).mkdir()
        for name in ("index.html.j2", "page.html"):
            theirs = next(p for folder in self.template_paths if (p := Path(folder, name)).exists())
            (ours / name).write_text(_OUTSIDE_LINK.sub("", theirs.read_text("utf-8")), "utf-8")
        self.template_paths.insert(0, str(ours))

    def init_settings(self) -> Any:
        self.voila_configuration.allow_template_override = "NO"
        self.voila_configuration.multi_kernel_manager_class = RoomKernels
        self.voila_configuration.prelaunch_hook = _give_xsrf_cookie
        return super().init_settings()


def _give_xsrf_cookie(handler: RequestHandler, **_: object) -> None:
    """A closing page needs this cookie to free its kernel, and Voilà does not set it."""
    handler.xsrf_token  # noqa: B018 (reading it sets the cookie)


def classroom(port: int, browser: bool) -> None:
    if not 0 <= port <= 65535:
        raise ValueError(f"A port is a number from 0 to 65535, not {port}.")
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")  # our kernel, not another "python3"
    code = "from capture_tutorial.course.room import served\nserved()"
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    metadata = {"title": "Capture classroom", "kernelspec": kernel}
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)], metadata=metadata)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        nbformat.write(notebook, path := os.path.join(folder, "classroom.ipynb"))
        options = [path, "--Voila.ip=127.0.0.1", f"--port={port}"]
        RoomServer.launch_instance(
            options + ([] if browser else ["--no-browser"]), tornado_settings=ROOM_FOR_UPLOADS
        )
