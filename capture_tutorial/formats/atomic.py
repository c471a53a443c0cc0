"""Write a file whole or not at all."""

import contextlib
import errno
import os
import shutil
import stat
import time
import uuid
from collections.abc import Iterator
from pathlib import Path

from ..core.arguments import require_true_or_false

PATIENCE = 3.0  # seconds for which one lock may stand before its owner is taken to be dead
# Jupyter fails to list a folder if a file vanishes meanwhile, but it ignores a name that ends so.
# It ignores a leading dot too, which some drives refuse.
_UNLISTED = "~"


@contextlib.contextmanager
def _draft(path: Path, content: bytes) -> Iterator[Path]:
    """A finished copy beside the path."""
    draft = path.with_name(f"{path.name}.{uuid.uuid4().hex[:8]}.tmp{_UNLISTED}")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            with contextlib.suppress(OSError):  # not every drive can
                os.fsync(file.fileno())
        yield draft
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def replace(path: Path, content: bytes) -> None:
    """A reader finds the old content or the new. A read-only file is refused."""
    path = Path(os.path.realpath(path))
    if path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & stat.S_IWUSR):
        raise PermissionError(errno.EACCES, "The file is read-only", str(path))
    with _draft(path, content) as draft:
        with contextlib.suppress(OSError):
            shutil.copymode(path, draft)
        for _ in range(10):
            with contextlib.suppress(PermissionError):  # on Windows, while someone reads it
                return os.replace(draft, path)
            time.sleep(0.02)
        os.replace(draft, path)


def create(path: Path, content: bytes) -> bool:
    """Write a file only if there is none of that name, and say whether it was written."""
    if os.path.lexists(path):
        return False
    with _draft(path, content) as draft:
        try:
            os.link(draft, path)
        except (OSError, AttributeError):  # the name was just taken, or the drive has no links
            if os.path.lexists(path):
                return False
            os.rename(draft, path)
    return True


def keep(path: Path, content: bytes) -> Path:
    """Store a copy under this name, or a numbered one if this name holds something else."""
    copy, number = path, 1
    while not create(copy, content) and not (copy.is_file() and copy.read_bytes() == content):
        number += 1
        copy = path.with_stem(f"{path.stem}-{number}")
    return copy


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    """Exclude other processes. The lock is a folder, as every kind of drive can make one."""
    lock = path.with_name(f"{path.name}.lock{_UNLISTED}")
    seen, since = None, time.monotonic()
    while True:
        with contextlib.suppress(FileExistsError):
            lock.mkdir()
            break
        with contextlib.suppress(FileNotFoundError):
            if (made := lock.lstat().st_mtime_ns) != seen:
                seen, since = made, time.monotonic()
            elif time.monotonic() - since > PATIENCE:
                lock.rmdir()
        time.sleep(0.005)
    try:
        yield
    finally:
        with contextlib.suppress(OSError):
            lock.rmdir()


def save(path: str | os.PathLike[str], content: bytes, overwrite: bool) -> None:
    """Write a file that a user has named. One that exists is kept, unless `overwrite`."""
    require_true_or_false(overwrite=overwrite)
    target = Path(path).expanduser()
    if overwrite:
        replace(target, content)
    elif not create(target, content):
        advice = "The file exists. Choose another name, or pass overwrite=True"
        raise FileExistsError(errno.EEXIST, advice, str(path))
