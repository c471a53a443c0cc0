"""Lesson 05: surround capture."""

from collections.abc import Iterable, Sequence

from .. import games, rules
from ..checker.calls.base import Calls
from ..checker.calls.cases import Arguments
from ..checker.calls.on_boards import (
    each_line,
    each_piece,
    each_player,
)
from ..checker.exercise import Mistake
from ..core.board import Board
from ..core.grid import ALL_DIRECTIONS, ORTHOGONAL, Direction, Point, PointLike
from ..core.move import Move
from ..core.notation import read_move
from ..puzzles.goals import Take
from ..puzzles.puzzle import Puzzle
from ..puzzles.questions import Captured, Reason
from ..syllabus.course import Contrast, Lesson, Position
from .ours import our_exercise

_ENEMY = "        elif board[row, col] is None:\n            return 0\n        else:\n"


def _each_scan(board: Board) -> Iterable[Arguments]:
    return [(tuple(point), way) for point in board.pieces() for way in ALL_DIRECTIONS]


def surrounded(board: Board, point: PointLike, directions: Sequence[Direction]) -> list[Point]:
    return list(rules.flanked(board, read_move(board.grid, point), directions))


EXERCISES = [
    our_exercise(
        """
            def line_from(board, point, direction):
                down, right = direction
                enemy = opponent(board[point])
                line = []
                cell = (point[0] + down, point[1] + right)
                while cell in board and board[cell] == enemy:
                    line.append(cell)
                    cell = (cell[0] + down, cell[1] + right)
                if cell in board and board[cell] == board[point]:
                    return line
                return []
        """,
        why="The loop walks over the enemies. "
        "What stopped it decides: only a friend closes the line.",
        hints=[
            "Step on while the cell is on the board and holds an enemy. Keep each such cell.",
            "Walk on over enemies. Three things can stop the walk: a friend, an empty cell, or "
            "the edge.",
            "After the loop, return the line if a friend stopped it, and [] if not.",
        ],
        mistakes=[
            Mistake(
                "You let an empty cell close the line.", " and board[cell] == board[point]", ""
            ),
            Mistake(
                "You let the edge of the board close the line.",
                "if cell in board and",
                "if cell not in board or",
            ),
            Mistake("You capture a line that nothing closes.", "return []", "return line"),
            Mistake("Your line runs on across empty cells.", "== enemy", "!= board[point]"),
            Mistake("You capture one enemy, but never a longer line.", "while", "if"),
            Mistake(
                "You include the friend that closes the line.",
                "return line",
                "return line + [cell]",
            ),
        ],
        calls=Calls(_each_scan, ordered="from the nearest outwards", calls_per_board=6),
        positions=["..X.X/..OO./XO.OO/.X.../.....", "XOOX./O..../.XO.X/O..../X.XOO"],
        rule=True,
        game=lambda rule: games.surround().variant(
            captures=[
                rules.convert(
                    lambda board, move: [
                        p for way in ORTHOGONAL for p in rule(board, move.end, way)
                    ]
                )
            ]
        ),
    ),
    our_exercise(
        """
            def split_pair(board, point):
                row, col = point
                enemy = opponent(board[point])
                captured = []
                for down, right in [(0, 1), (1, 0)]:
                    one, other = (row + down, col + right), (row - down, col - right)
                    if one in board and other in board:
                        if board[one] == enemy and board[other] == enemy:
                            captured += [one, other]
                return captured
        """,
        why="A direction and its opposite make one line, so two lines are all there is to test.",
        hints=[
            "There are two pairs to test: left with right, and above with below.",
            "Test left with right, and above with below. Both cells of a pair must be on the "
            "board, and both must hold an enemy.",
        ],
        mistakes=[
            Mistake(
                "You capture when there is an enemy on only one side.", "enemy and", "enemy or"
            ),
            Mistake("You test only left and right.", ", (1, 0)]", "]"),
            Mistake("You capture along the diagonals too.", "[(0, 1), (1, 0)]", "ALL_DIRECTIONS"),
            Mistake(
                "You stop after the first pair.", "captured += [one, other]", "return [one, other]"
            ),
            Mistake("You capture friends as well as enemies.", " == enemy", ""),
        ],
        calls=Calls(each_piece),
        positions=["O..../.O.O./..X../....X", "OO./OXO/.OO", "OXX/.O./.X."],
        game=lambda rule: games.surround().variant(
            captures=[rules.convert(lambda board, move: rule(board, move.end))]
        ),
    ),
    our_exercise(
        """
            def count_line(board, point, direction):
                row, col = point[0] + direction[0], point[1] + direction[1]
                count = 0
                while (row, col) in board:
                    if board[row, col] == board[point]:
                        return count
                    elif board[row, col] is None:
                        return 0
                    else:
                        count += 1
                    row, col = row + direction[0], col + direction[1]
                return 0
        """,
        why="A cell holds a friend, an enemy or nothing, "
        "and an empty one has to end the scan with no capture.",
        hints=[
            "A cell can hold three things. What should the loop do at each of them?",
            "Follow the code across an empty cell. What should happen there?",
        ],
        mistakes=[
            Mistake(
                "Your scan continues across an empty cell.",
                _ENEMY,
                "        elif board[row, col] == opponent(board[point]):\n",
            ),
            Mistake("You count an empty cell as an enemy.", _ENEMY, "        else:\n"),
            Mistake(
                "You let an empty cell close the line.",
                "            return 0",
                "            return count",
            ),
            Mistake(
                "You let the edge of the board close the line.",
                "\n    return 0",
                "\n    return count",
            ),
        ],
        calls=Calls(each_line, answer="number", calls_per_board=6),
        positions=["XOOX./O..../.XO.X/O..../X.XOO"],
        bug_hunt=True,
    ),
    our_exercise(
        """
            def capturing_cells(board, player):
                cells = []
                for point in board:
                    if board[point] is None:
                        trial = board.put(point, player)
                        if surrounded(trial, point, ORTHOGONAL):
                            cells.append(point)
                return cells
        """,
        why="put makes a new board, so you can try a piece on every cell and disturb nothing.",
        hints=[
            "Try each empty cell in turn. board.put(point, "
            "player) gives a board with the piece on it.",
            "Ask surrounded about the new board that board.put gives, and begin each try from the "
            "original board.",
        ],
        mistakes=[
            Mistake("You try cells that already hold a piece.", "board[point] is None", "True"),
            Mistake("You count diagonal lines too.", "ORTHOGONAL", "ALL_DIRECTIONS"),
            Mistake(
                "Your trial pieces stay on the board for the later tries.",
                "trial = ",
                "trial = board = ",
            ),
            Mistake(
                "You return the captured pieces, not the cells to land on.",
                "append(point)",
                "extend(surrounded(trial, point, ORTHOGONAL))",
            ),
        ],
        calls=Calls(each_player, largest=5, calls_per_board=1),
        positions=["XOO./OO../..../.OXO", ".O./XOX"],
    ),
]


