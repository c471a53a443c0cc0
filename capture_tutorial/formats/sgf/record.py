"""A game record: an SGF tree replayed under the rules of Go."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from itertools import islice
from typing import Any

from ... import games
from ...core.board import Board
from ...core.grid import Point
from ...core.move import IllegalMove, Move, move_along
from ...core.outcome import outcome
from ...core.players import PLAYERS, Player
from ...core.referee import judge
from ...core.region import Region
from ...core.state import State, arranged, changed, with_turn
from ...games import Ko
from .header import Header, fault
from .syntax import Collection, Node, Property, SgfError

_PLAYERS: dict[str, Player] = {"B": "X", "W": "O", "1": "X", "2": "O"}
_SET_UP: dict[str, Player | None] = {"AE": None, "AB": "X", "AW": "O"}
_MOST_MARKS = 1000  # that are read from one list; a board has 625 points at most
_GO_WITHOUT_BANS = games.go(ko="none", suicide=True)
# A step's depth in the tree, and (depth, variation) for each turn off the first variation.
Place = tuple[int, tuple[tuple[int, int], ...]]


class Record:
    """One game of an SGF file. `steps` is its main line, and each step has its `variations`."""

    def __init__(self, file: Collection, number: int, ko: Ko, suicide: bool) -> None:
        self._file, self.number, self._ko, self._suicide = file, number, ko, suicide
        root, warnings = file.game(number)
        header = Header(root, file.text)
        game = games.go(header.size(), ko, suicide, header.komi())
        start = game.start(*header.start(game.start().board))
        self.games_in_file, self.warnings = len(file.starts), warnings + header.warnings
        self.info = header.info
        self.steps = Step(self, root, start).onwards()
        game.details.properties = header.kept
        last = self.steps[-1]
        agreed = last.state.agreed._replace(result=header.kept.get("RE", ""))
        last.state = changed(last.state, agreed=agreed)

    @classmethod
    def of(cls, state: State) -> Record:
        """Any game up to this state, for the viewer. It has one line, and no text behind it."""
        record, node = object.__new__(cls), Node()
        record.number = record.games_in_file = 1
        record.info, record.warnings, record.steps = {}, [], []
        for each in state.history():
            step = Step(record, Node(), each)
            step.move, step._node = each.move, node
            if each.move and each.move.path and each.previous:
                step.repeats = each.previous.times_seen(each.board) > 0
            if record.steps:
                record.steps[-1]._next[0] = step
            record.steps.append(step)
            if each is not state:
                node = node.add_child()
        return record

    @property
    def resigned(self) -> Player | None:
        """The player who did so at the end of the main line, if the result says so."""
        losers: dict[str, Player] = {"W+R": "X", "B+R": "O"}
        return losers.get(self.info.get("result", "").strip().upper()[:3])

    def other(self, number: int) -> Record:
        return Record(self._file, number, self._ko, self._suicide)

    def __reduce__(self) -> tuple[Any, ...]:
        """The text is read again, since pickle would follow the nodes until the stack ran out."""
        return _reread, (self._file.text, self.number, self._ko, self._suicide)

    def _point(self, board: Board, found: Property, letters: str) -> Point:
        if point := _point_at(board, letters):
            return point
        what = f"has {letters[:10]!r}, which is no point of this {board.cols}×{board.rows} board"
        raise fault(self._file.text, found, what)

    def _move(self, board: Board, found: Property) -> Move:
        values = found.values
        letters = "".join(next(values).split())
        if next(values, None) is not None:
            raise fault(self._file.text, found, "has more than one point")
        if not letters or (letters == "tt" and (board.rows < 20 or board.cols < 20)):
            return move_along(board.grid, ())
        return move_along(board.grid, (self._point(board, found, letters),))

    def _points(self, board: Board, found: Property) -> Iterator[Region]:
        """A list of points, in which aa:cc stands for a whole rectangle."""
        for value in filter(None, dict.fromkeys("".join(value.split()) for value in found.values)):
            first, _, last = value.partition(":")
            a, b = self._point(board, found, first), self._point(board, found, last or first)
            yield board.grid.rectangle(a, b)

    def __repr__(self) -> str:
        players = " against ".join(self.info.get(side) or "?" for side in ("black", "white"))
        return f"<Record: {players}, {self.steps[-1].state.number} moves>"


class Step:
    """One node of a record, and the state after it.

    `move` is None if the node has none. An illegal move is played all the same, as SGF
    requires, and `illegal` holds its refusal. `repeats` says that the move brought back a board.
    """

    __slots__ = ("_next", "_node", "_place", "_record", "illegal", "move", "repeats", "state")

    def __init__(self, record: Record, node: Node, state: State, where: Place = (0, ())) -> None:
        self._record, self._node, self._place = record, node, where
        self._next: dict[int, Step] = {}
        self.move: Move | None = None
        self.illegal: IllegalMove | None = None
        self.repeats = False
        board = state.board
        for found in node.properties:
            if found.name in _SET_UP:
                board = board.put(record._points(board, found), _SET_UP[found.name])
        if board is not state.board:
            state = arranged(state, state.position._replace(board=board))
        if node.move:
            self.move = record._move(board, node.move)
            before = with_turn(state, _PLAYERS[node.move.name])
            try:
                state = judge(before, self.move)
            except IllegalMove as refusal:
                self.illegal, state = refusal.with_traceback(None), as_in_go(before, self.move)
            self.repeats = not self.move.is_pass and before.times_seen(state.board) > 0
        if turn := node.get("PL"):
            state = with_turn(state, _PLAYERS.get(turn.text.upper()[:1], state.to_play))
        elif not node.move and (coming := _first_move(node)):
            state = with_turn(state, _PLAYERS[coming.name])
        self.state = state
        if node.get("TB") or node.get("TW"):
            self.state = state.with_dead(self.dead)

    def marked(self, name: str) -> Region:
        """The points of a property such as TR. A mark that is off the board is left out."""
        board = self.state.board
        points = board.region()
        for found in (each for each in self._node.properties if each.name == name):
            for value in islice(found.values, _MOST_MARKS):
                first, _, last = "".join(value.split()).partition(":")
                if (a := _point_at(board, first)) and (b := _point_at(board, last or first)):
                    points |= board.grid.rectangle(a, b)
        return points

    @property
    def dead(self) -> Region:
        """The stones that stand in the other side's territory."""
        board = self.state.board
        return (board.pieces("X") & self.marked("TW")) | (board.pieces("O") & self.marked("TB"))

    @property
    def labels(self) -> dict[Point, str]:
        """LB names its texts, and the older L stands for a, b, c and so on."""
        labels = {}
        for found in (each for each in self._node.properties if each.name in ("LB", "L")):
            for index, value in enumerate(islice(found.values, _MOST_MARKS)):
                letters, _, text = value.partition(":")
                text = Property("", f"[{text}]", 0).line if found.name == "LB" else chr(97 + index)
                if point := _point_at(self.state.board, letters.strip()):
                    labels[point] = text
        return labels

    def choices(self) -> dict[Point, int]:
        """Where each variation that begins with a stone puts it, without playing any."""
        points: dict[Point, int] = {}
        for index, node in enumerate(self._node.children[:_MOST_MARKS]):
            with contextlib.suppress(SgfError):
                found = _first_move(node)
                if found and (move := self._record._move(self.state.board, found)).path:
                    points.setdefault(move.end, index)
        return points

    @property
    def next_player(self) -> Player:
        """As `state.to_play`, unless the record has one side move twice running."""
        coming = self._node.children and self._node.children[0].move
        return _PLAYERS[coming.name] if coming else self.state.to_play

    @property
    def on_main_line(self) -> bool:
        return not self._place[1]

    @property
    def comment(self) -> str:
        return "\n".join(found.text for found in self._node.properties if found.name == "C")

    @property
    def forks(self) -> int:
        """How many variations there are, without playing any."""
        return len(self._node.children)

    @property
    def variations(self) -> list[Step]:
        """What may come next. The first is the main line."""
        return [self.child(index) for index in range(self.forks)]

    def child(self, index: int) -> Step:
        if index not in self._next:
            depth, turns = self._place
            where = depth + 1, (*turns, (depth, index)) if index else turns
            self._next[index] = Step(self._record, self._node.children[index], self.state, where)
        return self._next[index]

    def onwards(self) -> list[Step]:
        """This step and those after it, taking the first variation at each fork."""
        line = [self]
        while line[-1]._node.children:
            line.append(line[-1].child(0))
        return line

    def __reduce__(self) -> tuple[Any, ...]:
        return _step_at, (self._record, self._place)

    def __repr__(self) -> str:
        return f"<Step: move {self.state.number}, {self.move}>" if self.move else "<Step: no move>"


