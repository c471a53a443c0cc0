"""Where do these two rules differ? Search for a small position, or a short game, that shows it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from ..core.board import Board
from ..core.contract import Capture, Rule
from ..core.game import Game
from ..core.messages import counted, for_each_side, hands, is_plural, move_played, side, status
from ..core.move import IllegalMove, Move
from ..core.players import PLAYERS, Player
from ..core.position import Hands
from ..core.referee import judge
from ..drawing.picture import Picture, show
from ..sampling.games import Script, move_of
from .compare import GAME_LENGTH, Search, outcome_of
from .trial_games import arenas


@dataclass(frozen=True, repr=False)
class Difference:
    """From `board`, with `to_play` to move, the rules part at the last of `moves`."""

    board: Board
    to_play: Player
    moves: tuple[Move, ...]
    in_hand: Hands | None  # None if each game has its own
    _picture: Picture

    def __repr__(self) -> str:
        return repr(self._picture)

    def _repr_mimebundle_(self, **_: Any) -> Any:
        return self._picture._repr_mimebundle_()


def where_differ(
    first: Game | Capture | Rule, second: Game | Capture | Rule, tries: int = 2000, seed: int = 0
) -> Difference | None:
    """Compare two games or two rules, on `tries` random positions and then in random games.

    If they never differ it says what it tried and returns None, which is no proof.
    """
    pairs = list(zip(arenas(first), arenas(second), strict=False))
    searches = [Search(*pair, seed) for pair in pairs]
    share = -(-tries // len(searches))
    for search in searches:
        found = search.run(share)
        search.guarded.show_printed()
        if found:
            return _difference(search, found)
    positions, games = sum(s.positions for s in searches), sum(s.games for s in searches)
    errors = [error for search in searches for error in search.errors]
    if errors and not positions + games:
        raise errors[0]
    print(
        f"They agree on all {positions} random positions that were compared, and in "
        f"{counted(games, 'random game')} of up to {GAME_LENGTH} moves.\n"
        "That is no proof: they may differ where the search did not look."
    )
    if any(_have_unlike_boards(*pair) for pair in pairs):
        print(
            "Their boards differ, and that was not compared: both rules ran on the first's board."
        )
    if errors:
        print(
            f"{len(errors)} more were left out, because a rule failed there. "
            f"The first error was {type(errors[0]).__name__}: {errors[0]}"
        )
    return None


def _have_unlike_boards(first: Game, second: Game) -> bool:
    """In more than size, since plain boards of many sizes are tried."""
    one, other = first.start().board, second.start().board
    return one.grid is not other.grid and not (one.is_plain and other.is_plain)


def _difference(search: Search, script: Script) -> Difference:
    player = script.to_play
    board = script.board.with_look(script.board.look, search.pair[0].sides)
    *lead, last = moves = tuple(move_of(board, path) for path in script.paths)
    mover, s = side(board, player), "" if is_plural(board, player) else "s"
    caption = f"{mover} play{s} {', and the reply is '.join(map(str, moves))}."
    if len(moves) > 2:
        caption = f"{mover} start{s}: {', '.join(map(str, moves))}."
    if script.hands is not None:
        held = dict(zip(PLAYERS, script.hands, strict=True))
        caption += f"\nIn hand: {for_each_side(board, held)}"
    picture = show(board, caption, selected=moves[0].start, move=moves[0].path[-1:])
    for title, game in zip(("First", "Second"), search.pair, strict=True):
        state = script.start(game)
        for move in lead:
            state = judge(state, move)
        result, heading = outcome_of(state, last), f"{title} ({game.name}):"
        if isinstance(result, IllegalMove):
            picture += show(state.board, f"{heading} {result}", forbidden=last.path[-1:])
        else:
            ending = f" {status(result)}" if search.ends_may_differ or game.extra_turns else ""
            caption = f"{heading} {move_played(result)}{ending}\n{hands(result)}"
            picture += show(result, caption.strip())
    return Difference(board, player, moves, script.hands, picture)
