"""The classroom board on a page of its own."""

from ..projector.panel import Classroom
from . import COURSE


def served() -> Classroom:
    """Such a page asks for no token, so it may write no file."""
    return Classroom(COURSE, full_screen=True, to_disk=False)
