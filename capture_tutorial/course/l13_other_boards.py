"""Lesson 13: other boards."""

from ..checker.calls.on_boards import each_piece, each_player
from ..checker.exercise import Mistake
from ..core.board import Board
from ..core.grid import Point, PointLike
from ..puzzles.goals import Take
from ..puzzles.puzzle import Puzzle
from ..puzzles.questions import Atari, Forbidden, Liberties
from ..syllabus.course import Lesson
from .asked.other_boards import AnyBoardCalls, HexCalls
from .ours import our_exercise

_ASK = "for near in board.neighbours(stone):"
_COUNT = "sides = len(board.neighbours(point))"
_BY_EDGES = """sides = 4
        if point[0] == 0 or point[0] == board.rows - 1:
            sides -= 1
        if point[1] == 0 or point[1] == board.cols - 1:
            sides -= 1"""


def _adding(directions: str) -> tuple[str, ...]:
    """The edits that make a flood work out its neighbours for itself."""
    loop = f"for down, right in {directions}:\n"
    near = "            near = (stone[0] + down, stone[1] + right)"
    return _ASK, loop + near, "if near not in", "if near in board and near not in"


def flood(board: Board, start: PointLike) -> set[Point]:
    same = board.pieces(board[start]) if board[start] else board.empty
    return set(same.flood(start))


EXERCISES = [
    our_exercise(
        """
            def flood(board, start):
                chain = {start}
                to_do = [start]
                while to_do:
                    stone = to_do.pop()
                    for near in board.neighbours(stone):
                        if near not in chain and board[near] == board[start]:
                            chain.add(near)
                            to_do.append(near)
                return chain
        """,
        why="It never looks inside a point, so only the board knows what is next to what.",
        hints=[
            "The lines that work out the neighbours are the only ones that depend on the shape of "
            "the board. Could you ask the board for them instead?",
            "board.neighbours(stone) gives the neighbours of a stone, and all of them are on the "
            "board. Loop over those, and you need no direction and no sum.",
        ],
        mistakes=[
            Mistake(
                "You work out four neighbours yourself, so you miss those across a seam, "
                "and two of a hexagon's six.",
                *_adding("ORTHOGONAL"),
            ),
            Mistake(
                "You ask for four directions, and a hexagon has six.",
                "neighbours(stone)",
                "neighbours(stone, ORTHOGONAL)",
            ),
            Mistake(
                "You ask for eight directions, so stones that do not touch join your chain.",
                "neighbours(stone)",
                "neighbours(stone, ALL_DIRECTIONS)",
            ),
            Mistake(
                "You find only the stones next to the first one.", "to_do.append(near)", "pass"
            ),
            Mistake(
                "You let stones of the other colour join the chain.",
                "== board[start]",
                "is not None",
            ),
        ],
        bug_hunt=True,
        calls=AnyBoardCalls(each_piece, as_set=True),
        positions=["wrap/XX..X/.O..X/.OO../...../.X..O", "hex/...X./.OX../.XO../XO.O./....."],
        rule=True,
        go=True,
    ),
    our_exercise(
        """
            def joins_sides(board, player):
                if player == "X":
                    axis, last = 0, board.rows - 1
                else:
                    axis, last = 1, board.cols - 1
                for start in board.pieces(player):
                    if start[axis] == 0:
                        for stone in flood(board, start):
                            if stone[axis] == last:
                                return True
                return False
        """,
        why="It floods from each stone on one side, and looks in that chain for the other side.",
        hints=[
            "Begin with Black alone. Flood from each black stone in row 0.",
            "For Black, does the chain of a stone in row 0 hold a stone in the last row? Say "
            "False only when all were tried.",
            "White is the same, with point[1] and board.cols for point[0] and board.rows.",
        ],
        mistakes=[
            Mistake(
                "You look for the two sides among all the stones, and not in one chain.",
                "flood(board, start)",
                "board.pieces(player)",
            ),
            Mistake(
                "You judge White from top to bottom. White joins left and right.",
                "1, board.cols",
                "0, board.rows",
            ),
            Mistake(
                "You give up after the first chain that touches the side.",
                "return True",
                "return True\n            return False",
            ),
            Mistake(
                "You count the other player's chains too.",
                "board.pieces(player)",
                "board.pieces()",
            ),
            Mistake(
                "You take the board to have as many columns as rows.", "board.cols", "board.rows"
            ),
        ],
        # With `landed`, a chain may have no liberty.
        calls=HexCalls(each_player, answer="truth", landed=True),
        positions=["hex/X..X./.OXO./OX.O./.XO../X....", "hex/.X../.XOO/OOX./..X."],
        rule=True,
        go=True,
    ),
    our_exercise(
        """
            def walled_in(board, player):
                found = []
                for point in board.empty:
                    sides = len(board.neighbours(point))
                    walls = 0
                    for near in board.neighbours(point):
                        if board[near] == player:
                            walls += 1
                    if walls == sides:
                        found.append(point)
                return found
        """,
        why="Only the board knows how many neighbours a point has.",
        hints=[
            "Count the neighbours of the point that is marked. How many does the code expect?",
            "Do not add a case for each kind of board. len(...) counts what the board gives you.",
        ],
        mistakes=[
            Mistake(
                "You work out how many neighbours a point has from its row and column.",
                _COUNT,
                _BY_EDGES,
            ),
            Mistake("You take every point to have four neighbours.", _COUNT, "sides = 4"),
            Mistake("You count the other player's stones as walls.", "== player", "is not None"),
            Mistake("You include points that are not empty.", "in board.empty", "in board"),
        ],
        calls=AnyBoardCalls(each_player),
        positions=[
            "wrap/.X../X.../..../....",
            "hex/..XX./.X.X./.XX../.....",
            "..X./.X.~/..X./O...",
        ],
        bug_hunt=True,
        go=True,
    ),
]


PUZZLES = [
    Puzzle(
        "torus-liberties",
        """
        wrap
        X . . . X
        O . . . .
        . . . . .
        . . . . .
        . . . . .
        """,
        Liberties("A5"),
        "This board is a torus. Where are the liberties of the black chain?",
        "A5 and E5 touch across one seam, and they breathe at A1 and E1 across the other.",
    ),
    Puzzle(
        "hex-capture",
        """
        hex
        . . . . .
         . . X X .
          . X O O X
           . X X X .
            . . . . .
        """,
        Take(count=2),
        "A hexagon has up to six neighbours. Capture the two white stones.",
        "Two hexagons have eight neighbours between them, and E4 was the last one free.",
    ),
    Puzzle(
        "holes-atari",
        """
        . . . . .
        . X O . .
        X O ~ X .
        . . ~ O .
        . . . X .
        """,
        Atari(),
        "This board has two holes. Which stones, of either colour, are in atari?",
        "A hole is no liberty, so it does the work of an edge.",
    ),
    Puzzle(
        "torus-ko",
        """
        wrap
        . . . . .
        X . . . O
        . X . O X
        X . . . O
        . . . . .
        """,
        Forbidden(),
        "On this torus, White has just captured with A3. Where may Black not play?",
        "E3 would capture A3 across the seam, and bring back the board of a move ago.",
        before="A3",
    ),
]


LESSON = Lesson(
    13,
    "Other boards",
    exercises=EXERCISES,
    puzzles=PUZZLES,
    helpers=[flood],
    notebook="13_other_boards.ipynb",
)
