"""Lesson 09: ko."""

from collections.abc import Iterable

from .. import games
from ..checker.calls.bans import BanCalls
from ..checker.calls.base import Calls
from ..checker.calls.cases import Arguments
from ..checker.calls.on_boards import (
    each_placement,
    each_player,
)
from ..checker.exercise import Mistake
from ..core.board import Board
from ..puzzles.goals import Take
from ..puzzles.puzzle import Puzzle
from ..puzzles.questions import Forbidden
from ..syllabus.course import Contrast, Lesson, Position
from .l07_chains import chain_at, liberties_of, neighbours
from .l08_go_captures import captured_by, place
from .ours import our_exercise

_KO = "...../.XO../XO.O./.XO../....."
_TRIPLE_KO = ".XO...XO./XO.O.X.XO/.XO...XO./........./...XO..../..XO.O.../...XO...."
_SAME = "after.board == earlier.board"
_TEST = "board[point] is None and point != closed"
_RETAKE = "    return place(after, list(taken)[0], opponent(player)) == board"


def _each_closed_point(board: Board) -> Iterable[Arguments]:
    return [*((tuple(point),) for point in board.empty), (None,)]


EXERCISES = [
    our_exercise(
        """
            def ko(after):
                earlier = after.previous.previous  # None on the first move
                if earlier and after.board == earlier.board:
                    return "That would bring back the last board. Play elsewhere first."
        """,
        why="One step back is the board that you played on. Two steps back is the board from "
        "before your opponent's move, which is the one that may not come back.",
        hints=[
            "after.previous is the state before this move. Which state is the one before your "
            "opponent's move?",
            "Compare after.board with the board of after.previous.previous. "
            "If they are ==, return a message.",
            "On the first move after.previous.previous is None, and None has no board. "
            "Test for that first.",
        ],
        mistakes=[
            Mistake(
                "You never refuse a move. Return a message when after.board is == to the board "
                "of two states back.",
                "after.previous.previous",
                "after.previous",
            ),
            Mistake(
                "Your function fails on the first move, when the state two steps back is None.",
                "earlier and ",
                "",
            ),
            Mistake(
                "You close the point of any single captured stone, so you refuse a snapback too.",
                _SAME,
                "list(after.previous.taken) == [after.move.end]",
            ),
            Mistake(
                "You refuse every move on a point that was just captured.",
                _SAME,
                "after.move.end in after.previous.taken",
            ),
            Mistake(
                "You refuse every board seen before. That is superko: ko forbids only the board "
                "of two states back.",
                _SAME,
                "after.times_seen(after.board) > 1",
            ),
            Mistake("You refuse the new boards, and allow the repeat.", "==", "!="),
        ],
        calls=BanCalls(right=games.go(), opening="C3 B3"),
        positions=[_KO],
        rule=True,
        go=True,
    ),
    our_exercise(
        """
            def superko(after):
                earlier = after.previous
                while earlier:
                    if after.board == earlier.board:
                        return "That board has been seen before."
                    earlier = earlier.previous
        """,
        why="It walks back one state at a time. The first state's previous is None, "
        "which ends the loop.",
        hints=[
            "It is the test in ko, made on every earlier state. Keep after as it is, and "
            "walk back in a second variable, from after.previous.",
            "Begin with earlier = after.previous. Loop with while earlier:, and step back with "
            "earlier = earlier.previous.",
            "Return a message as soon as a board is ==. Allow the move only once the loop is over.",
        ],
        mistakes=[
            Mistake(
                "You never refuse a move. Compare after.board with every earlier board, and "
                "return a message if one is ==.",
                "earlier = earlier.previous",
                "return None",
            ),
            Mistake(
                "You refuse every move. If you start at after itself, its board matches at once.",
                "= after.previous",
                "= after",
            ),
            Mistake(
                "You never compare with the very first board.",
                "while earlier:",
                "while earlier.previous:",
            ),
            Mistake(
                "You count a board only if the same player was to move. That is situational "
                "superko: here the board alone decides.",
                _SAME,
                f"{_SAME} and after.to_play == earlier.to_play",
            ),
            Mistake(
                "You look only two states back, as ko does. Longer cycles get through.",
                _SAME,
                f"{_SAME} and earlier is after.previous.previous",
            ),
        ],
        calls=BanCalls(right=games.go(ko="positional"), opening="C6 G6 E2 B6 H6 D2"),
        positions=[_TRIPLE_KO],
        rule=True,
        go=True,
    ),
    our_exercise(
        """
            def open_points(board, closed):
                found = []
                for point in board:
                    if board[point] is None and point != closed:
                        found.append(point)
                return found
        """,
        why="closed is a place, so it has to be compared with a place, not with what stands there.",
        hints=[
            "What kind of value is closed? What kind is it compared with?",
            "board[point] is a stone or None. It is never a (row, col) pair.",
        ],
        mistakes=[
            Mistake(
                "You test what stands on a point, in place of the point.",
                "point != closed",
                "board[point] != closed",
            ),
            Mistake("You never leave out the closed point.", " and point != closed", ""),
            Mistake("You include points that hold a stone.", _TEST, "point != closed"),
            Mistake("You return only the closed point.", "!=", "=="),
        ],
        calls=Calls(_each_closed_point, largest=5),
        positions=[".XO./X.XO/.XO."],
        exhibit="XXOO/X.XO/.XO.",
        bug_hunt=True,
        go=True,
    ),
    our_exercise(
        """
            def starts_ko(board, point, player):
                taken = captured_by(board.put(point, player), point)
                if len(taken) != 1:
                    return False
                after = place(board, point, player)
                return place(after, list(taken)[0], opponent(player)) == board
        """,
        why="It plays the reply and compares boards, which is what the ko rule itself does.",
        hints=[
            "Look at the picture. What would the reply capture there, if anything?",
            "The reply goes on list(taken)[0]. Play both moves with place. When is it a ko?",
        ],
        mistakes=[
            Mistake(
                "You call every capture of one stone a ko.",
                f"    after = place(board, point, player)\n{_RETAKE}",
                "    return True",
            ),
            Mistake(
                "You call it a ko when the reply would take several stones. That is a snapback.",
                _RETAKE,
                "    return len(liberties_of(after, chain_at(after, point))) == 1",
            ),
            Mistake(
                "You call it a ko even when the new stone cannot be taken.",
                _RETAKE,
                "    return len(chain_at(after, point)) == 1",
            ),
            Mistake("You never find a ko.", _RETAKE, "    return False"),
        ],
        calls=Calls(each_placement, answer="truth", largest=5),
        positions=[".XO./XO.O/.XO.", ".XOO./OOX../XX...", "OX./...", ".OOX/OXX."],
        bug_hunt=True,
        go=True,
    ),
    our_exercise(
        """
            def ko_threats(board, player):
                found = set()
                for stone in board:
                    if board[stone] == opponent(player):
                        liberties = liberties_of(board, chain_at(board, stone))
                        if len(liberties) == 2:
                            for point in liberties:
                                after = place(board, point, player)
                                if liberties_of(after, chain_at(after, point)):
                                    found.add(point)
                return sorted(found)
        """,
        why="Each liberty of a chain with two is a threat, unless playing there would be suicide.",
        hints=[
            "Find the enemy chains with exactly two liberties. Those liberties are the candidates.",
            "Play each liberty of a two-liberty enemy chain with place. If the new stone's chain "
            "has no liberty, it was suicide.",
        ],
        mistakes=[
            Mistake(
                "You include moves that are suicide.",
                "liberties_of(after, chain_at(after, point))",
                "True",
            ),
            Mistake("You include moves that capture at once and threaten nothing.", "== 2", "<= 2"),
            Mistake(
                "You judge each stone alone, not with its chain.",
                "chain_at(board, stone)",
                "{stone}",
            ),
            Mistake(
                "You judge suicide before the captured stones are lifted.",
                "place(board, point, player)",
                "board.put(point, player)",
            ),
        ],
        calls=Calls(each_player, largest=4, calls_per_board=1),
        positions=[".O./OOX/XX.", ".OX/OX./..."],
        go=True,
    ),
]


