"""What goes into a shared file, and when nothing is written. tests/browser opens the file."""

import base64
import json
import linecache
import pickle
import re
from functools import partial
from pathlib import Path
from textwrap import dedent

import pytest

from capture_tutorial import DIAGONAL, Exercise, games, rules
from capture_tutorial.execution.live import rules_of
from capture_tutorial.jupyter.yours import _Rule
from capture_tutorial.sharing import runtime

from ..course.notebooks import read
from ..course.test_lessons import lesson

STEP = "Game('G', 'X..\\n..O', moves=[rules.steps], bans=[ban])"


@pytest.fixture(autouse=True)
def no_python(monkeypatch):
    """These tests are about the game that a page carries, and not about its Python."""
    monkeypatch.setattr(runtime, "for_a_game", lambda: {"licences": "MIT"})


def notebook(cell, **names):
    text = f"from capture_tutorial import *\n{dedent(cell)}\n"
    name = f"<cell {hash(text)}>"
    linecache.cache[name] = (len(text), None, text.splitlines(True), name)
    exec(compile(text, name, "exec"), scope := {"__name__": "__main__", **names})
    return scope


def carried(path="g.html"):
    """All of the file's text, with the cargo decoded; and the start and the opponent."""
    html = Path(path).read_text("utf-8")
    start = json.loads(re.search(r'id="start" type="application/json">(.*)</script>', html)[1])
    cargo = base64.b64decode(start["cargo"])
    return html + cargo.decode("latin-1"), *pickle.loads(cargo)[1]


def test_it_holds_what_the_rules_use_and_nothing_else(capsys):
    notebook("""
        import math
        from functools import cache
        PASSWORD, FAR = "hunter2", 1
        def unused(): return "private words"

        @cache
        def reach(n: Undefined if False else int):
            return 0 if n == 0 else 1 + reach(n - 1)

        def within(most):
            def near(board, start, extra=math.floor(0.5)):
                return [p for p in board.empty if math.dist(p, start) <= reach(most) + extra]
            return near

        one, two = lambda a: a.move.end == (9, 9), lambda a: "No." if a.move.end == (1, 0) else None
        moves = [within(FAR), lambda b, s: yours.hops(b, s)]
        game = Game("G", "X..\\n..O", moves=moves, bans=[two])
        share(game, "g")
    """)
    text, start, opponent = carried()
    assert [str(move) for move in start.legal_moves()] == ["A2-B2"] and opponent == "greedy"
    assert not re.search("hunter2|private words|9, 9", text) and "course&#x27;s own" in text
    said = capsys.readouterr().out
    assert "your near, reach" in said and "our hops" in said and "most = 1" in said


@pytest.mark.parametrize(
    "cell",
    [
        "def ban(after): NOTES['a']",
        "def ban(after, notes=NOTES): pass",
        "def ban(after, *, notes=NOTES): pass",
        "ban = (lambda notes: lambda after: notes and None)(NOTES)",
        "ban = partial(lambda notes, after: None, NOTES)",
        "ban = partial(lambda after, notes: None, notes=NOTES)",
        "find = NOTES.get\ndef ban(after): find('b')",
    ],
)
def test_a_value_is_listed_however_it_gets_into_the_file(cell, capsys):
    notebook(f"NOTES = {{'a': 'private'}}\n{cell}\nshare({STEP}, 'g')", partial=partial)
    assert "private" in carried()[0]
    assert "private" in capsys.readouterr().out


