"""Seeded games of Go that are rich in kos, snapbacks and longer cycles, to check rules with."""

from __future__ import annotations

import contextlib
import random
from collections import Counter
from collections.abc import Iterator
from itertools import product, zip_longest

from ... import games
from ...core.board import Board
from ...core.game import Game
from ...core.move import IllegalMove
from ...core.players import PLAYERS
from ...core.state import State
from ...sampling.games import Path, Script, move_of, random_game, script_of

STAGES = ("turns", "captures", "suicide", "ko")
GO, FREE = games.go(), games.go(ko="none")

# Each is a diagram, and moves from it with Black first. A fight may lean on the top and left
# edges only, since it is also played in the corner of a larger board.
_FIGHTS = [
    (".XO./XO.O/.XO.", "C2 B2"),  # a ko
    (".XO../XO.O./.XO../.....", "C3 E1 E2 B3 C3"),  # a threat, its answer, and the retake
    (".XO./XO.O/.XO.", "C2 pass B2"),  # filled after a pass
    (".XO../XO.O./.XO../.....", "C3 pass E1 B3 C3"),  # retaken after a pass
    (".XO./XO.O/.XO.", "C2 C2 B2"),  # tried after a move on an occupied point
    (".XO./XO.O/.XO.", "C2 A3 B2"),  # tried after a suicide
    (".XO./XO.O/.XO.", "C2 B2 B2 pass B2"),  # tried twice, and then filled
    (".XO./XO.O/.XO.", "C2 B2 B2"),
    ("O.O/XO./...", "B3 A3"),  # a ko in the corner
    ("..OO./OOXX./XX...", "B3 A3 B3"),  # a snapback
    ("XOO.O/.XXO./.....", "D3 C3"),  # two stones taken, and one taken back
    (".X.X/OOX./....", "A3 C3 B3"),  # send two and return one: a cycle of three moves
    (".XO...XO./XO.O.X.XO/.XO...XO.", "C2 G2 pass B2"),  # two kos
    (".XO./XO.O/.XO./X.XO/.XO./XO.O/.XO.", "C6 B4 C2 B6 C4 B2 C6"),  # a triple ko
]
# These are about captures and suicide alone.
_BLOWS = [
    ("..X../.XOX./XO.OX/.XOX./..X..", "C3"),  # four chains at once
    ("..X../.XOX./XO.OX/.X.X./.....", "C3"),
    ("..X../.XOX./...OX/...X./.....", "C3"),
    ("OOX/O.X/X..", "B2"),  # one chain, touched twice
    ("OOO/O.O/OOO", "B2"),
    ("..O../.OXO./OX.XO/.OXO./..O..", "C3"),  # a suicide of five stones
    ("..O../.OXO./OX.XO/.OXO./.....", "C3"),  # one of the four chains can breathe
]


def _fights(table: list[tuple[str, str]] = _FIGHTS) -> list[Script]:
    scripts = []
    for diagram, moves in table:
        board = Board.from_text(diagram.replace("/", "\n"), "go")
        paths = [() if name == "pass" else (board.point(name),) for name in moves.split()]
        scripts.append(Script(board, "X", tuple(paths)))
    return scripts


def _moved(script: Script, rng: random.Random, rows: int, cols: int) -> Script:
    """The same fight in any corner of a larger board, perhaps turned, and with either colour."""
    flip, up, left, swap = (rng.random() < 0.5 for _ in range(4))
    rows, cols = max(rows, script.board.rows), max(cols, script.board.cols)

    def at(point: tuple[int, int]) -> tuple[int, int]:
        row, col = (
            rows - 1 - point[0] if up else point[0],
            cols - 1 - point[1] if left else point[1],
        )
        return (col, row) if flip else (row, col)

    board = Board(cols, rows, "go") if flip else Board(rows, cols, "go")
    players = PLAYERS[::-1] if swap else PLAYERS
    for old, new in zip(PLAYERS, players, strict=True):
        board = board.put([at(point) for point in script.board.pieces(old)], new)
    return Script(board, players[0], tuple(tuple(map(at, path)) for path in script.paths))


def _alone(points: list[tuple[int, int]]) -> list[Path]:
    """One side plays these points, and the other passes after each but the last."""
    paths: list[Path] = [path for point in points for path in ((point,), ())]
    return paths[:-1]


