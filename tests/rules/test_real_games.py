"""Each of four real games agrees with an engine that shares no code with the package.

An engine is given the cells, the mover, the hands and the turn so far. It yields each legal move
as its path and what it takes, with who moves next.
"""

import inspect
import random

import pytest

from . import real_games

SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]
OTHER = {"X": "O", "O": "X"}


def along(point, way, count=1):
    return point[0] + count * way[0], point[1] + count * way[1]


def having(cells, piece):
    return [point for point in cells if cells[point] == piece]


def bagh_chal(cells, me, hands, turn):
    if hands[me]:
        yield from (((point,), (), OTHER[me]) for point in having(cells, "."))
        return
    for start in having(cells, me):
        diagonals = [(1, 1), (1, -1), (-1, 1), (-1, -1)] if sum(start) % 2 == 0 else []
        for way in SIDES + diagonals:
            near, far = along(start, way), along(start, way, 2)
            if cells.get(near) == ".":
                yield (start, near), (), OTHER[me]
            elif me == "O" and cells.get(near) == "X" and cells.get(far) == ".":
                yield (start, far), (near,), "X"


def yote(cells, me, hands, turn):
    if hands[me]:
        yield from (((point,), (), OTHER[me]) for point in having(cells, "."))
    for start in having(cells, me):
        for way in SIDES:
            near, far = along(start, way), along(start, way, 2)
            if cells.get(near) == ".":
                yield (start, near), (), OTHER[me]
            elif cells.get(near) == OTHER[me] and cells.get(far) == ".":
                seconds = [(p,) for p in having(cells, OTHER[me]) if p != near] or [()]
                yield from (((start, far), (near, *second), OTHER[me]) for second in seconds)


def seega_steps(cells, me, starts):
    for start in starts:
        for end in (along(start, way) for way in SIDES):
            if cells.get(end) == ".":
                moved = cells | {start: ".", end: me}
                taken = [
                    along(end, way)
                    for way in SIDES
                    if moved.get(along(end, way)) == OTHER[me] and along(end, way) != (2, 2)
                    if moved.get(along(end, way, 2)) == me
                ]
                yield (start, end), taken, moved | dict.fromkeys(taken, ".")


def seega(cells, me, hands, turn):
    if hands[me]:
        again = not turn or sum(hands.values()) == 1
        for point in set(having(cells, ".")) - {(2, 2)}:
            yield (point,), (), me if again else OTHER[me]
        return
    goes_on = bool(turn) and len(turn[-1]) == 2
    moves = list(seega_steps(cells, me, [turn[-1][-1]] if goes_on else having(cells, me)))
    for path, taken, after in moves:
        if taken or not goes_on:
            can_go_on = taken and any(more for _, more, _ in seega_steps(after, me, path[-1:]))
            yield path, taken, me if can_go_on else OTHER[me]
    other_can_move = any(seega_steps(cells, OTHER[me], having(cells, OTHER[me])))
    if goes_on or (not moves and other_can_move):
        yield (), (), OTHER[me]


def konane(cells, me, hands, turn):
    holes = having(cells, ".")
    if len(holes) < 2:
        points = (
            [along(holes[0], way) for way in SIDES] if holes else [(n, n) for n in (0, 2, 3, 5)]
        )
        yield from (((point,), (), OTHER[me]) for point in points if point in cells)
    for start in having(cells, me):
        for way in SIDES:
            path, taken = (start,), ()
            while (cells.get(along(path[-1], way)), cells.get(along(path[-1], way, 2))) == (
                OTHER[me],
                ".",
            ):
                path, taken = (*path, along(path[-1], way, 2)), (*taken, along(path[-1], way))
                yield path, taken, OTHER[me]


def cells_after(cells, me, path, taken):
    cells = cells | dict.fromkeys(taken, ".")
    if len(path) == 1:
        return cells | {path[0]: me if cells[path[0]] == "." else "."}
    return cells | {path[0]: ".", path[-1]: me} if path else cells


def cells_of(board):
    return {tuple(point): board[point] or "." for point in board}


@pytest.mark.parametrize("seeds", [range(4), pytest.param(range(4, 100), marks=pytest.mark.sweep)])
@pytest.mark.parametrize(
    ("engine", "hands"),
    [(bagh_chal, (20, 0)), (yote, (12, 12)), (seega, (12, 12)), (konane, (0, 0))],
)
def test_whole_games_agree_with_a_naive_engine(engine, hands, seeds):
    game, captures = getattr(real_games, engine.__name__)().variant(repetitions=None), 0
    for seed in seeds:
        rng, state = random.Random(seed), game.start()
        cells, me, held, turn = cells_of(state.board), "X", dict(zip("XO", hands, strict=True)), []
        while state.number < 120:
            if engine is bagh_chal and len(having(cells, "X")) + held["X"] == 15:
                assert state.winner == "O"
                break
            theirs = {
                (path, frozenset(taken), who) for path, taken, who in engine(cells, me, held, turn)
            }
            afters = map(state.play, state.legal_moves())
            ours = {(each.move.path, frozenset(each.taken), each.to_play): each for each in afters}
            assert ours.keys() == theirs, state
            if not theirs:
                assert state.winner == (None if engine is seega else OTHER[me])
                break
            path, taken, who = key = rng.choice(sorted(theirs, key=lambda m: (m[0], sorted(m[1]))))
            held[me] -= len(path) == 1 and cells[path[0]] == "."
            cells, state = cells_after(cells, me, path, taken), ours[key]
            me, turn, captures = who, [*turn, path] if who == me else [], captures + len(taken)
            assert (cells_of(state.board), state.in_hand) == (cells, held)
    assert captures


@pytest.mark.parametrize("make", real_games.GAMES)
def test_each_takes_under_25_lines(make):
    assert len(inspect.getsource(make).splitlines()) < 25