def _point_at(board: Board, letters: str) -> Point | None:
    if len(letters) != 2:
        return None
    point = Point(ord(letters[1]) - ord("a"), ord(letters[0]) - ord("a"))
    return point if 0 <= point.row < board.rows and 0 <= point.col < board.cols else None


def _first_move(node: Node) -> Property | None:
    """This node's, or that of one soon after it: a comment often has a node to itself."""
    for _ in range(10):
        if node.move or not node.children:
            break
        node = node.children[0]
    return node.move


def _reread(text: str, number: int, ko: Ko, suicide: bool) -> Record:
    return Record(Collection(text), number, ko, suicide)


def _step_at(record: Record, where: Place) -> Step:
    depth, turns = where[0], dict(where[1])
    on_main_line = min(turns, default=depth)
    step = record.steps[on_main_line]
    for level in range(on_main_line, depth):
        step = step.child(turns.get(level, 0))
    return step


def as_in_go(before: State, move: Move) -> State:
    """Overwrite the point, capture, then lift the stone's own chain if it has no liberty."""
    after = outcome(_GO_WITHOUT_BANS.start(before.board.put(move.end, None), before.to_play), move)
    x, o = (before.captured[player] + after.captured[player] for player in PLAYERS)
    return State(before.game, after.position, before, move, after.taken, (x, o))
