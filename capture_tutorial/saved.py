"""The import path that hub configurations name."""

from .cli.lessons.contents_manager import LessonContents

__all__ = ["LessonContents"]
