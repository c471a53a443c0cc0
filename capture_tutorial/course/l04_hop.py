"""Lesson 04: hop capture."""

from collections.abc import Iterable

from .. import games, rules
from ..checker.calls.base import Calls
from ..checker.calls.cases import Arguments
from ..checker.calls.on_boards import (
    each_piece,
    some_pieces,
)
from ..checker.exercise import Mistake
from ..core.board import Board
from ..core.grid import Point
from ..core.move import Move, move_along
from ..puzzles.goals import Take
from ..puzzles.puzzle import Puzzle
from ..puzzles.questions import Ends
from ..syllabus.course import Lesson, Position
from .ours import our_exercise


def _each_jump(board: Board) -> Iterable[Arguments]:
    points = [tuple(point) for point in board]
    return [(start, end) for start in some_pieces(board) for end in points if end != start]


def _each_arrival(board: Board) -> Iterable[Arguments]:
    """Each step and hop that may just have been made: the piece already stands on its end."""
    return [
        (move_along(board.grid, (start, end)),)
        for end in map(board.point, some_pieces(board))
        for start in rules.steps(board, end) | rules.hops(board, end)
    ]


def _just_behind(board: Board, move: Move) -> list[Point]:
    """What a long hop captures: the piece on the last cell that it crossed."""
    row, col = (b - (b > a) + (b < a) for a, b in zip(move.path[0], move.end, strict=True))
    return [Point(row, col)]


_DISTANCE = "rows in (0, 2) and cols in (0, 2)"


