"""Make a saved notebook show its pictures, where it would show "model not found".

A board's output holds a live widget and a picture. JupyterLab always prefers the widget,
even when the kernel that held it is gone. So we ask the kernel which widgets it still has.
"""

import asyncio
import uuid
from collections.abc import Container, Iterator
from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager
from jupyter_server.utils import ensure_async

WIDGET = "application/vnd.jupyter.widget-view+json"
_TIMEOUT = 5.0  # seconds for a kernel to answer


def _widget_outputs(notebook: Any) -> Iterator[tuple[Any, Any]]:
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if WIDGET in output.get("data", {}):
                yield cell, output


def drop_widgets(notebook: Any, alive: Container[str] = ()) -> None:
    """Leave the picture in place of each widget that is not alive.

    A widget that is not ours has no picture. Its cell's metadata may hold one for it, in base64:
    `{"still": {"image/png": ...}}`. That is always shown, as a bare canvas comes back blank.
    """
    stored = notebook.get("metadata", {}).get("widgets", {})
    stored = stored.get("application/vnd.jupyter.widget-state+json", {}).get("state", {})
    for cell, output in _widget_outputs(notebook):
        data = output["data"]
        model = data[WIDGET].get("model_id")
        match cell.get("metadata"):
            case {"still": {"image/png": str(still)}}:
                data.setdefault("image/png", still)
            case _ if model in alive:
                continue
        if model not in stored or any(kind.startswith("image/") for kind in data):
            del data[WIDGET]


class LessonContents(AsyncLargeFileManager):
    """Serves a notebook without its dead widgets. The file is not touched."""

    async def get(self, path: str, *arguments: Any, **options: Any) -> Any:
        model = await super().get(path, *arguments, **options)
        notebook = model["content"] if model["type"] == "notebook" else None
        if notebook and any(_widget_outputs(notebook)):
            drop_widgets(notebook, await self._live_widgets(model["path"]))
        return model

    async def trust_notebook(self, path: str) -> None:
        """Sign what is on disk: that is what the signature will be checked against."""
        notebook = (await super().get(path))["content"]
        self.notary.mark_cells(notebook, True)
        self.check_and_sign(notebook, path)

    async def _live_widgets(self, path: str) -> Container[str]:
        """Empty, if the kernel does not say: a picture is better than an error."""
        server: Any = self.parent
        try:
            if not await ensure_async(server.session_manager.session_exists(path=path)):
                return ()
            session = await ensure_async(server.session_manager.get_session(path=path))
            kernel = server.kernel_manager.get_kernel(session["kernel"]["id"])
            return await asyncio.wait_for(_open_comms(kernel.client()), _TIMEOUT)
        except Exception as error:
            self.log.info("Showing pictures in %s, as its kernel did not answer: %r", path, error)
            return ()


async def _open_comms(client: Any) -> set[str]:
    """Asked on the control channel, which a kernel answers even while a cell runs."""
    client.session.session = str(uuid.uuid4())  # the address that the answer is sent to
    channel = client.control_channel
    try:
        channel.send(client.session.msg("comm_info_request", {"target_name": "jupyter.widget"}))
        return set((await channel.get_msg())["content"]["comms"])
    finally:
        channel.close()
