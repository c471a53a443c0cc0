"""Calls on boards with holes, joined edges or hexagons."""

import random
from collections.abc import Iterator
from itertools import product

from ...checker.calls.base import Calls
from ...checker.calls.cases import Call
from ...core.board import Board
from ...core.grid import MAX_SIZE, Tiling
from ...core.players import PLAYERS, opponent
from ...sampling.boards import refilled
from ...sampling.reshaping import snake

_TILINGS: tuple[Tiling, ...] = ("square", "hex")


class AnyBoardCalls(Calls):
    """It is asked about every kind of board, and a failure is shown on the kind where it arose."""

    sizes = 14  # of small boards

    def allows(self, board: Board) -> bool:
        return super().allows(board) and all(map(board.neighbours, board))

    def empty_boards(self, rng: random.Random, rows: int, cols: int) -> Iterator[Board]:
        """One of each kind."""
        for holed, wrap, tiling in product((False, True), (False, True), _TILINGS):
            points = list(product(range(rows), range(cols)))
            holes = rng.sample(points, len(points) // 6) if holed else []
            yield Board(rows, cols, self.task.look, holes=holes, wrap=wrap, tiling=tiling)

    def _boards(self, rng: random.Random) -> Iterator[Board]:
        small = [(rng.randint(3, 6), rng.randint(3, 6)) for _ in range(self.sizes)]
        thin = [(1, 8), (7, 1), (2, 5), (4, 2)]
        large = [(9, 9), (11, 13), (MAX_SIZE, 4), (4, MAX_SIZE)]
        for rows, cols in [*sorted(small, key=sum), *thin, *large]:
            for board in self.empty_boards(rng, rows, cols):
                yield refilled(board, rng, self.breathing)
                yield from self.planted(board, rng)
        for board in self.empty_boards(rng, MAX_SIZE, MAX_SIZE):
            yield snake(board, rng.choice(PLAYERS))

    def planted(self, board: Board, rng: random.Random) -> Iterator[Board]:
        """Positions on this empty board that chance seldom draws."""
        player, middle = rng.choice(PLAYERS), rng.choice(list(board))
        yield board.put(board.neighbours(middle), player)

    def choose(self) -> list[Call]:
        rng = random.Random(self.task.name)
        calls = [(board, each) for board in self.task.chosen_boards for each in self.asks(board)]
        for board in filter(self.allows, self._boards(rng)):
            options = list(self.asks(board))
            calls += [(board, each) for each in rng.sample(options, min(len(options), 2))]
        return list(dict.fromkeys(calls))


class HexCalls(AnyBoardCalls):
    """It is asked about boards of Hex, with chains that just join two sides and that just fail."""

    sizes = 50
    owns_sides = True

    def allows(self, board: Board) -> bool:
        return True  # no stone is captured, so a chain needs no liberty

    def empty_boards(self, rng: random.Random, rows: int, cols: int) -> Iterator[Board]:
        yield Board(rows, cols, self.task.look, tiling="hex")

    def planted(self, board: Board, rng: random.Random) -> Iterator[Board]:
        for player in PLAYERS:
            yield snake(board, player)
        full = board.put(board.points, "O").put([p for p in board if rng.random() < 0.5], "X")
        yield full
        yield full.put([p for p in board if rng.random() < 0.15], None)

    def _boards(self, rng: random.Random) -> Iterator[Board]:
        yield from super()._boards(rng)
        (largest,) = self.empty_boards(rng, MAX_SIZE, MAX_SIZE)
        for player in PLAYERS:
            whole = snake(largest, player)
            yield whole
            yield whole.put((12, 12), opponent(player))  # cut in the middle
