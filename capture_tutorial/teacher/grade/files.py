"""The files of a download, in a folder or a zip. No archive is ever unpacked."""

import io
import os
import re
import unicodedata
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

MOST_BYTES = 50_000_000  # in a notebook
MOST_ZIPPED_BYTES, MOST_ZIPPED_FILES = 300_000_000, 5000  # in one student's zip
_SKIPPED = ("old-lessons", "__MACOSX", "__pycache__", "site-packages", "Thumbs.db", "desktop.ini")


class Entry(NamedTuple):
    parts: tuple[str, ...]  # of its path
    open: Callable[[], IO[bytes]]
    size: int = 0

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    @property
    def is_zip(self) -> bool:
        return self.name.lower().endswith(".zip")

    @property
    def is_notebook(self) -> bool:
        """Judge by the ending or, as mail and browsers change endings, by how the file begins."""
        if self.name.lower().endswith(".ipynb"):
            return True
        try:
            with self.open() as file:
                return bool(re.match(rb'(?s)\W{0,9}\{.*"(cells|nbformat)"\s*:', file.read(2000)))
        except Exception:  # each kind of compression has errors of its own
            return False

    def read(self, most: int = MOST_BYTES) -> bytes:
        try:
            with self.open() as file:
                content = file.read(most + 1)
        except Exception as error:  # each kind of compression has errors of its own
            raise ValueError(getattr(error, "strerror", None) or str(error)) from None
        if len(content) > most:
            raise ValueError(f"it is larger than {most // 10**6} MB")
        return content


def _is_skipped(name: str) -> bool:
    return name in _SKIPPED or (name.startswith((".", "~$")) and name not in (".", ".."))


def printable(name: str) -> str:
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())


def entry_for(path: Path, parts: tuple[str, ...]) -> Entry:
    return Entry(tuple(map(printable, parts)), lambda: path.open("rb"))


def in_folder(top: Path, but: set[Path]) -> list[Entry]:
    """An empty or unreadable folder is listed as well, so that its student is not lost."""
    paths: list[Path] = []
    unread: list[OSError] = []
    for folder, folders, names in os.walk(top, onerror=unread.append):
        if not folders and not names and Path(folder) != top:
            paths.append(Path(folder, "?"))
        found = [Path(folder, name) for name in sorted(folders + names) if not _is_skipped(name)]
        found = [path for path in found if path.resolve() not in but]
        folders[:] = [path.name for path in found if path.is_dir()]
        paths += [path for path in found if path.is_file()]
    paths += [Path(error.filename, "?") for error in unread]
    return [entry_for(path, path.relative_to(top).parts) for path in paths]


def in_zip(entry: Entry, limited: bool = True) -> list[Entry]:
    """Raises ValueError, with a sentence for the teacher. A class's own zip is not `limited`."""
    try:
        file = io.BytesIO(entry.read(MOST_ZIPPED_BYTES)) if limited else entry.open()
        try:  # many programs write the names in UTF-8, and do not say so
            archive = zipfile.ZipFile(file, metadata_encoding="utf-8")
        except UnicodeDecodeError:
            archive = zipfile.ZipFile(file)
    except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile) as error:
        raise ValueError(f"This zip cannot be read ({error}). Ask for it again.") from None
    entries = [
        Entry(tuple(map(printable, parts)), partial(archive.open, member), member.file_size)
        for member in archive.infolist()
        if not any(map(_is_skipped, parts := re.split(r"[/\\]", member.filename))) and parts[-1]
    ]
    size = sum(each.size for each in entries)
    if limited and (size > MOST_ZIPPED_BYTES or len(entries) > MOST_ZIPPED_FILES):
        limit = f"{MOST_ZIPPED_BYTES // 10**6} MB or {MOST_ZIPPED_FILES} files"
        raise ValueError(f"This zip holds more than {limit}, so it was not read.")
    return entries
