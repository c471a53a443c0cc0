"""Start a program that speaks GTP, read its answers, and end it."""

from __future__ import annotations

import contextlib
import os
import re
import shlex
import subprocess
import tempfile
import time
import weakref
from collections.abc import Sequence
from pathlib import Path

Command = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]
_LONGEST_ANSWER = 1_000_000
_TIME_TO_QUIT = 2.0  # seconds
# Some engines greet first, with a line such as "===== MyBot =====".
_ANSWER = re.compile(rb"^(?:=(?![-=*~#]{2}|[=>]|[^\n]*\S[ \t]+=+[ \t]*\n)|\?(?!\?))", re.MULTILINE)


class EngineError(RuntimeError):
    """The other program failed, or gave up."""


def words_of(command: Command) -> list[str]:
    """The program and its arguments. Quotes keep spaces, anywhere in a word."""
    if isinstance(command, os.PathLike) or (isinstance(command, str) and os.path.isfile(command)):
        command = [command]
    elif isinstance(command, str):
        lexer = shlex.shlex(command, posix=True)
        lexer.whitespace_split, lexer.commenters = True, ""
        if os.name == "nt":  # where \ and ' are parts of a path
            lexer.escape, lexer.quotes = "", '"'
        try:
            command = list(lexer)
        except ValueError:
            raise ValueError(
                f"The command {command!r} opens a quote, and never closes it."
            ) from None
    if not command:
        raise ValueError('Name the program and its arguments, such as "gnugo --mode gtp".')
    program, *arguments = command
    if isinstance(program, os.PathLike) and os.path.isfile(program):
        program = os.path.abspath(program)  # a Path drops its "./"
    return [os.path.expanduser(program), *(os.fspath(word) for word in arguments)]


class Process:
    """A running program. It answers into a file, which every system can poll without a thread."""

    def __init__(self, command: list[str]) -> None:
        stack = contextlib.ExitStack()
        self.stop = weakref.finalize(self, stack.close)
        folder = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        self._errors = Path(folder, "errors")
        with Path(folder, "answers").open("wb") as answers, self._errors.open("wb") as errors:
            self._tree = _ProcessTree(
                subprocess.Popen(
                    command, stdin=subprocess.PIPE, stdout=answers, stderr=errors, bufsize=0
                )
            )
        stack.callback(self._tree.end)
        self._answers = stack.enter_context(Path(folder, "answers").open("rb", buffering=0))
        self._has_answered = False

    def ask(self, line: str, timeout: float) -> str:
        """The first answer may take ten times as long, since the program may load a network."""
        seconds = timeout if self._has_answered else max(10, 10 * timeout)
        if self._has_answered:
            self._answers.seek(0, os.SEEK_END)  # what came unasked answers nothing
        self._tree.tell(line)
        received, deadline = b"", time.monotonic() + seconds
        while True:
            code = self._tree.process.poll()
            received += (self._answers.read(_LONGEST_ANSWER) or b"").replace(b"\r", b"")
            start = _ANSWER.search(
                received.removeprefix(b"\xef\xbb\xbf").rjust(len(received), b"\n")
            )
            if start and (end := received.find(b"\n\n", start.start())) > 0:
                if not self._has_answered:
                    self._tree.find_children()
                self._has_answered = True
                return received[start.start() : end].decode(errors="replace")
            if code is not None:
                raise EngineError(f"stopped (exit code {code}){self._last_error()}")
            if len(received) >= _LONGEST_ANSWER:
                raise EngineError("sent a flood of text that is not GTP")
            if time.monotonic() > deadline:
                raise EngineError(
                    f"did not answer {line!r} within {seconds:g} seconds{self._last_error()}. "
                    f"If it is only slow, give GtpProgram a timeout above {timeout:g}"
                )
            time.sleep(0.002)

    def _last_error(self) -> str:
        with self._errors.open("rb") as errors:
            errors.seek(max(0, self._errors.stat().st_size - 10_000))
            lines = errors.read().decode(errors="replace").strip().splitlines()
        return f", saying {lines[-1].strip()[-300:]!r}" if lines else ""


class _ProcessTree:
    """A process and all that it started, since the command may be a script around the engine."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        import psutil  # which a browser's own Python lacks

        self.process = process
        self._members = set()
        with contextlib.suppress(psutil.Error):
            self._members.add(psutil.Process(process.pid))

    def tell(self, line: str) -> None:
        with contextlib.suppress(OSError):  # if it has died, whoever waits for the answer says so
            if self.process.stdin:
                self.process.stdin.write(line.encode() + b"\n")

    def find_children(self) -> None:
        import psutil

        for member in list(self._members):
            with contextlib.suppress(psutil.Error):
                self._members.update(member.children(recursive=True))

    def end(self) -> None:
        import psutil

        self.find_children()
        self.tell("quit")
        with self.process:
            if self.process.stdin:
                self.process.stdin.close()
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.process.wait(_TIME_TO_QUIT)
            self.find_children()
            self.process.kill()
            for member in self._members:
                with contextlib.suppress(psutil.Error):
                    member.kill()
