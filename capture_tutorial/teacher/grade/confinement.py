"""Keep a student's process from harming the computer by accident. This is no sandbox."""

import contextlib
import os
import sys
from pathlib import Path
from typing import Any

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
# Python's audit events that change files, each with the places of the paths among its arguments.
_CHANGES = {
    "open": (0,),
    "os.chflags": (0,),
    "os.chmod": (0,),
    "os.chown": (0,),
    "os.link": (0, 1),
    "os.mkdir": (0,),
    "os.remove": (0,),
    "os.rename": (0, 1),
    "os.rmdir": (0,),
    "os.symlink": (0, 1),
    "os.truncate": (0,),
    "os.utime": (0,),
    "shutil.copyfile": (1,),
    "shutil.rmtree": (0,),
    "sqlite3.connect": (0,),
    "_winapi.CopyFile2": (1,),
}
_PROGRAMS = {
    "os.exec",
    "os.fork",
    "os.forkpty",
    "os.posix_spawn",
    "os.spawn",
    "os.startfile",
    "os.system",
    "subprocess.Popen",
    "_posixsubprocess.fork_exec",
    "_winapi.CreateProcess",
}


def confine(home: Path) -> None:
    """From now on, this process can change files only in `home`, and can start no program."""
    home, watched = home.resolve(), {*_CHANGES, *_PROGRAMS}

    def refuse(event: str, arguments: tuple[Any, ...]) -> None:
        if event not in watched:  # nearly all, since tracing a call raises an event too
            return
        if event in _PROGRAMS:
            raise PermissionError("No other program is started while work is graded.")
        if event == "open" and not arguments[2] & _WRITING:
            return
        for path in (arguments[place] for place in _CHANGES[event]):
            if isinstance(path, int) or path == os.devnull:  # a number is a file already open
                continue
            if not Path(os.path.realpath(os.fsdecode(path))).is_relative_to(home):
                raise PermissionError(f"{os.fsdecode(path)} is not changed while work is graded.")

    sys.addaudithook(refuse)


def set_limits(memory: int, seconds: int) -> None:
    """Set the system's limits. They hold between the supervisor's polls, and if it is killed."""
    if sys.platform != "win32":
        import resource

        for kind, most in [
            (resource.RLIMIT_AS, 2 * memory + 2**30),
            (resource.RLIMIT_CPU, 2 * seconds),
            (resource.RLIMIT_FSIZE, 100_000_000),
            (resource.RLIMIT_CORE, 0),
        ]:
            with contextlib.suppress(OSError, ValueError):  # not every system has each
                resource.setrlimit(kind, (most, most))
