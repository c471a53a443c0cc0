"""The referee that every game gets: the same answers as `Referee`, with fewer moves tried.

Only ready-made bans are screened. A user's ban is asked about every move.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..contract import Rule
from ..move import Move
from ..notation import placements_in
from ..referee import Referee, objection, offered, open_points, outcome
from ..region import Region
from ..state import State
from .cache import is_known_legal, open_moves
from .lookahead import ASKING


class Screened(NamedTuple):
    """What a ban says of placing a piece on each empty point. It allows any point in neither."""

    doubtful: Region
    refused: Region


# For each ready-made ban, by its id: what it says without trying, or None if it cannot tell.
SCREENS: dict[int, Callable[[State], Screened | None]] = {}
# For a ready-made ban that compares the moves: those of all the outcomes that it allows.
FILTERS: dict[int, Callable[[list[State]], list[State]]] = {}


class QuickReferee(Referee):
    def judge(self, state: State, move: Move) -> State:
        return outcome(state, move) if is_known_legal(state, move) else super().judge(state, move)

    def board_moves(self, state: State) -> Iterable[Move]:
        game = self.game
        if not ASKING.get():
            if any(id(ban) in FILTERS for ban in game.bans):
                return self._filtered(state)
            if not game.moves and (screened := self._screened(state)) is not None:
                return placements_in(screened)
        return super().board_moves(state)

    def can_move(self, state: State) -> bool:
        if self.game.bans and all(
            id(ban) in FILTERS or id(ban) in SCREENS for ban in self.game.bans
        ):
            return bool(open_moves(state))  # the list is cheap, and will be wanted
        return super().can_move(state)

    def _filtered(self, state: State) -> list[Move]:
        outcomes = [outcome(state, move) for move in offered(state)]
        others: list[Rule] = []
        for ban in self.game.bans:
            if id(ban) in FILTERS:
                outcomes = FILTERS[id(ban)](outcomes)
            else:
                others.append(ban)
        return [a.move for a in outcomes if a.move and not (others and objection(a))]

    def _screened(self, state: State) -> Region | None:
        """The legal points, if each ban has a screen that can tell."""
        screens = [SCREENS.get(id(ban)) for ban in self.game.bans]
        if not all(screens):
            return None
        points, doubtful = open_points(state), state.board.region()
        if screens and (self.game.effects or points & state.board.pieces()):
            return None
        for screen in screens:
            if not (screened := screen and screen(state)):
                return None
            points, doubtful = points - screened.refused, doubtful | screened.doubtful
        for move in placements_in(doubtful & points):
            if objection(outcome(state, move)):
                points -= move.landing
        return points
