"""Records from files and text, and back."""

from __future__ import annotations

import os
from itertools import pairwise

from ...core.board import Board
from ...core.grid import Point
from ...core.state import State
from ...games import Ko
from ...rules.go import unlike_go
from ...rules.scoring import both_passed, komi_of
from .. import atomic
from .encoding import decode
from .record import INFO, Record, as_in_go, board_size
from .syntax import SgfError, escape, parse

MAX_BYTES = 16 * 1024 * 1024
_COLOURS = {"X": "B", "O": "W"}


def load(
    path: str | os.PathLike[str], number: int = 1, ko: Ko = "simple", suicide: bool = False
) -> Record:
    """Read the game with this number from a file. `ko` and `suicide` judge its moves."""
    with open(os.path.expanduser(path), "rb") as file:
        return loads(file.read(MAX_BYTES + 1), number, ko, suicide)


def loads(data: str | bytes, number: int = 1, ko: Ko = "simple", suicide: bool = False) -> Record:
    """Like `load`, for a record that is already in memory."""
    if len(data) > MAX_BYTES:
        raise SgfError("The record is over 16 MB, which is the limit.")
    text = data if isinstance(data, str) else decode(bytes(data))
    if number == 1 and len(text) > 100_000:
        try:
            head = parse(text[:10_000])[0][0]
        except SgfError:
            pass  # the game may start later; a real fault is met again below
        else:
            board_size(head, text)  # refuse a board that is too large before reading on
    roots, warnings = parse(text)
    return Record(roots, number, text, warnings, ko, suicide)


def unfit(state: State) -> str:
    """Why a record of this game would not open as the same game, or "" if it would."""
    if reason := unlike_go(state.game):
        return reason
    if not state.board.is_plain:
        return "its board is not a plain rectangle"
    for before, after in pairwise(state.history()):
        if before.board.kings or after.board.kings:
            return "it has kings"
        if after.move and after.move.path and as_in_go(before, after.move).board != after.board:
            return f"move {after.number}, {after.move}, does not do what it would in Go"
    return ""


def dumps(state: State, **info: str) -> str:
    """The game up to this state. `info` takes black, white, result, name, event and date."""
    if reason := unfit(state):
        raise ValueError(
            f"SGF records are for Go. {state.game.name} cannot be one: {reason}. "
            "save_game keeps any game."
        )
    if unknown := info.keys() - INFO.keys():
        raise TypeError(f"A record has no {min(unknown)!r}. It has {', '.join(INFO)}.")
    states, scoring = state.history(), state.game.scoring
    board = states[0].board
    if scoring and both_passed(state):
        info.setdefault("result", scoring(state.board).margin)
    elif state.is_over:
        info.setdefault("result", f"{_COLOURS[state.winner]}+" if state.winner else "0")
    size = board.cols if board.rows == board.cols else f"{board.cols}:{board.rows}"
    root = f";FF[4]GM[1]CA[UTF-8]SZ[{size}]KM[{komi_of(state.game):g}]"
    root += "".join(f"{INFO[key]}[{escape(str(value))}]" for key, value in info.items())
    while len(states) > 1 and states[1].move is None:
        del states[0]  # stones set up before the first move belong in the root
    nodes = [root + _set_up(Board(board.rows, board.cols), states[0])]
    for before, after in pairwise(states):
        if after.move is None:
            nodes.append(";" + _set_up(before.board, after))
        else:
            nodes.append(f";{_COLOURS[before.to_play]}[{''.join(map(_letters, after.move.path))}]")
    lines = ["".join(nodes[first : first + 12]) for first in range(1, len(nodes), 12)]
    return "(" + "\n".join([nodes[0], *lines]) + ")\n"


def save(state: State, path: str | os.PathLike[str], overwrite: bool = False, **info: str) -> None:
    """Write the game to a file. An existing file raises FileExistsError, unless `overwrite`."""
    atomic.save(path, dumps(state, **info).encode(), overwrite)


def _letters(point: Point) -> str:
    return chr(ord("a") + point.col) + chr(ord("a") + point.row)


def _set_up(old: Board, state: State) -> str:
    new = state.board
    changes = {
        "AB": new.pieces("X") - old.pieces("X"),
        "AW": new.pieces("O") - old.pieces("O"),
        "AE": new.empty - old.empty,
    }
    text = "".join(
        name + "".join(f"[{_letters(point)}]" for point in points)
        for name, points in changes.items()
        if points
    )
    return f"{text}PL[{_COLOURS[state.to_play]}]" if text or state.to_play == "O" else ""
