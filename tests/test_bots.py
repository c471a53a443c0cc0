import pytest

from capture_tutorial import Board, Game, bots, games, opponent, rules

from .positions import KO

MAKERS = [bots.Random, bots.Greedy, lambda seed: bots.TreeSearch(seed, playouts=8)]
GAMES = [
    *(make() for make in (games.simple, games.hop, games.surround, games.full_surround)),
    *(games.go(5), games.first_capture(5), games.reversi(), games.checkers()),
    Game("Mine", "X..\n..O", [lambda board, start: rules.slides(board, start)]),
]


def opening(game, bot):
    state = game.start()
    while not state.is_over and state.number < 6:
        state = state.play(bot(state))
    return [str(earlier.move) for earlier in state.history()]


@pytest.mark.slow
@pytest.mark.parametrize("make", MAKERS)
def test_a_bot_plays_any_game_and_a_seed_fixes_its_moves(make):
    lines = {seed: [opening(game, make(seed)) for game in GAMES] for seed in (1, 2)}
    assert lines[1] == [opening(game, make(1)) for game in GAMES] != lines[2]


@pytest.mark.parametrize("make", MAKERS)
def test_in_go_a_bot_keeps_its_eyes_and_passes(make):
    assert make(0)(games.go().start(".X.X\nXXXX")).is_pass


def test_greedy_takes_the_most():
    assert str(bots.Greedy(0)(games.go().start("OX.XOO\n....X."))) == "F1"


def test_tree_search_takes_a_win_and_saves_itself():
    assert str(bots.TreeSearch(0)(games.first_capture().start(KO))) == "C2"
    in_atari = games.first_capture().start(".....\n..O..\n.OXO.\n.....\n.....")
    assert str(bots.TreeSearch(0, playouts=2000)(in_atari)) == "C2"


WALLS = ". . . X O . .\n" * 7


@pytest.mark.parametrize(
    ("diagram", "komi"),
    [
        (WALLS, 0.5),
        (WALLS, 7.5),
        (WALLS.replace(".", "O", 1), 0.5),  # a dead stone in Black's corner
        (WALLS.replace("X O .", "X . O", 1), 0.5),  # one neutral point cannot save White
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_tree_search_passes_too_in_a_decided_game(diagram, komi, seed):
    state = games.go(komi=komi).start(diagram).play("pass")
    assert bots.TreeSearch(seed, playouts=20)(state).is_pass


def test_tree_search_plays_on_in_an_open_game():
    state = games.go(7, komi=-0.5).start().play("C3").play("E5").play("pass")
    assert not bots.TreeSearch(0, playouts=20)(state).is_pass


@pytest.mark.parametrize("seed", range(5))
def test_with_one_playout_it_takes_a_win_and_blocks_a_loss(seed):
    game, bot = games.first_capture(), bots.TreeSearch(seed, playouts=1)
    board = Board(13).put(["G6", "F7", "H7"], "X").put("G7", "O")
    assert str(bot(game.start(board))) == str(bot(game.start(board, "O"))) == "G8"


def test_random_and_greedy_keep_their_released_moves():
    assert opening(games.go(5), bots.Random(1))[1:] == ["E5", "E2", "C5", "A3", "A4", "A1"]
    assert opening(games.hop(), bots.Greedy(1))[1:] == [
        "B1-B2",
        "D5-C4",
        "B2-C3",
        "C4-C2",
        "D1-B3",
        "B5-B4",
    ]


@pytest.mark.parametrize("name", bots.by_name())
@pytest.mark.parametrize("wall", "DF")
def test_every_bot_of_the_board_passes_back_in_a_finished_game(name, wall):
    """Two walls divide the board, and the bot has won in one case and lost in the other."""
    beside = {"D": "E", "F": "G"}[wall]
    board = games.go(9).start().board
    for column, player in ((wall, "X"), (beside, "O")):
        board = board.put([f"{column}{row}" for row in range(1, 10)], player)
    state = games.go(9).start(board).play("pass")
    assert state.play(bots.by_name(0)[name](state)).is_over


@pytest.mark.parametrize("name", ["random", "greedy"])
@pytest.mark.parametrize("moves", ["pass", "pass E5 pass", "C3 G7 pass"])
def test_no_bot_passes_back_at_the_start(name, moves):
    state = games.go(9).start()
    for move in moves.split():
        state = state.play(move)
    assert not bots.by_name(0)[name](state).is_pass


def four_in_a_row(state):
    own = state.board.pieces(opponent(state.to_play))
    for way in [(0, 1), (1, 0), (1, 1), (1, -1)]:
        pairs = own & own.shift(way)
        if pairs & pairs.shift(way).shift(way):
            return opponent(state.to_play)


@pytest.mark.parametrize("seed", range(3))
def test_tree_search_stops_a_fork_and_makes_its_own(seed):
    game = Game("Four", Board(9), placements=[rules.anywhere], endings=[four_in_a_row])
    board = game.board.put(["D5", "E5"], "X").put("A1", "O")
    bot = bots.TreeSearch(seed, playouts=3)
    assert {str(bot(game.start(board, player))) for player in "XO"} <= {"C5", "F5"}
