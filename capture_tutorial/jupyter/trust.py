"""Jupyter's signatures, without which it shows no saved widget and our extension asks to run."""

import contextlib
import sqlite3
from collections.abc import Iterable, Iterator
from typing import Any

import nbformat
from nbformat.sign import NotebookNotary


@contextlib.contextmanager
def _notary() -> Iterator[NotebookNotary]:
    """A notebook that could not be signed still opens, so a failure here stops nothing."""
    notary = NotebookNotary()
    with contextlib.suppress(OSError, ValueError, sqlite3.Error, nbformat.ValidationError):
        with contextlib.closing(notary.store):
            yield notary


def _parsed(content: bytes) -> Any:
    return nbformat.reads(content.decode(), as_version=4)


def sign(notebooks: Iterable[bytes]) -> None:
    """A signature is for the content, so it holds for each copy until that is changed."""
    with _notary() as notary:
        for content in notebooks:
            notary.sign(_parsed(content))


def is_signed(content: bytes) -> bool:
    with _notary() as notary:
        return bool(notary.check_signature(_parsed(content)))
    return False
