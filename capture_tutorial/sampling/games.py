"""Random games, and shorter versions of a game. Both work for any `Game`."""

from __future__ import annotations

import operator
import random
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product, zip_longest
from typing import Any, NamedTuple

from ..core.board import Board
from ..core.game import Game
from ..core.move import IllegalMove, Move, move_along
from ..core.players import Player, opponent
from ..core.position import Hands
from ..core.referee import advance
from ..core.region import Region
from ..core.state import State
from .reshaping import reshaped
from .shrinking import crops, halvings, shrink, with_fewer_pieces

# The points that a move visits; none for a pass. A choice follows them, after `_TAKING`.
Path = tuple[tuple[int, int], ...]
_TAKING = (-1, -1)
_PAIRED = 24  # a game this short is also tried without each pair of its moves


class Script(NamedTuple):
    """A game with no rules attached, so that it can be tried under any, and on a smaller board."""

    board: Board
    to_play: Player
    paths: tuple[Path, ...]
    hands: Hands | None = None  # None for the game's own

    def start(self, game: Game) -> State:
        return game.start(self.board, self.to_play, None if game.in_hand is None else self.hands)


def script_of(state: State) -> Script:
    start, *later = state.history()
    return Script(start.board, start.to_play, tuple(path_of(s.move) for s in later if s.move))


def path_of(move: Move) -> Path:
    return (*move.path, _TAKING, move.choice) if move.choice else move.path


def move_of(board: Board, path: Path) -> Move:
    if _TAKING in path:
        return move_of(board, path[:-2]).taking(board.point(path[-1]))
    return move_along(board.grid, tuple(map(board.point, path)))


def replayed(game: Game, script: Script) -> State | None:
    """The state at the end of the script, or None if the game refuses one of its moves."""
    state = script.start(game)
    try:
        for path in script.paths:
            state = game.referee.play(state, move_of(state.board, path))
    except IllegalMove:
        return None
    return state


def random_game(
    state: State, rng: random.Random, length: int, call: Callable[..., Any] = operator.call
) -> State:
    """Up to `length` more moves, steered towards captures, retakes and boards seen before.

    The rules are asked through `call`, once a move, so that a caller can guard them.
    """
    seen = {earlier.board for earlier in state.history()}
    emptied = state.board.region()
    for _ in range(length):
        if not (options := call(_some_next_states, state, emptied, rng)):
            break
        (state,) = rng.choices(options, [_interest(after, seen) for after in options])
        seen.add(state.board)
        emptied |= state.taken
    return state


def _some_next_states(state: State, emptied: Region, rng: random.Random) -> list[State]:
    """A pass never follows a pass, since that ends many games before they have shown anything."""
    passed = state.move is not None and state.move.is_pass
    moves = [move for move in state.legal_moves() if move.path or not passed]
    if not moves:
        return []
    empty = state.board.empty
    likely = emptied | empty - empty.neighbours()  # where retakes and most captures happen
    close = state.board.pieces(opponent(state.to_play)).neighbours()
    tried = [rng.choice(moves), *(move for move in moves[-1:] if move.is_pass)]
    for points, count in [(likely.bits, 4), (close.bits, 2)]:
        there = [move for move in moves if move.landing.bits & points]
        tried += rng.sample(there, min(len(there), count))
    return [advance(state, move) for move in tried]


def _interest(after: State, seen: set[Board]) -> float:
    if after.move is None or after.previous is None or after.move.is_pass:
        return 0.7
    if after.board in seen:
        return 30 if after.taken else 1  # pieces that only shuffle would soon draw the game
    if after.move.landing & after.previous.taken:
        return 12
    return 8 if after.taken else 1


def shrink_game(
    script: Script,
    fails: Callable[[Script], object],
    game: Game | None = None,
    *,
    square: bool = False,
    max_tries: int = 800,
) -> Script:
    """Take away moves, start pieces, rows and columns, for as long as the script still fails.

    What `fails` is offered may hold illegal moves. With a `game`, early moves may become part
    of the start position.
    """
    return shrink(script, partial(_smaller, game, square), fails, max_tries)


def _smaller(game: Game | None, square: bool, script: Script) -> Iterator[Script]:
    """The largest cuts come first."""
    board, _, paths, _ = script
    count = len(paths)
    steps = list(halvings(count // 2))
    for step in steps:
        yield script._replace(paths=paths[:-step])
        if game and (state := replayed(game, script._replace(paths=paths[:step]))):
            hands = None if game.in_hand is None else state.position.hands
            yield Script(state.board, state.to_play, paths[step:], hands)
    visited = [point for path in paths for point in path if point != _TAKING]
    for rows, cols in crops(board, visited, square=square) if board.is_plain else ():
        places = {(r, c): (rows.index(r), cols.index(c)) for r, c in visited} | {_TAKING: _TAKING}
        moved = tuple(tuple(places[point] for point in path) for path in paths)
        yield script._replace(board=reshaped(board, rows, cols), paths=moved)
    for step in [*(step - step % 2 for step in steps if step > 3), 2, 1]:
        for at in range(0, count - step + 1, step if step > 2 else 1):
            yield script._replace(paths=paths[:at] + paths[at + step :])
    if count <= _PAIRED:
        first, second = paths[::2], paths[1::2]
        for i, j in product(range(len(first)), range(len(second))):
            turns = zip_longest(first[:i] + first[i + 1 :], second[:j] + second[j + 1 :])
            yield script._replace(paths=tuple(p for turn in turns for p in turn if p is not None))
    for at in range(count):
        yield script._replace(paths=(*paths[:at], (), *paths[at + 1 :]))
    for less in with_fewer_pieces(board):
        yield script._replace(board=less)
