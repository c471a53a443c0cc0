"""Make a saved notebook show its pictures, where it would show "model not found".

A board's output holds a live widget and a picture. JupyterLab always prefers the widget,
even when the kernel that held it is gone.
"""

from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager

WIDGET = "application/vnd.jupyter.widget-view+json"


def drop_widgets(notebook: Any) -> None:
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET, None)


class LessonContents(AsyncLargeFileManager):
    """Serves a notebook that has no kernel without its dead widgets. The file is not touched."""

    async def get(self, path: str, *arguments: Any, **options: Any) -> Any:
        model = await super().get(path, *arguments, **options)
        if model["type"] == "notebook" and model["content"]:
            sessions = self.parent.session_manager  # type: ignore[union-attr]
            keeps_widgets = "widgets" in model["content"]["metadata"]
            if not keeps_widgets and not await sessions.session_exists(path=model["path"]):
                drop_widgets(model["content"])
        return model
