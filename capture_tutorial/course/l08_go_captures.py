"""Lesson 08: Go captures, prisoners and suicide."""

from collections.abc import Iterable

from .. import games, rules
from ..checker.calls.base import Calls
from ..checker.calls.cases import Arguments
from ..checker.calls.on_boards import (
    each_placement,
    each_player,
)
from ..checker.exercise import Mistake
from ..checker.task import Function
from ..core.board import Board
from ..core.grid import Point, PointLike
from ..core.move import Move
from ..core.notation import read_move
from ..core.players import PLAYERS, Player
from ..core.state import State
from ..puzzles.goals import Save, Take
from ..puzzles.puzzle import Puzzle
from ..puzzles.questions import Captured, Forbidden, Reason, names
from ..rules.bans import last_step
from ..syllabus.course import Contrast, Lesson, Position
from .l07_chains import chain_at, liberties_of, neighbours
from .ours import our_exercise


def captured_by(board: Board, point: PointLike) -> set[Point]:
    return set(rules.smothered(board, read_move(board.grid, point)))


def place(board: Board, point: PointLike, player: Player) -> Board:
    board = board.put(point, player)
    return board.put(rules.smothered(board, read_move(board.grid, point)), None)


def _each_landed_stone(board: Board) -> Iterable[Arguments]:
    """Each stone that may just have landed: without it, every chain has a liberty."""
    choked = [chain for chain in board.chains() if not board.liberties(chain)]
    stones = board.pieces()
    for chain in choked:
        stones &= chain | chain.neighbours()
    return [(tuple(stone),) for stone in stones]


def _each_empty_point(board: Board) -> Iterable[Arguments]:
    return [(tuple(point), player) for player in PLAYERS for point in board.empty]


def _banned_by(is_suicide: Function) -> Function:
    def suicide(after: State) -> str | None:
        before, move = last_step(after)
        if is_suicide(before.board, move.end, before.to_play):
            return f"is_suicide says that {move} is suicide. Play elsewhere."
        return None

    return suicide