def line_is_open(board: Board, move: Move, point: Point) -> Reason:
    rows, cols = point.row - move.end.row, point.col - move.end.col
    name, friend = board.name(point), board[move.end]
    if rows and cols and abs(rows) != abs(cols):
        return f"{name} is not in line with the piece that moved.", point
    way = ((rows > 0) - (rows < 0), (cols > 0) - (cols < 0))
    cell = (move.end.row + way[0], move.end.col + way[1])
    while cell in board and board[cell] not in (None, friend):
        cell = (cell[0] + way[0], cell[1] + way[1])
    if cell not in board:
        return f"The line through {name} runs off the board, with no friend to close it.", point
    if board[cell] is None:
        return f"The line towards {name} is broken by the empty cell {board.name(cell)}.", cell
    if max(abs(cell[0] - move.end.row), abs(cell[1] - move.end.col)) > max(abs(rows), abs(cols)):
        return f"{name} is on a diagonal, and diagonals do not count here.", point
    return f"The line ends at {board.name(cell)}, before it reaches {name}.", cell


SURROUND = games.surround()
PUZZLES = [
    Puzzle(
        "surround-line",
        """
        . . X . .
        . . O . .
        X O . O O
        . X . . .
        . . . . .
        """,
        Captured("B2-C3", line_is_open),
        "Red moves to the green dot. Which pieces change colour?",
        "Two lines are closed by a red piece. The third runs off the board.",
        game=SURROUND,
    ),
    Puzzle(
        "surround-gap",
        """
        X . X . .
        . O . . .
        O . . . .
        . O O X .
        X . . . .
        """,
        Captured("A1-A2", line_is_open),
        "Red moves to the green dot. Which pieces change colour?",
        "The line upwards has a gap in it, so it does not count.",
        game=SURROUND,
    ),
    Puzzle(
        "surround-most",
        """
        X . . . .
        O . . . .
        . O O X .
        . X . O .
        . . . . .
        """,
        Take(count=3),
        "Convert three pieces with one move.",
        "One piece can close two lines at once.",
        game=SURROUND,
    ),
    Puzzle(
        "surround-diagonals",
        """
        X . X . X
        . O O O .
        X O . . .
        . . X O .
        . . . . .
        """,
        Captured("C2-C3", line_is_open),
        "Diagonals count here. Red moves to the green dot. Which pieces change colour?",
        "Four lines are closed. The one through D2 ends on an empty cell.",
        game=games.surround(diagonals=True),
    ),
]

_STAR = "..X.X/..OO./XO.OO/.X.../....."

LESSON = Lesson(
    5,
    "Surround capture",
    exercises=EXERCISES,
    puzzles=PUZZLES,
    positions=[
        Position(
            "Lines",
            "Surround",
            _STAR,
            "Red plays B2-C3. Which blue pieces change colour?",
            "Surround",
        ),
        Position(
            "The gap",
            "Surround",
            "X.O../...X./.....",
            "Red plays D2-D3. Does the blue piece change colour?",
            "Surround",
        ),
    ],
    contrasts=[
        Contrast(
            ("no diagonals", "diagonals"), games.surround(), games.surround(True), _STAR, "B2-C3"
        )
    ],
    helpers=[surrounded],
    extra=["surround-diagonals", "split_pair", "capturing_cells"],
    notebook="05_surround_capture.ipynb",
)
