import random
import sys

import pytest

from capture_tutorial import GtpEngine, GtpProgram, bots, games, play

from ..positions import KO
from ..programs import program

OURS = [sys.executable, "-m", "capture_tutorial", "gtp", "--seed", "1"]


def talk(script, **options):
    engine = GtpEngine(**options)
    return [engine.send(line).strip() for line in script.split(";")]


@pytest.mark.parametrize(
    ("script", "last"),
    [
        ("7 protocol_version", "=7 2"),
        ("8 nonsense", "?8 unknown command"),
        ("9", "?9 unknown command"),
        (" \tna\x01me\r # a comment", "= capture-tutorial"),
        ("# only a comment", ""),
        ("known_command undo", "= true"),
        ("known_command fly", "= false"),
        ("boardsize 26", "? unacceptable size"),
        ("boardsize nine", "? syntax error"),
        ("komi nan", "? syntax error"),
        ("play green A1", "? syntax error"),
        ("play b", "? syntax error"),
        ("play b I3", "? syntax error"),
        ("play b Z25", "? illegal move"),
        ("play B a1;play WHITE A1", "? illegal move"),
        ("play b A1;play BlAcK b1;list_stones b", "= A1 B1"),
        ("play b pass;play w PASS;play b A1;list_stones b", "= A1"),
        ("undo", "? cannot undo"),
        ("play w A1;play b A2;play b B1;captures b", "= 1"),
        ("play w A1;play b A2;play b B1;undo;captures b", "= 0"),
        ("boardsize 2;play b A2;play b B1;all_legal w", "="),
        ("boardsize 3;play b B2;komi 0.5;final_score", "= B+8.5"),
        ("play b A1;play b B1;play w C3;final_status_list alive", "= A1 B1\nC3"),
        ("play b A1;final_status_list dead", "="),
        ("final_status_list asleep", "? syntax error"),
        ("time_settings 600 30 5", "="),
        ("time_left white 12.5 0", "="),
        ("time_left green 12 0", "? syntax error"),
        ("komi 0;final_score", "= 0"),
        ("play b A1;fixed_handicap 2", "? board not empty"),
        ("fixed_handicap 10", "? invalid number of stones"),
        ("fixed_handicap 2;undo", "? cannot undo"),
        ("set_free_handicap A1 A1", "? bad vertex list"),
        ("set_free_handicap A1 pass", "? bad vertex list"),
        ("set_free_handicap A1 b2;list_stones black", "= B2 A1"),
        ("loadsgf no-such-file", "? cannot load file"),
    ],
)
def test_dialogues(script, last):
    assert talk(script)[-1] == last


def test_every_response_ends_with_one_blank_line_and_no_line_ends_the_engine():
    rng, engine = random.Random(0), GtpEngine()
    commands = engine.send("list_commands")[2:].split()
    assert {"protocol_version", "name", "version", "quit", "genmove", "clear_board"} < set(commands)
    words = ["b", "W", "A1", "c3", "pass", "3", "5", "0", "-1", "1e999", "é", "\0", "9" * 5000, "."]
    for _ in range(3000):
        response = engine.send(
            " ".join([rng.choice(commands), *rng.choices(words, k=rng.randrange(3))])
        )
        assert response[0] in "=?" and response.index("\n\n") == len(response) - 2
        assert "internal error" not in response


def test_fixed_handicaps_match_gnu_go(gnugo):
    ask = gnugo()
    for size in range(7, 20):
        for count in range(2, 10 if size % 2 and size > 7 else 5):
            if size != 12:  # GNU Go uses the fourth line here, and the specification the third
                ask(f"boardsize {size}")
                ours = talk(f"boardsize {size};fixed_handicap {count}")[-1]
                assert sorted(ours.split()[1:]) == sorted(ask(f"fixed_handicap {count}").split())


@pytest.mark.parametrize(("size", "count"), [(2, 3), (5, 6), (9, 80), (19, 13)])
def test_a_free_handicap_places_as_many_as_asked(size, count):
    stones = talk(f"boardsize {size};place_free_handicap {count};list_stones b")[-1]
    assert len(stones.split()[1:]) == count


def test_loadsgf_stops_before_the_given_move(tmp_path):
    (path := tmp_path / "a.sgf").write_text("(;SZ[5]KM[2];B[aa];W[bb];B[cc])")
    said = talk(f"loadsgf {path} 3;list_stones b;final_score;undo;list_stones w")
    assert said == ["=", "= A5", "= W+2", "=", "="]


@pytest.mark.slow
@pytest.mark.parametrize("ours", "XO")
def test_whole_games_against_gnu_go(ours):
    """An illegal move of ours raises in GtpProgram, and one of theirs in State.play."""
    command = [program("gnugo"), "--mode", "gtp", "--level", "1", "--never-resign", "--seed", "1"]
    with GtpProgram(OURS) as we, GtpProgram(command, timeout=120) as they:
        state = games.go(9).start()
        while not state.is_over:
            state = state.play((we if state.to_play == ours else they)(state))
        assert state.number > 40
        assert set(they.send("list_stones black").split()) == set(we.send("list_stones b").split())


def test_a_program_follows_set_up_stones_and_undo():
    with GtpProgram(OURS) as other:
        table = play(games.go().start(KO + "....", "O"), other)
        for _ in range(2):
            table.click("A1")
            assert str(table.state.move) == "C3"
            table.undo()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("import sys; sys.exit('out of luck')", "stopped (exit code 1), saying 'out of luck'"),
        ("import time; input(); print('=\\n', flush=True); time.sleep(60)", "timeout above 1"),
        ("while True: print('noise' * 999)", "flood"),
        ("while input(): print('? no\\n', flush=True)", "refused 'boardsize 9'"),
        ("while input(): print('= D4\\n', flush=True)", "D4 is occupied"),
        ("while input(): print('= resign\\n', flush=True)", "resigns"),
    ],
)
def test_a_failing_program_gives_a_message_and_the_game_is_kept(code, words):
    with GtpProgram([sys.executable, "-c", code], timeout=1 if "sleep" in code else 30) as other:
        table = play(games.go(), other)
        table.click("D4")
    assert words in table.message and table.state.number == 1


def test_a_command_is_never_given_to_a_shell(tmp_path):
    table = play(games.go(), GtpProgram(f"no-such-engine; touch {tmp_path}/marker"))
    table.click("D4")
    assert "could not be started" in table.message and not list(tmp_path.iterdir())


def test_a_faulty_bot_does_not_end_the_engine():
    assert talk("genmove b;name", bot=lambda state: 1 / 0) == [
        "? internal error",
        "= capture-tutorial",
    ]
    assert talk("boardsize 1;genmove b", bot=bots.Random())[-1] == "= pass"