EXERCISES = [
    our_exercise(
        """
            def hops(board, start):
                row, col = start
                enemy = opponent(board[start])
                ends = []
                for down, right in ALL_DIRECTIONS:
                    over = (row + down, col + right)
                    end = (row + 2 * down, col + 2 * right)
                    if end in board and board[over] == enemy and board[end] is None:
                        ends.append(end)
                return ends
        """,
        why="One step finds the cell to hop over, and the same step again finds the landing. "
        "If the landing is on the board, so is the cell before it.",
        hints=[
            "In each direction there are two cells to look at: one step away, and two.",
            "In each direction, the cell two steps away must be on the board and empty. The near "
            "one must hold an enemy.",
        ],
        mistakes=[
            Mistake("You hop over friends too.", "== enemy", "is not None"),
            Mistake("You hop over empty cells too.", "== enemy", "!= board[start]"),
            Mistake("You land on other pieces.", " and board[end] is None", ""),
            Mistake("You miss the diagonal hops.", "ALL_DIRECTIONS", "ORTHOGONAL"),
            Mistake(
                "You return the pieces hopped over, not the landings.",
                "append(end)",
                "append(over)",
            ),
            Mistake(
                "You do not test that the landing is on the board.", "end in board", "over in board"
            ),
        ],
        calls=Calls(each_piece),
        positions=["...../.OO../.XXOO/..O../....."],
        rule=True,
        game=lambda rule: games.hop().variant(moves=[rules.steps, rule]),
    ),
    our_exercise(
        """
            def hopped(board, move):
                (row, col), (end_row, end_col) = move.start, move.end
                if abs(end_row - row) == 2 or abs(end_col - col) == 2:
                    return [((row + end_row) // 2, (col + end_col) // 2)]
                return []
        """,
        why="A hop changes the row or the column by two, and its victim is halfway. "
        "A step captures nothing.",
        hints=[
            "move.start and move.end are (row, col) pairs. The move may be a step or a hop. "
            "You do not need to read the board.",
            "In a hop, the row or the column changes by 2, in either direction.",
            "Halfway between a and b is (a + b) // 2. Return that point inside a list.",
        ],
        mistakes=[
            Mistake("You capture on a plain step too.", "== 2", "<= 2"),
            Mistake("Your function misses every hop that is not diagonal.", " or ", " and "),
            Mistake("Your function misses hops along a row.", " or abs(end_col - col) == 2", ""),
            Mistake("You miss hops that go only up or to the left.", "abs(", "("),
            Mistake(
                "Your function takes a diagonal step for a hop, and misses a diagonal hop.",
                " == 2 or ",
                " + ",
            ),
        ],
        calls=Calls(_each_arrival, calls_per_board=4),
        positions=["...../.OO../.XXOO/..O../....."],
        rule=True,
        game=lambda rule: games.hop().variant(captures=[rules.remove(rule)]),
    ),
    our_exercise(
        """
            def leaps(board, start):
                row, col = start
                ends = []
                for down, right in ORTHOGONAL:
                    over = (row + down, col + right)
                    end = (row + 2 * down, col + 2 * right)
                    if end in board and board[over] is not None and board[end] is None:
                        ends.append(end)
                return ends
        """,
        why="It is a hop with four directions, in which any piece will do in the middle.",
        hints=[
            "Start from hops. Two things differ: the directions, and the test of the middle cell.",
            "ORTHOGONAL holds the four straight directions. An empty cell holds None.",
        ],
        mistakes=[
            Mistake("You leap only over enemies.", "is not None", "== opponent(board[start])"),
            Mistake("You leap only over friends.", "is not None", "== board[start]"),
            Mistake("You leap diagonally too.", "ORTHOGONAL", "ALL_DIRECTIONS"),
            Mistake("You leap over empty cells.", " and board[over] is not None", ""),
            Mistake("You land on other pieces.", " and board[end] is None", ""),
        ],
        calls=Calls(each_piece),
        positions=["...../.OX../.OXOO/...../....."],
        game=lambda rule: games.hop().variant(moves=[rules.steps, rule]),
    ),
    our_exercise(
        """
            def is_hop(board, start, end):
                rows = abs(end[0] - start[0])
                cols = abs(end[1] - start[1])
                middle = ((start[0] + end[0]) // 2, (start[1] + end[1]) // 2)
                if rows in (0, 2) and cols in (0, 2):
                    return board[middle] == opponent(board[start]) and board[end] is None
                return False
        """,
        why="In a hop the row changes by 0 or 2, and so does the column. "
        "Their sum cannot tell you that.",
        hints=[
            "Write down rows and cols for each of the eight real hops.",
            "Only two numbers appear in your table. Test rows and cols each on its own.",
        ],
        mistakes=[
            Mistake("You allow 24 jumps, and only 8 are hops.", _DISTANCE, "rows + cols in (2, 4)"),
            Mistake(
                "You allow a knight's jump, which is not a straight line.",
                _DISTANCE,
                "max(rows, cols) == 2",
            ),
            Mistake(
                "You have lost the diagonal hops.", _DISTANCE, "sorted([rows, cols]) == [0, 2]"
            ),
            Mistake(
                "You allow any jump that goes two rows or two columns, whatever the other "
                "distance is.",
                _DISTANCE,
                "rows == 2 or cols == 2",
            ),
            Mistake("You allow only the diagonal hops.", _DISTANCE, "rows == cols == 2"),
            Mistake("You allow a hop onto another piece.", " and board[end] is None", ""),
        ],
        calls=Calls(_each_jump, answer="truth", calls_per_board=8),
        positions=["...../.OOO./.OXO./.OOX./....O", "X.O../.O.../....."],
        bug_hunt=True,
    ),
    our_exercise(
        """
            def long_hops(board, start):
                ends = []
                for down, right in ALL_DIRECTIONS:
                    over = (start[0] + down, start[1] + right)
                    while over in board and board[over] is None:
                        over = (over[0] + down, over[1] + right)
                    end = (over[0] + down, over[1] + right)
                    if end in board and board[end] is None:
                        if board[over] == opponent(board[start]):
                            ends.append(end)
                return ends
        """,
        why="The loop finds the first piece in each direction. "
        "From there on it is an ordinary hop.",
        hints=[
            "In each direction, first find the nearest piece.",
            "Begin one cell from start, and walk on while the cell is on the board and empty. "
            "Then test that cell and the one beyond.",
        ],
        mistakes=[
            Mistake(
                "You hop only over an enemy that is next to you.",
                "while over in board and board[over] is None",
                "if False",
            ),
            Mistake("You hop over friends too.", " == opponent(board[start])", ""),
            Mistake(
                "Your run-up passes through your own pieces.",
                "board[over] is None",
                "board[over] != opponent(board[start])",
            ),
            Mistake("You land on other pieces.", " and board[end] is None", ""),
            Mistake("You have lost the diagonals.", "ALL_DIRECTIONS", "ORTHOGONAL"),
        ],
        calls=Calls(each_piece),
        positions=["...../...O./O..../X..../X..O.", "X.XO."],
        game=lambda rule: games.hop().variant(
            moves=[rules.steps, rule], captures=[rules.remove(_just_behind)]
        ),
    ),
]


HOP = games.hop()
PUZZLES = [
    Puzzle(
        "hop-landings",
        """
        . . . . .
        . O X . .
        . O X O O
        . . . O .
        . . . . .
        """,
        Ends("C3", capturing=True),
        "C3 hops over a blue piece. Where can it land?",
        "A hop needs an enemy next to you and an empty cell straight beyond.",
        game=HOP,
    ),
    Puzzle(
        "hop-safe",
        """
        . . . . .
        . . . . .
        . O O . .
        . X . . .
        . . . . .
        """,
        Take(safely=True),
        "Capture a piece so that Blue cannot capture back.",
        "On B4, the piece on C3 would have hopped over you.",
        game=HOP,
    ),
    Puzzle(
        "hop-fork",
        """
        . . . . .
        O . . . O
        . O . O .
        . . X . .
        . . . . .
        """,
        Take(within=2),
        "Threaten two pieces at once, then capture one. You have two moves.",
        "Blue could move only one of the two.",
        game=HOP,
    ),
]


LESSON = Lesson(
    4,
    "Hop capture",
    exercises=EXERCISES,
    puzzles=PUZZLES,
    positions=[
        Position(
            "Which are hops?",
            "Hop",
            "...../.OO../.XXOO/..O../.....",
            "Red captures by hopping over. Which hops are open?",
            "Hop",
        )
    ],
    extra=["hop-fork", "leaps", "long_hops"],
    notebook="04_hop_capture.ipynb",
)
