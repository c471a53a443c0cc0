"""Puzzles for the lessons on Go."""

from .. import games
from ..practice.puzzles.goals import Save, Take
from ..practice.puzzles.puzzle import Puzzle
from ..practice.puzzles.questions import (
    Atari,
    Captured,
    Chain,
    Forbidden,
    Liberties,
    still_breathes,
)

GO = games.go()

BY_LESSON = {
    7: [
        Puzzle(
            "chain-corners",
            GO,
            """
            . . . . .
            . X X . .
            . . X O .
            . X . X .
            . . . . .
            """,
            "Which stones are joined to C3 along the lines? Click C3 too.",
            Chain("C3"),
            "B4 C4 C3",
            "No line runs from corner to corner, so B2 and D2 stand alone.",
        ),
        Puzzle(
            "chain-snake",
            GO,
            """
            O O . O .
            . O X O .
            X O O . O
            . . O X .
            . O . . .
            """,
            "Which stones are in the chain of C2? Click C2 too.",
            Chain("C2"),
            "A5 B5 B4 B3 C3 C2",
            "A chain may bend as often as it likes.",
        ),
        Puzzle(
            "liberties-one",
            GO,
            """
            . . . . .
            . . . . .
            . . . . .
            . . . . .
            . X O . .
            """,
            "Where are the liberties of the black stone?",
            Liberties("B1"),
            "B2 A1",
            "The edge takes one liberty away, and the white stone another.",
        ),
        Puzzle(
            "liberties-shared",
            GO,
            """
            . . . . .
            . X X O .
            . X . . .
            . O . . .
            . . . . .
            """,
            "Where are the liberties of the black chain?",
            Liberties("B3"),
            "B5 C5 A4 A3 C3",
            "C3 touches two of its stones, and is still one liberty.",
        ),
        Puzzle(
            "liberties-inside",
            GO,
            """
            . . . . .
            X X X . .
            O O O X .
            O . O X .
            O O O . .
            """,
            "Where are the liberties of the white chain?",
            Liberties("A1"),
            "B2 D1",
            "An empty point inside a chain is a liberty like any other.",
        ),
        Puzzle(
            "atari-find",
            GO,
            """
            O X . . .
            . . X O .
            . X O X .
            . . O X .
            X O . . .
            """,
            "Which stones, of either colour, have just one liberty?",
            Atari(),
            "A5 A1",
            "A corner stone starts with only two liberties. The white pair still has two.",
        ),
        Puzzle(
            "atari-chain",
            GO,
            """
            . X X . .
            X O O X .
            . X O . .
            . . X . .
            . O . . .
            """,
            "Which stones, of either colour, are in atari?",
            Atari(),
            "B4 C4 C3",
            "The three white stones share one liberty, D3.",
        ),
    ],
    8: [
        Puzzle(
            "take-one",
            GO,
            """
            . . . . .
            . . X . .
            . X O X .
            . . . . .
            . . . O .
            """,
            "Capture the marked stone.",
            Take(targets="C3"),
            "C2",
            "You filled its last liberty.",
        ),
        Puzzle(
            "take-which",
            GO,
            """
            . X . . .
            X O X . .
            . . O X .
            X O X . .
            . O . . .
            """,
            "Black plays on the green dot. Which stones are captured?",
            Captured("B3", still_breathes),
            "B4 C3",
            "One stone can capture several chains. The chain on B2 has other liberties.",
        ),
        Puzzle(
            "take-most",
            GO,
            """
            O X . . .
            . . X X .
            . X O O X
            X O . X .
            . X . . .
            """,
            "Capture three stones with one move.",
            Take(count=3),
            "C2",
            "C2 was the last liberty of two chains.",
        ),
        Puzzle(
            "suicide-points",
            GO,
            """
            . O . O .
            O O O O X
            . . . . .
            O O . . .
            X . O . .
            """,
            "On which empty points would a black stone be suicide?",
            Forbidden(),
            "A5 C5 B1",
            "B1 would take the last liberty of A1 as well. E5 joins a stone that can breathe.",
        ),
        Puzzle(
            "suicide-or-capture",
            GO,
            """
            . O X . .
            O X . . .
            X . . . .
            . . . . O
            . . . O .
            """,
            "Where may Black not play? Look at both corners.",
            Forbidden(),
            "E1",
            "A5 looks just like E1, but it captures first, and so gains liberties.",
        ),
        Puzzle(
            "take-from-inside",
            GO,
            """
            . . . . .
            X X X . .
            O O O X .
            O . O X .
            O O O X .
            """,
            "Capture the marked stones.",
            Take(targets="A1"),
            "B2",
            "The stone has no liberty when it lands, but the capture comes first.",
        ),
        Puzzle(
            "escape-run",
            GO,
            """
            . . . . .
            . . O . .
            . O X O .
            . . . . .
            . . . . .
            """,
            "Your marked stone is in atari. Save it.",
            Save(Take(2, targets="C3")),
            "C2",
            "The longer chain has three liberties.",
        ),
        Puzzle(
            "escape-capture",
            GO,
            """
            . . . . .
            . . . . .
            . X O . .
            X O X O .
            . . . O .
            """,
            "Your marked stone is in atari. Save it.",
            Save(Take(2, targets="C2")),
            "B1",
            "Running to C1 leaves one liberty. Capturing an attacker gives you more.",
        ),
        Puzzle(
            "escape-connect",
            GO,
            """
            . . . . .
            . O O . .
            O X X . X
            . O O . X
            . . . . .
            """,
            "Your marked stones are in atari. Save them.",
            Save(Take(2, targets="B3")),
            "D3",
            "Joined to their friends, they share all the liberties.",
        ),
        Puzzle(
            "double-atari",
            GO,
            """
            . . . . .
            . X O . .
            . . X O .
            . . . X .
            . . . . .
            """,
            "Put both marked stones in atari at once, then capture one.",
            Take(2, targets="C4 D3"),
            "D4",
            "White could save only one of the two.",
        ),
        Puzzle(
            "double-atari-edge",
            GO,
            """
            . . . . . .
            . . . . . .
            . X X . . .
            X O O . . .
            . X . O X .
            . . . X . .
            """,
            "Put both marked chains in atari at once, then capture one.",
            Take(2, targets="B3 D2"),
            "D3",
            "One stone gave two ataris.",
        ),
        Puzzle(
            "ladder",
            GO,
            """
            . . . . . .
            . X . . . .
            X O . . . .
            X . . . . .
            . . . . . .
            . . . . . .
            """,
            "Capture the marked stone, with an atari on every move.",
            Take(8, targets="B4", forcing=True),
            "C4",
            "This is a ladder: the chain never gets more than two liberties, until the edge.",
        ),
        Puzzle(
            "ladder-breaker",
            GO,
            """
            . . . . . . .
            . . . . . . .
            . . . . X . .
            . . X O . . .
            . . . X . . .
            . . . . . O .
            . . . . . . .
            """,
            "Capture the marked stone, with an atari on every move.",
            Take(8, targets="D4", forcing=True),
            "E4",
            "Chased the other way, the chain would have run into its friend.",
        ),
        Puzzle(
            "net",
            GO,
            """
            . . . . .
            . X X . .
            X O . . .
            X . . . .
            . . . O O
            """,
            "Capture the marked stone. You have three moves.",
            Take(3, targets="B3"),
            "C2",
            "This is a net. Your first stone touched nothing, and closed both ways out.",
        ),
        Puzzle(
            "net-two",
            GO,
            """
            . . . . . .
            . X X X . .
            X O O . . .
            X X . . . .
            . . . . . .
            . . . . O O
            """,
            "Capture the marked stones. You have three moves.",
            Take(3, targets="B4"),
            "D3",
            "Whichever way White pushes, you block with atari.",
        ),
    ],
    9: [
        Puzzle(
            "ko-take",
            GO,
            """
            . . . . .
            . X O . .
            X O . O .
            . X O . .
            . . . . .
            """,
            "Capture the marked stone. Then look at your new stone's liberties.",
            Take(targets="B3"),
            "C3",
            "Your stone has one liberty, so White could take it straight back.",
        ),
        Puzzle(
            "ko-closed",
            GO,
            """
            . . . . .
            . O X . .
            O X . X .
            . O X . O
            . . . O .
            """,
            "White has just captured. Where may Black not play?",
            Forbidden(),
            "B3 E1",
            "B3 would bring back the last board, and E1 is suicide.",
            before="C3",
        ),
        Puzzle(
            "ko-two-stones",
            GO,
            """
            . . . . .
            . . . . .
            . . . . .
            . O O X .
            O X X . X
            """,
            "White has just taken two stones. Can Black take back? Capture the marked stone.",
            Take(targets="D1"),
            "C1",
            "One stone for two is a new board, so this is no ko.",
            before="D1",
        ),
        Puzzle(
            "ko-threat",
            GO,
            """
            . . X O O .
            . . . X . .
            . O X . . .
            O X . X . .
            . O X . . .
            . . . . . .
            """,
            "The ko is closed. Make a threat, then capture something marked.",
            Take(2, targets="C3 D6"),
            "E5 F6",
            "White could not both answer the threat and fill the ko.",
            before="C3",
        ),
        Puzzle(
            "ko-threat-choice",
            GO,
            """
            . . . . . .
            . . . . . .
            . O X . . X
            O X . X X O
            . O X . . O
            . . . . . .
            """,
            "The ko is closed. Make a threat, then capture something marked.",
            Take(2, targets="C3 F3"),
            "E2 F1",
            "A threat works when the opponent has two things to save and one move.",
            before="C3",
        ),
        Puzzle(
            "snapback",
            GO,
            """
            . . . . .
            . . . . .
            X X . . .
            O O X X .
            . . O O .
            """,
            "Give up one stone to capture the marked ones. You have two moves.",
            Take(2, targets="A2"),
            "B1",
            "White took one stone and you took three. The board is new, so it is no ko.",
        ),
        Puzzle(
            "snapback-side",
            GO,
            """
            . . . . . .
            . . . . . .
            . . . . . .
            . X X X . .
            X O O X O .
            X . . O O .
            """,
            "Give up one stone to capture the marked ones. You have two moves.",
            Take(2, targets="B2"),
            "C1",
            "Taking your stone left White with one liberty: the point it was taken from.",
        ),
    ],
}
