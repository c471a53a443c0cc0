"""Lesson 00: play first."""

from .. import games
from ..puzzles.goals import Take
from ..puzzles.puzzle import Puzzle
from ..syllabus.course import Lesson, Position

HOP = games.hop()
PUZZLES = [
    Puzzle(
        "first-hop",
        """
        . . . .
        . O . .
        X . . O
        """,
        Take(),
        "Jump over a blue piece to capture it.",
        "You hopped over it, to the empty cell beyond.",
        game=HOP,
    ),
]


LESSON = Lesson(
    0,
    "Play first",
    puzzles=PUZZLES,
    positions=[
        Position(
            "A first capture",
            "Simple",
            "...O./...../..O../.X.../...X.",
            "Red captures by stepping onto a piece. Which move does it?",
            "Simple",
        )
    ],
    notebook="00_play_first.ipynb",
)
