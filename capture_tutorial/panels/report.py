"""A frame that is read from the top down."""

from .panel import Frame


class Report(Frame):
    """The status and the whole message come first, then the boards with their captions."""
