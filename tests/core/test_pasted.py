import json
import random

import pytest
from sgfmill import ascii_boards, boards

from capture_tutorial import Board, games
from capture_tutorial.core.diagram import read_turn

from ..programs import SHARED, needs_shared

ROWS = ["....", ".XO.", "..X."]


@needs_shared
def test_the_reported_diagrams():
    cases = json.loads((SHARED / "cases/files.json").read_text("utf-8"))["diagrams"]
    assert cases
    for case in cases:
        assert Board.from_text(case["text"]).lines() == case["rows"], case["id"]


@pytest.mark.parametrize(
    ("text", "turn"),
    [
        ("$$W A title\n$$ +---------+\n$$ | . a , C |\n$$ | . B @ x |\n$$ | . . Y . |", "O"),
        ("[go]\n$$Bc19m7\n$$ ---------\n$$ . . . . |\n$$ . 1 2 . |\n$$ . . 3 . |\n[/go]", "O"),
        ("As shown:\n$$ Atari\n$$ . . . .\n$$ . X O .\n$$ . . X .\n$$ [a|A link]", None),
        ("[go]$$ 3-3\n$$ . . . .\n$$ . X O .\n$$ . . X .[/go]", None),
        ("white(4): C2\n. . . .\n. X O .\n. . X .\nblack(5): ", None),
        ("$$ . . . .\n$$ . X Q .\n$$ . . # .", None),
        (
            "= MoveNum: 3 HASH: 0F\n   A B C D\n 3 . . . .\n 2 . X1O2.\n 1 . . X3.\n"
            'Next player: White\nRules: {"ko":"SIMPLE"}\nB stones captured: 0\n'
            "W stones captured: 0",
            "O",
        ),
        ("   A B C D\n 3 . . . .\n 2 . X1O2.\n 1 . . X3.", None),
        (
            "Passes: 0            Black (X) Prisoners: 0\nWhite (O) to move    White (O) "
            "Prisoners: 0\n\n   a b c d\n 3 . . . .  3\n 2 . X O .  2\n 1 . .(X).  1\n   a b c d\n"
            "\nHash: 1A Ko-Hash: 2B\n\nBlack time: 01:00:00\nWhite time: 01:00:00",
            "O",
        ),
        ("```text\n....\n.bw.\n..b.\n```\nBlack to move", "X"),
        ("~~~\n....\n.●○.\n..●.\n~~~", None),
        ("> ・・・・\n> ・⚫\ufe0f⚪\ufe0f・\n> ・・⚫\ufe0f・", None),
        ("┌─┬─┬─┐\n┼─●─○─┤\n└─┴─●─┘", None),
        ("┌────┐\n│....│\n│.XO.│\n│..X.│\n└────┘", None),
        ("----\n-XO-\n--X-", None),
        ("+---------+\n| - - - - |\n| - X O - |\n| - - X - |\n+---------+", None),
        ("---------\n– – – –\n– X O –\n– – X –\n---------", None),
        ("  A B C D\n3 - - - -\n2 - X O -\n1 - - X -", None),
        ("_ _ _ _\n_ @ O _\n_ _ @ _", None),
        ("----\n....\n.XO.\n..X.\n----", None),
    ],
)
def test_one_position_as_others_write_it(text, turn):
    for written in (text, text.replace("\n", "\r\n")):
        assert (Board.from_text(written).lines(), read_turn(written)) == (ROWS, turn)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("- -\n- -", "../.."),
        ("- - -\nX O X\n- - -", ".../XOX/..."),
        ("---\nXOX\n---", "XOX"),
        ("~~~\n.X.\n~~~", "~~~/.X./~~~"),
        ("```\nhex\n. X\n O .\n```", ".X/O."),
    ],
)
def test_a_line_of_dashes_or_waves_may_be_a_row(text, rows):
    assert "/".join(Board.from_text(text).lines()) == rows


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("X#O\n...", "both '#' and 'X'"),
        ("B.X\n.O.", "both 'B' and"),
        ("#.@\n...", "not clear"),
        ("My position\n.X.\n.O.", "The line 'My position' is not a row"),
        ("- - -\n- X\n- - -", "Row 2 from the top has 2 points"),
        ("$$\n$$ . ? .", "has '\\?'"),
    ],
)
def test_what_is_ambiguous_is_named(text, words):
    with pytest.raises(ValueError, match=words):
        Board.from_text(text)


@pytest.mark.parametrize("size", [2, 5, 9, 13, 19])
def test_what_gnu_go_and_sgfmill_print(size, gnugo):
    ask, theirs = gnugo(), boards.Board(size)
    rng, state = random.Random(size), games.go(size).start()
    ask(f"boardsize {size}")
    for _ in range(size * size // 2):
        colour, move = "bw"[state.to_play == "O"], rng.choice(state.legal_moves()[:-1])
        ask(f"play {colour} {move}")
        theirs.play(size - 1 - move.end.row, move.end.col, colour)
        state = state.play(move)
    assert Board.from_text("= \n" + ask("showboard")) == state.board
    assert Board.from_text(ascii_boards.render_board(theirs)) == state.board
