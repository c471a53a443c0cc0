"""What each ready-made ban can say of a whole board at once, so that fewer moves are tried.

Each ban names its screen where it is defined. A screen only saves time: the ban is the rule.
"""

from functools import lru_cache, partial

from ..core.game import Game
from ..core.grid import SIDES, Direction
from ..core.internals.bitboards import each, sides
from ..core.internals.cache import history_of
from ..core.internals.quick import Screened
from ..core.move import Move
from ..core.outcome import landings
from ..core.region import BitGrid, Region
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
            air, near = empty ^ point, grid.spread(point)
            if not near & mine or grid.sealed(mine | point, point, air):
                if not grid.sealed(theirs, near, air):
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
        can_be_put_back = lost.bit_count() == 1
        return Screened(Region(grid, lost if can_be_put_back else 0), grid.nowhere)
    return Screened(grid.nowhere, grid.nowhere) if _spares_the_mover(state.game) else None


def superko(state: State) -> Screened | None:
    if not _spares_the_mover(state.game):
        return None
    return Screened(history_of(state).ever_held[state.to_play], state.board.region())


@lru_cache(maxsize=32)
def _ways_back(game: Game, grid: BitGrid) -> list[Direction] | None:
    """The opposite of each direction in which the game flanks. None if it captures otherwise."""
    ways = []
    for find, *_ in game.captures:
        directions = SIDES
        if isinstance(find, partial) and not find.args and find.keywords.keys() == {"directions"}:
            directions = find.keywords["directions"]
            find = find.func
        if find is not flanked:
            return None
        ways += [(-down, -right) for down, right in grid.directions(directions)]
    return ways


def captures_only(state: State) -> Screened | None:
    """Scan from all the mover's pieces at once, if every capture is of a flanked line."""
    grid, mine, theirs, _ = sides(state)
    if (ways := _ways_back(state.game, grid)) is None:
        return None
    return Screened(grid.nowhere, Region(grid, grid.mask & ~grid.beyond(mine, ways, theirs)))


def must_capture(state: State, moves: list[Move]) -> list[Move]:
    return [move for move in moves if move.choice or landings(state, move)[0].taken] or moves
