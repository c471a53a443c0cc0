"""Puzzles for the lessons on movement and the four captures."""

from .. import games
from ..practice.puzzles.goals import Take
from ..practice.puzzles.puzzle import Puzzle
from ..practice.puzzles.questions import Captured, Ends, line_is_open, ring_is_open

SIMPLE, HOP, SURROUND, RING = games.simple(), games.hop(), games.surround(), games.full_surround()
WALK = SURROUND.variant(captures=[])

BY_LESSON = {
    0: [
        Puzzle(
            "first-hop",
            HOP,
            """
            . . . .
            . O . .
            X . . O
            """,
            "Jump over a blue piece to capture it.",
            Take(),
            "A1-C3",
            "You hopped over it, to the empty cell beyond.",
        ),
    ],
    1: [
        Puzzle(
            "corner-cells",
            WALK,
            """
            X . . .
            . . . .
            . . . .
            """,
            "Which cells touch the red piece, by a side or a corner?",
            Ends("A3"),
            "B3 A2 B2",
            "A corner has three neighbours. The board does not go on round the back.",
        ),
        Puzzle(
            "edge-cells",
            WALK,
            """
            . . . .
            . . . X
            . . . .
            """,
            "Which cells touch the red piece now?",
            Ends("D2"),
            "C3 D3 C2 C1 D1",
            "A cell on the edge has five neighbours, and one in the middle has eight.",
        ),
    ],
    2: [
        Puzzle(
            "free-steps",
            WALK,
            """
            . O . .
            X X . O
            O . . .
            """,
            "A piece steps to an empty cell next to it. Where can B2 go?",
            Ends("B2"),
            "A3 C3 C2 B1 C1",
            "Friends and enemies block a step alike.",
        ),
        Puzzle(
            "one-way-out",
            WALK,
            """
            X O . .
            O . X .
            . . . .
            """,
            "Where can A3 go?",
            Ends("A3"),
            "B2",
            "A diagonal step can slip between two pieces.",
        ),
    ],
    3: [
        Puzzle(
            "simple-targets",
            SIMPLE,
            """
            O . O . .
            . O . . .
            O X X . .
            . . O . O
            """,
            "Which pieces can B2 capture?",
            Ends("B2", capturing=True),
            "B3 A2 C1",
            "Every enemy that touches it, by a side or a corner.",
        ),
        Puzzle(
            "simple-safe",
            SIMPLE,
            """
            . . . O
            O . O .
            . X . .
            . . . .
            """,
            "Capture a piece so that Blue cannot capture back.",
            Take(safely=True),
            "B2-A3",
            "C3 is guarded by D4. A3 has no friend beside it.",
        ),
        Puzzle(
            "simple-corner",
            SIMPLE,
            """
            O . . .
            . . . .
            . X . X
            """,
            "Leave Blue no safe step, then capture. You have two moves.",
            Take(within=2),
            "D1-C2",
            "Blue had to move, and every step ended beside a red piece.",
        ),
    ],
    4: [
        Puzzle(
            "hop-landings",
            HOP,
            """
            . . . . .
            . O X . .
            . O X O O
            . . . O .
            . . . . .
            """,
            "C3 hops over a blue piece. Where can it land?",
            Ends("C3", capturing=True),
            "A5 A3 E1",
            "A hop needs an enemy next to you and an empty cell straight beyond.",
        ),
        Puzzle(
            "hop-safe",
            HOP,
            """
            . . . . .
            . . . . .
            . O O . .
            . X . . .
            . . . . .
            """,
            "Capture a piece so that Blue cannot capture back.",
            Take(safely=True),
            "B2-D4",
            "On B4, the piece on C3 would have hopped over you.",
        ),
        Puzzle(
            "hop-fork",
            HOP,
            """
            . . . . .
            O . . . O
            . O . O .
            . . X . .
            . . . . .
            """,
            "Threaten two pieces at once, then capture one. You have two moves.",
            Take(within=2),
            "C2-C3",
            "Blue could move only one of the two.",
        ),
    ],
    5: [
        Puzzle(
            "surround-line",
            SURROUND,
            """
            . . X . .
            . . O . .
            X O . O O
            . X . . .
            . . . . .
            """,
            "Red moves to the green dot. Which pieces change colour?",
            Captured("B2-C3", line_is_open),
            "C4 B3",
            "Two lines are closed by a red piece. The third runs off the board.",
        ),
        Puzzle(
            "surround-gap",
            SURROUND,
            """
            X . X . .
            . O . . .
            O . . . .
            . O O X .
            X . . . .
            """,
            "Red moves to the green dot. Which pieces change colour?",
            Captured("A1-A2", line_is_open),
            "B2 C2",
            "The line upwards has a gap in it, so it does not count.",
        ),
        Puzzle(
            "surround-most",
            SURROUND,
            """
            X . . . .
            O . . . .
            . O O X .
            . X . O .
            . . . . .
            """,
            "Convert three pieces with one move.",
            Take(count=3),
            "B2-A3",
            "One piece can close two lines at once.",
        ),
        Puzzle(
            "surround-diagonals",
            games.surround(diagonals=True),
            """
            X . X . X
            . O O O .
            X O . . .
            . . X O .
            . . . . .
            """,
            "Diagonals count here. Red moves to the green dot. Which pieces change colour?",
            Captured("C2-C3", line_is_open),
            "B4 C4 D4 B3",
            "Four lines are closed. The one through D2 ends on an empty cell.",
        ),
    ],
    6: [
        Puzzle(
            "ring-which",
            RING,
            """
            . . X . .
            X X . X .
            X O X O X
            X X X X X
            """,
            "Red moves to the green dot. Which pieces change colour?",
            Captured("C4-C3", ring_is_open),
            "B2",
            "B2 has red on all eight sides. D2 still has a gap at E3.",
        ),
        Puzzle(
            "ring-corner",
            RING,
            """
            O X X X
            X . O X
            X X X X
            """,
            "Red moves to the green dot. Which pieces change colour?",
            Captured("A1-B2", ring_is_open),
            "C2",
            "The corner piece has only three cells around it, so it is safe.",
        ),
        Puzzle(
            "ring-close",
            RING,
            """
            X X X . .
            X O . . .
            X X X X .
            . . . . O
            """,
            "Convert the blue piece on B3.",
            Take(),
            "D2-C3",
            "A piece of the ring would have opened a new gap. The spare one had to go.",
        ),
    ],
}
