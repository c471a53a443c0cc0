"""Lesson 06: full surround capture."""

from .. import games, rules
from ..checker.calls.base import Calls
from ..checker.calls.on_boards import (
    each_piece,
    each_player,
)
from ..checker.exercise import Mistake
from ..checker.task import Function
from ..core.board import Board
from ..core.grid import ALL_DIRECTIONS, Point
from ..core.move import Move
from ..puzzles.goals import Take
from ..puzzles.puzzle import Puzzle
from ..puzzles.questions import Captured, Reason, names
from ..syllabus.course import Contrast, Lesson, Position
from .l03_simple import around
from .l07_chains import neighbours
from .ours import our_exercise


def _ringed_by(is_enclosed: Function) -> Function:
    def capture(board: Board, move: Move) -> list[Point]:
        return [cell for cell in rules.attacks(board, move.end) if is_enclosed(board, cell)]

    return capture


EXERCISES = [
    our_exercise(
        """
            def is_enclosed(board, point):
                enemy = opponent(board[point])
                ring = around(board, point)
                if len(ring) < 8:
                    return False
                for cell in ring:
                    if board[cell] != enemy:
                        return False
                return True
        """,
        why="One cell that is not an enemy settles it, "
        "so True has to wait until all eight are seen.",
        hints=[
            "around(board, point) gives the ring. How long is it for a piece on the edge?",
            "Return False as soon as one cell of the ring is not an enemy. Return True only after "
            "the loop.",
        ],
        mistakes=[
            Mistake(
                "You enclose pieces on the edge, where the ring is short.", "len(ring) < 8", "False"
            ),
            Mistake(
                "You spare the corners, but still enclose pieces on the rest of the edge.",
                "< 8",
                "< 4",
            ),
            Mistake("You count a friend of the piece as part of its ring.", "!= enemy", "is None"),
            Mistake("You count an empty cell as part of the ring.", "!= enemy", "== board[point]"),
            Mistake(
                "You decide after the first cell of the ring.",
                "    return True",
                "        return True",
            ),
            Mistake("You test only the four sides.", "in ring", "in neighbours(board, point)"),
        ],
        calls=Calls(each_piece, answer="truth"),
        positions=[
            "XXX../XO.X./XXX../....O",
            "OXXX./XXOXO/.XXX./..O..",
            "XXXX/XOOX/XXXX",
            "XOX/XXX/XOX/XX.",
        ],
        rule=True,
        game=lambda rule: games.full_surround().variant(captures=[rules.convert(_ringed_by(rule))]),
    ),
    our_exercise(
        """
            def gaps(board, point):
                enemy = opponent(board[point])
                found = []
                for cell in around(board, point):
                    if board[cell] != enemy:
                        found.append(cell)
                return found
        """,
        why="An empty cell and a friend both keep the ring open, so the test is: not an enemy.",
        hints=[
            "around(board, point) gives the cells to look at.",
            "A gap is not always empty. A friend of the piece is a gap too.",
        ],
        mistakes=[
            Mistake("You miss gaps where a friend of the piece stands.", "!= enemy", "is None"),
            Mistake("You miss the empty gaps.", "!= enemy", "== board[point]"),
            Mistake("You miss the diagonal gaps.", "around(", "neighbours("),
            Mistake("You return the cells that the enemy holds.", "!=", "=="),
            Mistake(
                "You have the two sides the wrong way round.",
                "opponent(board[point])",
                "board[point]",
            ),
        ],
        calls=Calls(each_piece),
        positions=["XX.O/XOO./XX.X"],
    ),
    our_exercise(
        """
            def trapped(board, player):
                found = []
                for point in board:
                    if board[point] == player:
                        ring = [board[cell] for cell in around(board, point)]
                        if ring.count(opponent(player)) == 8:
                            found.append(point)
                return found
        """,
        why="Eight enemies can be counted only where there are eight cells, so the edge is safe.",
        hints=[
            "How long is ring for a piece in a corner, or on a side?",
            "The rule names a number, and the code does not.",
        ],
        mistakes=[
            Mistake(
                "You trap pieces on the edge, where the ring is short.",
                "ring.count(opponent(player)) == 8",
                "None not in ring and player not in ring",
            ),
            Mistake(
                "You spare the corners now, but still trap pieces on the rest of the edge.",
                "== 8",
                "== len(ring) > 3",
            ),
            Mistake(
                "You count a friend of the piece as part of its ring.",
                "ring.count(opponent(player))",
                "len(ring) - ring.count(None)",
            ),
            Mistake("You trap a piece that has only seven enemies round it.", "== 8", ">= 7"),
            Mistake(
                "You trap a piece that has only four enemies round it, one on each side.",
                "around(",
                "neighbours(",
                "== 8",
                "== 4",
            ),
        ],
        calls=Calls(each_player),
        positions=[
            "OXXX/XXOX/.XXX",
            "XXXX/XOOX/XXXX",
            "XOX/XXX/XOX/XX.",
            # Chance seldom draws a full ring, but changed copies of these keep one.
            "XXX/XOX/XXX",
            "OOO/OXO/OOO",
            "XXXXX/XOXOX/XXXXX",
            "OOO/OXO/OOO/OXO/OOO",
            "XXXXX/XOXOX/XXXXX/XOXOX/XXXXX",
            "OOOOO/OXOXO/OOOOO/OXOXO/OOOOO",
            "XXXOOO/XOXOXO/XXXOOO",
            "XXX/XOX/XXX/OOO/OXO/OOO",
            "XXXOOO/XOXOXO/XXXOOO/OOOXXX/OXOXOX/OOOXXX",
            "OOOOO/OXOXO/OOOOO",
        ],
        bug_hunt=True,
        exhibit="OX./XX./...",
    ),
    our_exercise(
        """
            def finishers(board, point):
                enemy = opponent(board[point])
                ring = around(board, point)
                missing = [cell for cell in ring if board[cell] != enemy]
                if len(ring) < 8 or len(missing) != 1 or board[missing[0]] is not None:
                    return []
                found = []
                for cell in around(board, missing[0]):
                    if board[cell] == enemy and cell not in ring:
                        found.append(cell)
                return found
        """,
        why="There must be one empty gap, "
        "and a piece that leaves the ring to fill it opens another.",
        hints=[
            "First rule out the hopeless cases. How many gaps may there be, "
            "and what may stand in one?",
            "If the ring has just one gap, and it is empty, look around that gap. What happens to "
            "the ring if one of its own pieces steps in?",
        ],
        mistakes=[
            Mistake(
                "You use a piece of the ring itself, which opens a new gap.",
                " and cell not in ring",
                "",
            ),
            Mistake("You close a ring around a piece on the edge.", "len(ring) < 8 or ", ""),
            Mistake(
                "You step into a gap that is occupied.", " or board[missing[0]] is not None", ""
            ),
            Mistake(
                "You miss pieces that reach the gap diagonally.",
                "around(board, missing",
                "neighbours(board, missing",
            ),
        ],
        calls=Calls(each_piece),
        positions=[
            "XXXX/XO.X/XXXO",
            "XXXX/XOOX/XXX.",
            "OX./X.X/.X.",
            "XXX./XO.X/XX.X",
            "XX.X/XOX./XXX.",
            "XOX/X.X/.X.",
            "XXX./XOXX/XX.X/.XXX",
        ],
    ),
]


