"""Whatever parts a game is made of, its referee lists what trying every move would."""

import functools
import random

import pytest

from capture_tutorial import ALL_DIRECTIONS, Game, games, rules
from capture_tutorial.core.referee import Referee

from ..positions import KO, names, other_board


def friends_beside(board, move):
    return board.neighbours(move.end) & board.pieces(board.owner(move.end))


def itself_and_the_corner(board, move):
    return [move.end, (0, 0)]


def plug(board, move):
    return board.put(board.neighbours(move.end) & board.empty & [(0, 0), (1, 1)], "O")


def not_on_top(after):
    return "Not there." if after.move.end.row == 0 else None


FINDS = [rules.smothered] * 4 + [rules.self_smothered, rules.flanked, rules.hopped, rules.enclosed]
FINDS += [functools.partial(rules.flanked, directions=ALL_DIRECTIONS), friends_beside]
FINDS += [itself_and_the_corner]
BANS = [rules.no_suicide, rules.ko, rules.positional_superko, rules.situational_superko]
BANS += [rules.captures_only, rules.must_capture, not_on_top]


def random_game(rng):
    own_last = [rules.self_smothered, itself_and_the_corner]  # the others need the piece there
    finds = sorted(rng.sample(FINDS, rng.choice([0, 1, 1, 2])), key=own_last.__contains__)
    effects = [rules.remove, rules.remove, rules.convert]
    return Game(
        "Parts",
        "..",
        moves=rng.choice([[], [], [], [rules.steps, rules.hops]]),
        placements=[rng.choice([rules.anywhere] * 5 + [lambda board, player: board.points])],
        captures=[rng.choice(effects)(find) for find in finds],
        effects=rng.choice([[]] * 5 + [[plug]]),
        bans=rng.sample(BANS, rng.choice([1, 1, 2])),
        passing=rng.choice(["never", "always", "when stuck"]),
    )


def ready_game(rng):
    go = games.go(ko=rng.choice(list(games.KO_RULES)), suicide=rng.random() < 0.3)
    game = rng.choice([go, go, games.reversi(), games.checkers()])
    return rng.choice([game, game.variant(bans=game.bans)])


@pytest.mark.slow
@pytest.mark.parametrize("make", [random_game, ready_game])
@pytest.mark.parametrize("seed", range(2))
def test_the_legal_moves_are_those_found_by_trying_each(make, seed):
    rng = random.Random(seed)
    for _ in range(200):
        game, shape = make(rng), (rng.choice([0, 0.2]), rng.random() < 0.3)
        board = other_board(rng, 1, 4, *shape, rng.choice(["square", "square", "hex"]), "XO..")
        quick, plain = game.start(board), game.refereed_by(Referee).start(board)
        while not plain.is_over and plain.number < 12:
            assert names(quick.legal_moves()) == names(plain.legal_moves()), (vars(game), plain)
            move = rng.choice(plain.legal_moves())
            quick, plain = quick.play(move), plain.play(move)
            assert (quick.board, quick.captured) == (plain.board, plain.captured)
        assert quick.result == plain.result


def test_a_users_ban_is_asked_about_every_move_even_if_it_wraps_ours():
    asked = []

    @functools.wraps(rules.ko)
    def mine(after):
        asked.append(after.move)

    state = games.go().variant(bans=[mine]).start(KO)
    assert list(state.legal_moves()[:-1]) == asked and len(asked) == 5
