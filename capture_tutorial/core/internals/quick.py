"""The referee that every game gets: the same answers as `Referee`, with fewer moves tried.

Only ready-made bans are screened. A user's ban is asked about every move.
"""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from ..contract import Rule
from ..move import Move
from ..notation import placements_in
from ..outcome import outcome
from ..referee import Referee, objection, offered, open_points, stopped_if_stuck
from ..region import Region
from ..state import State
from .bitboards import sides
from .cache import is_known_legal, open_moves
from .lookahead import ASKING, ask


class Screened(NamedTuple):
    """What a ban says of placing a piece on each empty point. It allows any point in neither."""

    doubtful: Region
    refused: Region


Screen = Callable[[State], Screened | None]  # None if it cannot tell without trying
Filter = Callable[[State, list[Move]], list[Move]]  # of all the moves, those that the ban allows
Ban = TypeVar("Ban", bound=Rule)


class Faster(NamedTuple):
    """What a ready-made ban declares about itself."""

    ban: Rule | None = None
    screen: Screen | None = None
    filter: Filter | None = None


def screened_by(screen: Screen) -> Callable[[Ban], Ban]:
    """Declare how a ban judges every placement at once."""

    def declare(ban: Ban) -> Ban:
        vars(ban)["faster"] = Faster(ban, screen=screen)
        return ban

    return declare


def filtered_by(keep: Filter) -> Callable[[Ban], Ban]:
    """Declare how a ban that compares the moves judges them all at once."""

    def declare(ban: Ban) -> Ban:
        vars(ban)["faster"] = Faster(ban, filter=keep)
        return ban

    return declare


def _declared(ban: Rule) -> Faster:
    """`functools.wraps` copies a declaration to a user's function, of which it is not true."""
    faster = getattr(ban, "faster", None)
    return faster if isinstance(faster, Faster) and faster.ban is ban else Faster()


class QuickReferee(Referee):
    def __getstate__(self) -> dict[str, Any]:
        """Leave the screens out of a pickle, so that their names are free to change."""
        return {k: v for k, v in vars(self).items() if k not in ("_screens", "_filters")}

    @cached_property
    def _screens(self) -> list[Screen | None]:
        return [_declared(ban).screen for ban in self.game.bans]

    @cached_property
    def _filters(self) -> list[Filter | None]:
        return [_declared(ban).filter for ban in self.game.bans]

    @cached_property
    def _lists_at_once(self) -> bool:
        return bool(self.game.bans) and (any(self._filters) or all(self._screens))

    def judge(self, state: State, move: Move) -> State:
        if is_known_legal(state, move):
            return stopped_if_stuck(outcome(state, move))
        return super().judge(state, move)

    def board_moves(self, state: State) -> Iterable[Move]:
        if not ASKING.get():
            if any(self._filters):
                return self._filtered(state)
            is_plain = not (self.game.moves or self.game.lifts or self.game.has_choices)
            if is_plain and (screened := self._screened(state)) is not None:
                return placements_in(screened)
        return super().board_moves(state)

    def can_move(self, state: State) -> bool:
        if self._lists_at_once:
            return bool(open_moves(state))  # the whole list is made at once, and will be wanted
        return super().can_move(state)

    def _filtered(self, state: State) -> list[Move]:
        moves, others = list(offered(state)), []
        for ban, keep in zip(self.game.bans, self._filters, strict=True):
            if keep:
                moves = keep(state, moves)
            else:
                others.append(ban)
        if not others:
            return moves
        return [move for move in moves if not objection(outcome(state, move), others)]

    def _screened(self, state: State) -> Region | None:
        """The legal points, if each ban has a screen that can tell."""
        screens = self._screens
        if not all(screens):
            return None
        grid, mine, theirs, _ = sides(state)
        game, points = self.game, open_points(state)._bits
        if screens and (game.effects or points & (mine | theirs)):
            return None
        for ban, screen in zip(game.bans, screens, strict=True):
            if not (screened := screen and screen(state)):
                return None
            points &= ~screened.refused._bits
            if doubtful := screened.doubtful._bits & points:
                for move in placements_in(Region(grid, doubtful)):
                    if ask(ban, outcome(state, move)):
                        points ^= move.landing._bits
        return Region(grid, points)
