"""Another Go program as a bot, over the Go Text Protocol."""

from __future__ import annotations

import contextlib
import logging
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
import weakref
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from ...core.players import Player
from ...core.state import State
from ...rules.go import unlike_go
from ...rules.scoring import komi_of

log = logging.getLogger("capture_tutorial.gtp")
_COLOURS: dict[Player, str] = {"X": "black", "O": "white"}
_LONGEST_ANSWER = 1_000_000


class EngineError(RuntimeError):
    """The other program failed, or gave up."""


class _Process:
    """A running program. It answers into a file, which every system can poll without a thread."""

    def __init__(self, command: list[str]) -> None:
        stack = contextlib.ExitStack()
        self.stop = weakref.finalize(self, stack.close)
        folder = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        self.errors = Path(folder, "errors")
        with Path(folder, "answers").open("wb") as answers, self.errors.open("wb") as errors:
            self.process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=answers, stderr=errors, bufsize=0
            )
        stack.enter_context(self.process)
        stack.callback(self.process.kill)
        self._answers = stack.enter_context(Path(folder, "answers").open("rb", buffering=0))

    def ask(self, line: str, timeout: float) -> str:
        with contextlib.suppress(OSError):  # if it has died, the loop below says so
            if self.process.stdin:
                self.process.stdin.write(line.encode() + b"\n")
        heard, deadline = b"", time.monotonic() + timeout
        while True:
            ended = self.process.poll() is not None
            heard += (self._answers.read(_LONGEST_ANSWER) or b"").replace(b"\r", b"")
            start = re.search(rb"^[=?]", heard, re.MULTILINE)  # some engines greet first
            if start and (end := heard.find(b"\n\n", start.start())) > 0:
                return heard[start.start() : end].decode(errors="replace")
            if ended:
                with self.errors.open("rb") as errors:
                    said = errors.read(300).decode(errors="replace").strip()
                code = self.process.returncode
                raise EngineError(
                    f"stopped (exit code {code})" + (f", saying {said!r}" if said else "")
                )
            if len(heard) >= _LONGEST_ANSWER:
                raise EngineError("sent a flood of text that is not GTP")
            if time.monotonic() > deadline:
                raise EngineError(f"did not answer {line!r} within {timeout:g} seconds")
            time.sleep(0.002)


class GtpProgram:
    """`GtpProgram("gnugo --mode gtp")` is a bot. No shell sees the command.

    The program starts when it is first needed, and afresh after a failure.
    """

    def __init__(self, command: str | Sequence[str], timeout: float = 30) -> None:
        if sys.platform == "emscripten":
            raise EngineError(
                "GtpProgram cannot work here: a web page cannot start another program. "
                "Play one of our bots, or install the course on a computer."
            )
        if isinstance(command, str):
            command = [word.strip('"') for word in shlex.split(command, posix=os.name != "nt")]
        if not command:
            raise ValueError('Name the program and its arguments, such as "gnugo --mode gtp".')
        self._command, self._timeout = [os.fspath(word) for word in command], timeout
        self._process: _Process | None = None
        self._told: list[str] = []  # the commands that led to the program's position

    def __repr__(self) -> str:
        return Path(self._command[0]).name

    def send(self, line: str) -> str:
        """Send one command, and return the answer without its "=". A "?" raises EngineError."""
        if not line.strip() or not line.isprintable():
            raise ValueError(f"A GTP command is one line of text, not {line!r}.")
        self._told = []
        log.info("to %s: %s", self, line)
        try:
            self._process = self._process or _Process(self._command)
            answer = self._process.ask(line, self._timeout)
        except OSError as error:
            raise EngineError(f"{self} could not be started: {error.strerror}.") from None
        except EngineError as error:
            self.close()
            raise EngineError(f"{self} {error}.") from None
        except BaseException:
            self.close()  # its late answer would be taken for the next one
            raise
        log.info("from %s: %s", self, answer)
        text = re.sub("^.[0-9]*", "", answer).strip()
        if answer.startswith("?"):
            raise EngineError(f"{self} refused {line!r}: {text}.")
        return text

    def __call__(self, state: State) -> str:
        wanted, told = _commands_for(state), self._told
        for line in wanted[len(told) :] if wanted[: len(told)] == told else wanted:
            self.send(line)
        move = self.send(f"genmove {_COLOURS[state.to_play]}")
        if move.lower() == "resign":
            raise EngineError(f"{self} resigns.")
        self._told = [*wanted, f"play {_COLOURS[state.to_play]} {move.upper()}"]
        return move

    def close(self) -> None:
        if self._process:
            self._process.stop()
        self._process, self._told = None, []

    def __enter__(self) -> GtpProgram:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _commands_for(state: State) -> list[str]:
    """Set up the last position that was arranged by hand, then play the moves since."""
    board = state.board
    if unlike_go(state.game) or board.rows != board.cols or not board.is_plain:
        raise EngineError("A GTP program plays only Go, on a plain square board.")
    states = state.history()
    states = states[max(i for i, earlier in enumerate(states) if earlier.move is None) :]
    lines = [f"boardsize {board.rows}", "clear_board", f"komi {komi_of(state.game):g}"]
    for player, colour in _COLOURS.items():
        lines += [f"play {colour} {board.name(stone)}" for stone in states[0].board.pieces(player)]
    return lines + [
        f"play {_COLOURS[a.to_play]} {str(b.move).upper()}" for a, b in pairwise(states)
    ]
