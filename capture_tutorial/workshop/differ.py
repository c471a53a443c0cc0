"""Where do these two rules differ? Search for the smallest position that tells them apart."""

from __future__ import annotations

import inspect
import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from .. import rules
from ..core.board import Board
from ..core.contract import Capture, Rule, name_of
from ..core.game import Game
from ..core.memory import open_moves
from ..core.messages import move_played, side, status
from ..core.move import IllegalMove, Move
from ..core.players import PLAYERS, Player
from ..core.referee import judge
from ..core.state import State
from ..drawing.picture import Picture, show
from ..rules.go import unlike_go
from ..search.positions import random_board, shrink

_CANDIDATES = 12  # shrinking can get stuck, so several finds are shrunk and the least is kept


@dataclass(frozen=True, repr=False)
class Difference:
    """From `board`, with `to_play` to move, the rules part at the last of `moves`."""

    board: Board
    to_play: Player
    moves: tuple[Move, ...]
    _picture: Picture

    def __repr__(self) -> str:
        return repr(self._picture)

    def _repr_mimebundle_(self, **_: Any) -> Any:
        return self._picture._repr_mimebundle_()


def where_differ(
    first: Game | Capture | Rule, second: Game | Capture | Rule, tries: int = 2000, seed: int = 0
) -> Difference | None:
    """Compare two games, two capture rules or two move rules on `tries` random positions.

    If they never differ it says so and returns None, which is evidence but no proof.
    """
    pair, rng = (_as_game(first), _as_game(second)), random.Random(seed)
    start, found, go = pair[0].start().board, [], not unlike_go(pair[0])
    for _ in range(tries):
        like = start if rng.random() < 0.05 else None
        board = random_board(rng, 6, start.look, like, go)
        if _parting(pair, board):
            found.append(shrink(board, lambda smaller: _parting(pair, smaller), go))
            if len(found) == _CANDIDATES:
                break
    if not found:
        print(f"They agree on all {tries} random positions.")
        return None
    board = min(found, key=lambda board: (len(board.points), len(board.pieces()), board.rows))
    return _difference(pair, board)


def _as_game(rule: Game | Capture | Rule) -> Game:
    """A bare rule is told by the name of its second argument, and set in the plainest game."""
    if isinstance(rule, Game):
        return rule
    function = rule.find if isinstance(rule, Capture) else rule
    names = list(inspect.signature(function).parameters) if callable(function) else []
    name, board = name_of(function), Board(5)
    if isinstance(rule, Capture) or names[1:2] == ["move"]:
        capture = rule if isinstance(rule, Capture) else rules.remove(rule)
        return Game(name, board, [rules.steps, rules.hops], [capture], placements=[rules.anywhere])
    if names[1:2] == ["start"]:
        return Game(name, board, [rule])
    if names[1:2] == ["player"]:
        return Game(name, board, placements=[rule])
    raise TypeError(
        f"{name} is neither a game nor a rule that takes (board, move), (board, start) or "
        "(board, player). Put it in a Game, and compare the games."
    )


def _after(state: State, move: Move) -> State | IllegalMove:
    try:
        return judge(state, move)
    except IllegalMove as refusal:
        return refusal


def _effect(after: State | IllegalMove, endings: bool) -> object:
    if isinstance(after, IllegalMove):
        return None
    return after.board, after.captured, endings and (after.is_over, after.winner)


def _partings(a: State, b: State, replies: bool) -> Iterator[tuple[Move, ...]]:
    endings = a.game.endings != b.game.endings
    captures = []
    for move in dict.fromkeys([*open_moves(a), *open_moves(b)]):
        one, other = _after(a, move), _after(b, move)
        if _effect(one, endings) != _effect(other, endings):
            yield (move,)
        elif isinstance(one, State) and isinstance(other, State) and one.taken:
            captures.append((move, one, other))
    if not replies or a.game.bans == b.game.bans:
        return
    for move, one, other in captures:
        if not one.is_over:  # a ban such as ko shows only in the reply to a capture
            yield from ((move, *rest) for rest in _partings(one, other, False))


def _parting(pair: tuple[Game, Game], board: Board) -> tuple[Player, tuple[Move, ...]] | None:
    for player in PLAYERS:
        if moves := next(
            _partings(pair[0].start(board, player), pair[1].start(board, player), True), None
        ):
            return player, moves
    return None


def _difference(pair: tuple[Game, Game], board: Board) -> Difference | None:
    if not (parting := _parting(pair, board)):
        return None
    player, moves = parting
    *lead, last = moves
    line = ", and the reply is ".join(map(str, moves))
    picture = show(
        board,
        f"{side(board, player)} plays {line}.",
        selected=moves[0].start,
        move=moves[0].path[-1:],
    )
    for title, game in zip(("First", "Second"), pair, strict=True):
        state = game.start(board, player)
        for move in lead:
            state = judge(state, move)
        after = _after(state, last)
        if isinstance(after, IllegalMove):
            picture += show(
                state.board, f"{title} ({game.name}): {after}", forbidden=last.path[-1:]
            )
        else:
            ending = f" {status(after)}" if pair[0].endings != pair[1].endings else ""
            picture += show(after, f"{title} ({game.name}): {move_played(after)}{ending}")
    return Difference(board, player, moves, picture)