def _long_cycle(rows: int, cols: int) -> Script:
    """Each side in turn fills the board and is captured, until the first stone is alone again."""
    points = [(row, col) for row in range(rows) for col in range(cols)]
    paths = [(), *_alone(points[1:-1]), (points[-1],), (), *_alone(points[1:-1]), (points[0],)]
    return Script(Board(rows, cols, "go").put(points[0], "X"), "O", tuple(paths))


def _many_kos(count: int) -> Script:
    """Black takes each ko while White passes, and then White takes them all back."""
    board = Board.from_text("\n".join([".XO.", "XO.O"] * count + [".XO."]), "go")
    rows = range(1, 2 * count, 2)
    taking, retaking = ([(row, col) for row in rows] for col in (2, 1))
    return Script(board, "X", (*_alone(taking), *_alone(retaking)))


def _as_far_as_allowed(game: Game, script: Script) -> State:
    state = game.start(script.board, script.to_play)
    for path in script.paths:
        try:
            state = game.referee.play(state, move_of(state.board, path))
        except IllegalMove:
            break
    return state


def ban_questions(game: Game, seed: str) -> list[Script]:
    """Games that `game` allows up to their last move, a stone that a ban is to be asked about."""
    rng, fights = random.Random(seed), _fights()
    ends = [_as_far_as_allowed(game, fight) for fight in fights]
    for size in (0, 0, 0, 6, 9, 19):
        for fight in fights:
            moved = _moved(fight, rng, size, size)
            ends.append(_as_far_as_allowed(game, moved))
            if size < 9:
                ends.append(random_game(game.start(moved.board, moved.to_play), rng, 10))
    for cols in (3, 3, 4, 3, 3, 4):
        ends.append(random_game(game.start(Board(3, cols, "go")), rng, 40))
    found: dict[Script, None] = {}
    kinds: Counter[object] = Counter()
    for end in ends:
        latest: dict[Board, int] = {}
        for state in end.history():
            latest[state.board] = state.number
            for after in _tempting(state, rng):
                back = after.number - latest[after.board] if after.board in latest else 0
                kind = (back, back == after.number, state.board.rows > 8, *_shape(state, after))
                kinds[kind] += 1
                if kinds[kind] <= (8 if back else 3):
                    found[script_of(after)] = None
    cycles = [_long_cycle(rows, cols) for rows, cols in [(3, 3), (3, 4), (5, 6), (9, 9)]]
    for cycle in [*cycles, *map(_many_kos, range(2, 8))]:
        stone_before = len(cycle.paths) - (1 if cycle.paths[-2] else 2)
        found |= {cycle: None, cycle._replace(paths=cycle.paths[:stone_before]): None}
    return sorted(found, key=lambda script: len(script.paths))


def _tempting(state: State, rng: random.Random) -> Iterator[State]:
    """Stones, ko aside, on the points of recent captures, in holes, and on one other point."""
    empty, earlier = state.board.empty, state.previous
    points = empty - empty.neighbours() | state.taken | (earlier.taken if earlier else ())
    for point in [*points & empty, *rng.sample(list(empty), 1)]:
        with contextlib.suppress(IllegalMove):
            yield FREE.referee.judge(state, move_of(state.board, (point,)))


def _shape(state: State, after: State) -> tuple[object, ...]:
    """What a rule that goes by shapes, and not by boards, might look at."""
    retake = after.move is not None and after.move.end in state.taken
    passed = state.move is not None and state.move.is_pass
    sizes = min(len(state.taken), 2), min(len(after.taken), 2)
    return (*sizes, retake, passed, min(state.number, 2), state.to_play)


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
        filled = _alone(points[:-1])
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
        stones = _alone([*chain])
        yield Script(board, "X", (*stones, *_alone([*liberties])))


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
    yield Script(Board(3, look="go"), "X", ((),))
    yield Script(Board(3, look="go"), "X", ((), ((0, 1),), ()))


def whole_games(seed: str) -> dict[str, list[Script]]:
    """Lists of tries from an empty square board, under the last stage that each one needs."""
    rng, scripts = random.Random(seed), []
    for fight in _fights(_FIGHTS + _BLOWS):
        size = max(fight.board.rows, fight.board.cols)
        for side in (size, rng.choice([size + 1, 9, 13, 19])):
            scripts.append(_from_nothing(_moved(fight, rng, side, side)))
    for size, length in [(2, 14), (3, 22), (3, 22), (4, 26)] * 3 + [(5, 32), (7, 30)]:
        end = random_game(GO.start(Board(size, look="go")), rng, length)
        scripts.append(_with_stumbles(end, rng))
    cycle = _long_cycle(3, 3)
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
