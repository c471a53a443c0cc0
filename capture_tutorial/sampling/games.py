"""Find a short game in which something goes wrong. It works for any `Game`."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from itertools import product, zip_longest
from typing import NamedTuple

from ..core.board import Board
from ..core.game import Game
from ..core.move import IllegalMove, Move, move_along
from ..core.players import Player, opponent
from ..core.referee import advance
from ..core.state import State

Path = tuple[tuple[int, int], ...]  # the points that a move visits; none for a pass
_PAIRED = 24  # a game this short is also tried without each pair of its moves


class Script(NamedTuple):
    """A game with no rules attached, so that it can be tried under any, and on a smaller board."""

    board: Board
    to_play: Player
    paths: tuple[Path, ...]


def script_of(state: State) -> Script:
    start, *later = state.history()
    return Script(start.board, start.to_play, tuple(s.move.path for s in later if s.move))


def move_of(board: Board, path: Path) -> Move:
    return move_along(board.grid, tuple(map(board.point, path)))


def replayed(game: Game, script: Script) -> State | None:
    """The state at the end of the script, or None if the game refuses one of its moves."""
    state = game.start(script.board, script.to_play)
    try:
        for path in script.paths:
            state = game.referee.play(state, move_of(state.board, path))
    except IllegalMove:
        return None
    return state


def random_game(
    state: State,
    rng: random.Random,
    length: int,
    around_a_move: Callable[[], AbstractContextManager[None]] = nullcontext,
) -> State:
    """Up to `length` more moves, steered towards captures, retakes and boards seen before.

    A pass never follows a pass, since that ends many games before they have shown anything.
    """
    seen = {earlier.board for earlier in state.history()}
    emptied = state.board.region()
    for _ in range(length):
        with around_a_move():
            passed = state.move is not None and state.move.is_pass
            moves = [move for move in state.legal_moves() if move.path or not passed]
            if not moves:
                break
            empty = state.board.empty
            likely = emptied | empty - empty.neighbours()  # where retakes and most captures happen
            close = state.board.pieces(opponent(state.to_play)).neighbours()
            tried = [rng.choice(moves), *(move for move in moves[-1:] if move.is_pass)]
            for points, count in [(likely.bits, 4), (close.bits, 2)]:
                there = [move for move in moves if move.landing.bits & points]
                tried += rng.sample(there, min(len(there), count))
            options = [advance(state, move) for move in tried]
        (state,) = rng.choices(options, [_interest(after, seen) for after in options])
        seen.add(state.board)
        emptied |= state.taken
    return state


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
    least: int = 3,
    square: bool = False,
    effort: int = 12_000,
) -> Script:
    """Take away moves, start pieces, rows and columns, for as long as the script still fails.

    What `fails` is offered may hold illegal moves. With a `game`, early moves may become part
    of the start position. No side is cut below `least`. The search stops once it has offered
    about `effort` moves in all.
    """
    tried = {script}
    while True:
        for less in _simpler(script, game, least, square):
            if less in tried:
                continue
            tried.add(less)
            effort -= len(less.paths) + 2
            if effort < 0:
                return script
            if fails(less):
                script = less
                break
        else:
            return script


def _simpler(script: Script, game: Game | None, least: int, square: bool) -> Iterator[Script]:
    """The boldest cuts first."""
    board, _, paths = script
    count = len(paths)
    steps = [count >> halvings for halvings in range(1, count.bit_length())]
    for step in steps:
        yield script._replace(paths=paths[:-step])
        if game and (state := replayed(game, script._replace(paths=paths[:step]))):
            yield Script(state.board, state.to_play, paths[step:])
    yield from _cropped(script, least, square)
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
    for point in board.pieces():
        yield script._replace(board=board.put(point, None))


def _cropped(script: Script, least: int, square: bool) -> Iterator[Script]:
    """The script without a row or a column that no move visits; if `square`, without both."""
    board, visited = script.board, [point for path in script.paths for point in path]
    if not board.is_plain:
        return

    def spare(axis: int, size: int) -> list[int]:
        unused = set(range(size)) - {point[axis] for point in visited}
        busy = [point[axis] for point in (*board.pieces(), *visited)] or [0]
        farthest = sorted(unused, key=lambda line: (-min(abs(line - at) for at in busy), -line))
        return farthest if size > least else []

    rows, cols = spare(0, board.rows), spare(1, board.cols)
    if square:
        yield from (_without(script, row, col) for row, col in product(rows[:3], cols[:3]))
    else:
        yield from (_without(script, row, board.cols) for row in rows)
        yield from (_without(script, board.rows, col) for col in cols)


def _without(script: Script, row: int, col: int) -> Script:
    """A number just off the board takes nothing away."""
    old = script.board

    def moved(point: tuple[int, int]) -> tuple[int, int]:
        return point[0] - (point[0] > row), point[1] - (point[1] > col)

    board = Board(old.rows - (row < old.rows), old.cols - (col < old.cols), old.look)
    for point in old.pieces():
        if point.row != row and point.col != col:
            board = board.put(moved(point), old[point])
    return Script(board, script.to_play, tuple(tuple(map(moved, p)) for p in script.paths))
