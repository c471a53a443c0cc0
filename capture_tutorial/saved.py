"""The import path that hub configurations name. The code is in `app`."""

from .cli.lessons.contents_manager import LessonContents

__all__ = ["LessonContents"]
