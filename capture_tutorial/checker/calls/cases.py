"""Choose the calls that an exercise is checked on, and shrink one that fails."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from ...core.board import Board
from ...core.grid import MAX_SIZE, is_one_point
from ...core.players import PLAYERS
from ...sampling.boards import random_board
from ...sampling.reshaping import Plan, carried, extremes, padded, reshaped, tiled
from ...sampling.shrinking import LEAST, crops, is_thin, shrink, with_fewer_pieces

Arguments = tuple[Any, ...]  # what a function is given after the board
Call = tuple[Board, Arguments]

_RANDOM_BOARDS, _MOST_BOARDS, _ENOUGH_ANSWERS = 240, 1500, 130
_READABLE = 30  # points
_SPOILT = 2  # calls of each kind, which near misses are made from


@dataclass(frozen=True)
class Cases:
    asks: Callable[[Board], list[Arguments]]  # every call that makes sense on a board
    size: Callable[[Call], int]  # of the right answer: 0 for no points, 0 or False

    def on(self, boards: Sequence[Board]) -> list[Call]:
        """Every call on these boards. The first to fail is shown, so those by an edge come last."""
        return [
            call
            for board in boards
            for call in sorted(((board, each) for each in self.asks(board)), key=_is_on_the_edge)
        ]

    def seeded(
        self, rng: random.Random, own: Sequence[Board], largest: int, go: bool, per_board: int
    ) -> list[Call]:
        """Some calls on small random boards, and on each board one that has an answer, if found.

        Chance seldom draws a capture, so half of the boards are changed copies of earlier ones.
        """
        calls, fruitful = [], list(own)
        for number in range(_MOST_BOARDS):
            is_extra = number >= _RANDOM_BOARDS  # drawn only for the sake of an answer
            if is_extra and len(fruitful) >= _ENOUGH_ANSWERS:
                break
            like = rng.choice(rng.choice([own, fruitful])) if number % 2 or is_extra else None
            board = random_board(rng, largest, own[0].look, like, go)
            options = [(board, each) for each in _some(self.asks(board), 24, rng)]
            calls += [] if is_extra else options[:per_board]
            if answered := next(filter(self.size, options if like else ()), None):
                calls.append(answered)
                fruitful.append(board)
        return calls

    def near_misses(self, small: Sequence[Call]) -> list[Call]:
        """Calls that one changed point makes different, so that a point never looked at shows.

        They are made from the first calls that have an answer, and from those with most pieces.
        """
        answered = [call for call in small if len(call[0].points) <= _READABLE and self.size(call)]
        fullest = sorted(answered, key=lambda call: -len(call[0].pieces()))
        calls = []
        for call in dict.fromkeys(answered[:_SPOILT] + fullest[:_SPOILT]):
            board, arguments = call
            for point, piece in product(board, (None, *PLAYERS)):
                if piece != board[point] and arguments in self.asks(
                    near := board.put(point, piece)
                ):
                    if self.size((near, arguments)) < self.size(call):
                        calls.append((near, arguments))
        return calls

    def extreme(self, rng: random.Random, small: Sequence[Call]) -> list[Call]:
        """Calls that catch a loop which stops too soon, or a list that is cut short.

        They are on the extreme boards, and on small ones copied out to the largest size.
        """
        calls = []
        for board in extremes(small[0][0].look):
            options = self.asks(board)
            ends = [(board, each) for each in options[:8] + options[-8:]]
            calls += ends if len(board.points) <= _READABLE else self._largest(ends)
        answered = [call for call in _some(list(small), 200, rng) if self.size(call)]
        densest = max(answered or small, key=lambda call: self.size(call) / len(call[0].points))
        is_answered_at_full_size = False
        for number, call in enumerate([densest, *answered[:12]]):
            if number > 3 and is_answered_at_full_size:  # copying can spoil an answer
                break
            rows, cols = call[0].rows, call[0].cols
            for plans in [
                (tiled(rows), range(cols)),
                (range(rows), tiled(cols)),
                (tiled(rows), tiled(cols)),
                (padded(rows, MAX_SIZE - rows, 0), padded(cols, MAX_SIZE - cols, 0)),
            ]:
                calls += (copied := self._largest(self._reshaped(call, *plans)))
                is_full_size = all(len(plan) == MAX_SIZE for plan in plans)
                is_answered_at_full_size |= is_full_size and any(map(self.size, copied))
        return sorted(calls, key=lambda call: len(call[0].points))

    def _largest(self, calls: list[Call]) -> list[Call]:
        """Two of those with the largest answer: the first and the last, as far apart as may be."""
        most = max(map(self.size, calls), default=0)
        largest = [call for call in calls if self.size(call) == most]
        return list(dict.fromkeys(largest[:1] + largest[-1:]))

    def _reshaped(self, call: Call, rows: Plan, cols: Plan) -> list[Call]:
        return self._moved_to(reshaped(call[0], rows, cols), call[1], rows, cols)

    def _moved_to(self, board: Board, arguments: Arguments, rows: Plan, cols: Plan) -> list[Call]:
        """The same question on a changed board. A move or a chain is replaced by some others."""
        options = self.asks(board)
        wanted = [each for each in carried(arguments, rows, cols) if each in options]
        same = [options[options.index(each)] for each in wanted]  # equal, and of the right types
        if not same and not any(isinstance(each, tuple) for each in arguments):
            same = options[-8:] + options[:8]
        return [(board, each) for each in same]

    def shrunk(self, call: Call, fails: Callable[[Call], bool], go: bool) -> Call:
        """A small call that still fails, and whose right answer still has something to show."""

        def keeping_the_answer(call: Call, others: Iterator[Call]) -> Iterator[Call]:
            return filter(self.size, others) if self.size(call) else others

        def smaller(call: Call) -> Iterator[Call]:
            return keeping_the_answer(call, self._smaller(call, go))

        if is_thin(call[0]):
            call = next(filter(fails, keeping_the_answer(call, self._padded(call))), call)
        return shrink(call, smaller, fails)

    def _smaller(self, call: Call, go: bool) -> Iterator[Call]:
        board, arguments = call
        # In Go the edge can stand in for stones, but then a ko does not look like one.
        keep = board.pieces() if go and len(board.points) <= _READABLE else ()
        for rows, cols in crops(board, keep):
            yield from self._reshaped(call, rows, cols)
        for less in with_fewer_pieces(board):
            yield from self._moved_to(less, arguments, range(board.rows), range(board.cols))

    def _padded(self, call: Call) -> Iterator[Call]:
        def ways(size: int) -> list[Plan]:
            short = max(0, LEAST - size)
            return [padded(size, before, short - before) for before in (short // 2, 0, short)]

        for rows, cols in product(ways(call[0].rows), ways(call[0].cols)):
            yield from self._reshaped(call, rows, cols)


def _some(items: list[Any], count: int, rng: random.Random) -> list[Any]:
    return rng.sample(items, min(len(items), count))


def _is_on_the_edge(call: Call) -> bool:
    board, arguments = call
    asked = [each for each in arguments if isinstance(each, tuple) and is_one_point(each)][:1]
    return any(row in (0, board.rows - 1) or col in (0, board.cols - 1) for row, col in asked)
