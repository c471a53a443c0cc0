"""A state is one moment of a game being played."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from . import display, messages
from .board import Board
from .contract import Passing, Result, as_passing
from .grid import Point, Points
from .internals import cache
from .internals.lookahead import ask
from .move import IllegalMove, Move
from .notation import MoveLike
from .players import Player, opponent
from .position import NO_HANDS, Position
from .region import Region, read_only

if TYPE_CHECKING:
    from .game import Game

log = logging.getLogger("capture_tutorial")


class Agreed(NamedTuple):
    """What the players have settled about the end, which no rule decides."""

    resigned: Player | None = None
    dead: frozenset[Point] = frozenset()  # the stones that do not count
    result: str | None = None  # as a record gives it, if that record ends here


NOTHING_AGREED = Agreed()


class State(cache.Cached):
    """A position, and how the game got there. `play` returns the next one."""

    game: Game = read_only("game")
    board: Board = read_only("board")
    to_play: Player = read_only("to_play")
    turn: tuple[Move, ...] = read_only("turn")  # the moves of this turn so far
    previous: State | None = read_only("previous")
    move: Move | None = read_only("move")  # the move that led here
    taken: Region = read_only("taken")  # what that move removed or converted
    tally: tuple[int, int] = read_only("tally")  # all that X has taken so far, and all that O has
    number: int = read_only("number")  # how many moves have been played
    agreed: Agreed = read_only("agreed")

    __slots__ = (
        "_agreed",
        "_board",
        "_game",
        "_hands",
        "_move",
        "_number",
        "_previous",
        "_taken",
        "_tally",
        "_to_play",
        "_turn",
    )

    def __init__(
        self,
        game: Game,
        position: Position,
        previous: State | None,
        move: Move | None,
        taken: Region,
        tally: tuple[int, int],
        agreed: Agreed = NOTHING_AGREED,
    ) -> None:
        self._board, self._to_play, self._hands, self._turn = position
        self._game, self._previous, self._move = game, previous, move
        self._taken, self._tally, self._agreed = taken, tally, agreed
        self._number: int = previous._number if previous else 0
        if previous and move:
            self._number += 1
        self._verdict = self._moves = self._history = self._landings = None  # not worked out yet

    def play(self, move: MoveLike) -> State:
        """The state after this move. A refused move raises IllegalMove, and changes nothing.

        Playing on after a resignation takes it back.
        """
        if self._agreed is not NOTHING_AGREED and self.resigned:
            return self.resigned_by(None).play(move)
        try:
            referee = self._game.referee
            after = referee.play(self, referee.read(self, move))
        except IllegalMove as refusal:
            refusal.points = self.board.region(refusal.points)
            mover = messages.side(self.board, self.to_play)
            log.info("%s was refused (%s): %s", mover, refusal.reason, refusal)
            raise refusal.with_traceback(None) from None
        if log.isEnabledFor(logging.INFO):
            log.info("%s", messages.move_played(after))
        return after

    def legal_moves(self) -> Sequence[Move]:
        return () if cache.result_of(self) else cache.open_moves(self)

    @property
    def position(self) -> Position:
        return Position(self._board, self._to_play, self._hands, self._turn)

    @property
    def captured(self) -> dict[Player, int]:
        """How many pieces each player has removed or converted so far."""
        return {"X": self._tally[0], "O": self._tally[1]}

    @property
    def in_hand(self) -> dict[Player, int]:
        """How many pieces each player has still to place."""
        return {"X": self._hands[0], "O": self._hands[1]}

    @property
    def is_mid_turn(self) -> bool:
        """Whether the player to move has just moved, and goes again."""
        return bool(self._turn)

    @property
    def may_place(self) -> bool:
        """Whether the game's placements apply now. With pieces in hand, they last as those do."""
        game = self._game
        return bool(game.placements) and (game.in_hand is None or self.in_hand[self._to_play] > 0)

    @property
    def may_move(self) -> bool:
        """Whether the game's moves apply now. Most games have a side empty its hand first."""
        game = self._game
        if game.place_first and self._hands != NO_HANDS and self.in_hand[self._to_play]:
            return False
        return bool(game.moves)

    @property
    def passing(self) -> Passing:
        """The game's rule for passing, as it stands in this state."""
        rule = self._game.passing
        return rule if isinstance(rule, str) else as_passing(rule, ask(rule, self, "never"))

    @property
    def may_stop(self) -> bool:
        """Whether a pass would now give up an extra turn."""
        return bool(self._turn) and self.passing == "to stop"

    @property
    def resigned(self) -> Player | None:
        return self._agreed.resigned

    @property
    def dead(self) -> Region:
        """The stones that are marked as dead, and so are left out of the count."""
        return self._board.region(self._agreed.dead)

    def resigned_by(self, player: Player | None) -> State:
        """The same state, given up by this player. None takes a resignation back."""
        if player is not None:
            opponent(player)  # refuses anything but "X" and "O"
        return changed(self, agreed=self._agreed._replace(resigned=player))

    def with_dead(self, stones: Points) -> State:
        """The same state, with just these stones marked as dead."""
        dead = frozenset(self._board.region(stones) & self._board.pieces())
        if dead == self._agreed.dead:
            return self
        return changed(self, agreed=Agreed(self.resigned, dead))  # a record's result is void now

    @property
    def result(self) -> Result | None:
        """The winner and the reason, or None while the game goes on."""
        if loser := self._agreed.resigned:
            return Result(opponent(loser), f"{messages.side(self._board, loser)} resigned")
        return cache.result_of(self)

    @property
    def is_over(self) -> bool:
        return bool(self._agreed.resigned or cache.result_of(self))

    @property
    def winner(self) -> Player | None:
        result = self.result
        return result.winner if result else None

    def history(self) -> list[State]:
        """Every state from the start to this one."""
        states = [self]
        while states[-1].previous:
            states.append(states[-1].previous)
        return states[::-1]

    def times_seen(self, board: Board, to_play: Player | None = None) -> int:
        """How often this game has had this board, now included; optionally with this mover."""
        return cache.history_of(self).count(board, to_play)

    def __copy__(self) -> State:
        return self

    def __deepcopy__(self, memo: object) -> State:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        """A flat list, since pickle would follow `previous` until the stack ran out."""
        rows = [(s.game, s.position, s.move, s.taken, s.tally, s.agreed) for s in self.history()]
        return _linked, (rows,)

    def __repr__(self) -> str:
        return f"{self.board}\n{messages.status_and_hands(self)}"

    _repr_mimebundle_ = display.as_output