def test_a_state_travels_with_its_history_and_a_bot_with_its_helpers():
    notebook("""
        def last(moves): return moves[-1]
        def mine(state): return last(state.legal_moves())
        share(games.morris().start().play("A1").play("D2"), "g.html", mine)
    """)
    _, state, bot = carried()
    assert str(state.previous.move) == "A1"
    assert state.in_hand == {"X": 8, "O": 8} and bot(state) == state.legal_moves()[-1]


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("import numpy as np\ndef ban(after): return np.zeros(1)[0] > 1", "ban uses numpy"),
        ("def ban(after):\n    import PIL", "ban uses PIL"),
        ("def ban(after): after.board.to_numpy()", "ban uses numpy"),
        ("def ban(after): open('rules.txt')", "opens a file"),
        ("from pathlib import Path\ndef ban(after): Path('a').exists()", "none of your files"),
        ("import os\ndef ban(after): os.environ.get('A')", "none of your files"),
        ("class Judge: pass\ndef ban(after): Judge()", "Judge is a class of yours"),
        ("items = (n for n in [1])\ndef ban(after): items", "cannot travel"),
        ("def ban(after): return 'ban' in globals()", "plays differently"),
        ("def ban(after): return 1 / 0", "ZeroDivisionError"),
        ("def ban(after):\n    while True: pass", "did not finish"),
        ("ban = eval('lambda after: None')", "text of <lambda> was not kept"),
    ],
)
def test_what_cannot_travel_is_named_and_nothing_is_written(cell, words):
    with pytest.raises(ValueError, match=words):
        notebook(f"{cell}\nshare({STEP}, 'g.html')")
    assert not list(Path().iterdir())


def test_a_bot_has_to_move_legally():
    with pytest.raises(ValueError, match="Your bot fails"):
        notebook("share(games.hop(), 'g.html', lambda state: 'A1-A1')")


def test_a_teachers_solution_is_refused():
    exercise = Exercise("def stay(board, start):\n    return list(board.empty)")
    with pytest.raises(ValueError, match="stay is still your teacher's"):
        notebook("share(Game('G', 'X.O', moves=[stay]), 'g.html')", stay=_Rule({}, exercise))


def test_a_file_is_not_replaced_unasked():
    Path("g.html").write_text("mine")
    with pytest.raises(FileExistsError):
        notebook("share(games.hop(), 'g.html')")
    notebook("share(games.hop(), 'g.html', overwrite=True)")
    assert carried()[1].game.name == "Hop capture"


@pytest.mark.slow
@pytest.mark.parametrize("number", [11, 15])
def test_a_lessons_own_cell_shares_its_game(number):
    """nbval skips that cell, or it would leave a file among the lessons."""
    (cell,) = [cell for cell in read(number).cells if cell.source.startswith("share(")]
    exec(cell.source, dict(lesson(number)))
    (file,) = Path().glob("*.html")
    assert "def " in carried(file)[0]


def rules_explained(game):
    notebook("share(game, 'g.html', overwrite=True)", game=game)
    return re.search(r"The rules:</p><pre>(.*?)</pre>", carried()[0], re.DOTALL)[1].splitlines()


@pytest.mark.parametrize("name", games.__all__)
def test_each_ready_made_rule_is_explained_in_a_sentence(name):
    game = getattr(games, name)()
    text = "\n".join(rules_explained(game))
    explained = re.findall(
        r"(?m)^\w+: .*\n    (?!What it finds|The piece or group)[A-Z].*\.$", text
    )
    assert len(explained) == len(rules_of(game))


def test_the_rules_say_which_way_what_is_taken_and_how_the_game_ends():
    def far(board, start):
        """Its code is shown further down."""
        return rules.slides(board, start)

    game = games.hop().variant(
        moves=[far, partial(rules.steps, directions=DIAGONAL)],
        captures=[rules.convert(rules.hopped), rules.remove(rules.approached, choose=True)],
        endings=[rules.quiet_limit(9)],
    )
    assert rules_explained(game) == [
        "moves: far",
        "moves: steps(directions=DIAGONAL)",
        "    One step onto an empty cell.",
        "captures: convert(hopped)",
        "    The enemies that the move jumped over.",
        "    What it finds changes sides.",
        "captures: remove(approached, choose=True)",
        "    The unbroken line of enemies straight ahead of a step.",
        "    The piece or group that the mover chooses leaves the board.",
        "endings: too_quiet(9)",
        "    This many moves in a row with no capture draw the game.",
        "If no ending says otherwise, a side that has no legal move loses.",
        "A position that comes up 3 times draws the game.",
    ]
    go = rules_explained(games.go(5, komi=0.5))
    assert "scoring: AreaScoring(komi=0.5)" in go and go[-1] == "passing: always"
