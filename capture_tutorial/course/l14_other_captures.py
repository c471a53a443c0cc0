"""Lesson 14: other ways to capture."""

from collections.abc import Iterable

from .. import games, rules
from ..checker.calls.cases import Arguments
from ..checker.calls.on_boards import each_piece, each_player, some_pieces
from ..checker.exercise import Mistake
from ..core.board import Board
from ..core.contract import Rule
from ..core.game import Game
from ..core.grid import PointLike
from ..puzzles.goals import Take
from ..puzzles.puzzle import Puzzle
from ..puzzles.questions import Captured, Ends
from ..syllabus.course import Lesson, Position
from .asked.last_move import CaptureCalls
from .asked.lined_boards import ALQUERQUE, MORRIS, LinedCalls
from .ours import our_exercise


def in_mill(board: Board, point: PointLike) -> bool:
    return point in rules.mills(board, "X") | rules.mills(board, "O")


def _each_step(board: Board) -> Iterable[Arguments]:
    return [(tuple(start), end) for end in some_pieces(board) for start in rules.steps(board, end)]


def _each_landing(board: Board) -> Iterable[Arguments]:
    return [(end,) for end in some_pieces(board)]


def _on(board: Board, x: str, o: str) -> str:
    return board.put(x.split(), "X").put(o.split(), "O").to_text()


def _stepping(rule: Rule) -> Game:
    return Game("Fanorona", Board(5, look="go"), [rules.steps], [rules.remove(rule)])


_SCAN_MISTAKES = [
    Mistake("You capture only the first enemy of the line.", "while", "if"),
    Mistake("You capture your own pieces too.", "== enemy", "is not None"),
    Mistake("Your scan goes on over empty points.", "== enemy", "!= board[move.end]"),
    Mistake("You do not stop at the edge, where board.step gives None.", "cell and ", ""),
]

EXERCISES = [
    our_exercise(
        """
            def approach(board, move):
                enemy = opponent(board[move.end])
                direction = board.direction(move.start, move.end)
                captured = []
                cell = board.step(move.end, direction)
                while cell and board[cell] == enemy:
                    captured.append(cell)
                    cell = board.step(cell, direction)
                return captured
        """,
        why="It is a scan that carries on the way that the piece went. Whatever stops it, "
        "the enemies that it has passed are captured.",
        hints=[
            "board.direction(move.start, move.end) is the way that the piece went. "
            "Begin one step beyond move.end.",
            "Go on from move.end the way that the piece went, and collect points for as long as "
            "they hold an enemy. The mover is board[move.end].",
            "board.step gives None at the edge, so test the point before you read the board.",
        ],
        mistakes=[
            *_SCAN_MISTAKES,
            Mistake(
                "You never capture anything. Which point does your scan look at first? "
                "It should be the one just beyond move.end, the way that the piece went.",
                "step(move.end",
                "step(move.start",
            ),
        ],
        calls=CaptureCalls(_each_step, calls_per_board=5),
        positions=["....../.XOO.O/.O..../..O..."],
        rule=True,
        game=_stepping,
    ),
    our_exercise(
        """
            def withdrawal(board, move):
                enemy = opponent(board[move.end])
                backwards = board.direction(move.end, move.start)
                captured = []
                cell = board.step(move.start, backwards)
                while cell and board[cell] == enemy:
                    captured.append(cell)
                    cell = board.step(cell, backwards)
                return captured
        """,
        why="It is approach, turned round: the scan begins behind the point that the piece left, "
        "and goes the other way.",
        hints=[
            "Start from approach. Two things change: where the scan begins, and its direction.",
            "The way back is board.direction(move.end, move.start). The first point to look at "
            "is one step beyond move.start.",
            "move.start is empty now. The mover is still board[move.end].",
        ],
        mistakes=[
            *_SCAN_MISTAKES,
            Mistake(
                "You never capture anything. Which point does your scan look at first? "
                "It should be the one next to move.start, on the far side from move.end.",
                "step(move.start",
                "step(move.end",
            ),
        ],
        calls=CaptureCalls(_each_step, calls_per_board=5),
        positions=["....../OOX.../OO.X../......"],
        rule=True,
        game=_stepping,
    ),
    our_exercise(
        """
            def in_mill(board, point):
                for down, right in ALL_DIRECTIONS:
                    ahead = board.step(point, (down, right))
                    if ahead and board[ahead] == board[point]:
                        beyond = board.step(ahead, (down, right))
                        behind = board.step(point, (-down, -right))
                        for third in [beyond, behind]:
                            if third and board[third] == board[point]:
                                return True
                return False
        """,
        why="A piece is at an end of its mill or in the middle. Either way it has a friend next "
        "to it, and the third is beyond that friend or on the other side.",
        hints=[
            "Try each of ALL_DIRECTIONS. board.step(point, direction) is the next point along "
            "the line, or None if no line goes that way.",
            "In each direction, if the next point holds a friend, the third may be one step "
            "further on, or one step from point the opposite way.",
            "The opposite of (down, right) is (-down, -right).",
        ],
        mistakes=[
            Mistake("You miss a piece in the middle of its mill.", "[beyond, behind]", "[beyond]"),
            Mistake("You miss a piece at the end of its mill.", "[beyond, behind]", "[behind]"),
            Mistake("You miss a mill on a diagonal line.", "ALL_DIRECTIONS", "ORTHOGONAL"),
            Mistake("You take two in a line for a mill.", "[beyond, behind]", "[ahead]"),
            Mistake(
                "You count an enemy as the third piece.",
                "board[third] == board[point]",
                "board[third] is not None",
            ),
        ],
        calls=LinedCalls(each_piece, answer="truth"),
        positions=[_on(MORRIS, "A1 A4 A7 B4 D6", "B2 D2 F4 G4 C4")],
        rule=True,
    ),
    our_exercise(
        """
            def takeable(board, player):
                men = list(board.pieces(player))
                loose = []
                for point in men:
                    if not in_mill(board, point):
                        loose.append(point)
                if loose:
                    return loose
                return men
        """,
        why="A mill protects its men only while some other man can be taken instead.",
        hints=[
            "What should it return when all of the player's men are in mills? And when all but "
            "one are?",
            "If no man is loose, every one of them may be taken.",
        ],
        mistakes=[
            Mistake(
                "You offer no man when all of them are in mills.",
                "    if loose:\n        return loose\n    return men",
                "    return loose",
            ),
            Mistake("You offer men in mills while another is loose.", "return loose", "return men"),
            Mistake(
                "You offer the men in mills, and not the loose ones.", "not in_mill", "in_mill"
            ),
        ],
        calls=LinedCalls(each_player),
        positions=[_on(MORRIS, "A1 A4 A7 D5", "B2 D2 F2"), _on(MORRIS, "A1 D1 G1 G4 G7", "C3 E4")],
        bug_hunt=True,
    ),
    our_exercise(
        """
            def line_hops(board, start):
                ends = []
                for direction in ALL_DIRECTIONS:
                    over = board.step(start, direction)
                    if over and board[over] == opponent(board[start]):
                        end = board.step(over, direction)
                        if end and board[end] is None:
                            ends.append(end)
                return ends
        """,
        why="It is the hop of lesson 04, with board.step in place of the arithmetic.",
        hints=[
            "In each of ALL_DIRECTIONS, take two steps with board.step. Either may give None.",
            "Only board.step knows where the lines go. The first point that it gives must hold an "
            "enemy, and the second must be empty.",
        ],
        mistakes=[
            Mistake("You hop over friends too.", "== opponent(board[start])", "is not None"),
            Mistake("You land on other pieces.", " and board[end] is None", ""),
            Mistake("You miss the hops along diagonal lines.", "ALL_DIRECTIONS", "ORTHOGONAL"),
        ],
        calls=LinedCalls(each_piece),
        positions=[_on(ALQUERQUE, "C3 A2", "B2 B3 B4 C2 C4 D2 D3 D4")],
        game=lambda rule: games.hop().variant(board=ALQUERQUE, moves=[rules.steps, rule]),
    ),
    our_exercise(
        """
            def custodian(board, move):
                player = board.owner(move.end)
                captured = []
                for direction in ORTHOGONAL:
                    near = board.step(move.end, direction)
                    if near and board.owner(near) == opponent(player):
                        far = board.step(near, direction)
                        if far and board.owner(far) == player:
                            captured.append(near)
                return captured
        """,
        why="It is the surround capture of lesson 05, for a line of exactly one.",
        hints=[
            "In each direction of ORTHOGONAL, look one step from move.end, and then two.",
            "In each direction from move.end, the near point must hold an enemy, and the far one "
            "a friend. Ask board.owner.",
        ],
        mistakes=[
            Mistake("You capture along the diagonals too.", "ORTHOGONAL", "ALL_DIRECTIONS"),
            Mistake("You let the edge stand in for a friend.", "far and board", "not far or board"),
            Mistake("You let an enemy close the trap.", "owner(far) == player", "owner(far)"),
            Mistake("Your king is not a friend to his own men.", "board.owner(far)", "board[far]"),
        ],
        calls=CaptureCalls(_each_landing),
        positions=["..X../..O../XOXOX/..O../..X..", "...../OXQ../X..../O....", "XOK/XQX/..."],
    ),
]

