"""Lesson 01: grid and board."""

from collections.abc import Iterable

from .. import games
from ..checker.calls.base import Calls
from ..checker.calls.cases import Arguments
from ..checker.calls.on_boards import (
    each_player,
    each_point,
    each_ray,
)
from ..checker.exercise import Mistake
from ..core.board import Board
from ..core.grid import ALL_DIRECTIONS, DIAGONAL, ORTHOGONAL
from ..puzzles.puzzle import Puzzle
from ..puzzles.questions import Touching
from ..syllabus.course import Lesson, Position
from .ours import our_exercise


def _each_neighbourhood(board: Board) -> Iterable[Arguments]:
    """The last two are lopsided, so that a step taken backwards or sideways shows."""
    choices = [ORTHOGONAL, ALL_DIRECTIONS, DIAGONAL, ((0, 1),), ((-1, 0), (1, -1))]
    return [(tuple(point), directions) for point in board for directions in choices]


EXERCISES = [
    our_exercise(
        """
            def neighbours(grid, point, directions):
                rows, cols = grid.shape
                found = []
                for down, right in directions:
                    row, col = point[0] + down, point[1] + right
                    if 0 <= row < rows and 0 <= col < cols:
                        found.append((row, col))
                return found
        """,
        why="It takes one step in each direction, and keeps the cells that are on the board.",
        hints=[
            "Loop over the directions. Each is a pair: rows down, then columns to the right.",
            "Add each (down, right) pair to the point. grid.shape gives the number of rows and of "
            "columns.",
            "A row is on the board when 0 <= row < rows. Test the column in the same way.",
        ],
        mistakes=[
            Mistake("You keep cells above the top row and left of the first column.", "0 <= ", ""),
            Mistake(
                "You keep cells that are off the board.",
                "0 <= row < rows and 0 <= col < cols",
                "True",
            ),
            Mistake("You leave out row 0 and column 0.", "0 <= ", "0 < "),
            Mistake("You keep cells just past the last row and column.", " < ", " <= "),
            Mistake(
                "You use all eight directions, whichever are given.",
                "in directions",
                "in ALL_DIRECTIONS",
            ),
            Mistake("You keep a cell when only its row or its column fits.", " and ", " or "),
            Mistake(
                "You leave out neighbours that hold a piece.",
                "< cols:",
                '< cols and grid[row, col] == ".":',
            ),
        ],
        calls=Calls(_each_neighbourhood, numpy=True),
        positions=["X...O/...../..O../O...X"],
        rule=True,
    ),
    our_exercise(
        """
            def find_pieces(grid, player):
                rows, cols = grid.shape
                found = []
                for row in range(rows):
                    for col in range(cols):
                        if grid[row, col] == player:
                            found.append((row, col))
                return found
        """,
        why="Two loops, one inside the other, visit every cell once.",
        hints=[
            "grid.shape gives the number of rows and the number of columns.",
            "Loop over the rows, and inside that over the columns. Compare each cell with player.",
        ],
        mistakes=[
            Mistake("You find the pieces of both players.", "== player", '!= "."'),
            Mistake("You always look for X, whoever is asked for.", "== player", '== "X"'),
            Mistake("Your loops miss the first row and column.", "range(", "range(1, "),
            Mistake("Your loops miss the last row and column.", "s):", "s - 1):"),
            Mistake(
                "You stop at the first piece.", "found.append((row, col))", "return [(row, col)]"
            ),
            Mistake("You stop after the first row.", "    return found", "        return found"),
        ],
        calls=Calls(each_player, numpy=True),
        positions=[".X.O/O..X/.X..", "X.O/.../O.X"],
    ),
    our_exercise(
        """
            def count_touching(grid, point):
                rows, cols = grid.shape
                count = 0
                for down, right in ALL_DIRECTIONS:
                    row, col = point[0] + down, point[1] + right
                    if 0 <= row < rows and 0 <= col < cols:
                        if grid[row, col] != ".":
                            count += 1
                return count
        """,
        why="An index of -1 raises no error, so both ends of each range have to be tested.",
        hints=[
            "Which cells does the function read when the point is in the top row?",
            "What does grid[-1, 0] give? Nothing in the test stops that.",
        ],
        mistakes=[
            Mistake("You count pieces on the far side of the board.", "0 <= ", ""),
            Mistake(
                "Your function still counts the bottom row as touching the top row.",
                "0 <= row",
                "row",
            ),
            Mistake(
                "Your function still counts the right column as touching the left column.",
                "0 <= col",
                "col",
            ),
            Mistake("You never count a piece in row 0 or column 0.", "0 <= ", "0 < "),
            Mistake("You miss the diagonal neighbours.", "ALL_DIRECTIONS", "ORTHOGONAL"),
        ],
        calls=Calls(each_point, answer="number", numpy=True),
        positions=["X..O/.O../O..X", "X.O/.X./O.X"],
        bug_hunt=True,
        exhibit="X../.../..O",
    ),
    our_exercise(
        """
            def ray(grid, point, direction):
                rows, cols = grid.shape
                down, right = direction
                row, col = point[0] + down, point[1] + right
                cells = []
                while 0 <= row < rows and 0 <= col < cols:
                    cells.append((row, col))
                    row, col = row + down, col + right
                return cells
        """,
        why="It takes the same step again and again, and tests each cell before keeping it.",
        hints=[
            "You do not know how many steps there will be, so use a while loop.",
            "Step once. Then, while you are on the board, keep the cell and step again.",
        ],
        mistakes=[
            Mistake("Your ray includes the point it starts from.", "cells = []", "cells = [point]"),
            Mistake("Your ray ends after one step.", "while", "if"),
            Mistake("Your ray stops before row 0 and column 0.", "0 <= ", "0 < "),
            Mistake("Your ray stops at a piece.", "< cols:", '< cols and grid[row, col] == ".":'),
            Mistake(
                "Your ray ends one step off the board.",
                "return cells",
                "return cells + [(row, col)]",
            ),
        ],
        calls=Calls(each_ray, ordered="from the nearest outwards", numpy=True),
        positions=["...../..X../.O.../.....", "X../.O./..."],
    ),
]


WALK = games.surround().variant(captures=[])
PUZZLES = [
    Puzzle(
        "corner-cells",
        """
        X . . .
        . . . .
        . . . .
        """,
        Touching("A3"),
        "Which cells touch the red piece, by a side or a corner?",
        "A corner has three neighbours. The board does not go on round the back.",
        game=WALK,
    ),
    Puzzle(
        "edge-cells",
        """
        . . . .
        . . . X
        . . . .
        """,
        Touching("D2"),
        "Which cells touch the red piece now?",
        "A cell on the edge has five neighbours, and one in the middle has eight.",
        game=WALK,
    ),
]


LESSON = Lesson(
    1,
    "Grid and board",
    exercises=EXERCISES,
    puzzles=PUZZLES,
    positions=[
        Position(
            "Corner and edge",
            "Simple",
            "X...O/...../..O../O...X",
            "How many neighbours has a corner? An edge? The middle?",
        )
    ],
    extra=["find_pieces", "ray"],
    notebook="01_grid_and_board.ipynb",
)
