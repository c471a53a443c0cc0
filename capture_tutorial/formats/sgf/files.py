"""Records from files and text, and back."""

from __future__ import annotations

import os
import re
from itertools import pairwise

from ...core.board import Board
from ...core.game import Game
from ...core.grid import Point, Points
from ...core.players import Player, opponent
from ...core.region import Region
from ...core.score import Score
from ...core.state import State, changed
from ...games import KO_RULES, Ko
from ...rules.go import no_suicide, positional_superko, situational_superko, unlike_go
from ...rules.scoring import both_passed, komi_of, two_passes, with_komi
from .. import atomic
from ..replay import Replayed, Step, replayed
from .encoding import decode
from .header import APPLICATION, INFO, how_it_counts
from .record import Record, as_in_go
from .syntax import Collection, SgfError, escape

MAX_BYTES = 16 * 1024 * 1024
_COLOURS = {"X": "B", "O": "W"}


def load(
    path: str | os.PathLike[str], number: int = 1, ko: Ko = "simple", suicide: bool = False
) -> Record:
    """Read the game with this number from a file. `ko` and `suicide` judge its moves."""
    return loads(read_bytes(path), number, ko, suicide)


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """A file's content, up to one byte over the limit."""
    with open(os.path.expanduser(path), "rb") as file:
        return file.read(MAX_BYTES + 1)


def loads(data: str | bytes, number: int = 1, ko: Ko = "simple", suicide: bool = False) -> Record:
    """Like `load`, for a record that is already in memory."""
    if len(data) > MAX_BYTES:
        raise SgfError("The record is over 16 MB, which is the limit.")
    text = data if isinstance(data, str) else decode(bytes(data))
    return Record(Collection(text), number, ko, suicide)


def under_rules(record: Record, game: Game) -> Replayed:
    """The main line, to be played on under this game's rules, with the record's komi and result."""
    first, *others = states = record.steps[-1].state.history()
    game = with_komi(game, komi_of(first.game)).variant()  # the details go in a copy
    game.details.properties = first.game.details.properties
    start, steps = game.start(first.board, first.to_play), []
    for each in others:
        position = each.position._replace(board=start.board.with_pieces(*_pieces(each.board)))
        if each.move and each.previous:  # a record may give the next move to either side
            steps.append(
                Step(each.move, position._replace(to_play=opponent(each.previous.to_play)))
            )
        steps.append(Step(None, position))
    state, difference = replayed(start, steps)
    agreed = states[-1].agreed
    if record.resigned:  # Undo can take that back, and the result must go with it
        agreed = agreed._replace(resigned=record.resigned, result="")
    state = changed(state, agreed=agreed)
    if not is_whole_in_sgf(game) and (difference or state.winner != _winner_of(record)):
        raise SgfError(f"It is a game of Go, and this board's game is {game.name}.")
    return Replayed(state, difference)


def _pieces(board: Board) -> tuple[Region, Region, Region]:
    return board.pieces("X"), board.pieces("O"), board.kings


def _winner_of(record: Record) -> Player | None:
    winners: dict[str, Player] = {"B+": "X", "W+": "O"}
    if result := record.info.get("result"):
        return winners.get(result.upper()[:2])
    return record.steps[-1].state.winner


def may_be_sgf(game: Game) -> bool:
    return not unlike_go(game)


def is_whole_in_sgf(game: Game) -> bool:
    """Whether a record would also keep how the game ends, which in SGF is by two passes."""
    return not unlike_go(game) and list(game.endings) == [two_passes]


def why_not_sgf(state: State) -> str:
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


