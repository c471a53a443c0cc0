"""Programs that misbehave in the ways that real ones do."""

import os
import sys
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from capture_tutorial import Board, GtpProgram, games, play
from capture_tutorial.formats.gtp import process

from ..browser.driver import until

LOOP = """
import os, sys, time
open("pid", "w").write(str(os.getpid()))
{start}
for line in sys.stdin:
    open("heard", "a").write(line)
    word = line.split()[0]
    if word == "quit" and {quits}:
        break
    print("? no" if word == {refuses!r} else "= E5" if word == "genmove" else "=", end="\\n\\n", flush=True)
if not {quits}:
    time.sleep(300)
"""  # noqa: E501


def engine(start="", quits=True, refuses=""):
    Path("engine.py").write_text(LOOP.format(start=start, quits=quits, refuses=refuses))
    return [sys.executable, Path("engine.py")]


@pytest.mark.parametrize(
    "banner", ["===== MyBot =====", "= MyBot 1.0 =", "=-=-=-=", "??? no book", "MyBot\n=========="]
)
def test_a_banner_is_not_an_answer(banner):
    with GtpProgram(engine(f"print({banner!r}, end='\\n\\n', flush=True); time.sleep(0.1)")) as bot:
        assert bot(games.go().start()) == "E5"


def test_a_slow_start_has_more_time_than_a_move():
    with GtpProgram(engine("time.sleep(1.5)"), timeout=1) as bot:
        assert bot.send("name") == ""
    assert Path("heard").read_text().split() == ["name", "quit"]


def test_the_last_line_of_standard_error_is_shown():
    with GtpProgram(engine("sys.exit('Loading\\n' * 999 + 'no such network\\n')")) as bot:
        with pytest.raises(RuntimeError, match="saying 'no such network'"):
            bot.send("name")


def test_an_engine_behind_a_script_is_not_left_running(monkeypatch):
    monkeypatch.setattr(process, "_TIME_TO_QUIT", 0.1)
    script = f"import subprocess; subprocess.call({list(map(str, engine(quits=False)))})"
    with GtpProgram([sys.executable, "-c", script]) as bot:
        bot.send("name")
        inner = psutil.Process(int(Path("pid").read_text()))
    until(lambda: not inner.is_running() or inner.status() == psutil.STATUS_ZOMBIE)


@pytest.mark.parametrize("system", ["nt", "posix"])
def test_quotes_hold_anywhere_in_a_word(system, monkeypatch):
    monkeypatch.setattr(process, "os", SimpleNamespace(**vars(os) | {"name": system}))
    words = process.words_of(r'"C:\My Go\k.exe" gtp -model="C:\My Nets\a.gz" #1')
    assert words == [r"C:\My Go\k.exe", "gtp", r"-model=C:\My Nets\a.gz", "#1"]
    if system == "nt":
        assert process.words_of(r"C:\O'Neil\k.exe gtp") == [r"C:\O'Neil\k.exe", "gtp"]


def test_a_path_is_one_word_and_a_missing_one_says_what_to_do():
    (path := Path("my engine")).touch()
    assert process.words_of(path) == [os.path.abspath(path)]
    with pytest.raises(RuntimeError, match="not found. Give its full path"):
        GtpProgram(Path("no such engine")).send("name")
    with pytest.raises(ValueError, match="never closes"):
        GtpProgram('gnugo "--mode')


@pytest.mark.parametrize("refuses", ["", "set_free_handicap"])
def test_a_handicap_is_sent_as_one(refuses):
    with GtpProgram(engine(refuses=refuses)) as bot:
        bot(games.go().start(Board(9).put(["G7", "C3"], "X"), "O"))
    moves = ["play black G7", "play black C3"] if refuses else []
    heard = Path("heard").read_text().splitlines()[3:]
    assert heard == ["set_free_handicap G7 C3", *moves, "genmove white", "quit"]


def test_after_a_failure_a_click_does_not_play_the_bots_stone():
    answers = iter(["D4", "E5"])
    table = play(games.go(), lambda state: next(answers))
    table.click("D4")
    table.click("C3")
    table.enter("pass")
    assert table.state.number == 1 and "opponent's turn" in table.message
    table.act(table._resign)
    assert "Black resigned" in table.current().status
    table.undo()
    table.act(table._bot_moves)
    assert str(table.state.move) == "E5"
    table.undo()
    assert table.state.number == 0


def test_a_bot_that_fails_to_open_the_game_keeps_its_turn_too():
    table = play(games.go(), lambda state: "Z99")
    table.act(table._bot_moves)
    table.click("C3")
    assert table.state.number == 0 and "opponent's turn" in table.message
    table.undo()
    table.click("C3")
    assert table.state.board["C3"] == "X"