def _linked(rows: list[tuple[Any, ...]]) -> State | None:
    state = None
    for game, position, move, taken, tally, agreed in rows:
        state = State(game, position, state, move, taken, tally, agreed)
    return state


def _relinked(rows: list[tuple[Any, ...]]) -> State | None:
    """What a pickle from before 3.0 calls."""
    from ..formats.legacy import unpickled

    return unpickled(rows)


def changed(
    state: State,
    *,
    game: Game | None = None,
    position: Position | None = None,
    agreed: Agreed | None = None,
) -> State:
    """A state that stands in this one's place: the same move led to it."""
    game, position = game or state.game, position or state.position
    if game.in_hand is None:
        position = position._replace(hands=NO_HANDS)
    agreed = agreed or state.agreed
    if (game, agreed) == (state.game, state.agreed) and position == state.position:
        return state
    return State(game, position, state.previous, state.move, state.taken, state.tally, agreed)


def with_turn(state: State, player: Player) -> State:
    """The state in which this player begins a turn, whoever was to play."""
    if player == state.to_play and not state.turn:
        return state
    return changed(state, position=state.position._replace(to_play=player, turn=()))


def arranged(state: State, position: Position) -> State:
    """The state after a position is set up by hand, as in a record. The game's history is kept."""
    if position.board == state.board:
        return changed(state, position=position)
    return State(state.game, position, state, None, position.board.region(), state.tally)
