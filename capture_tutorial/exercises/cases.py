"""Choose the calls that an exercise is checked on. This is machinery, and you can skip it.

Small random boards find most mistakes. A loop that stops too soon, or a list cut short, shows
only on a hard call, so we grow those from the calls that have an answer. Many are tried on the
solution, and the few that set a record are kept.
"""

from __future__ import annotations

import random
from collections.abc import Hashable, Iterator, Sequence
from typing import TYPE_CHECKING

from ..core.board import Board
from ..core.grid import MAX_SIZE, is_one_point
from ..core.players import Piece
from ..sampling.boards import random_board, transposed
from ..sampling.reshaping import Plan, carried, extremes, padded, reshaped, stretched, tiled
from .probe import Probe, Reading

if TYPE_CHECKING:
    from .exercise import Arguments, Call, Exercise

_SMALL_BOARDS = 200
_WITH_AN_ANSWER = 100  # calls; where chance gives fewer, more are made
_EFFORT = 60_000  # lines of work for one step of the search
# Lines that a learner's function may need for all the small random boards, and all the hard calls.
_SMALL_COST, _HARD_COST = 130_000, 160_000
_CONTENTS: tuple[Piece | None, ...] = ("X", "O", None)


def chosen_calls(exercise: Exercise) -> list[Call]:
    """The exercise's own boards, then small random ones, then the hard calls, cheapest first."""
    search = _Search(exercise)
    easy = search.on_chosen_boards() + search.on_small_boards() + search.near_answers()
    search.climb()
    search.enlarge()
    search.fill_in()
    return list(dict.fromkeys(easy + search.hard_calls()))


def _asked(call: Call) -> list[tuple[int, int]]:
    """The point that a call asks about, if there is one."""
    return [a for a in call[1] if isinstance(a, tuple) and is_one_point(a)][:1]


def _is_on_the_edge(call: Call) -> bool:
    """The first call that fails is the one shown, and a shape is plainest in the open."""
    board = call[0]
    return any(r in (0, board.rows - 1) or c in (0, board.cols - 1) for r, c in _asked(call))


def _measures(reading: Reading) -> Iterator[tuple[Hashable, int]]:
    """The ways in which a call can be hard, each with its score."""
    board = reading.call[0]
    shape = (board.rows > 12, board.cols > 12)
    if reading.size <= MAX_SIZE:
        yield ("exactly", reading.size), 1
    yield ("area", shape, bool(reading.size)), len(board.points)
    for name, count in reading.counts.items():
        if reading.size or isinstance(name, str):
            yield (name, shape, bool(reading.size)), count
    if reading.size:
        yield ("size", shape), reading.size
        asked = _asked(reading.call)
        found = list(reading.answer) if isinstance(reading.answer, frozenset) else []
        for axis in (0, 1):
            yield ("far", axis, shape), max((p[axis] for p in asked + found), default=0)
        for row, col in asked:
            reach = (min(abs(r - row), abs(c - col)) for r, c in found)
            yield "diagonal", max(reach, default=0)


