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
