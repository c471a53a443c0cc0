"""Cache each state's result, legal moves, captures and history."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..contract import Result
from ..move import Move
from ..notation import Moves, MovesWithChoices
from .history import History
from .lookahead import ASKING, without_asking_bans

if TYPE_CHECKING:
    from ..outcome import Landing
    from ..state import State


_asking = ASKING.get


class Cached:
    """The base of State. Each of these is None until it is first needed."""

    __slots__ = ("_history", "_landings", "_moves", "_verdict")

    _verdict: tuple[Result | None] | None
    _moves: Moves | None
    _history: History | None
    _landings: dict[Move, list[Landing]] | None


def result_of(state: State) -> Result | None:
    if _asking():
        state = without_asking_bans(state)
    if state._verdict:
        return state._verdict[0]
    state._verdict = (None,)  # for now, so that an ending may ask for legal_moves()
    try:
        if result := state._game.referee.decide(state):
            state._verdict = (result,)
    except BaseException:
        state._verdict = None
        raise
    return result


def open_moves(state: State) -> Moves:
    """The moves that are legal if the game is not over."""
    if _asking():
        state = without_asking_bans(state)
    if state._moves is None:
        game = state._game
        if game.has_choices:
            state._moves = MovesWithChoices(game.referee.moves(state))
            state._moves.landings = landings_known(state)
        else:
            state._moves = Moves(game.referee.moves(state))
        if state._previous and state._previous._previous:
            state._previous._previous._moves = None  # a long game does not keep its old lists
    return state._moves


def landings_known(state: State) -> dict[Move, list[Landing]]:
    """Listing, judging and playing a move then share one call of each capture rule."""
    if state._landings is None:
        state._landings = {}
        if state._previous and state._previous._previous:
            state._previous._previous._landings = None
    return state._landings


def is_known_legal(state: State, move: Move) -> bool:
    return state._moves is not None and not _asking() and tuple.__contains__(state._moves, move)


def history_of(state: State) -> History:
    """The positions up to this one.

    A state takes over its nearest ancestor's History and adds to it, so that a long game
    takes constant time per move. An ancestor that is asked again builds a new one.
    """
    missing, history = [], None
    earlier: State | None = state
    while earlier and not history:
        if earlier._history:
            history, earlier._history = earlier._history, None
        else:
            missing.append(earlier)
            earlier = earlier._previous
    history = history or History(state.board.region())
    for earlier in missing:
        history.add(earlier._board, earlier._to_play)
    state._history = history
    return history