class _Search:
    def __init__(self, exercise: Exercise) -> None:
        self.exercise, self.probe = exercise, Probe(exercise)
        self.rng = random.Random(exercise.name)
        self.cost = 0  # of all the calls tried
        self.answered: list[Reading] = []
        self.records: dict[Hashable, tuple[int, Reading]] = {}

    def _asks(self, board: Board) -> list[Arguments]:
        if not self.exercise.allows(board):
            return []
        options = list(self.exercise.asks(board))
        self.probe.spent += 60 + len(board.points) + len(options) // 2
        return options

    def _try(self, board: Board, options: list[Arguments]) -> list[Reading]:
        """The readings of these calls, largest answer first, as far as they can be afforded."""
        readings, limit = [], self.probe.spent + _EFFORT // 8
        for arguments in options:
            if self.probe.spent > limit or not (reading := self.probe.read((board, arguments))):
                break
            readings.append(reading)
            self.cost += reading.cost
            self.probe.spent += 20 + 2 * reading.size
            for measure, score in _measures(reading):
                best = self.records.get(measure)
                if not best or (score, -reading.cost) > (best[0], -best[1].cost):
                    self.records[measure] = score, reading
        return sorted(readings, key=lambda reading: -reading.size)

    def _some(self, options: list[Arguments], count: int) -> list[Arguments]:
        return self.rng.sample(options, min(len(options), count))

    def _while_affordable(self, efforts: float, most: int) -> Iterator[int]:
        limit = self.probe.spent + efforts * _EFFORT
        for number in range(most):
            if self.probe.spent > limit:
                return
            yield number

    def on_chosen_boards(self) -> list[Call]:
        calls = []
        for board in self.exercise.chosen_boards:
            options = list(self.exercise.asks(board))
            calls += sorted(((board, arguments) for arguments in options), key=_is_on_the_edge)
            self.answered += [r for r in self._try(board, self._some(options, 200))[:2] if r.size]
        return calls

    def on_small_boards(self) -> list[Call]:
        """Half are like a board that had an answer, and on those we look for one again."""
        exercise, rng, calls = self.exercise, self.rng, []
        likely = [reading.call[0] for reading in self.answered] or exercise.chosen_boards
        limit = self.cost + _SMALL_COST
        for number in self._while_affordable(3, _SMALL_BOARDS):
            if self.cost > limit:
                break
            like = rng.choice(rng.choice([likely, exercise.chosen_boards])) if number % 2 else None
            board = random_board(rng, exercise.largest, exercise.look, like, exercise.breathing)
            options = self._some(self._asks(board), 16 if like else exercise.calls_per_board)
            calls += [(board, arguments) for arguments in options[: exercise.calls_per_board]]
            for arguments in options:
                if (readings := self._try(board, [arguments])) and readings[0].size:
                    calls.append(readings[0].call)
                    self.answered.append(readings[0])
                    likely.append(board)
                    break
        return calls

    def near_answers(self) -> list[Call]:
        """Where answers are rare: more of them, and calls that miss one by a single point."""
        calls, have = [], {reading.call for reading in self.answered}
        for _ in self._while_affordable(1, 300):
            if not 0 < len(have) < _WITH_AN_ANSWER:
                break
            for reading in self._change(self.rng.choice(self.answered))[:1]:
                calls.append(reading.call)
                if reading.size and reading.call not in have:
                    have.add(reading.call)
                    self.answered.append(reading)
        return calls

    def _reshape(self, start: Reading, rows: Plan, cols: Plan) -> list[Reading]:
        board = reshaped(start.call[0], rows, cols)
        options = self._asks(board)
        same = [each for each in carried(start.call[1], rows, cols) if each in options]
        return self._try(board, same[:5] or options[-2:] + self._some(options, 4))

    def _change(self, start: Reading, among: Sequence[tuple[int, int]] = ()) -> list[Reading]:
        """The same call, with something else on one point."""
        board, arguments = start.call
        point = self.rng.choice(among or list(board))
        board = board.put(point, self.rng.choice([c for c in _CONTENTS if c != board[point]]))
        options = self._asks(board)
        return self._try(board, [arguments] if arguments in options else self._some(options, 2))

    def _best(self) -> list[Reading]:
        return sorted(self.answered, key=lambda reading: (-reading.size, reading.cost))

    def climb(self) -> None:
        """Change one point at a time, and keep each change that does not lessen the answer."""
        for best in map(self._with_room, self._best()[:1]):
            for _ in self._while_affordable(1.5 if best.cost < 500 else 0.7, 800):
                for changed in self._change(best)[:1]:
                    if changed.size >= best.size and _asked(changed.call) == _asked(best.call):
                        best = changed
            if best.size:
                self.answered.append(best)

    def _with_room(self, start: Reading) -> Reading:
        """The call on 5×5 cells, with the point that it asks about in the middle."""
        board = start.call[0]
        middle = next(iter(_asked(start.call)), (board.rows // 2, board.cols // 2))
        rows, cols = (
            [line if 0 <= line < size else None for line in range(centre - 2, centre + 3)]
            for centre, size in zip(middle, (board.rows, board.cols), strict=True)
        )
        readings = self._reshape(start, rows, cols)
        return next((r for r in readings if _asked(r.call) == [(2, 2)]), [*readings, start][0])

    def enlarge(self) -> None:
        """Carry answers to the far edges, repeat them all over, and draw their lines out."""
        for board in extremes(self.exercise.look):
            options = self._asks(board)
            self._try(board, list(dict.fromkeys(options[:1] + options[-2:] + options[:8])))
        if not self.answered:
            return
        self._to_the_far_corner()
        self._tile()
        stretches = [(seed, i) for seed in self.answered[:6] for i in range(seed.call[0].cols)]
        self.rng.shuffle(stretches)
        for number in self._while_affordable(1.5, len(stretches)):
            seed, col = stretches[number]
            rows, cols = seed.call[0].rows, seed.call[0].cols
            self._reshape(seed, range(rows), stretched(cols, col))
            self._reshape(seed, stretched(rows, col % rows), range(cols))
        if wide := self.records.get(("size", (False, True))):
            self._deepen(wide[1])

    def _tile(self) -> None:
        """Copies can spoil each other's answers, so first see which board gains from them."""
        seeds = [
            max(self.answered, key=lambda r: r.size / len(r.call[0].points)),
            self._best()[0],
            *self.rng.sample(self.answered, min(len(self.answered), 8)),
        ]
        gains = []
        for number in self._while_affordable(0.7, len(seeds)):
            seed = seeds[number]
            rows, cols = seed.call[0].rows, seed.call[0].cols
            for more in self._reshape(seed, tiled(rows, max(rows, 9)), tiled(cols, max(cols, 9)))[
                :1
            ]:
                gains.append((more.size**2 / more.cost, seed))
        for _, seed in sorted(gains, key=lambda gain: -gain[0])[:2]:
            rows, cols = seed.call[0].rows, seed.call[0].cols
            self._reshape(seed, tiled(rows), range(cols))
            self._reshape(seed, range(rows), tiled(cols))
            self._reshape(seed, tiled(rows), tiled(cols))

    def _to_the_far_corner(self) -> None:
        """An answer that leans on the top or left edge is lost on the way, so try several."""
        for number in self._while_affordable(1, len(self.answered)):
            seed = self.answered[number]
            rows, cols = (
                padded(n, MAX_SIZE - n, 0) for n in (seed.call[0].rows, seed.call[0].cols)
            )
            if any(reading.size for reading in self._reshape(seed, rows, cols)):
                self._reshape(seed, rows, range(seed.call[0].cols))
                self._reshape(seed, range(seed.call[0].rows), cols)
                return

    def _deepen(self, wide: Reading) -> None:
        """Turn the best wide call on its side, and stretch it downwards too."""
        board = wide.call[0]
        options = self._asks(tall := transposed(board))
        turned = tuple(a[::-1] if isinstance(a, tuple) else a for a in wide.call[1])
        self._try(tall, [turned] if turned in options else options[-2:])
        for row in self._while_affordable(0.5, board.rows):
            self._reshape(wide, stretched(board.rows, row), range(board.cols))

    def fill_in(self) -> None:
        """Look for each missing count of answers, by wearing down a call with more."""
        for size in range(MAX_SIZE, 0, -1):
            larger = [reading for _, reading in self.records.values() if reading.size > size]
            if not larger:
                continue
            start = min(larger, key=lambda reading: reading.size * reading.cost)
            for number in self._while_affordable(0.25, 30):
                if ("exactly", size) in self.records:
                    break
                found = sorted(start.answer) if isinstance(start.answer, frozenset) else []
                if start.size > size + 3 and number % 2 == 0:
                    worn = self._wipe(start, self.rng.uniform(size / start.size, 1))
                elif found and number % 3:
                    worn = self._change(start, [p for p in found if p in start.call[0]])
                else:
                    worn = self._cut(start) if number % 2 else self._change(start)
                start = next((r for r in worn if size < r.size <= start.size), start)

    def _wipe(self, start: Reading, share: float) -> list[Reading]:
        """Keep only this share of the pieces, counted from the top."""
        board, arguments = start.call
        pieces = list(board.pieces())
        board = board.put(pieces[int(share * len(pieces)) :], None)
        return self._try(board, [arguments] if arguments in self._asks(board) else [])

    def _cut(self, start: Reading) -> list[Reading]:
        rows, cols = list(range(start.call[0].rows)), list(range(start.call[0].cols))
        longer = max(rows, cols, key=len)
        if len(longer) > 1:
            longer.remove(self.rng.choice(longer))
        return self._reshape(start, rows, cols)

    def hard_calls(self) -> list[Call]:
        """The record holders. If they cost too much, those that hold the fewest records go."""
        worth: dict[Call, int] = {}
        cost = {reading.call: reading.cost for _, reading in self.records.values()}
        for measure, (_, reading) in self.records.items():
            vital = isinstance(measure, tuple) and measure[0] in ("size", "far", "exactly")
            worth[reading.call] = worth.get(reading.call, 0) + (20 if vital else 1)
        kept, left = [], _HARD_COST
        for call in sorted(cost, key=lambda call: cost[call] / worth[call]):
            if cost[call] <= left:
                kept.append(call)
                left -= cost[call]
        return sorted(kept, key=cost.__getitem__)
