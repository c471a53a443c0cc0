"""A game is a few plain functions. A state is one moment of a game being played."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Protocol

from . import display, messages
from .board import LOOKS, Board, opponent
from .contract import (
    SHAPES,
    Capture,
    Result,
    Rule,
    RuleError,
    as_region,
    as_result,
    as_routes,
    checked,
)
from .grid import Point, Region
from .history import History
from .move import IllegalMove, Move, MoveLike, Moves, move_along, read_move

if TYPE_CHECKING:
    from ..rules.scoring import AreaScoring

log = logging.getLogger("capture_tutorial")
PASSING = ("never", "always", "when stuck")


class Shortcut(Protocol):
    """A faster way to the answers that a game's rules give. Changing the rules drops it."""

    def moves(self, state: State) -> Iterable[Move]:
        """The legal moves, without the pass."""

    def play(self, state: State, move: Move) -> State | None:
        """The outcome of a move that is surely legal. None leaves it to the rules."""


@dataclass(frozen=True, eq=False, repr=False)
class Game:
    """The rules of a game. `contract.SHAPES` says what each kind of rule takes and returns.

    A move lands, then captures, then has its effects; the bans judge the outcome.
    Landing on a piece captures it. If no ending says otherwise, a side with no move loses.
    """

    name: str
    board: Board | str  # the start position
    moves: Sequence[Rule] = ()
    captures: Sequence[Capture] = ()
    bans: Sequence[Rule] = ()
    endings: Sequence[Rule] = ()
    _: KW_ONLY
    placements: Sequence[Rule] = ()
    effects: Sequence[Rule] = ()
    passing: str = "never"
    repetitions: int | None = 3  # the game is drawn when a position comes up this often
    look: str | None = None  # None takes the start board's
    avoid: Sequence[Rule] = ()
    scoring: AreaScoring | None = None
    _shortcut: Shortcut | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        for kind in SHAPES:
            object.__setattr__(self, kind, checked(kind, getattr(self, kind)))
        if not self.moves and not self.placements:
            raise ValueError("Nobody could move in this game. Give it moves or placements.")
        if self.passing not in PASSING:
            raise ValueError(f"passing is one of {PASSING}, not {self.passing!r}.")
        board = self.board if isinstance(self.board, Board) else Board.from_text(self.board)
        object.__setattr__(self, "look", self.look or board.look)
        object.__setattr__(self, "board", board.with_look(self.look or board.look))

    def start(self, board: Board | str | None = None, to_play: str = "X") -> State:
        """The first state: on the game's own board, or on any board or diagram."""
        board = self.board if board is None else board
        board = board if isinstance(board, Board) else Board.from_text(board)
        opponent(to_play)  # refuses anything but "X" and "O"
        board = board.with_look(self.look or board.look)
        return State(self, board, to_play, None, None, board.region(), (0, 0))

    def variant(self, **changes: Any) -> Game:
        """A copy with some rules changed: `games.hop().variant(bans=[must_capture])`."""
        game = replace(self, **changes)
        if changes.keys().isdisjoint({"moves", "placements", "captures", "effects", "bans"}):
            object.__setattr__(game, "_shortcut", self._shortcut)
        return game

    def __repr__(self) -> str:
        return f"<Game: {self.name}>"


def _read_only(name: str) -> Any:
    return property(attrgetter("_" + name))


_UNDECIDED: Any = ...


