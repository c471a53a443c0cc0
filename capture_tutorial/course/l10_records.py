"""Lesson 10: records and engines."""

from collections.abc import Iterable

from ..checker.calls.base import Calls
from ..checker.calls.cases import Arguments
from ..checker.calls.on_boards import (
    each_point,
)
from ..checker.exercise import Mistake
from ..core.board import Board
from ..syllabus.course import Lesson, Position
from .ours import our_exercise

_WIDE = "X........O/........X./.O........"
_LONGEST = ["." * 25, "/".join("." * 25)]  # every column, and every row


def _could_have_taken_one(board: Board) -> Iterable[Arguments]:
    """The stones beside an empty point that has only their own colour round it."""
    return [
        (tuple(stone),)
        for stone in board.pieces()
        if any(
            board.neighbours(gap) <= board.pieces(board[stone])
            for gap in board.neighbours(stone) & board.empty
        )
    ]


EXERCISES = [
    our_exercise(
        """
            def from_sgf(board, letters):
                alphabet = "abcdefghijklmnopqrstuvwxyz"
                col = alphabet.index(letters[0])
                row = alphabet.index(letters[1])
                return (row, col)
        """,
        why="Each letter's place in the alphabet is an index, and SGF puts the column first.",
        hints=[
            '"abcdefghijklmnopqrstuvwxyz".index("c") is 2.',
            "The first letter is the column. SGF counts rows from the top, as we do.",
        ],
        mistakes=[
            Mistake("You take the first letter for the row.", "(row, col)", "(col, row)"),
            Mistake("You count from 1.", "(row, col)", "(row + 1, col + 1)"),
            Mistake("You count rows from the bottom.", "(row, col)", "(board.rows - 1 - row, col)"),
            Mistake("You skip the letter i, which SGF does use.", "hij", "hj"),
        ],
        calls=Calls(
            lambda board: [(chr(97 + col) + chr(97 + row),) for row, col in board],
            answer="point",
            largest=11,
        ),
        positions=[_WIDE, *_LONGEST],
        go=True,
    ),
    our_exercise(
        """
            def took_a_ko(board, point):
                alone = len(board.chain(point)) == 1
                return alone and len(board.liberties(point)) == 1
        """,
        why="The reply has to capture the new stone and nothing else, so that stone must stand "
        "alone, with the point that it has just emptied as its only liberty.",
        hints=[
            "Imagine that the opponent plays straight back on the point that was just emptied. "
            "When does that capture anything at all?",
            "Imagine that the opponent plays straight back. If that captures the new stone and "
            "some friends too, is the old board back?",
            "Two things must both be 1: the size of the new stone's chain, and its liberties.",
        ],
        mistakes=[
            Mistake(
                "You call it a ko when the reply would take several stones. That is a snapback.",
                "alone and ",
                "",
            ),
            Mistake(
                "You call it a ko when the new stone has other liberties, and cannot be taken.",
                " and len(board.liberties(point)) == 1",
                "",
            ),
            Mistake(
                "You call it a ko when the stone is alone or has one liberty. It has to be both.",
                "alone and",
                "alone or",
            ),
        ],
        calls=Calls(_could_have_taken_one, answer="truth"),
        positions=[".XO./X.XO/.XO.", ".X../X.X./.X..", "OO../XXOO/.XXO/XOO.", ".XO/XO./..."],
        go=True,
        rule=True,
    ),
    our_exercise(
        """
            def to_gtp(board, point):
                row, col = point
                letter = "ABCDEFGHJKLMNOPQRSTUVWXYZ"[col]
                return letter + str(board.rows - row)
        """,
        why="GTP has no column I, so every column from the ninth on takes the next letter.",
        hints=[
            "It is right on small boards. Read the letters under the picture, one by one.",
            "One letter of the alphabet is never used for a column.",
        ],
        mistakes=[
            Mistake("You use the letter I.", "HJ", "HIJ"),
            Mistake(
                "You shift every column. Only those after H skip a letter.",
                '"AB',
                '"B',
                'Z"',
                'Z?"',
            ),
            Mistake("You count rows from the top.", "board.rows - row", "row + 1"),
            Mistake("You count rows from 0.", "board.rows - row", "board.rows - row - 1"),
        ],
        calls=Calls(each_point, answer="text", largest=11),
        positions=[_WIDE, *_LONGEST],
        bug_hunt=True,
        go=True,
    ),
    our_exercise(
        """
            def set_up(board):
                commands = []
                for point in board:
                    if board[point] == "X":
                        commands.append("play black " + board.name(point))
                    elif board[point] == "O":
                        commands.append("play white " + board.name(point))
                return commands
        """,
        why="GTP lets one colour move many times running, so each stone is simply played.",
        hints=[
            "You need one command for each stone, such as play black C3.",
            'board.name(point) gives the name, and "X" is black.',
        ],
        mistakes=[
            Mistake(
                "You have the colours the wrong way round.",
                "black",
                "?",
                "white",
                "black",
                "?",
                "white",
            ),
            Mistake(
                "You play white stones on the empty points too.", 'elif board[point] == "O"', "else"
            ),
            Mistake(
                "You write (row, col) pairs, where GTP wants names.",
                "board.name(point)",
                "str(point)",
            ),
            Mistake(
                "You call the colours X and O, which GTP does not know.", "black", "X", "white", "O"
            ),
        ],
        calls=Calls(lambda board: [()], answer="commands", largest=4),
        positions=[".XO./XO.O/.XO."],
        go=True,
    ),
]


LESSON = Lesson(
    10,
    "Records and engines",
    exercises=EXERCISES,
    positions=[
        Position(
            "Ready to count",
            "Go",
            ".XO../.XO.X/.XO../.XO../.XO..",
            "Pass twice. Which stones are dead, and who wins?",
        )
    ],
    extra=["to_gtp", "set_up"],
    notebook="10_records_and_engines.ipynb",
)