_FANORONA = games.fanorona()
_ONE_STEP = _FANORONA.variant(bans=[], extra_turns=[], passing="never")


def _fanorona(rows: str) -> str:
    return _FANORONA.start(rows.replace("/", "\n")).board.to_text()


PUZZLES = [
    Puzzle(
        "approach-line",
        _fanorona("........./.......O./.X.OOO.O./...O...../........."),
        Captured("B3-C3"),
        "Black steps to the green dot. Which stones does that capture?",
        "The whole line straight ahead goes, as far as the first gap.",
        game=_ONE_STEP,
    ),
    Puzzle(
        "withdraw-line",
        _fanorona("..O....../...O...../..O.X..../....O..../........."),
        Captured("E3-F2"),
        "Black steps away, to the green dot. Which stones does that capture?",
        "They stand in a line straight behind the point that the stone left.",
        game=_ONE_STEP,
    ),
    Puzzle(
        "make-a-mill",
        _on(MORRIS, "B4 C4 E4 D2", "A1 D1 G1 D6"),
        Take(),
        "Place a man to make a mill, and so capture.",
        "No line crosses the centre, but A4, B4 and C4 are on one. White's other men are in a "
        "mill, so D6 was the only one that you could take.",
        game=games.morris(),
    ),
    Puzzle(
        "follow-the-lines",
        _on(ALQUERQUE, "B3", "B4 C2 C3 C4 B2"),
        Ends("B3", capturing=True),
        "B3 hops over a white stone, along a line. Where can it land?",
        "No diagonal line goes through B3, so C4 and C2 are safe.",
        game=games.hop().variant(board=ALQUERQUE),
    ),
]


LESSON = Lesson(
    14,
    "Other ways to capture",
    exercises=EXERCISES,
    puzzles=PUZZLES,
    positions=[
        Position(
            "Towards or away?",
            "Fanorona",
            _fanorona("........./........./.OOX.O.../........./X.......O"),
            "Black steps from D3 to E3. Which capture is better?",
        )
    ],
    helpers=[in_mill],
    extra=["follow-the-lines", "line_hops", "custodian"],
    notebook="14_other_ways_to_capture.ipynb",
)