PUZZLES = [
    Puzzle(
        "ko-take",
        """
        . . . . .
        . X O . .
        X O . O .
        . X O . .
        . . . . .
        """,
        Take(targets="B3"),
        "Capture the marked stone. Then look at your new stone's liberties.",
        "Your stone has one liberty, so White could take it straight back.",
    ),
    Puzzle(
        "ko-closed",
        """
        . . . . .
        . O X . .
        O X . X .
        . O X . O
        . . . O .
        """,
        Forbidden(),
        "White has just captured. Where may Black not play?",
        "B3 would bring back the last board, and E1 is suicide.",
        before="C3",
    ),
    Puzzle(
        "ko-two-stones",
        """
        . . . . .
        . . . . .
        . . . . .
        . O O X .
        O X X . X
        """,
        Take(targets="D1"),
        "White has just taken two stones. Can Black take back? Capture the marked stone.",
        "One stone for two is a new board, so this is no ko.",
        before="D1",
    ),
    Puzzle(
        "ko-threat",
        """
        . . X O O .
        . . . X . .
        . O X . . .
        O X . X . .
        . O X . . .
        . . . . . .
        """,
        Take(2, targets="C3 D6"),
        "The ko is closed. Make a threat, then capture something marked.",
        "White could not both answer the threat and fill the ko.",
        before="C3",
    ),
    Puzzle(
        "ko-threat-choice",
        """
        . . . . . .
        . . . . . .
        . O X . . X
        O X . X X O
        . O X . . O
        . . . . . .
        """,
        Take(2, targets="C3 F3"),
        "The ko is closed. Make a threat, then capture something marked.",
        "A threat works when the opponent has two things to save and one move.",
        before="C3",
    ),
    Puzzle(
        "snapback",
        """
        . . . . .
        . . . . .
        X X . . .
        O O X X .
        . . O O .
        """,
        Take(2, targets="A2"),
        "Give up one stone to capture the marked ones. You have two moves.",
        "White took one stone and you took three. The board is new, so it is no ko.",
    ),
    Puzzle(
        "snapback-side",
        """
        . . . . . .
        . . . . . .
        . . . . . .
        . X X X . .
        X O O X O .
        X . . O O .
        """,
        Take(2, targets="B2"),
        "Give up one stone to capture the marked ones. You have two moves.",
        "Taking your stone left White with one liberty: the point it was taken from.",
    ),
]