class State:
    """A position, whose turn it is, and how the game got here. `play` returns the next one."""

    game: Game = _read_only("game")
    board: Board = _read_only("board")
    to_play: str = _read_only("to_play")
    previous: State | None = _read_only("previous")
    move: Move | None = _read_only("move")  # the move that led here
    taken: Region = _read_only("taken")  # what that move removed or converted
    number: int = _read_only("number")  # how many moves have been played

    __slots__ = (
        *("_game", "_board", "_to_play", "_previous", "_move", "_taken", "_captured", "_number"),
        *("_result", "_moves", "_history"),  # worked out when first needed
    )

    def __init__(
        self,
        game: Game,
        board: Board,
        to_play: str,
        previous: State | None,
        move: Move | None,
        taken: Region,
        captured: tuple[int, int],
    ) -> None:
        self._game, self._board, self._to_play = game, board, to_play
        self._previous, self._move = previous, move
        self._taken, self._captured = taken, captured
        self._number: int = previous._number + (move is not None) if previous else 0
        self._result: Result | None = _UNDECIDED
        self._moves: tuple[Move, ...] | None = None
        self._history: History | None = None
        if previous and previous._previous:
            previous._previous._moves = None  # a long game does not keep its old lists of moves

    @property
    def captured(self) -> dict[str, int]:
        """How many pieces each player has removed or converted so far."""
        return {"X": self._captured[0], "O": self._captured[1]}

    def legal_moves(self) -> Sequence[Move]:
        return () if self.result else open_moves(self)

    def play(self, move: MoveLike) -> State:
        """The state after this move. A refused move raises IllegalMove, and changes nothing."""
        try:
            move = read_move(self._board._grid, move)
            if self.result:
                raise IllegalMove(f"The game is over. {messages.status(self)}", "game_over")
            after = judge(self, move)
        except IllegalMove as refusal:
            refusal.points = self.board.region(refusal.points)
            mover = messages.side(self.board, self.to_play)
            log.info("%s was refused (%s): %s", mover, refusal.reason, refusal)
            raise refusal.with_traceback(None) from None
        if log.isEnabledFor(logging.INFO):
            log.info("%s", messages.move_played(after))
        return after

    @property
    def result(self) -> Result | None:
        """The winner and the reason, or None while the game goes on."""
        if self._result is _UNDECIDED:
            self._result = None  # for now, so that an ending may ask for legal_moves()
            try:
                self._result = _decide(self)
            except BaseException:
                self._result = _UNDECIDED
                raise
        return self._result

    @property
    def is_over(self) -> bool:
        return self.result is not None

    @property
    def winner(self) -> str | None:
        return self.result.winner if self.result else None

    def history(self) -> list[State]:
        """Every state from the start to this one."""
        states = [self]
        while states[-1].previous:
            states.append(states[-1].previous)
        return states[::-1]

    def times_seen(self, board: Board, to_play: str | None = None) -> int:
        """How often this game has had this board, now included; optionally with this mover."""
        return history_of(self).count(board, to_play)

    def __deepcopy__(self, memo: object) -> State:
        return self

    def __repr__(self) -> str:
        return f"{self.board}\n{messages.status(self)}"

    _repr_mimebundle_ = display.as_picture


# The referee. These functions are not public, and they log nothing, so searches use them too.


def offered(state: State, starts: Iterable[Point] | None = None) -> Iterator[Move]:
    """The moves that the rules offer, before any ban: all of them, or those from `starts`."""
    game, board, grid = state.game, state.board, state.board._grid
    if starts is None:
        yield from (move_along(grid, (point,)) for point in _open_points(state))
    for start in board.pieces(state.to_play) if starts is None else starts:
        routes = [r for rule in game.moves for r in as_routes(rule, board, rule(board, start))]
        yield from (move_along(grid, (start, *route)) for route in dict.fromkeys(routes))


def _open_points(state: State) -> Region:
    board, points = state.board, None
    for rule in state.game.placements:
        found = as_region("placements", rule, board, rule(board, state.to_play))
        points = found if points is None else points | found
    return board.region() if points is None else points


def outcome(state: State, move: Move) -> State:
    """What the move would lead to, legal or not."""
    game, board, player = state.game, state.board, state.to_play
    taken, captured = board._grid.nowhere, state._captured
    if move.path:
        piece: str | None = player
        if move.start:
            piece, board = board[move.start], board.put(move.start, None)
        if board.owner(move.end):
            taken = board.region(move.end)
            captured = _credit(captured, board, taken)
        board = board.put(move.end, piece)
        for find, converts in game.captures:
            if found := as_region("captures", find, board, find(board, move)):
                found &= board.pieces(opponent(player) if converts else None)
                taken, captured = taken | found, _credit(captured, board, found)
                board = board.put(found, player if converts else None)
        for effect in game.effects:
            board = effect(board, move)
            if not isinstance(board, Board):
                raise RuleError("effects", effect, f"returned {board!r:.60}")
    return State(game, board, opponent(player), state, move, taken, captured)


