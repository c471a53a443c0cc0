"""Another Go program as a bot, over the Go Text Protocol."""

from __future__ import annotations

import logging
import re
import sys
from itertools import pairwise
from pathlib import Path

from ...core.players import Player
from ...core.state import State
from ...rules.go import unlike_go
from ...rules.scoring import komi_of
from .process import Command, EngineError, Process, words_of

log = logging.getLogger("capture_tutorial.gtp")
_COLOURS: dict[Player, str] = {"X": "black", "O": "white"}


class GtpProgram:
    """`GtpProgram("gnugo --mode gtp")` is a bot. No shell sees the command.

    The program starts when it is first needed, and afresh after a failure.
    """

    def __init__(self, command: Command, timeout: float = 30) -> None:
        if sys.platform == "emscripten":
            raise EngineError(
                "GtpProgram cannot work here: a web page cannot start another program. "
                "Play one of our bots, or install the course on a computer."
            )
        self._command, self._timeout = words_of(command), timeout
        self._process: Process | None = None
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
            self._process = self._process or Process(self._command)
            answer = self._process.ask(line, self._timeout)
        except FileNotFoundError:
            raise EngineError(
                f"{self} could not be started: {self._command[0]} was not found. "
                "Give its full path, in quotes if that has spaces."
            ) from None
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
            self._tell(line)
        move = self.send(f"genmove {_COLOURS[state.to_play]}")
        if move.lower() == "resign":
            raise EngineError(f"{self} resigns.")
        self._told = [*wanted, f"play {_COLOURS[state.to_play]} {move.upper()}"]
        return move

    def _tell(self, line: str) -> None:
        name, *points = line.split()
        try:
            self.send(line)
        except EngineError:
            if name != "set_free_handicap" or not self._process:
                raise
            for point in points:  # the command is optional, and this program refused it
                self.send(f"play black {point}")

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
    stones = {player: [*map(board.name, states[0].board.pieces(player))] for player in _COLOURS}
    if len(stones["X"]) > 1 and not stones["O"] and states[0].to_play == "O":
        lines.append(f"set_free_handicap {' '.join(stones['X'])}")
    else:
        lines += [f"play {_COLOURS[player]} {name}" for player in stones for name in stones[player]]
    return lines + [
        f"play {_COLOURS[a.to_play]} {str(b.move).upper()}" for a, b in pairwise(states)
    ]