EXERCISES = [
    our_exercise(
        """
            def captured_by(board, point):
                enemy = opponent(board[point])
                captured = set()
                for near in neighbours(board, point):
                    if board[near] == enemy:
                        chain = chain_at(board, near)
                        if not liberties_of(board, chain):
                            captured = captured | chain
                return captured
        """,
        why="Only a chain next to the new stone can have lost its last liberty, "
        "and there may be up to four of them.",
        hints=[
            "The stone is on the board already. Look at each neighbour that holds an enemy.",
            "For each neighbour that holds an enemy, chain_at gives its chain. It is captured if "
            "it has no liberties.",
            "One stone can capture several chains. Gather them in one set, with |.",
        ],
        mistakes=[
            Mistake("You keep only the last chain that is captured.", "captured | chain", "chain"),
            Mistake(
                "You stop at the first chain that is captured.",
                "captured = captured | chain",
                "return chain",
            ),
            Mistake("You capture only the stones next to the new one.", "| chain", "| {near}"),
            Mistake(
                "You judge each stone alone, not with its chain.", "chain_at(board, near)", "{near}"
            ),
            Mistake("You capture the player's own stones too.", "== enemy", "is not None"),
            Mistake(
                "You capture chains that still have one liberty.",
                "not liberties_of(board, chain)",
                "len(liberties_of(board, chain)) <= 1",
            ),
        ],
        calls=Calls(_each_landed_stone, as_set=True, landed=True),
        positions=[
            "...../...../...../XX.X./OO.OX",
            "...../...../...../XX.X./OOXOX",
            "XOX./OX../X...",
            "OOX/OX./X..",
            "XXOX/OOX./XX..",
            "..X../.XOX./XOXOX/.XOX./..X..",
        ],
        rule=True,
        go=True,
        game=lambda rule: games.go(5).variant(
            captures=[rules.remove(lambda board, move: rule(board, move.end))]
        ),
    ),
    our_exercise(
        """
            def is_suicide(board, point, player):
                after = place(board, point, player)
                return not liberties_of(after, chain_at(after, point))
        """,
        why="Captures come first and can open a liberty, "
        "so it looks at the board that place returns.",
        hints=[
            "Make the move first. place gives the board with the captured stones lifted.",
            "On the board that place gives, find the new stone's chain. It is suicide if the "
            "chain has no liberty.",
        ],
        mistakes=[
            Mistake(
                "You judge suicide before the captured stones are lifted.",
                "place(board, point, player)",
                "board.put(point, player)",
            ),
            Mistake(
                "You judge the new stone alone, not with its chain.",
                "chain_at(after, point)",
                "{point}",
            ),
            Mistake("You have True and False the wrong way round.", "not ", "not not "),
            Mistake(
                "You call it suicide whenever every neighbour is an enemy, and at no other time. "
                "On which board do you count the liberties?",
                "liberties_of(after",
                "liberties_of(board",
            ),
        ],
        calls=Calls(_each_empty_point, answer="truth"),
        positions=[".OX../OX.../X..../....O/...O.", "...../OO.../X.O..", "X.XO/XOO./O..."],
        rule=True,
        go=True,
        game=lambda rule: games.go(5).variant(bans=[_banned_by(rule), rules.ko]),
    ),
    our_exercise(
        """
            def capturing_points(board, player):
                found = set()
                for point in board:
                    if board[point] == opponent(player):
                        liberties = liberties_of(board, chain_at(board, point))
                        if len(liberties) == 1:
                            found.update(liberties)
                return found
        """,
        why="A move captures exactly when it fills the last liberty of an enemy chain.",
        hints=[
            "One way: try a stone on each empty point, and ask captured_by about the new board.",
            "You need not try every point. Find the enemy chains with one liberty, and collect "
            "those liberties.",
        ],
        mistakes=[
            Mistake("You find where the other player would capture.", "opponent(player)", "player"),
            Mistake(
                "You include the last liberties of the player's own chains.",
                " == opponent(player)",
                "",
            ),
            Mistake(
                "You judge each stone alone, not with its chain.",
                "chain_at(board, point)",
                "{point}",
            ),
            Mistake(
                "You return the stones, not the points to play on.",
                "update(liberties)",
                "add(point)",
            ),
            Mistake(
                "Your trial stones stay on the board for the later tries.",
                "opponent(player):",
                "None:",
                "liberties = liberties_of(board, chain_at(board, point))",
                "board = board.put(point, player)",
                "len(liberties) == 1",
                "captured_by(board, point)",
                "update(liberties)",
                "add(point)",
            ),
        ],
        calls=Calls(each_player, largest=5, calls_per_board=1),
        positions=["OOX./X.../.OXO/..O."],
        go=True,
    ),
    our_exercise(
        """
            def prisoners(board, point, player):
                board = board.put(point, player)
                taken = set()
                for stone in neighbours(board, point):
                    if board[stone] == opponent(player):
                        chain = chain_at(board, stone)
                        if not liberties_of(board, chain):
                            taken = taken | chain
                return len(taken)
        """,
        why="Gathering the stones in one set adds up every chain, "
        "and counts a chain touched twice once.",
        hints=[
            "The loop may find more than one captured chain. What becomes of the first?",
            "One chain can touch the new stone on two sides, so adding up lengths is not enough.",
        ],
        mistakes=[
            Mistake("You count only the last chain that is captured.", "taken | chain", "chain"),
            Mistake(
                "You count a chain twice when it touches the new stone twice.",
                "set()",
                "[]",
                "taken | chain",
                "taken + list(chain)",
            ),
            Mistake(
                "You count only the first chain that is captured.",
                "taken = taken | chain",
                "return len(chain)",
            ),
            Mistake(
                "You count only the stones next to the new one.", "taken | chain", "taken | {stone}"
            ),
        ],
        calls=Calls(each_placement, answer="number", largest=5),
        positions=[
            "OO.OX/XX.X./.....",
            "OOX/O../X..",
            "XO.OO/.X.XX",
            "..X../.XOX./XO.OX/.XOX./..X..",
        ],
        bug_hunt=True,
        go=True,
    ),
    our_exercise(
        """
            def is_self_atari(board, point, player):
                after = place(board, point, player)
                chain = chain_at(after, point)
                return len(liberties_of(after, chain)) == 1
        """,
        why="Captures come first and can open new liberties, "
        "so count on the board that place returns.",
        hints=[
            "Make the move, then count the liberties of the new stone's chain.",
            "A capture frees points. Which function gives the board with the captures lifted?",
        ],
        mistakes=[
            Mistake(
                "You count liberties before the captured stones are lifted.",
                "place(board, point, player)",
                "board.put(point, player)",
            ),
            Mistake(
                "You judge the new stone alone, not with its chain.",
                "chain_at(after, point)",
                "{point}",
            ),
            Mistake(
                "You count liberties on the board as it was before the move.",
                "liberties_of(after",
                "liberties_of(board",
            ),
            Mistake("You call two liberties atari.", "== 1", "<= 2"),
        ],
        calls=Calls(each_placement, answer="truth", largest=5),
        positions=[".OX./OX../X..O/..O.", ".XO./XO.O/.XO."],
        go=True,
    ),
]


def still_breathes(board: Board, move: Move, point: Point) -> Reason:
    free = board.liberties(point)
    return f"The chain on {board.name(point)} can still breathe at {names(board, free)}.", free


