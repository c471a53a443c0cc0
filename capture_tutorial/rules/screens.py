"""What each ready-made ban can say of a whole board at once, so that fewer moves are tried.

Each ban names its screen where it is defined. A screen only saves time: the ban is the rule.
"""

from functools import lru_cache, partial

from ..core.game import Game
from ..core.grid import SIDES
from ..core.internals.bitboards import each, sides
from ..core.internals.cache import history_of
from ..core.internals.quick import Screened
from ..core.region import Region
from ..core.state import State
from .captures import enclosed, flanked, hopped, remove, smothered

_ENEMIES_ONLY = (smothered, flanked, hopped, enclosed)
_AS_IN_GO = (remove(smothered),)


@lru_cache(maxsize=32)
def _spares_the_mover(game: Game) -> bool:
    """Whether it is known that no capture takes a piece of the mover's own."""
    finds = [find.func if type(find) is partial else find for find, *_ in game.captures]
    return all(any(find is known for known in _ENEMIES_ONLY) for find in finds)


def no_suicide(state: State) -> Screened:
    grid, mine, theirs, _ = sides(state)
    empty = grid.mask ^ mine ^ theirs
    with_liberty = empty & grid.spread(empty)  # a stone there has a liberty, whatever is captured
    shut = empty ^ with_liberty
    if shut and _spares_the_mover(state.game):
        shut &= ~grid.spread(grid.flood(mine, grid.spread(with_liberty)))
    refused = 0
    if shut and state.game.captures == _AS_IN_GO:
        for point in each(shut):
            air = empty ^ point
            if grid.sealed(mine | point, point, air):
                if not grid.sealed(theirs, grid.spread(point), air):
                    refused |= point
        shut = 0
    return Screened(Region(grid, shut), Region(grid, refused))


def ko(state: State) -> Screened | None:
    """To bring back the earlier board, a stone must go where that had one and this has none."""
    grid, mine, theirs, _ = sides(state)
    if not state.previous:
        return Screened(grid.nowhere, grid.nowhere)
    _, one, other, _ = sides(state.previous)
    if lost := (one | other) & ~(mine | theirs):
        return Screened(Region(grid, lost), grid.nowhere)
    return Screened(grid.nowhere, grid.nowhere) if _spares_the_mover(state.game) else None


def superko(state: State) -> Screened | None:
    if not _spares_the_mover(state.game):
        return None
    return Screened(history_of(state).ever_held[state.to_play], state.board.region())


def captures_only(state: State) -> Screened | None:
    """Scan from all the mover's pieces at once, if every capture is of a flanked line."""
    grid, mine, theirs, _ = sides(state)
    ends = 0
    for find, *_ in state.game.captures:
        directions = SIDES
        if isinstance(find, partial) and not find.args and find.keywords.keys() == {"directions"}:
            directions = find.keywords["directions"]
            find = find.func
        if find is not flanked:
            return None
        for rows, cols in grid.directions(directions):
            ends |= grid.beyond(mine, (-rows, -cols), theirs)
    return Screened(grid.nowhere, Region(grid, grid.mask & ~ends))


def must_capture(outcomes: list[State]) -> list[State]:
    return [after for after in outcomes if after.taken] or outcomes
