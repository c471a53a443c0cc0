"""A state is one moment of a game being played."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from . import display, messages
from .board import Board
from .contract import Result
from .grid import Point
from .internals import cache
from .move import IllegalMove, Move
from .notation import MoveLike
from .players import PLAYERS, Player
from .region import Region, read_only

if TYPE_CHECKING:
    from .game import Game

log = logging.getLogger("capture_tutorial")


class State(cache.Cached):
    """A position, whose turn it is, and how the game got here. `play` returns the next one."""

    game: Game = read_only("game")
    board: Board = read_only("board")
    to_play: Player = read_only("to_play")
    previous: State | None = read_only("previous")
    move: Move | None = read_only("move")  # the move that led here
    taken: Region = read_only("taken")  # what that move removed or converted
    tally: tuple[int, int] = read_only("tally")  # all that X has taken so far, and all that O has
    number: int = read_only("number")  # how many moves have been played

    __slots__ = (
        "_board",
        "_game",
        "_hands",
        "_move",
        "_number",
        "_previous",
        "_taken",
        "_tally",
        "_to_play",
    )

    def __init__(
        self,
        game: Game,
        board: Board,
        to_play: Player,
        previous: State | None,
        move: Move | None,
        taken: Region,
        captured: tuple[int, int],
    ) -> None:
        self._game, self._board, self._to_play = game, board, to_play
        self._previous, self._move = previous, move
        self._taken, self._tally = taken, captured
        self._number: int = previous._number if previous else 0
        if previous and move:
            self._number += 1
        self._verdict = self._moves = self._history = None  # not worked out yet
        if game.in_hand:
            self._hands = previous.in_hand if previous else dict.fromkeys(PLAYERS, game.in_hand)
            if previous and move and len(move.path) == 1:
                self._hands[previous._to_play] = max(0, self._hands[previous._to_play] - 1)

    def play(self, move: MoveLike) -> State:
        """The state after this move. A refused move raises IllegalMove, and changes nothing."""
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
    def captured(self) -> dict[Player, int]:
        """How many pieces each player has removed or converted so far."""
        return {"X": self._tally[0], "O": self._tally[1]}

    @property
    def in_hand(self) -> dict[Player, int]:
        """How many pieces each player has still to place."""
        return dict(self._hands) if self._game.in_hand else {"X": 0, "O": 0}

    @property
    def may_place(self) -> bool:
        """Whether the game's placements apply now. With pieces in hand, they last as those do."""
        game = self._game
        return bool(game.placements) and (game.in_hand is None or self.in_hand[self._to_play] > 0)

    @property
    def may_move(self) -> bool:
        """Whether the game's moves apply now: not until the hand is empty."""
        return bool(self._game.moves) and not (self._game.in_hand and self._hands[self._to_play])

    @property
    def may_stop(self) -> bool:
        """Whether a pass would now give up an extra turn, in a game where passing is "to stop"."""
        return self._game.passing == "to stop" and self.is_mid_turn

    @property
    def is_mid_turn(self) -> bool:
        """Whether the player to move has just moved, and goes again."""
        return bool(self._move and self._previous and self._previous._to_play == self._to_play)

    @property
    def result(self) -> Result | None:
        """The winner and the reason, or None while the game goes on."""
        return cache.result_of(self)

    @property
    def is_over(self) -> bool:
        return cache.result_of(self) is not None

    @property
    def winner(self) -> Player | None:
        result = cache.result_of(self)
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
        rows = [(s.game, s.board, s.to_play, s.move, s.taken, s.tally) for s in self.history()]
        return _relinked, (rows,)

    def __repr__(self) -> str:
        return f"{self.board}\n{messages.status(self)}"

    _repr_mimebundle_ = display.as_output


def _relinked(rows: list[tuple[Any, ...]]) -> State | None:
    state = None
    for game, board, to_play, move, taken, tally in rows:
        state = State(game, board, to_play, state, move, taken, tally)
    return state


def dead_in(state: State) -> frozenset[Point]:
    """The stones that the game's file marked as dead here."""
    return state.game.details.dead.get(state.board, frozenset())


def is_recorded_end(state: State) -> bool:
    """Whether the game's file ends here."""
    return state.game.details.end == (state.number, state.board)


def resigned_in(state: State) -> Player | None:
    """The player who, by the game's file, resigned here."""
    return state.game.details.resigned if is_recorded_end(state) else None


def edited(
    state: State,
    board: Board | None = None,
    to_play: Player | None = None,
    game: Game | None = None,
) -> State:
    """The state changed by hand, as records and engines need. The game's history is kept."""
    game, to_play = game or state.game, to_play or state.to_play
    if board is not None and board != state.board:
        return State(game, board, to_play, state, None, board.region(), state.tally)
    if (game, to_play) == (state.game, state.to_play):
        return state
    return State(game, state.board, to_play, state.previous, state.move, state.taken, state.tally)
