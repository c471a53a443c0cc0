"""Start JupyterLab on the lessons."""

import os
import shlex
import subprocess
import sys
import urllib.parse
from collections.abc import Container
from pathlib import Path

from . import update
from .place import notebook_to_continue

DEFAULT_FOLDER = "my-lessons"
FIRST_LESSON = "00_play_first.ipynb"
# Above Tornado's 10 MB an upload would vanish. This lets a record be read, or refused in words.
ROOM_FOR_UPLOADS = {"websocket_max_message_size": 100_000_000}


def split_folder(arguments: list[str], flags: Container[str]) -> tuple[Path, list[str]]:
    """Tell FOLDER from an option's value, such as the 9000 of `--port 9000`."""
    for index, word in enumerate(arguments):
        before = arguments[index - 1] if index else ""
        is_value = before.startswith("-") and "=" not in before and before.lstrip("-") not in flags
        if not word.startswith("-") and not is_value:
            return Path(word).expanduser(), arguments[:index] + arguments[index + 1 :]
    return Path(DEFAULT_FOLDER), arguments


def flags() -> set[str]:
    """The options that take no value."""
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")  # our kernel, not another "python3"
    from jupyter_server import serverapp
    from jupyterlab.labapp import LabApp

    return {*serverapp.flags, *LabApp.flags, "copy-only", "update"}


def open_lessons(arguments: list[str]) -> None:
    folder, options = split_folder(arguments, flags())
    others = " ".join(word for word in options if word not in ("--copy-only", "--update"))
    if "--update" in options:
        if others:
            raise ValueError(f"--update takes only a folder, not {others}. Nothing was changed.")
        return update.update(folder)
    if "--copy-only" in options and others:
        print(f"Warning: --copy-only takes only a folder, so {others} is ignored.", file=sys.stderr)
    newer, damaged = update.outdated_and_damaged(folder)
    copied = update.copy_lessons(folder, but=newer)
    print(f"The lessons are in {folder.resolve()} ({len(copied)} files added).", flush=True)
    for name in sorted({*damaged} - {*copied}):  # these may hold work, so they are left as they are
        print(f"{name} is damaged. For a fresh copy, rename it and start again.", flush=True)
    if newer:
        quote = subprocess.list2cmdline if os.name == "nt" else shlex.join
        print(
            f"There are newer lessons ({len(newer)}). To bring them in and keep your work, run:\n"
            f"    capture-tutorial {quote([str(folder.resolve())])} --update\n"
            "If you start with `python start.py`, put that in place of `capture-tutorial`.",
            flush=True,
        )
    if "--copy-only" in options:
        return
    from jupyterlab.labapp import LabApp

    os.chdir(folder)
    address = f"/lab/tree/{urllib.parse.quote(notebook_to_continue(Path()))}"
    defaults = {
        "--LabApp.default_url": address,
        "--ServerApp.tornado_settings": repr(ROOM_FOR_UPLOADS),
    }
    given = {option.partition("=")[0] for option in options}
    LabApp.launch_instance([f"{k}={v}" for k, v in defaults.items() if k not in given] + options)
