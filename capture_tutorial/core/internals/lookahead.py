"""Let a ban ask who has won, or what may be played, without being asked again itself.

Those answers depend on which moves are legal, which depends on the ban. So while a ban is
being asked, whatever it looks at is judged by the game's other bans. A rule for extra turns
or for passing is asked in the same way.
"""

from __future__ import annotations

from contextvars import ContextVar
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from ..contract import Rule

if TYPE_CHECKING:
    from ..game import Game
    from ..state import State

ASKING: ContextVar[tuple[int, ...]] = ContextVar("asking", default=())  # the bans, by id


def ask(ban: Rule, after: State, if_asked_again: object = None) -> Any:
    asking = ASKING.get()
    if id(ban) in asking:
        return if_asked_again
    token = ASKING.set((*asking, id(ban)))
    try:
        return ban(after)
    finally:
        ASKING.reset(token)


def without_asking_bans(state: State) -> State:
    """A copy to work on, so that the state itself remembers nothing from a game with fewer bans."""
    game = _without_rules(state.game, ASKING.get())
    if game is state.game:
        return state
    parts = state.position, state.previous, state.move, state.taken, state.tally, state.agreed
    return type(state)(game, *parts)


@lru_cache(maxsize=32)
def _without_rules(game: Game, asking: tuple[int, ...]) -> Game:
    if not {*map(id, game.bans), *map(id, game.extra_turns), id(game.passing)} & {*asking}:
        return game
    return game.variant(
        bans=[rule for rule in game.bans if id(rule) not in asking],
        extra_turns=[rule for rule in game.extra_turns if id(rule) not in asking],
        passing="never" if id(game.passing) in asking else game.passing,
    )
