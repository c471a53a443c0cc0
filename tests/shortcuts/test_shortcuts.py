import random

import pytest

from capture_tutorial import IllegalMove, games
from capture_tutorial.core.referee import Referee

from ..positions import names, random_board

GAMES = {
    f"go {ko} suicide={suicide}": games.go(ko=ko, suicide=suicide)
    for ko in ("none", "simple", "positional", "situational")
    for suicide in (False, True)
} | {"reversi": games.reversi(), "checkers": games.checkers()}


def verdict(state, move):
    try:
        after = state.play(move)
    except IllegalMove as refusal:
        return refusal.reason
    return after.board, after.taken, after.captured, after.to_play


@pytest.mark.slow
@pytest.mark.parametrize("count", [15, pytest.param(80, marks=pytest.mark.sweep)])
@pytest.mark.parametrize("name", GAMES)
def test_a_shortcut_agrees_with_trying_every_move(name, count):
    """The start boards are random, so they include chains that have no liberty."""
    rng, game = random.Random(name), GAMES[name]
    plain = game.refereed_by(Referee)
    assert type(game.referee) is not type(plain.referee) is Referee
    for _ in range(count):
        board = random_board(rng, 7, "XOKQ....") if name == "checkers" else random_board(rng, 5)
        player = rng.choice("XO")
        fast, slow = game.start(board, player), plain.start(board, player)
        while not slow.is_over and slow.number < 30:
            for point in board.points:
                assert verdict(fast, point) == verdict(slow, point)
            assert names(fast.legal_moves()) == names(slow.legal_moves()), slow
            move = rng.choice(slow.legal_moves())
            assert verdict(fast, move) == verdict(slow, move)
            fast, slow = fast.play(move), slow.play(move)
        assert fast.result == slow.result
