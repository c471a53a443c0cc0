"""Seeded games of Go, with refused tries among their moves, to check a whole referee with."""

from __future__ import annotations

import random
from collections.abc import Iterator
from itertools import product, zip_longest

from ... import games
from ...core.board import Board
from ...core.move import IllegalMove
from ...core.state import State
from ...sampling.games import Path, Script, move_of, random_game, script_of
from ...sampling.ko_fights import FIGHTS, alone, fights_in, long_cycle, moved

STAGES = ("turns", "captures", "suicide", "ko")
GO = games.go()

# Fights that are about captures and suicide alone.
_BLOWS = [
    ("..X../.XOX./XO.OX/.XOX./..X..", "C3"),  # four chains at once
    ("..X../.XOX./XO.OX/.X.X./.....", "C3"),
    ("..X../.XOX./...OX/...X./.....", "C3"),
    ("OOX/O.X/X..", "B2"),  # one chain, touched twice
    ("OOO/O.O/OOO", "B2"),
    ("..O../.OXO./OX.XO/.OXO./..O..", "C3"),  # a suicide of five stones
    ("..O../.OXO./OX.XO/.OXO./.....", "C3"),  # one of the four chains can breathe
]


def refereed(script: Script) -> list[tuple[State, int]] | None:
    """The state after each try, a refused one being skipped, and the stage that the try needs.

    None if a pass follows a pass.
    """
    state, steps = GO.start(script.board, script.to_play), []
    seen = {state.board}
    for path in script.paths:
        if not path and state.move and state.move.is_pass:
            return None
        if path and state.board[path[0]]:
            steps.append((state, 0))
            continue
        try:
            after = GO.referee.judge(state, move_of(state.board, path))
        except IllegalMove as refusal:
            steps.append((state, STAGES.index(refusal.reason)))
            continue
        steps.append((after, _stage_of(state, after, seen) if path else 0))
        state = after
        seen.add(state.board)
    return steps


def _stage_of(state: State, after: State, seen: set[Board]) -> int:
    """A legal stone belongs to a later stage if a wrong version of that rule might refuse it."""
    assert after.move
    earlier, point = state.previous, after.move.end
    if after.board in seen or point in state.taken or (earlier and point in earlier.taken):
        return 3
    if state.taken and after.taken:
        return 3
    if not state.board.neighbours(point) & state.board.empty:
        return 2
    return 1 if after.taken else 0


def _from_nothing(script: Script) -> Script:
    """The start position built stone by stone, on an empty square board with Black first."""
    board = script.board
    paths: list[Path] = []
    for black, white in zip_longest(board.pieces("X"), board.pieces("O")):
        paths += [(black,) if black else (), (white,) if white else ()]
    if script.to_play == "O":
        paths = [*paths, ()] if paths[-1] else paths[:-1]
    return Script(Board(max(board.rows, board.cols), look="go"), "X", (*paths, *script.paths))


def _with_stumbles(end: State, rng: random.Random) -> Script:
    """A legal game, with tries at occupied points, suicides and kos put in between its moves."""
    paths: list[Path] = []
    for state in end.history():
        if state.move:
            paths.append(state.move.path)
        board, empty = state.board, state.board.empty
        holes = empty - empty.neighbours()
        refused = list(holes - [m.end for m in state.legal_moves() if m.path] if holes else ())
        if board.pieces() and rng.random() < (0.4 if state.taken else 0.1):
            paths.append((rng.choice(list(board.pieces())),))
        rng.shuffle(refused)
        paths += [(p,) for p in refused if rng.random() < (0.8 if p in state.taken else 0.3)]
    return script_of(end)._replace(paths=tuple(paths))


