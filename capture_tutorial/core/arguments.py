"""Checks on the arguments that users give."""

import inspect
import sys
from collections.abc import Callable
from typing import Any


def require_true_or_false(**arguments: object) -> None:
    """Refuse a value such as "no" or (False, True), which Python would take for true."""
    for name, value in arguments.items():
        if getattr(value, "ndim", 0) or value not in (True, False):
            raise ValueError(f"{name} is True or False, not {value!r:.60}.")


def signature_of(function: Callable[..., Any]) -> inspect.Signature:
    """From Python 3.14 an annotation may name something that does not exist, so none is run."""
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        return inspect.signature(function, annotation_format=Format.STRING)
    return inspect.signature(function)
