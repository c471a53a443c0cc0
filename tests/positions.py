"""Positions that several tests share."""

import pytest

from capture_tutorial import Board, IllegalMove

KO = """
    . X O .
    X O . O
    . X O .
"""


def random_board(rng, largest=7, pieces="XO..", look="cells"):
    rows, cols = rng.randint(1, largest), rng.randint(1, largest)
    symbols = pieces + rng.choice(["", "", "XO", "XXX", "OOO", "...."])
    text = "\n".join("".join(rng.choices(symbols, k=cols)) for _ in range(rows))
    return Board.from_text(text, look)


def after(state, moves):
    for move in moves.split():
        state = state.play(move)
    return state


def refusal(state, move):
    with pytest.raises(IllegalMove) as caught:
        state.play(move)
    return caught.value


def names(moves):
    return sorted(map(str, moves))


def other_board(rng, smallest, largest, holes, wrap, tiling, pieces):
    rows, cols = rng.randint(smallest, largest), rng.randint(max(2, smallest), largest)
    gone = [point for point in list(Board(rows, cols))[1:] if rng.random() < holes]
    marked = [(0, 0)] if rng.random() < 0.3 else []
    board = Board(rows, cols, holes=gone, wrap=wrap, tiling=tiling, marked=marked)
    for point in board:
        board = board.put(point, rng.choice(pieces).strip(".") or None)
    return board