def _wide_games() -> Iterator[Script]:
    """Every size, far corners, and long chains."""

    def game(size: int, black: list[tuple[int, int]], white: list[tuple[int, int]]) -> Script:
        paths = [(point,) if point else () for two in zip_longest(black, white) for point in two]
        return Script(Board(size, look="go"), "X", tuple(paths))

    for size in range(1, 26):
        last = size - 1
        yield game(size, [(0, last), (last, last)], [(last, 0), (0, 0)])
    yield from (game(size, [], []) for size in (1, 2, 3, 9))
    yield game(19, *([(row, col) for col in range(19)] for row in (18, 17)))
    for size in (
        2,
        3,
        4,
        6,
    ):  # one chain fills the board: it is captured, or it tries the last point
        points = [(row, col) for row in range(size) for col in range(size)]
        filled = alone(points[:-1])
        yield Script(Board(size, look="go"), "X", (*filled, (points[-1],)))
        if size < 6:
            yield Script(Board(size, look="go"), "X", (*filled, (), (points[-1],), (points[0],)))


def _surroundings(rng: random.Random) -> Iterator[Script]:
    """A chain of any shape loses its liberties one by one, while its owner passes.

    So a flood fill that misses a direction, or stops early, shows before suicide and ko come in.
    """
    for count in [2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 8] * 2:
        board = Board(5 if count < 5 else 7, look="go")
        chain = board.region(rng.choice(list(board)))
        while len(chain) < count:
            chain |= board.region(rng.choice(list(chain.neighbours() - chain)))
        liberties = list(chain.neighbours() - chain)
        rng.shuffle(liberties)
        stones = alone([*chain])
        yield Script(board, "X", (*stones, *alone([*liberties])))


def _taking_turns(rng: random.Random) -> Iterator[Script]:
    """Stones that never touch, with passes and tries at occupied points in every order."""
    for order in product(("stone", "pass", "black", "white"), repeat=3):
        size = rng.choice([5, 6])
        points = rng.sample(list(product(range(0, size, 2), range(0, size, 2))), 6)
        fixed: dict[str, Path] = {"pass": (), "black": (points[0],), "white": (points[1],)}
        paths = [fixed.get(kind, (point,)) for kind, point in zip(order, points[3:], strict=True)]
        tries = (fixed["black"], fixed["white"], *paths, (points[2],))
        if refereed(script := Script(Board(size, look="go"), "X", tries)):
            yield script
    for size in (7, 25):  # long games
        apart = product(range(0, size, 2), range(0, size, 2))
        yield Script(Board(size, look="go"), "X", tuple((point,) for point in apart))
    yield Script(Board(3, look="go"), "X", ((),))
    yield Script(Board(3, look="go"), "X", ((), ((0, 1),), ()))


def whole_games(seed: str) -> dict[str, list[Script]]:
    """Lists of tries from an empty square board, under the last stage that each one needs."""
    rng, scripts = random.Random(seed), []
    for fight in fights_in(FIGHTS + _BLOWS):
        size = max(fight.board.rows, fight.board.cols)
        for side in (size, rng.choice([size + 1, 9, 13, 19])):
            scripts.append(_from_nothing(moved(fight, rng, side, side)))
    for size, length in [(2, 14), (3, 22), (3, 22), (4, 26)] * 3 + [(5, 32), (7, 30)]:
        end = random_game(GO.start(Board(size, look="go")), rng, length)
        scripts.append(_with_stumbles(end, rng))
    cycle = long_cycle(3, 3)
    scripts.append(Script(Board(3, look="go"), "X", (((0, 0),), *cycle.paths)))
    found: dict[str, dict[Script, None]] = {name: {} for name in STAGES}
    wide = [*_wide_games(), *_taking_turns(rng), *_surroundings(rng)]
    for script in wide + scripts:
        stages = [stage for _, stage in refereed(script) or ()]
        ends = {len(stages)}
        if script not in wide:
            # Only the last board is compared, so a game is also cut where each idea comes in.
            ends |= {stages.index(stage) + 1 for stage in stages if stage}
            plain = next((at for at, stage in enumerate(stages) if stage > 1), len(stages))
            if 1 in stages[:plain]:
                ends.add(plain)
        for end_at in sorted(ends):
            name = STAGES[max(stages[:end_at], default=0)]
            found[name][script._replace(paths=script.paths[:end_at])] = None
    return {
        name: sorted(found[name], key=lambda script: (script.board.rows < 3, len(script.paths)))
        for name in STAGES
    }
