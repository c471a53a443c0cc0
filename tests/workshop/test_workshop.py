import time

import pytest

from capture_tutorial import (
    ALL_DIRECTIONS,
    DIAGONAL,
    Board,
    Game,
    IllegalMove,
    bots,
    games,
    playtest,
    rules,
    where_differ,
)
from capture_tutorial.workshop.compare import Search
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


@pytest.mark.slow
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


def pente(target):
    def pairs(board, move):
        lines = [rules.flanked(board, move, [way]) for way in ALL_DIRECTIONS]
        return [line for line in lines if len(line) == 2]

    captures, endings = [rules.remove(pairs)], [rules.capture_target(target)]
    return Game("Pente", Board(13), [], captures, [], endings, placements=[rules.anywhere])


def no_retreat(board, start):
    ways = [way for way in DIAGONAL if way[0] == (-1 if board.owner(start) == "X" else 1)]
    return [*rules.steps(board, start, ways), *rules.hop_chains(board, start, ways)]


def in_the_centre(state):
    return state.board[2, 2]


RACE = Game("Race", "O...O\n.....\n.....\n.....\nX...X", [rules.slides], endings=[in_the_centre])
HEX = Board(3, tiling="hex", holes="A1")


def end_of(game, difference):
    state = game.start(difference.board, difference.to_play)
    try:
        for move in difference.moves:
            state = state.play(move)
    except IllegalMove as refusal:
        return refusal.reason, state.number
    return state.board, state.result


@pytest.mark.slow
@pytest.mark.parametrize(
    ("first", "second"),
    [
        (games.go(), games.go(ko="positional")),
        (games.go(komi=6.5), games.go(komi=7.5)),
        pytest.param(pente(6), pente(10), marks=pytest.mark.sweep),
        (games.checkers(), games.checkers().variant(moves=[no_retreat])),
        (RACE, RACE.variant(moves=[rules.steps])),
        (games.go().variant(board=HEX), games.go(suicide=True).variant(board=HEX)),
    ],
)
def test_games_that_differ_part_in_a_short_game(first, second):
    difference = where_differ(first, second, tries=300)
    assert len(difference.moves) <= 12 and end_of(first, difference) != end_of(second, difference)


def test_bare_bans_endings_and_captures_of_a_point_are_compared():
    def nothing(board, point):
        return []

    assert len(where_differ(rules.ko, rules.positional_superko, 300).moves) > 2
    assert where_differ(rules.capture_target(1), rules.capture_target(2), 300)
    assert where_differ(nothing, rules.flanked, 300)


def test_a_search_that_finds_nothing_says_what_it_left_out(capsys):
    assert where_differ(RACE, RACE, tries=60) is None
    said = capsys.readouterr().out
    assert "no proof" in said and "random games" in said and "a rule failed there" in said


@pytest.mark.slow
def test_a_rule_or_a_bot_that_loops_is_stopped():
    def spinning(board, start):
        while True:
            pass

    game = games.hop().variant(moves=[spinning])
    for run in (
        lambda: where_differ(game, games.hop()),
        lambda: playtest(games.hop(), 1, lambda state: spinning(0, 0)),
    ):
        with pytest.raises(RuntimeError, match="never ends"):
            run()


def test_the_guards_allowance_is_for_a_move_and_not_for_a_whole_game(monkeypatch):
    def dawdling(board, start):
        time.sleep(1)  # which counts as a second's work, of the three that are allowed
        return rules.steps(board, start)

    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    game = games.simple().variant(board="X..\n...\n..O", moves=[dawdling], repetitions=None)
    assert Search(game, game, 0)._among_games(1) is None


def test_a_pair_of_bots_swaps_colours():
    def first_move(state):
        colours.append(state.to_play)
        return state.legal_moves()[0]

    colours = []
    report = playtest(games.simple().variant(board="XO"), 5, (first_move, "random"))
    assert colours == ["X"] * 3 and report.wins == (3, 2) and "first_move won 3" in repr(report)
