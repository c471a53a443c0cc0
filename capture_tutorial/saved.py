"""The import path that some hub configurations name. The extension now does its work."""

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager


class LessonContents(AsyncLargeFileManager):
    """Jupyter's usual contents manager."""
