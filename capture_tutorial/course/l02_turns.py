"""Lesson 02: moves and turns."""

from collections.abc import Iterable

from .. import games, rules
from ..checker.calls.base import Calls
from ..checker.calls.cases import Arguments
from ..checker.calls.on_boards import (
    each_piece,
    each_player,
    some_pieces,
)
from ..checker.exercise import Mistake
from ..core.board import Board
from ..core.game import Game
from ..core.grid import ALL_DIRECTIONS, Point, PointLike
from ..core.players import PLAYERS
from ..puzzles.puzzle import Puzzle
from ..puzzles.questions import Ends
from ..syllabus.course import Lesson, Position
from .ours import our_exercise


def _each_try(board: Board) -> Iterable[Arguments]:
    starts = [*some_pieces(board), *list(board.empty)[:1]]
    return [
        (player, tuple(start), tuple(end))
        for start in starts
        for end in board.neighbours(start, ALL_DIRECTIONS).neighbours(ALL_DIRECTIONS) - {start}
        | board.neighbours(start, ALL_DIRECTIONS)
        for player in PLAYERS
    ]


def steps(board: Board, start: PointLike) -> list[Point]:
    return list(rules.steps(board, start))


EXERCISES = [
    our_exercise(
        """
            def steps(board, start):
                ends = []
                for down, right in ALL_DIRECTIONS:
                    point = (start[0] + down, start[1] + right)
                    if point in board and board[point] is None:
                        ends.append(point)
                return ends
        """,
        why="A step ends on a neighbour that is on the board and empty, tested in that order.",
        hints=[
            "Loop over ALL_DIRECTIONS, and work out the point one step from start.",
            "Test `point in board` before you read board[point]. An empty cell holds None.",
        ],
        mistakes=[
            Mistake("You step onto other pieces.", " and board[point] is None", ""),
            Mistake("You miss the diagonal steps.", "ALL_DIRECTIONS", "ORTHOGONAL"),
            Mistake("You step onto enemies.", "is None", "!= board[start]"),
            Mistake(
                "You read a cell before testing that it is on the board.", "point in board and ", ""
            ),
            Mistake("You stop at the first step.", "ends.append(point)", "return [point]"),
        ],
        calls=Calls(each_piece),
        positions=[".O.../.XO../X..../...O."],
        rule=True,
        game=lambda rule: Game("Walk", ".O...\n.XO..\nX....\n...O.", moves=[rule]),
    ),
    our_exercise(
        """
            def movable(board, player):
                found = []
                for point in board:
                    if board[point] == player and steps(board, point):
                        found.append(point)
                return found
        """,
        why="A piece can move when its list of steps is not empty.",
        hints=[
            "for point in board visits every point.",
            "Keep a point if it holds the player's piece and steps gives at least one cell.",
        ],
        mistakes=[
            Mistake("You include pieces that are walled in.", " and steps(board, point)", ""),
            Mistake(
                "You include the other player's pieces.", "board[point] == player", "board[point]"
            ),
            Mistake(
                "You return where pieces can go, not where they stand.",
                "append(point)",
                "extend(steps(board, point))",
            ),
            Mistake(
                "You stop at the first piece that can move.",
                "found.append(point)",
                "return [point]",
            ),
        ],
        calls=Calls(each_player),
        positions=["XO../OO.X/..X.", "XXO/XXO/OO."],
    ),
    our_exercise(
        """
            def next_player(board, player, start, end):
                if board[start] != player:
                    return player
                if end not in steps(board, start):
                    return player
                return opponent(player)
        """,
        why="There are two ways to be refused, and neither may change whose turn it is.",
        hints=[
            "There are two ways for a try to be refused. Follow each through the code.",
            "A player picks their own piece and a bad target. What should be returned?",
        ],
        mistakes=[
            Mistake(
                "Your function passes the turn on after a move to a bad target.",
                "    if end not in steps(board, start):\n        return player\n",
                "    if end in steps(board, start):\n"
                "        board = board.put(start, None).put(end, player)\n",
            ),
            Mistake(
                "Your function lets a player spend a turn on a piece that is not theirs.",
                "board[start] != player",
                "board[start] is None",
            ),
            Mistake(
                "Your function never passes the turn on, even after a good move.",
                "opponent(player)",
                "player",
            ),
            Mistake(
                "Your function accepts any empty cell as a target, however far away it is.",
                "end not in steps(board, start)",
                "board[end]",
            ),
        ],
        calls=Calls(_each_try, answer="text", largest=4),
        positions=["X.../.O../...."],
        bug_hunt=True,
    ),
    our_exercise(
        """
            def slides(board, start):
                ends = []
                for down, right in ORTHOGONAL:
                    point = (start[0] + down, start[1] + right)
                    while point in board and board[point] is None:
                        ends.append(point)
                        point = (point[0] + down, point[1] + right)
                return ends
        """,
        why="In each direction it walks on until the board ends or a piece is in the way.",
        hints=[
            "Take the four directions of ORTHOGONAL one at a time.",
            "For each direction, go back to start. Step on while the point is on the board and "
            "empty, and keep every such point.",
        ],
        mistakes=[
            Mistake(
                "Your piece slides through other pieces.",
                " and board[point] is None",
                "",
                "ends.append(point)",
                "ends += [] if board[point] else [point]",
            ),
            Mistake("Your piece goes only one step.", "while", "if"),
            Mistake("Your piece slides diagonally too.", "ORTHOGONAL", "ALL_DIRECTIONS"),
            Mistake("Your piece takes no notice of other pieces.", " and board[point] is None", ""),
        ],
        calls=Calls(each_piece),
        positions=["...../.X.O./...../.X...", "X.O./..../O.../...."],
        game=lambda slides: Game("Slides", ".O.O.\n.....\n.....\n.....\n.X.X.", moves=[slides]),
    ),
]


WALK = games.surround().variant(captures=[])
PUZZLES = [
    Puzzle(
        "free-steps",
        """
        . O . .
        X X . O
        O . . .
        """,
        Ends("B2"),
        "A piece steps to an empty cell next to it. Where can B2 go?",
        "Friends and enemies block a step alike.",
        game=WALK,
    ),
    Puzzle(
        "one-way-out",
        """
        X O . .
        O . X .
        . . . .
        """,
        Ends("A3"),
        "Where can A3 go?",
        "A diagonal step can slip between two pieces.",
        game=WALK,
    ),
]


LESSON = Lesson(
    2,
    "Moves and turns",
    exercises=EXERCISES,
    puzzles=PUZZLES,
    positions=[
        Position(
            "Blocked steps",
            "Surround",
            ".O.../.XO../X..../...O.",
            "Which steps can Red make, and which are blocked?",
        )
    ],
    helpers=[steps],
    extra=["movable", "slides"],
    notebook="02_moves_and_turns.ipynb",
)
