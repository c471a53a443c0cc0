"""Our rules as an engine that speaks the Go Text Protocol, version 2."""

from __future__ import annotations

import inspect
import logging
import math
import os
import re
from collections.abc import Callable, Iterable
from importlib.metadata import version

from ... import bots, games
from ...core.grid import MAX_SIZE, Point
from ...core.move import IllegalMove
from ...core.players import Player
from ...core.state import State, changed, with_turn
from ...games import Ko
from ...rules.scoring import AreaScoring, komi_of
from .. import sgf
from ..handicap import handicap_points
from ..sgf.summary import labelled

log = logging.getLogger("capture_tutorial.gtp")


class _Failure(Exception):
    """A command failed. The text is the protocol's own."""


def _player(colour: str) -> Player:
    if colour.lower() not in ("b", "black", "w", "white"):
        raise _Failure("syntax error")
    return "X" if colour[0] in "bB" else "O"


def _whole(word: str) -> int:
    if not re.fullmatch("[0-9]{1,10}", word):
        raise _Failure("syntax error")
    return int(word)


def _number(word: str) -> float:
    number = re.fullmatch(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?", word)
    if not number or not math.isfinite(float(word)):
        raise _Failure("syntax error")
    return float(word)


def _vertex(word: str) -> str:
    if not re.fullmatch("[A-HJ-Z][0-9]{1,2}|PASS", word, re.IGNORECASE | re.ASCII):
        raise _Failure("syntax error")
    return word


class GtpEngine:
    """Give `send` one line, and get the response. Each `_do_` method is a command."""

    def __init__(
        self, ko: Ko = "simple", suicide: bool = False, bot: bots.Bot | str | None = None
    ) -> None:
        self._ko, self._suicide = ko, suicide
        self._bot = bots.chosen(bot or bots.Greedy(), bots.by_name())
        self._game = games.go(19, ko, suicide)
        self._states = [self._game.start()]  # one more for each move that can be undone
        self._commands: dict[str, Callable[..., str | None]] = {
            name.removeprefix("_do_"): getattr(self, name)
            for name in dir(self)
            if name.startswith("_do_")
        }
        self.has_quit = False

    @property
    def state(self) -> State:
        return changed(self._states[-1], game=self._game)

    def send(self, line: str) -> str:
        """The whole response, with its closing blank line. A line with no command gets ""."""
        clean = re.sub(r"[\x00-\x08\x0b-\x1f\x7f\ufeff]", "", line).partition("#")[0]
        if not (words := re.findall(r"[^ \t\n]+", clean)):
            return ""
        log.info("> %s", " ".join(words))
        number = words.pop(0) if re.fullmatch("[0-9]+", words[0]) else ""
        try:
            response = f"={number} {self._run(*words) or ''}"
        except _Failure as failure:
            response = f"?{number} {failure}"
        except Exception:  # a fault in a bot must not end the engine
            log.exception("The command failed")
            response = f"?{number} internal error"
        log.info("< %s", response)
        return response + "\n\n"

    def _run(self, name: str = "", /, *arguments: str) -> str | None:
        if name not in self._commands:
            raise _Failure("unknown command")
        try:
            inspect.signature(self._commands[name]).bind(*arguments)
        except TypeError:
            raise _Failure("syntax error") from None
        return self._commands[name](*arguments)

    def _turn_of(self, colour: str) -> State:
        """The state with this colour to move. GTP plays on after two passes."""
        state = with_turn(self.state, _player(colour))
        if state.is_over:
            nothing = state.board.region()
            return State(
                state.game, state.position, state, None, nothing, state.tally, state.agreed
            )
        return state

    def _names(self, points: Iterable[Point]) -> str:
        return " ".join(map(self.state.board.name, points))

    def _set_game(self, size: int | tuple[int, int], komi: float) -> None:
        self._game = games.go(size, self._ko, self._suicide, komi)

    def _do_protocol_version(self) -> str:
        return "2"

    def _do_name(self) -> str:
        return "capture-tutorial"

    def _do_version(self) -> str:
        return version("capture-tutorial")

    def _do_known_command(self, name: str) -> str:
        return "true" if name in self._commands else "false"

    def _do_list_commands(self) -> str:
        return "\n".join(self._commands)

    def _do_quit(self) -> None:
        self.has_quit = True

    def _do_boardsize(self, size: str) -> None:
        if not 1 <= _whole(size) <= MAX_SIZE:
            raise _Failure("unacceptable size")
        self._set_game(int(size), komi_of(self._game))
        self._do_clear_board()

    def _do_clear_board(self) -> None:
        self._states = [self._game.start()]

    def _do_komi(self, komi: str) -> None:
        self._set_game((self.state.board.rows, self.state.board.cols), _number(komi))

    def _do_play(self, colour: str, vertex: str) -> None:
        state = self._turn_of(colour)
        try:
            self._states.append(state.play(_vertex(vertex)))
        except IllegalMove:
            raise _Failure("illegal move") from None

    def _do_genmove(self, colour: str) -> str:
        state = self._turn_of(colour)
        self._states.append(state.play(self._bot(state)))
        return str(self.state.move)

    def _do_undo(self) -> None:
        if len(self._states) == 1:
            raise _Failure("cannot undo")
        self._states.pop()

    def _do_showboard(self) -> str:
        return "\n" + labelled(self.state.board)

    def _do_final_score(self) -> str:
        return AreaScoring(komi_of(self._game))(self.state.board, self.state.dead).margin

    def _do_final_status_list(self, status: str) -> str:
        """We do not judge life and death. A stone is alive unless a loaded record says not."""
        board, dead = self.state.board, self.state.dead
        stones = {"alive": board.pieces() - dead, "dead": dead, "seki": board.region()}
        if status.lower() not in stones:
            raise _Failure("syntax error")
        chosen = stones[status.lower()]
        return "\n".join(self._names(chain & chosen) for chain in board.chains(chosen))

    def _do_time_settings(self, main: str, period: str, stones: str) -> None:
        """Our bots answer within about a second, so they keep no clock."""
        _number(main), _number(period), _whole(stones)

    def _do_time_left(self, colour: str, seconds: str, stones: str) -> None:
        _player(colour), _number(seconds), _whole(stones)

    def _do_all_legal(self, colour: str) -> str:
        return self._names(move.end for move in self._turn_of(colour).legal_moves() if move.path)

    def _do_list_stones(self, colour: str) -> str:
        return self._names(self.state.board.pieces(_player(colour)))

    def _do_captures(self, colour: str) -> str:
        return str(self.state.captured[_player(colour)])

    def _do_loadsgf(self, path: str, before_move: str | None = None) -> None:
        stop = math.inf if before_move is None else _whole(before_move)
        try:
            if not os.path.isfile(path):  # a pipe or a terminal would block for good
                raise FileNotFoundError(path)
            record = sgf.load(path, ko=self._ko, suicide=self._suicide)
        except (OSError, ValueError) as error:
            log.info("%s", error)
            raise _Failure("cannot load file") from None
        history = record.steps[-1].state.history()
        last_at_move = {state.number: state for state in history if state.number < max(stop, 1)}
        self._states, self._game = list(last_at_move.values()), history[0].game

    def _do_fixed_handicap(self, count: str) -> str:
        board = self.state.board
        points = handicap_points(board.rows, _whole(count)) if board.rows == board.cols else []
        return self._handicap(points, "invalid number of stones")

    def _do_place_free_handicap(self, count: str) -> str:
        board, wanted = self.state.board, _whole(count)
        if not 2 <= wanted < len(board.points):
            return self._handicap([], "invalid number of stones")
        size = min(board.rows, board.cols)
        points = handicap_points(size, min(wanted, 9)) or handicap_points(size, min(wanted, 4))
        room = {
            p: min(p.row, p.col, board.rows - 1 - p.row, board.cols - 1 - p.col) * 2.0 + 1
            for p in board.points
        }
        for index in range(wanted):  # beyond the fixed points, take the one with the most room
            if index == len(points):
                points.append(max(room, key=room.__getitem__))
            del room[points[index]]
            room = {p: min(space, math.dist(p, points[index])) for p, space in room.items()}
        return self._handicap(points, "invalid number of stones")

    def _do_set_free_handicap(self, *vertices: str) -> None:
        board = self.state.board
        points = {board.point(vertex) for vertex in map(_vertex, vertices) if vertex in board}
        fine = 2 <= len(points) == len(vertices) < len(board.points)
        self._handicap(list(points) if fine else [], "bad vertex list")

    def _handicap(self, points: list[Point], if_none: str) -> str:
        if self.state.board.pieces():
            raise _Failure("board not empty")
        if not points:
            raise _Failure(if_none)
        self._states = [self._game.start(self.state.board.put(points, "X"), "O")]
        return self._names(points)
