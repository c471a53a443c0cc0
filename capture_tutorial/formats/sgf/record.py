"""A game record: an SGF tree replayed under the rules of Go."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from ... import games
from ...core.board import Board
from ...core.game import State, edited, judge, outcome
from ...core.grid import MAX_SIZE, Point, Region
from ...core.move import IllegalMove, Move, move_along
from .syntax import Node, Property, SgfError, place

INFO = {"black": "PB", "white": "PW", "result": "RE", "name": "GN", "event": "EV", "date": "DT"}
_PLAYERS = {"B": "X", "W": "O", "1": "X", "2": "O"}
_SET_UP = {"AE": None, "AB": "X", "AW": "O"}
_ANYTHING_GOES = games.go(ko="none", suicide=True)


def board_size(root: Node, text: str) -> tuple[int, int]:
    """(rows, cols), once the record is known to be Go on a board that fits."""
    if (kind := root.get("GM")) and kind.text not in ("1", ""):
        raise _fault(text, kind, "says that this is a record of another game than Go")
    if not (size := root.get("SZ")) or not size.text:
        return 19, 19
    found = re.fullmatch(r"([0-9]{1,9})\s*(?::\s*([0-9]{1,9}))?", size.values[0].strip())
    if not found:
        raise _fault(text, size, "is not a board size")
    rows, cols = int(found[2] or found[1]), int(found[1])
    if not (1 <= rows <= MAX_SIZE and 1 <= cols <= MAX_SIZE):
        raise _fault(text, size, f"is refused: boards run from 1×1 to {MAX_SIZE}×{MAX_SIZE}")
    return rows, cols


def _fault(text: str, found: Property, what: str) -> SgfError:
    written = repr(found.raw[:30])[1:-1]  # control characters must not reach a terminal
    return SgfError(f"At {place(text, found.offset)}, {found.name}{written} {what}.")


class Record:
    """One game of an SGF file. `steps` is its main line, and each step has its `variations`."""

    def __init__(
        self, roots: list[Node], number: int, text: str, warnings: list[str], ko: str, suicide: bool
    ) -> None:
        if not 1 <= number <= len(roots):
            raise SgfError(f"There is no game {number}: the file holds {len(roots)}.")
        self._roots, self._number, self._text = roots, number, text
        self._options: tuple[Any, ...] = (warnings, ko, suicide)
        root = roots[number - 1]
        self.games_in_file, self.warnings = len(roots), list(warnings)
        self.info = {key: found.text for key, name in INFO.items() if (found := root.get(name))}
        game = games.go(board_size(root, text), ko, suicide, self._komi(root))
        self.steps = Step(self, root, game.start()).onwards()

    def _other(self, number: int) -> Record:
        return Record(self._roots, number, self._text, *self._options)

    def _komi(self, root: Node) -> float:
        written = (found.values[0].strip() if (found := root.get("KM")) else "") or "0"
        if re.fullmatch(r"[-+]?(?:[0-9]{1,6}[.,]?[0-9]*|\.[0-9]+)", written):
            return float(written.replace(",", "."))
        self.warnings.append(f"The komi {written[:20]!r} is not a number, and was taken as 0.")
        return 0.0

    def _point(self, board: Board, found: Property, letters: str) -> Point:
        if len(letters) == 2:
            point = Point(ord(letters[1]) - ord("a"), ord(letters[0]) - ord("a"))
            if 0 <= point.row < board.rows and 0 <= point.col < board.cols:
                return point
        what = f"has {letters[:10]!r}, which is no point of this {board.cols}×{board.rows} board"
        raise _fault(self._text, found, what)

    def _move(self, board: Board, found: Property) -> Move:
        if len(values := found.values) > 1:
            raise _fault(self._text, found, "has more than one point")
        letters = "".join(values[0].split())
        if not letters or (letters == "tt" and (board.rows < 20 or board.cols < 20)):
            return move_along(board._grid, ())
        return move_along(board._grid, (self._point(board, found, letters),))

    def _points(self, board: Board, found: Property) -> Iterator[Region]:
        """A list of points, in which aa:cc stands for a whole rectangle."""
        for value in filter(None, ("".join(value.split()) for value in found.values)):
            first, _, last = value.partition(":")
            a, b = self._point(board, found, first), self._point(board, found, last or first)
            yield board._grid.rectangle(a, b)

    def __repr__(self) -> str:
        players = " against ".join(self.info.get(side) or "?" for side in ("black", "white"))
        return f"<Record: {players}, {self.steps[-1].state.number} moves>"


class Step:
    """One node of a record, and the state after it.

    `move` is None if the node has none. An illegal move is played all the same, as SGF
    requires, and `illegal` holds its refusal. `repeats` says that the move brought back a board.
    """

    __slots__ = ("_next", "_node", "_record", "illegal", "move", "repeats", "state")

    def __init__(self, record: Record, node: Node, state: State) -> None:
        self._record, self._node = record, node
        self._next: dict[int, Step] = {}
        self.move: Move | None = None
        self.illegal: IllegalMove | None = None
        self.repeats = False
        board = state.board
        for found in node.properties:
            if found.name in _SET_UP:
                board = board.put(record._points(board, found), _SET_UP[found.name])
        state = edited(state, board)
        if node.move:
            self.move = record._move(board, node.move)
            before = edited(state, to_play=_PLAYERS[node.move.name])
            try:
                state = judge(before, self.move)
            except IllegalMove as refusal:
                self.illegal, state = refusal.with_traceback(None), _force(before, self.move)
            self.repeats = not self.move.is_pass and before.times_seen(state.board) > 0
        elif turn := node.get("PL"):
            state = edited(state, to_play=_PLAYERS.get(turn.text.upper()[:1]))
        elif node.children and node.children[0].move:
            state = edited(state, to_play=_PLAYERS[node.children[0].move.name])
        self.state = state

    @property
    def comment(self) -> str:
        return "\n".join(found.text for found in self._node.properties if found.name == "C")

    @property
    def variations(self) -> list[Step]:
        """What may come next. The first is the main line."""
        return [self._child(index) for index in range(len(self._node.children))]

    def _child(self, index: int) -> Step:
        if index not in self._next:
            self._next[index] = Step(self._record, self._node.children[index], self.state)
        return self._next[index]

    def onwards(self) -> list[Step]:
        """This step and those after it, taking the first variation at each fork."""
        line = [self]
        while line[-1]._node.children:
            line.append(line[-1]._child(0))
        return line

    def __repr__(self) -> str:
        return f"<Step: move {self.state.number}, {self.move}>" if self.move else "<Step: no move>"


def _force(before: State, move: Move) -> State:
    """Overwrite the point, capture, then lift the stone's own chain if it has no liberty."""
    after = outcome(_ANYTHING_GOES.start(before.board.put(move.end, None), before.to_play), move)
    x, o = (before.captured[player] + after.captured[player] for player in "XO")
    return State(before.game, after.board, after.to_play, before, move, after.taken, (x, o))
