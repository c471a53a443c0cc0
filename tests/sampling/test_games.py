import random
from itertools import pairwise

import pytest

from capture_tutorial import Board, games
from capture_tutorial.sampling.games import Script, random_game, replayed, script_of, shrink_game

GAMES = [games.go(5), games.hop(), games.checkers(), games.reversi()]
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)


@each_game
def test_a_random_game_is_legal_and_the_same_for_the_same_seed(game):
    end = random_game(game.start(), random.Random(1), 30)
    state = game.start()
    for later in end.history()[1:]:
        state = state.play(str(later.move))
    assert state.board == end.board and (state.number == 30 or state.is_over)
    assert script_of(random_game(game.start(), random.Random(1), 30)) == script_of(end)
    assert replayed(game, script_of(end)).board == end.board


def test_no_pass_follows_a_pass():
    for seed in range(30):
        paths = script_of(random_game(games.go(2).start(), random.Random(seed), 20)).paths
        assert all(first or second for first, second in pairwise(paths))


def test_steering_finds_more_repeats_than_chance_does():
    game, steered, plain = games.go(4, ko="none"), 0, 0

    def repeats(end):
        boards = [state.board for state in end.history() if state.move and state.move.path]
        return len(boards) - len(set(boards))

    for seed in range(20):
        rng, state = random.Random(seed), game.start()
        while state.number < 40 and (moves := [m for m in state.legal_moves() if m.path]):
            state = state.play(rng.choice(moves))
        plain += repeats(state)
        steered += repeats(random_game(game.start(), rng, 40))
    assert steered > 2 * plain > 0


def test_a_record_with_an_illegal_move_has_no_end():
    assert replayed(games.go(), Script(Board(3), "X", (((0, 0),), ((0, 0),)))) is None


def ends_in_a_capture(game):
    return lambda script: (end := replayed(game, script)) and end.taken


def first_capture(game):
    end = random_game(game.start(), random.Random(2), 200)
    return script_of(next(state for state in end.history() if state.taken))


@each_game
def test_a_game_shrinks_to_one_move_on_a_small_board(game):
    script = shrink_game(first_capture(game), ends_in_a_capture(game), game)
    assert ends_in_a_capture(game)(script) and len(script.paths) == 1
    assert 3 <= script.board.rows <= 4 and 3 <= script.board.cols <= 4
    assert len(script.board.pieces()) <= 4


def test_without_a_game_the_start_gains_no_piece_and_a_square_stays_square():
    game = games.go(7)
    script = shrink_game(first_capture(game), ends_in_a_capture(game), square=True)
    assert not script.board.pieces() and script.board.rows == script.board.cols < 7
    assert ends_in_a_capture(game)(script)


def test_shrinking_stops_when_its_tries_are_spent():
    script, offered = first_capture(games.go(7)), []
    assert shrink_game(script, offered.append, max_tries=5) == script
    assert len(offered) == 5