def dumps(state: State, *, dead: Points | None = None, **info: str) -> str:
    """The game up to this state. After two passes, `dead` gives the stones that count as dead.

    `info` takes the keys of a record's `info`. A game that came from a record keeps that record's.
    """
    if reason := why_not_sgf(state):
        raise ValueError(
            f"SGF records are for Go. {state.game.name} cannot be one: {reason}. "
            "save_game keeps any game."
        )
    if unknown := info.keys() - INFO.keys():
        raise TypeError(f"A record has no {min(unknown)!r}. It has {', '.join(INFO)}.")
    states, scoring = state.history(), state.game.scoring
    board = states[0].board
    lifted = state.board.region(state.dead if dead is None else dead) & state.board.pieces()
    score = scoring(state.board, lifted) if scoring and both_passed(state) else None
    properties = {"RU": _rules_of(state.game), **state.game.details.properties}
    properties["RE"] = _result(states, score, lifted == state.dead)
    properties = {name: text for name, text in properties.items() if text}
    properties |= {INFO[key]: str(value) for key, value in info.items()}
    size = board.cols if board.rows == board.cols else f"{board.cols}:{board.rows}"
    root = f";FF[4]GM[1]CA[UTF-8]AP[{APPLICATION}]SZ[{size}]KM[{komi_of(state.game):g}]"
    root += "".join(f"{name}[{escape(text)}]" for name, text in properties.items())
    while len(states) > 1 and states[1].move is None:
        del states[0]  # stones set up before the first move belong in the root
    first_stones = _set_up(Board(board.rows, board.cols), states[0])
    nodes = [root + (first_stones or ("PL[B]" if "HA" in properties else ""))]
    for before, after in pairwise(states):
        if after.move is None:
            nodes.append(";" + _set_up(before.board, after))
        else:
            nodes.append(f";{_COLOURS[before.to_play]}[{''.join(map(_letters, after.move.path))}]")
    # Where a record gave another result and named no dead stone, our count would contradict it.
    if scoring and (lifted or (score and properties.get("RE") == score.margin)):
        nodes[-1] += _territories(state.board, score or scoring(state.board, lifted), lifted)
    lines = ["".join(nodes[first : first + 12]) for first in range(1, len(nodes), 12)]
    return "(" + "\n".join([nodes[0], *lines]) + ")\n"


def save(
    state: State,
    path: str | os.PathLike[str],
    overwrite: bool = False,
    *,
    dead: Points | None = None,
    **info: str,
) -> None:
    """Write the game to a file. An existing file raises FileExistsError, unless `overwrite`."""
    atomic.save(path, dumps(state, dead=dead, **info).encode(), overwrite)


def _rules_of(game: Game) -> str:
    """The nearest of the named rule sets. They all count as we do. A ban of your own fits none."""
    known = [no_suicide, *(ban for bans in KO_RULES.values() for ban in bans)]
    if any(ban not in known for ban in game.bans):
        return ""
    if no_suicide not in game.bans:
        return "Tromp-Taylor" if positional_superko in game.bans else "NZ"
    return "AGA" if situational_superko in game.bans else "Chinese"


def _result(states: list[State], score: Score | None, same_dead: bool) -> str:
    """A record's result stands while the game goes through its end, unless it is counted anew."""
    state, details = states[-1], states[-1].game.details
    if state.resigned:
        return "W+R" if state.resigned == "X" else "B+R"
    if ends := [each for each in states if each.agreed.result is not None]:
        end, recorded = ends[0], ends[0].agreed.result or ""
        was_not_counted = re.search(
            r"^[BW]\+[RTF]|中[盘盤押]|불계|超[时時]", recorded, re.IGNORECASE
        )
        is_as_it_was = same_dead and state.board == end.board
        if recorded and (was_not_counted or not score or is_as_it_was):
            return recorded
        if is_as_it_was and how_it_counts(details.properties.get("RU", "")):
            return ""
    if score:
        return score.margin
    if not state.is_over:
        return ""
    return f"{_COLOURS[state.winner]}+" if state.winner else "0"


def _territories(board: Board, score: Score, dead: Region) -> str:
    """SGF calls a stone dead by giving its point to the other side."""
    black = (score.territory["X"] - dead) | (dead & board.pieces("O"))
    white = (score.territory["O"] - dead) | (dead & board.pieces("X"))
    return _lists({"TB": black, "TW": white})


def _lists(properties: dict[str, Region]) -> str:
    return "".join(
        name + "".join(f"[{_letters(point)}]" for point in points)
        for name, points in properties.items()
        if points
    )


def _letters(point: Point) -> str:
    return chr(ord("a") + point.col) + chr(ord("a") + point.row)


def _set_up(old: Board, state: State) -> str:
    new = state.board
    changes = {
        "AB": new.pieces("X") - old.pieces("X"),
        "AW": new.pieces("O") - old.pieces("O"),
        "AE": new.empty - old.empty,
    }
    text = _lists(changes)
    return f"{text}PL[{_COLOURS[state.to_play]}]" if text or state.to_play == "O" else ""