LESSON = Lesson(
    9,
    "Ko",
    exercises=EXERCISES,
    puzzles=PUZZLES,
    positions=[
        Position("Ko", "Go", _KO, "Black captures at C3. May White take back at once?", "Ko"),
        Position(
            "The endless loop",
            "Go",
            _KO,
            "With no ko rule, play C3, B3, C3. When does it end?",
            "Ko",
            {"ko": "none"},
        ),
        Position(
            "Snapback",
            "Go",
            "...../...../XX.../OOXX./..OO.",
            "Play B1, A1, B1. Why is this retake legal?",
            "Ko",
        ),
        Position(
            "Triple ko",
            "Go",
            _TRIPLE_KO,
            "Play C6, G6, E2, B6, H6. Why may White not play D2?",
            "Ko",
            {"ko": "positional"},
        ),
    ],
    contrasts=[
        Contrast(("ko off", "ko on"), games.go(ko="none"), games.go(), _KO, "C3, then B3"),
        Contrast(
            ("simple ko", "superko"),
            games.go(),
            games.go(ko="positional"),
            _TRIPLE_KO,
            "C6 G6 E2 B6 H6 D2",
        ),
    ],
    helpers=[neighbours, chain_at, liberties_of, captured_by, place],
    extra=[
        "snapback-side",
        "ko-two-stones",
        "ko-threat-choice",
        "open_points",
        "starts_ko",
        "ko_threats",
    ],
    notebook="09_ko.ipynb",
)