def _credit(captured: tuple[int, int], board: Board, taken: Region) -> tuple[int, int]:
    """Each piece taken counts for its owner's opponent, whoever moved."""
    of_x = len(taken & board.pieces("X"))
    return captured[0] + len(taken) - of_x, captured[1] + of_x


def objection(after: State) -> IllegalMove | None:
    """What the first ban to refuse this outcome says."""
    for ban in after.game.bans:
        if verdict := ban(after):
            return messages.banned(ban, verdict, after)
    return None


def judge(state: State, move: Move) -> State:
    """The outcome of a move, or IllegalMove. It does not ask whether the game is over."""
    shortcut = state._game._shortcut
    if shortcut and (after := shortcut.play(state, move)):
        return after
    if state._moves and move in state._moves:
        return outcome(state, move)
    if not move.path:
        if state.game.passing == "always" or move in open_moves(state):
            return outcome(state, move)
        raise messages.no_pass(state)
    if move.start is None:
        if move.end not in _open_points(state):
            raise messages.cannot_place(state, move)
    elif state.board.owner(move.start) != state.to_play or not state.game.moves:
        raise messages.cannot_lift(state, move.start)
    elif move not in (others := list(offered(state, [move.start]))):
        raise messages.cannot_reach(state, move, others)
    after = outcome(state, move)
    if refusal := objection(after):
        raise refusal
    return after


def judge_written(state: State, move: MoveLike) -> State:
    """`judge` for a move in any of the forms that `State.play` takes."""
    return judge(state, read_move(state._board._grid, move))


def _board_moves(state: State) -> Iterable[Move]:
    game = state._game
    if game._shortcut:
        return game._shortcut.moves(state)
    return (m for m in offered(state) if not (game.bans and objection(outcome(state, m))))


def open_moves(state: State) -> tuple[Move, ...]:
    """The legal moves, if the game is not over."""
    if state._moves is None:
        moves, passing = tuple(_board_moves(state)), state._game.passing
        if passing == "always" or (
            passing == "when stuck"
            and not moves
            and any(_board_moves(outcome(state, move_along(state.board._grid, ()))))
        ):
            moves += (move_along(state.board._grid, ()),)
        state._moves = Moves(moves)
    return state._moves


def _decide(state: State) -> Result | None:
    game = state._game
    for ending in game.endings:
        if value := ending(state):
            return as_result(ending, value)
    # Without a shortcut, listing every move is slow, and one is enough to play on.
    can_move = game.passing == "always" or (not game._shortcut and any(_board_moves(state)))
    if not can_move and not open_moves(state):
        if game.passing == "when stuck":
            return Result(None, "neither side can move")
        lacks = "legal move" if state.board.pieces(state.to_play) else "piece left"
        loser = LOOKS[state.board.look][state.to_play]
        return Result(opponent(state.to_play), f"{loser} has no {lacks}")
    if game.repetitions and state.previous:  # ask the parent, whose History its children share
        if state.previous.times_seen(state.board, state.to_play) + 1 >= game.repetitions:
            return Result(None, f"the same position came up {game.repetitions} times")
    return None


def history_of(state: State) -> History:
    """The positions up to this one.

    A state takes over its nearest ancestor's History and adds to it, so that a long game
    pays a fixed price per move. An ancestor that is asked again builds a new one.
    """
    missing = []
    holder: State | None = state
    while holder and holder._history is None:
        missing.append(holder)
        holder = holder.previous
    history = (holder and holder._history) or History(state.board.region())
    if holder:
        holder._history = None
    for earlier in missing:
        history.add(earlier.board, earlier.to_play)
    state._history = history
    return history


def edited(
    state: State, board: Board | None = None, to_play: str | None = None, game: Game | None = None
) -> State:
    """The state changed by hand, as records and engines need. The game's history is kept."""
    game, to_play = game or state.game, to_play or state.to_play
    if board is not None and board != state.board:
        return State(game, board, to_play, state, None, board.region(), state._captured)
    if (game, to_play) == (state.game, state.to_play):
        return state
    return State(
        game, state.board, to_play, state.previous, state.move, state.taken, state._captured
    )