def ring_is_open(board: Board, move: Move, point: Point) -> Reason:
    ring, name = board.neighbours(point, ALL_DIRECTIONS), board.name(point)
    if len(ring) < 8:
        return f"{name} is on the edge, with only {len(ring)} cells around it. It is safe.", ring
    if gaps := ring - board.pieces(board[move.end]):
        return f"The ring around {name} is open at {names(board, gaps)}.", gaps
    return f"{name} is not next to the piece that moved.", point


RING = games.full_surround()
PUZZLES = [
    Puzzle(
        "ring-which",
        """
        . . X . .
        X X . X .
        X O X O X
        X X X X X
        """,
        Captured("C4-C3", ring_is_open),
        "Red moves to the green dot. Which pieces change colour?",
        "B2 has red on all eight sides. D2 still has a gap at E3.",
        game=RING,
    ),
    Puzzle(
        "ring-corner",
        """
        O X X X
        X . O X
        X X X X
        """,
        Captured("A1-B2", ring_is_open),
        "Red moves to the green dot. Which pieces change colour?",
        "The corner piece has only three cells around it, so it is safe.",
        game=RING,
    ),
    Puzzle(
        "ring-close",
        """
        X X X . .
        X O . . .
        X X X X .
        . . . . O
        """,
        Take(),
        "Convert the blue piece on B3.",
        "A piece of the ring would have opened a new gap. The spare one had to go.",
        game=RING,
    ),
]

_CORNER = "OX../X.X./...."

LESSON = Lesson(
    6,
    "Full surround capture",
    exercises=EXERCISES,
    puzzles=PUZZLES,
    positions=[
        Position(
            "A full ring",
            "Full surround",
            "XXX../XO.X./XXX../....O",
            "Which red move closes the ring round a blue piece?",
            "Full surround",
        ),
        Position(
            "The corner",
            "Full surround",
            _CORNER,
            "Red plays C2-B2. Is the piece in the corner captured?",
            "Full surround",
        ),
    ],
    contrasts=[
        Contrast(
            ("safe edge", "edge is a wall"),
            games.full_surround(),
            games.full_surround(True),
            _CORNER,
            "C2-B2",
        )
    ],
    helpers=[around, neighbours],
    extra=["gaps", "finishers"],
    notebook="06_full_surround_capture.ipynb",
)
