"""Seeded games of Go that are rich in kos, snapbacks and longer cycles, to check a ban with."""

import contextlib
import random
from collections import Counter
from collections.abc import Iterator

from .. import games
from ..core.board import Board
from ..core.game import Game
from ..core.move import IllegalMove
from ..core.players import PLAYERS
from ..core.state import State
from .games import Path, Script, move_of, random_game, script_of

FREE = games.go(ko="none")

# Each is a diagram, and moves from it with Black first. A fight may lean on the top and left
# edges only, since it is also played in the corner of a larger board.
FIGHTS = [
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


def fights_in(table: list[tuple[str, str]] = FIGHTS) -> list[Script]:
    scripts = []
    for diagram, moves in table:
        board = Board.from_text(diagram.replace("/", "\n"), "go")
        paths = [() if name == "pass" else (board.point(name),) for name in moves.split()]
        scripts.append(Script(board, "X", tuple(paths)))
    return scripts


def moved(script: Script, rng: random.Random, rows: int, cols: int) -> Script:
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


def alone(points: list[tuple[int, int]]) -> list[Path]:
    """One side plays these points, and the other passes after each but the last."""
    paths: list[Path] = [path for point in points for path in ((point,), ())]
    return paths[:-1]


def long_cycle(rows: int, cols: int) -> Script:
    """Each side in turn fills the board and is captured, until the first stone is alone again."""
    points = [(row, col) for row in range(rows) for col in range(cols)]
    paths = [(), *alone(points[1:-1]), (points[-1],), (), *alone(points[1:-1]), (points[0],)]
    return Script(Board(rows, cols, "go").put(points[0], "X"), "O", tuple(paths))


def _many_kos(count: int) -> Script:
    """Black takes each ko while White passes, and then White takes them all back."""
    board = Board.from_text("\n".join([".XO.", "XO.O"] * count + [".XO."]), "go")
    rows = range(1, 2 * count, 2)
    taking, retaking = ([(row, col) for row in rows] for col in (2, 1))
    return Script(board, "X", (*alone(taking), *alone(retaking)))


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
    rng, fights = random.Random(seed), fights_in()
    ends = [_as_far_as_allowed(game, fight) for fight in fights]
    for size in (0, 0, 0, 6, 9, 19):
        for fight in fights:
            elsewhere = moved(fight, rng, size, size)
            ends.append(_as_far_as_allowed(game, elsewhere))
            if size < 9:
                ends.append(random_game(game.start(elsewhere.board, elsewhere.to_play), rng, 10))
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
    cycles = [long_cycle(rows, cols) for rows, cols in [(3, 3), (3, 4), (5, 6), (9, 9)]]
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
