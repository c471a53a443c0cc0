"""Seeded games of Go that are rich in kos, snapbacks and longer cycles, to check rules with."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest

from .. import games
from ..core.board import Board
from ..core.game import Game
from ..core.move import IllegalMove
from ..core.players import PLAYERS
from ..core.state import State
from ..search.games import Path, Record, move_of, random_game, record_of

STAGES = ("turns", "captures", "suicide", "ko")
GO, FREE = games.go(), games.go(ko="none")

# Each is a diagram, and moves from it with Black first.
_FIGHTS = [
    (".XO./XO.O/.XO.", "C2 B2"),  # a ko
    (".XO../XO.O./.XO../.....", "C3 E1 E2 B3 C3"),  # a threat, its answer, and the retake
    (".XO./XO.O/.XO.", "C2 pass B2"),  # filled after a pass
    (".XO../XO.O./.XO../.....", "C3 pass E1 B3 C3"),  # retaken after a pass
    ("O.O/XO./...", "B3 A3"),  # a ko in the corner
    ("XX.../OOXX./..OO.", "B1 A1 B1"),  # a snapback
    ("...../.XXO./XOO.O", "D1 C1"),  # two stones taken, and one taken back
    (".X.O./OOXX./.....", "A3 C3 B3"),
    (".X.X./OOOXX/.....", "A3 pass C3"),
    ("X.O./.OXX/....", "B3 pass A2"),
    (".X.OX/OOXXX/.....", "A3 C3 B3"),
    (".X.O./XXOO./.....", ""),
    (".O.X./OOXX./.....", ""),
    (".XO...XO./XO.O.X.XO/.XO...XO.", "C2 G2 pass B2"),  # two kos
    (".XO...XO./XO.O.XO.O/.XO...XO.", "C2 pass H2 B2 pass G2"),
    (".XO./XO.O/.XO./X.XO/.XO./XO.O/.XO.", "C6 B4 C2 B6 C4 B2 C6"),  # a triple ko
]


def _sending_two() -> list[Record]:
    """Black adds a stone, White takes two, Black takes one: the board of three moves before."""
    board = Board.from_text(".X.OX\nOOXXX\n.....", "go").put((0, 3), "X").put((0, 4), None)
    return [Record(board, "X", (((0, 0),), ((0, 2),), ((0, 1),)))]


def _fights() -> list[Record]:
    records = _sending_two()
    for diagram, moves in _FIGHTS:
        board = Board.from_text(diagram.replace("/", "\n"), "go")
        paths = [() if name == "pass" else (board.point(name),) for name in moves.split()]
        records.append(Record(board, "X", tuple(paths)))
    return records


def _moved(record: Record, rng: random.Random, rows: int, cols: int) -> Record:
    """The same fight in any corner of a larger board, perhaps turned, and with either colour."""
    flip, up, left, swap = (rng.random() < 0.5 for _ in range(4))
    rows, cols = max(rows, record.board.rows), max(cols, record.board.cols)

    def at(point: tuple[int, int]) -> tuple[int, int]:
        row, col = (
            rows - 1 - point[0] if up else point[0],
            cols - 1 - point[1] if left else point[1],
        )
        return (col, row) if flip else (row, col)

    board = Board(cols, rows, "go") if flip else Board(rows, cols, "go")
    players = PLAYERS[::-1] if swap else PLAYERS
    for old, new in zip(PLAYERS, players, strict=True):
        board = board.put([at(point) for point in record.board.pieces(old)], new)
    return Record(board, players[0], tuple(tuple(map(at, path)) for path in record.paths))


def _alone(points: list[tuple[int, int]]) -> list[Path]:
    """One side plays these points, and the other passes after each but the last."""
    return [path for point in points for path in ((point,), ())][:-1]


def _long_cycle(rows: int, cols: int) -> Record:
    """Each side in turn fills the board and is captured, until the first stone is alone again."""
    points = [(row, col) for row in range(rows) for col in range(cols)]
    paths = [(), *_alone(points[1:-1]), (points[-1],), (), *_alone(points[1:-1]), (points[0],)]
    return Record(Board(rows, cols, "go").put(points[0], "X"), "O", tuple(paths))


def _as_far_as_allowed(game: Game, record: Record) -> State:
    state = game.start(record.board, record.to_play)
    for path in record.paths:
        try:
            state = game.referee.play(state, move_of(state.board, path))
        except IllegalMove:
            break
    return state


def ban_questions(game: Game, seed: str) -> list[Record]:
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
    found: dict[Record, None] = {}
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
                    found[record_of(after)] = None
    for rows, cols in [(3, 3), (3, 4), (4, 4), (5, 6), (9, 9)]:
        cycle = _long_cycle(rows, cols)
        found |= {cycle: None, cycle._replace(paths=cycle.paths[:-1]): None}
    return sorted(found, key=lambda record: len(record.paths))


def _tempting(state: State, rng: random.Random) -> Iterator[State]:
    """Stones, ko aside, on the points of recent captures, in holes, and on one other point."""
    empty, earlier = state.board.empty, state.previous
    points = empty - empty.neighbours() | state.taken | (earlier.taken if earlier else ())
    free = FREE.referee
    for point in [*points & empty, *rng.sample(list(empty), 1)]:
        if after := free.surely(state, move_of(state.board, (point,))):  # type: ignore[attr-defined]
            yield after


def _shape(state: State, after: State) -> tuple[object, ...]:
    """What a rule that goes by shapes, and not by boards, might look at."""
    retake = after.move is not None and after.move.end in state.taken
    passed = state.move is not None and state.move.is_pass
    sizes = min(len(state.taken), 2), min(len(after.taken), 2)
    return (*sizes, retake, passed, min(state.number, 2), state.to_play)


def refereed(record: Record) -> list[tuple[State, int]] | None:
    """The state after each try, a refused one being skipped, and the stage that the try needs.

    None if a pass follows a pass.
    """
    state, steps = GO.start(record.board, record.to_play), []
    seen = {state.board}
    for path in record.paths:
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


def _from_nothing(record: Record) -> Record:
    """The start position built stone by stone, on an empty square board with Black first."""
    board = record.board
    paths: list[Path] = []
    for black, white in zip_longest(board.pieces("X"), board.pieces("O")):
        paths += [(black,) if black else (), (white,) if white else ()]
    if record.to_play == "O":
        paths = [*paths, ()] if paths[-1] else paths[:-1]
    return Record(Board(max(board.rows, board.cols), look="go"), "X", (*paths, *record.paths))


def _with_stumbles(end: State, rng: random.Random) -> Record:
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
    return record_of(end)._replace(paths=tuple(paths))


def _wide_games() -> Iterator[Record]:
    """Long chains, many chains at once, and far corners."""

    def game(size: int, black: list[tuple[int, int]], white: list[tuple[int, int]]) -> Record:
        paths = [(point,) if point else () for two in zip_longest(black, white) for point in two]
        return Record(Board(size, look="go"), "X", tuple(paths))

    for size in range(1, 26):
        last = size - 1
        yield game(size, [], [])
        yield game(size, [(0, last), (last, last)], [(last, 0), (0, 0)])
    for size in (7, 19):
        yield game(size, *([(size - up, col) for col in range(size)] for up in (1, 2)))
    for size in (2, 3, 6):  # one chain fills the board: it is captured, or it tries the last point
        points = [(row, col) for row in range(size) for col in range(size)]
        filled = _alone(points[:-1])
        yield Record(Board(size, look="go"), "X", (*filled, (points[-1],)))
        yield Record(Board(size, look="go"), "X", (*filled, (), (points[-1],), (points[0],)))
    for diagram, point in [
        ("..X../.XOX./XO.OX/.XOX./..X..", (2, 2)),
        ("..X../.XOX./XO.OX/.X.X./.....", (2, 2)),
        ("..X../.XOX./...OX/...X./.....", (2, 2)),
        ("OOX../O.OX./X.X../...../.....", (1, 1)),
        ("..O../.OXO./OX.XO/.OXO./..O..", (2, 2)),
    ]:
        board = Board.from_text(diagram.replace("/", "\n"), "go")
        yield _from_nothing(Record(board, "X", ((point,),)))


def whole_games(seed: str) -> dict[str, list[Record]]:
    """Lists of tries from an empty square board, under the last stage that each one needs."""
    rng, records = random.Random(seed), list(_wide_games())
    for fight in _fights():
        size = max(fight.board.rows, fight.board.cols)
        for side in (size, rng.choice([size + 1, 9, 13, 19])):
            records.append(_from_nothing(_moved(fight, rng, side, side)))
    for size, length in [(2, 14), (3, 22), (3, 22), (4, 30)] * 4 + [(5, 45), (5, 45), (7, 50)]:
        end = random_game(GO.start(Board(size, look="go")), rng, length)
        records.append(_with_stumbles(end, rng))
    cycle = _long_cycle(3, 3)
    records.append(Record(Board(3, look="go"), "X", (((0, 0),), *cycle.paths)))
    found: dict[str, dict[Record, None]] = {name: {} for name in STAGES}
    for record in records:
        stages = [stage for _, stage in refereed(record) or ()]
        firsts = [stages.index(stage) for stage in set(stages) if stage]
        # Only the last board is compared, so a game is also cut where each new idea comes in.
        ends = {len(stages), *(at + 1 for at in firsts), *firsts}
        for end_at in sorted(ends):
            name = STAGES[max(stages[:end_at], default=0)]
            found[name][record._replace(paths=record.paths[:end_at])] = None
    return {
        name: sorted(found[name], key=lambda record: (record.board.rows < 3, len(record.paths)))
        for name in STAGES
    }
