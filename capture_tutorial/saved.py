"""The import path that hub configurations name. The code is in `app`."""

from .app.saved import LessonContents

__all__ = ["LessonContents"]
