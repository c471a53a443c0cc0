import pytest

from capture_tutorial import ALL_DIRECTIONS, Game, bots, games, playtest, rules, where_differ
from capture_tutorial.workshop.playtest import wilson


def test_the_interval_matches_scipy():
    # The values are SciPy's: binomtest(wins, games).proportion_ci(method="wilson").
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_a_forced_win_is_counted_with_its_capture():
    report = playtest(games.simple().variant(board="XO"), 7)
    assert (report.win_rate, report.lengths, report.captures) == (1, [1] * 7, {(0, 1): 7})


def test_an_endless_game_is_cut_off_and_counted():
    endless = Game("Walk", "X...\n....\n...O", [rules.steps], repetitions=None)
    report = playtest(endless, 3, max_moves=20)
    assert report.outcomes == {"cut off": 3} and report.lengths == [20] * 3


def test_an_interrupt_keeps_the_games_so_far():
    calls = iter(range(99))

    def impatient(state):
        if next(calls) == 4:
            raise KeyboardInterrupt
        return bots.Greedy()(state)

    report = playtest(games.simple().variant(board="XO"), 50, impatient)
    assert report.outcomes == {"X": 4} and "4 games of 50, then interrupted" in repr(report)


def size(difference):
    board = difference.board
    return sorted([board.rows, board.cols]), len(board.pieces()), len(difference.moves)


def test_the_smallest_difference_is_found():
    def eight_ways(board, move):
        return rules.flanked(board, move, ALL_DIRECTIONS)

    assert size(where_differ(games.surround(), games.surround(True))) == ([3, 3], 3, 1)
    assert size(where_differ(rules.flanked, eight_ways)) == ([3, 3], 2, 1)
    assert size(where_differ(games.go(ko="none"), games.go())) == ([1, 2], 1, 2)
    assert size(where_differ(rules.steps, rules.slides))[1] == 1


def test_equal_rules_have_no_difference(capsys):
    assert where_differ(games.hop(), games.hop(), tries=50) is None
    assert "agree on all 50" in capsys.readouterr().out
