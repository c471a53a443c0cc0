"""Lesson 03: simple capture."""

from .. import games, rules
from ..checker.calls.base import Calls
from ..checker.calls.on_boards import (
    each_piece,
    each_player,
)
from ..checker.exercise import Mistake
from ..core.board import Board
from ..core.grid import ALL_DIRECTIONS, Point, PointLike
from ..core.players import Player, opponent
from ..core.region import Region
from ..puzzles.goals import Take
from ..puzzles.puzzle import Puzzle
from ..puzzles.questions import Ends
from ..syllabus.course import Lesson, Position
from .l02_turns import steps
from .l07_chains import neighbours
from .ours import our_exercise


def around(board: Board, point: PointLike) -> list[Point]:
    return list(board.neighbours(point, ALL_DIRECTIONS))


def _in_danger(board: Board, player: Player) -> Region:
    return board.pieces(player) & board.pieces(opponent(player)).neighbours(ALL_DIRECTIONS)


EXERCISES = [
    our_exercise(
        """
            def attacks(board, start):
                enemy = opponent(board[start])
                targets = []
                for cell in around(board, start):
                    if board[cell] == enemy:
                        targets.append(cell)
                return targets
        """,
        why="The piece on start says who the enemy is, so one rule serves both players.",
        hints=[
            "board[start] is the piece that attacks. opponent gives the other side.",
            "Loop over around(board, start), and keep each cell that holds the enemy.",
        ],
        mistakes=[
            Mistake("You attack friends too.", "== enemy", "is not None"),
            Mistake("You attack empty cells too.", "== enemy", "!= board[start]"),
            Mistake("You always attack O, whoever is moving.", "opponent(board[start])", '"O"'),
            Mistake("You miss enemies that touch diagonally.", "around(", "neighbours("),
            Mistake("You stop at the first enemy.", "targets.append(cell)", "return [cell]"),
        ],
        calls=Calls(each_piece),
        positions=["...../.O.O./.OXX./...../....O"],
        rule=True,
        game=lambda rule: games.simple().variant(moves=[rules.steps, rule]),
    ),
    our_exercise(
        """
            def pawn_attacks(board, start):
                row, col = start
                ahead = row - 1 if board[start] == "X" else row + 1
                targets = []
                for point in [(ahead, col - 1), (ahead, col + 1)]:
                    if point in board and board[point] == opponent(board[start]):
                        targets.append(point)
                return targets
        """,
        why="Only two cells can be targets, and the piece's colour says which row they are in.",
        hints=[
            "Row 0 is on top, so up is row - 1. Work out the row ahead first.",
            "Test the two cells beside the piece's column, in the row ahead. Each must be on the "
            "board and hold an enemy.",
        ],
        mistakes=[
            Mistake("Your blue pieces attack upwards, as red ones do.", "row + 1", "row - 1"),
            Mistake("Your pieces attack backwards.", '== "X"', '== "O"'),
            Mistake(
                "Your pieces attack straight ahead too.", "col - 1), ", "col - 1), (ahead, col), "
            ),
            Mistake("Your pieces attack their friends.", " == opponent(board[start])", ""),
            Mistake(
                "Your pieces attack empty cells.", "== opponent(board[start])", "!= board[start]"
            ),
        ],
        calls=Calls(each_piece),
        positions=["OOX/.X./O.O", ".O./XXX"],
        game=lambda rule: games.simple().variant(moves=[rules.steps, rule]),
    ),
    our_exercise(
        """
            def in_danger(board, player):
                found = []
                for row, col in board:
                    for r, c in board:
                        if board[row, col] == player and board[r, c] == opponent(player):
                            if max(abs(r - row), abs(c - col)) == 1:
                                found.append((row, col))
                                break
                return found
        """,
        why="A diagonal step changes both row and column by one, "
        "so it is the larger change that counts.",
        hints=[
            "Work out the distance in the code for two pieces that touch at a corner.",
            "Allowing a sum of 2 lets in cells two steps away in a line. "
            "Think of each change alone.",
        ],
        mistakes=[
            Mistake(
                "You miss enemies that touch diagonally.",
                "max(abs(r - row), abs(c - col))",
                "abs(r - row) + abs(c - col)",
                "\n                    break",
                "",
            ),
            Mistake(
                "You count enemies two cells away in a straight line.",
                "max(abs(r - row), abs(c - col)) == 1",
                "abs(r - row) + abs(c - col) <= 2",
            ),
            Mistake(
                "You count only enemies that touch diagonally.",
                "max(abs(r - row), abs(c - col))",
                "abs(r - row) == abs(c - col)",
            ),
            Mistake(
                "You count enemies anywhere in the next row or column.",
                "max(abs(r - row), abs(c - col)) == 1",
                "1 in (abs(r - row), abs(c - col))",
            ),
        ],
        calls=Calls(each_player, largest=5, calls_per_board=1, oracle=_in_danger),
        positions=["X.../.O../...X/X..O"],
        bug_hunt=True,
    ),
    our_exercise(
        """
            def safe_steps(board, start):
                enemy = opponent(board[start])
                safe = []
                for end in steps(board, start):
                    nearby = [board[point] for point in around(board, end)]
                    if enemy not in nearby:
                        safe.append(end)
                return safe
        """,
        why="A step is safe when none of the cells around its end holds an enemy.",
        hints=[
            "Begin with steps(board, start), and keep some of them.",
            "For each end in steps(board, start), look at the cells around that end. One enemy "
            "there is enough to rule it out.",
        ],
        mistakes=[
            Mistake(
                "You look for enemies around the start, not around the end.",
                "around(board, end)",
                "around(board, start)",
            ),
            Mistake("You miss enemies that touch the end diagonally.", "around(", "neighbours("),
            Mistake("You return the steps that are not safe.", "not in", "in"),
            Mistake(
                "Your function keeps every step, whether it is safe or not.",
                "enemy not in nearby",
                "set(nearby) != {enemy}",
            ),
        ],
        calls=Calls(each_piece),
        positions=["...O/..../.X../X...", "X..O"],
        game=lambda rule: games.simple().variant(moves=[rule, rules.attacks]),
    ),
]


SIMPLE = games.simple()
PUZZLES = [
    Puzzle(
        "simple-targets",
        """
        O . O . .
        . O . . .
        O X X . .
        . . O . O
        """,
        Ends("B2", capturing=True),
        "Which pieces can B2 capture?",
        "Every enemy that touches it, by a side or a corner.",
        game=SIMPLE,
    ),
    Puzzle(
        "simple-safe",
        """
        . . . O
        O . O .
        . X . .
        . . . .
        """,
        Take(safely=True),
        "Capture a piece so that Blue cannot capture back.",
        "C3 is guarded by D4. A3 has no friend beside it.",
        game=SIMPLE,
    ),
    Puzzle(
        "simple-corner",
        """
        O . . .
        . . . .
        . X . X
        """,
        Take(within=2),
        "Leave Blue no safe step, then capture. You have two moves.",
        "Blue had to move, and every step ended beside a red piece.",
        game=SIMPLE,
    ),
]


LESSON = Lesson(
    3,
    "Simple capture",
    exercises=EXERCISES,
    puzzles=PUZZLES,
    positions=[
        Position(
            "Diagonal captures",
            "Simple",
            "...../.O.O./.OXX./...../....O",
            "Which blue pieces can Red capture with one step?",
            "Simple",
        )
    ],
    helpers=[around, steps, neighbours],
    extra=["pawn_attacks", "safe_steps"],
    notebook="03_simple_capture.ipynb",
)