PUZZLES = [
    Puzzle(
        "take-one",
        """
        . . . . .
        . . X . .
        . X O X .
        . . . . .
        . . . O .
        """,
        Take(targets="C3"),
        "Capture the marked stone.",
        "You filled its last liberty.",
    ),
    Puzzle(
        "take-which",
        """
        . X . . .
        X O X . .
        . . O X .
        X O X . .
        . O . . .
        """,
        Captured("B3", still_breathes),
        "Black plays on the green dot. Which stones are captured?",
        "One stone can capture several chains. The chain on B2 has other liberties.",
    ),
    Puzzle(
        "take-most",
        """
        O X . . .
        . . X X .
        . X O O X
        X O . X .
        . X . . .
        """,
        Take(count=3),
        "Capture three stones with one move.",
        "C2 was the last liberty of two chains.",
    ),
    Puzzle(
        "suicide-points",
        """
        . O . O .
        O O O O X
        . . . . .
        O O . . .
        X . O . .
        """,
        Forbidden(),
        "On which empty points would a black stone be suicide?",
        "B1 would take the last liberty of A1 as well. E5 joins a stone that can breathe.",
    ),
    Puzzle(
        "suicide-or-capture",
        """
        . O X . .
        O X . . .
        X . . . .
        . . . . O
        . . . O .
        """,
        Forbidden(),
        "Where may Black not play? Look at both corners.",
        "A5 looks just like E1, but it captures first, and so gains liberties.",
    ),
    Puzzle(
        "take-from-inside",
        """
        . . . . .
        X X X . .
        O O O X .
        O . O X .
        O O O X .
        """,
        Take(targets="A1"),
        "Capture the marked stones.",
        "The stone has no liberty when it lands, but the capture comes first.",
    ),
    Puzzle(
        "escape-run",
        """
        . . . . .
        . . O . .
        . O X O .
        . . . . .
        . . . . .
        """,
        Save(Take(2, targets="C3")),
        "Your marked stone is in atari. Save it.",
        "The longer chain has three liberties.",
    ),
    Puzzle(
        "escape-capture",
        """
        . . . . .
        . . . . .
        . X O . .
        X O X O .
        . . . O .
        """,
        Save(Take(2, targets="C2")),
        "Your marked stone is in atari. Save it.",
        "Running to C1 leaves one liberty. Capturing an attacker gives you more.",
    ),
    Puzzle(
        "escape-connect",
        """
        . . . . .
        . O O . .
        O X X . X
        . O O . X
        . . . . .
        """,
        Save(Take(2, targets="B3")),
        "Your marked stones are in atari. Save them.",
        "Joined to their friends, they share all the liberties.",
    ),
    Puzzle(
        "double-atari",
        """
        . . . . .
        . X O . .
        . . X O .
        . . . X .
        . . . . .
        """,
        Take(2, targets="C4 D3"),
        "Put both marked stones in atari at once, then capture one.",
        "White could save only one of the two.",
    ),
    Puzzle(
        "double-atari-edge",
        """
        . . . . . .
        . . . . . .
        . X X . . .
        X O O . . .
        . X . O X .
        . . . X . .
        """,
        Take(2, targets="B3 D2"),
        "Put both marked chains in atari at once, then capture one.",
        "One stone gave two ataris.",
    ),
    Puzzle(
        "ladder",
        """
        . . . . . .
        . X . . . .
        X O . . . .
        X . . . . .
        . . . . . .
        . . . . . .
        """,
        Take(8, targets="B4", forcing=True),
        "Capture the marked stone, with an atari on every move.",
        "This is a ladder: the chain never gets more than two liberties, until the edge.",
    ),
    Puzzle(
        "ladder-breaker",
        """
        . . . . . . .
        . . . . . . .
        . . . . X . .
        . . X O . . .
        . . . X . . .
        . . . . . O .
        . . . . . . .
        """,
        Take(8, targets="D4", forcing=True),
        "Capture the marked stone, with an atari on every move.",
        "Chased the other way, the chain would have run into its friend.",
    ),
    Puzzle(
        "net",
        """
        . . . . .
        . X X . .
        X O . . .
        X . . . .
        . . . O O
        """,
        Take(3, targets="B3"),
        "Capture the marked stone. You have three moves.",
        "This is a net. Your first stone touched nothing, and closed both ways out.",
    ),
    Puzzle(
        "net-two",
        """
        . . . . . .
        . X X X . .
        X O O . . .
        X X . . . .
        . . . . . .
        . . . . O O
        """,
        Take(3, targets="B4"),
        "Capture the marked stones. You have three moves.",
        "Whichever way White pushes, you block with atari.",
    ),
]

_SUICIDE = "...../...../...../OO.../X.O.."

LESSON = Lesson(
    8,
    "Go captures",
    exercises=EXERCISES,
    puzzles=PUZZLES,
    positions=[
        Position(
            "Two chains at once",
            "Go",
            "...../...../...../XX.X./OO.OX",
            "Black plays C1. Which white stones are captured?",
            "Go",
        ),
        Position(
            "Capture or suicide",
            "Go",
            ".OX../OX.../X..../....O/...O.",
            "Black tries E1, then A5. Which of them is legal?",
            "Go",
        ),
    ],
    contrasts=[
        Contrast(("suicide off", "suicide on"), games.go(), games.go(suicide=True), _SUICIDE, "B1")
    ],
    helpers=[neighbours, chain_at, liberties_of, captured_by, place],
    extra=[
        "prisoners",
        "take-most",
        "take-from-inside",
        "escape-run",
        "escape-capture",
        "escape-connect",
        "double-atari",
        "double-atari-edge",
        "ladder",
        "ladder-breaker",
        "net",
        "net-two",
        "capturing_points",
        "is_self_atari",
    ],
    notebook="08_go_captures.ipynb",
)
