"""An exercise on boards with holes, joined edges or hexagons.

This is machinery: you can skip it.
"""

import random
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import product

from ...core.board import Board
from ...core.grid import MAX_SIZE, Tiling
from ...core.players import PLAYERS, Player, opponent
from ...exercises.exercise import Call, Exercise
from ...exercises.shrinking import LEAST
from ...sampling.boards import refilled
from ...sampling.reshaping import carried

_TILINGS: tuple[Tiling, ...] = ("square", "hex")


class AnyBoardExercise(Exercise):
    """It is asked about every kind of board, and a failure is shown on the kind where it arose."""

    sizes = 14  # of small boards

    def allows(self, board: Board) -> bool:
        return super().allows(board) and all(map(board.neighbours, board))

    def empty_boards(self, rng: random.Random, rows: int, cols: int) -> Iterator[Board]:
        """One of each kind."""
        for holed, wrap, tiling in product((False, True), (False, True), _TILINGS):
            points = list(product(range(rows), range(cols)))
            holes = rng.sample(points, len(points) // 6) if holed else []
            yield Board(rows, cols, self.look, holes=holes, wrap=wrap, tiling=tiling)

    def _boards(self, rng: random.Random) -> Iterator[Board]:
        small = [(rng.randint(3, 6), rng.randint(3, 6)) for _ in range(self.sizes)]
        thin = [(1, 8), (7, 1), (2, 5), (4, 2)]
        large = [(9, 9), (11, 13), (MAX_SIZE, 4), (4, MAX_SIZE)]
        for rows, cols in [*sorted(small, key=sum), *thin, *large]:
            for board in self.empty_boards(rng, rows, cols):
                yield refilled(board, rng, self.breathing)
                yield from self.planted(board, rng)
        for board in self.empty_boards(rng, MAX_SIZE, MAX_SIZE):
            yield _snake(board, rng.choice(PLAYERS))

    def planted(self, board: Board, rng: random.Random) -> Iterator[Board]:
        """Positions on this empty board that chance seldom draws."""
        player, middle = rng.choice(PLAYERS), rng.choice(list(board))
        yield board.put(board.neighbours(middle), player)

    @cached_property
    def calls(self) -> list[Call]:
        rng = random.Random(self.name)
        calls = [(board, each) for board in self.chosen_boards for each in self.asks(board)]
        for board in filter(self.allows, self._boards(rng)):
            options = list(self.asks(board))
            calls += [(board, each) for each in rng.sample(options, min(len(options), 2))]
        return list(dict.fromkeys(calls))

    def shrunk(self, call: Call, fails: Callable[[Call], bool]) -> Call:
        while less := next(filter(fails, self._smaller(call)), None):
            call = less
        return call

    def _smaller(self, call: Call) -> Iterator[Call]:
        """The call less some rows, some columns or a piece."""
        board, arguments = call
        rows, cols = list(range(board.rows)), list(range(board.cols))
        plans = [*product(_fewer(rows), [cols]), *product([rows], _fewer(cols))]
        for kept in plans:
            if (less := _cropped(board, *kept)) and self.allows(less):
                options = list(self.asks(less))
                yield from ((less, each) for each in carried(arguments, *kept) if each in options)
        for point in board.pieces():
            if arguments in self.asks(less := board.put(point, None)):
                yield less, arguments


class HexExercise(AnyBoardExercise):
    """It is asked about boards of Hex, with chains that just join two sides and that just fail."""

    sizes = 50

    def allows(self, board: Board) -> bool:
        return True  # no stone is captured, so a chain needs no liberty

    def empty_boards(self, rng: random.Random, rows: int, cols: int) -> Iterator[Board]:
        yield Board(rows, cols, self.look, tiling="hex")

    def planted(self, board: Board, rng: random.Random) -> Iterator[Board]:
        for player in PLAYERS:
            yield _snake(board, player)
        full = board.put(board.points, "O").put([p for p in board if rng.random() < 0.5], "X")
        yield full
        yield full.put([p for p in board if rng.random() < 0.15], None)

    def _boards(self, rng: random.Random) -> Iterator[Board]:
        yield from super()._boards(rng)
        (largest,) = self.empty_boards(rng, MAX_SIZE, MAX_SIZE)
        for player in PLAYERS:
            whole = _snake(largest, player)
            yield whole
            yield whole.put((12, 12), opponent(player))  # cut in the middle


def _snake(board: Board, player: Player) -> Board:
    """A chain that winds from the top to the bottom for X, and from left to right for O."""
    width = board.cols if player == "X" else board.rows

    def is_on_it(along: int, across: int) -> bool:
        return along % 2 == 0 or across == (width - 1 if along % 4 == 1 else 0)

    stones = [p for p in board if is_on_it(*(p if player == "X" else p[::-1]))]
    return board.put(stones, player)


def _fewer(lines: list[int]) -> Iterator[list[int]]:
    """Large bites first."""
    width = len(lines) - LEAST
    while width > 0:
        for first in dict.fromkeys([len(lines) - width, *range(0, len(lines) - width, width)]):
            yield lines[:first] + lines[first + width :]
        width //= 2


def _cropped(board: Board, rows: list[int], cols: list[int]) -> Board | None:
    """Only these rows and columns, on the same kind of board. None if they hold only holes."""
    old = {(r, c): (row, col) for r, row in enumerate(rows) for c, col in enumerate(cols)}
    holes = [new for new in old if old[new] not in board]
    if len(holes) == len(old):
        return None
    less = Board(
        len(rows), len(cols), board.look, holes=holes, wrap=board.wrap, tiling=board.tiling
    )
    for player in PLAYERS:
        less = less.put([new for new in less if board[old[new]] == player], player)
    return less
