import errno
import os
from pathlib import Path

import pytest

from capture_tutorial.formats import atomic


def fails(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize("links", [True, False])
def test_create_never_overwrites(tmp_path, monkeypatch, links):
    if not links:
        monkeypatch.setattr(os, "link", fails)
    assert atomic.create(tmp_path / "a", b"one") and not atomic.create(tmp_path / "a", b"two")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"a": b"one"}


def test_a_failed_write_names_the_file_and_leaves_it_whole(tmp_path, monkeypatch):
    (path := tmp_path / "a").write_bytes(b"old")
    monkeypatch.setattr(os, "replace", fails)
    with pytest.raises(OSError, match="No space") as caught:
        atomic.replace(path, b"new")
    assert caught.value.filename == str(path.resolve())
    assert list(tmp_path.iterdir()) == [path] and path.read_bytes() == b"old"


def test_keep_stores_each_content_once(tmp_path):
    kept = [atomic.keep(tmp_path / "a.txt", content).name for content in (b"1", b"2", b"1", b"2")]
    assert kept == ["a.txt", "a-2.txt", "a.txt", "a-2.txt"]


def test_a_dead_process_does_not_hold_the_lock_for_ever(tmp_path, monkeypatch):
    monkeypatch.setattr(atomic, "PATIENCE", 0.02)
    (tmp_path / "a.lock~").mkdir()
    with atomic.locked(tmp_path / "a"):
        assert (tmp_path / "a.lock~").exists()
    assert not list(tmp_path.iterdir())


def test_jupyter_lists_none_of_the_files_that_come_and_go(monkeypatch):
    """Its listing of a folder fails if a file that it has seen is gone a moment later."""
    from jupyter_server.services.contents.filemanager import FileContentsManager

    path, seen, replace = Path("progress.json"), [], os.replace

    def look_and_replace(*paths):
        seen.extend(os.listdir())
        replace(*paths)

    monkeypatch.setattr(os, "replace", look_and_replace)
    with atomic.locked(path):
        atomic.replace(path, b"{}")
    assert len(seen) == 2 and not any(map(FileContentsManager().should_list, seen))
