"""Lesson 11: invent a game."""

from collections.abc import Iterable

from .. import rules
from ..checker.calls.base import Calls
from ..checker.calls.cases import Arguments
from ..checker.calls.on_boards import (
    each_piece,
    some_pieces,
)
from ..checker.exercise import Mistake
from ..core.board import Board
from ..core.game import Game
from ..core.grid import ALL_DIRECTIONS, ORTHOGONAL
from ..core.players import PLAYERS
from ..sampling.shrinking import is_thin
from ..syllabus.course import Lesson, Position
from .asked.last_move import CaptureCalls, EndingCalls
from .ours import our_exercise

# An ending is asked only where one side may just have won, so that a function
# which looks at the last move is as right as one which looks at the whole board.


def _each_advance(board: Board) -> Iterable[Arguments]:
    far_row = {"X": 0, "O": board.rows - 1}
    through = [(r, c) for side in PLAYERS for r, c in board.pieces(side) if r == far_row[side]]
    if len(through) > 1:
        return
    if not through:
        yield ()
    for end in through or some_pieces(board):
        back = [(-down, right) for down, right in rules.forward(board, end)]
        yield from ((tuple(start), end) for start in rules.steps(board, end, back))


def _each_stone(board: Board) -> Iterable[Arguments]:
    return [(end,) for end in some_pieces(board)]


def _each_last_stone(board: Board) -> Iterable[Arguments]:
    """A stone can have been the last only if it is part of every five."""
    fives = []
    for side in PLAYERS:
        for down, right in ALL_DIRECTIONS:
            ends = board.pieces(side)
            for _ in range(4):
                ends &= ends.shift((down, right))
            fives += [{(row - n * down, col - n * right) for n in range(5)} for row, col in ends]
    if fives:
        return [(end,) for end in sorted(set.intersection(*fives))]
    return [*_each_stone(board), ()]


def _each_slide(board: Board) -> Iterable[Arguments]:
    """Each slide of one cell. A thin board has no plain corners."""
    ends = [] if is_thin(board) else some_pieces(board)
    return [(tuple(start), end) for end in ends for start in rules.steps(board, end, ORTHOGONAL)]


def _each_slide_in_play(board: Board) -> Iterable[Arguments]:
    """The side that moved had not yet lost."""
    in_play = [side for side in PLAYERS if len(board.pieces(side)) > 1]
    slides = [path for path in _each_slide(board) if board[path[1]] in in_play]
    return [*slides, ()] if len(in_play) == 2 else slides


_FORWARD = Game(
    "Breakthrough",
    Board(6),
    moves=[lambda board, start: rules.steps(board, start, rules.forward(board, start))],
)
_PENTE = Game("Pente", Board(13, look="go"), placements=[rules.anywhere])
_HASAMI = Game("Hasami shogi", Board(9), [rules.slides], [rules.remove(rules.flanked)])

EXERCISES = [
    our_exercise(
        """
            def advances(board, start):
                row, col = start
                enemy = opponent(board[start])
                down = -1
                if board[start] == "O":
                    down = 1
                ends = []
                for right in [-1, 0, 1]:
                    end = (row + down, col + right)
                    if end in board:
                        if board[end] is None or (right != 0 and board[end] == enemy):
                            ends.append(end)
                return ends
        """,
        why="The three cells ahead share a row. Any of them will do if it is empty, "
        "and the two diagonal ones if they hold an enemy.",
        hints=[
            'First find the row ahead. It is row - 1 for "X", and row + 1 for "O".',
            "Loop over three cells of the row ahead: the column changes by -1, 0 or 1.",
            "Keep a cell that is on the board and empty. "
            "Keep one with an enemy only if the column has changed.",
        ],
        mistakes=[
            Mistake(
                "Your piece captures straight ahead, which it must not.", "right != 0 and ", ""
            ),
            Mistake("Your blue pieces move up, as the red ones do.", "down = 1", "down = -1"),
            Mistake(
                "Your piece captures its own side, which it must not.",
                " and board[end] == enemy",
                "",
            ),
            Mistake("You never capture.", " or (right != 0 and board[end] == enemy)", ""),
            Mistake(
                "You go diagonally only to capture, as a chess pawn does.",
                "board[end] is None",
                "(right == 0 and board[end] is None)",
            ),
            Mistake("You do not test that the end is on the board.", "end in board", "True"),
        ],
        calls=Calls(each_piece),
        positions=["...../.OO../..X../.O.X./...X."],
        rule=True,
        game=lambda rule: _FORWARD.variant(moves=[rule]),
    ),
    our_exercise(
        """
            def broke_through(state):
                board = state.board
                for col in range(board.cols):
                    if board[0, col] == "X":
                        return "X"
                    if board[board.rows - 1, col] == "O":
                        return "O"
                return None
        """,
        why="Each side has its own far row. Only when every column has been looked at "
        "is it known that nobody has won.",
        hints=[
            'The far row is row 0 for "X". Which is it for "O", on a board of any size?',
            "Loop over range(state.board.cols), and look at the top and the bottom of each column.",
            "Return a winner as soon as you find one. Return None only after the loop.",
        ],
        mistakes=[
            Mistake(
                "Your function never lets Blue win.", 'board[board.rows - 1, col] == "O"', "False"
            ),
            Mistake(
                "You let a side win on its own home row.",
                "board[0, col]",
                "board[board.rows-1, col]",
                "board[board.rows - 1, col]",
                "board[0, col]",
            ),
            Mistake("You look only at the first column.", "    return None", "        return None"),
            Mistake("You miss the last column.", "board.cols", "board.cols - 1"),
            Mistake("You take the bottom row to be row 5 on every board.", "board.rows - 1", "5"),
        ],
        calls=EndingCalls(_each_advance),
        positions=["O..O/.X../..O./X..X", "O.XO/..../.O../X...", "O.../.X../..../X..O"],
        rule=True,
        game=lambda rule: _FORWARD.variant(endings=[rule]),
    ),
    our_exercise(
        """
            def pairs(board, move):
                player = board[move.end]
                captured = []
                for down, right in ALL_DIRECTIONS:
                    line = []
                    cell = (move.end[0] + down, move.end[1] + right)
                    while cell in board and board[cell] == opponent(player):
                        line.append(cell)
                        cell = (cell[0] + down, cell[1] + right)
                    if len(line) == 2 and cell in board and board[cell] == player:
                        captured += line
                return captured
        """,
        why="It is the scan of the surround rule, with one more test: the line's length.",
        hints=[
            "In each direction, walk from the new stone over enemies, as in lesson 05.",
            "Each direction gives a line of enemies. Test the length of each line on its own, "
            "before you add it to what is captured.",
        ],
        mistakes=[
            Mistake("You capture lines of any length.", "len(line) == 2 and ", ""),
            Mistake("Your rule takes lines of more than two, which it must not.", "== 2", ">= 2"),
            Mistake("Your rule takes a single stone, which it must not.", "== 2", "<= 2"),
            Mistake("You miss the diagonals.", "ALL_DIRECTIONS", "ORTHOGONAL"),
            Mistake(
                "You capture a pair with no friend beyond it.", " and board[cell] == player", ""
            ),
            Mistake("You keep only one pair, where a move takes several.", "+= line", "= line"),
        ],
        calls=CaptureCalls(_each_stone, landed=True),
        positions=[
            "X..X../.O.O../..OO../XOO.../......",
            "X..X../.O.O../..OO../XOOXOX/......",
            "XOOOX/O..../O..../.....",
            "XOOXOOX/..OOO../.O.O.O./X..X..X",
            "X..X..X/.O.O.O./..OOO../XOOXOOX/..OOO../.O.O.O./X..X..X",
        ],
        go=True,
        rule=True,
        game=lambda rule: _PENTE.variant(captures=[rules.remove(rule)]),
    ),
    our_exercise(
        """
            def five_in_a_row(state):
                if state.move is None:
                    return None
                board, end = state.board, state.move.end
                for down, right in ALL_DIRECTIONS:
                    count = 1
                    for way in [1, -1]:
                        cell = (end[0] + way * down, end[1] + way * right)
                        while cell in board and board[cell] == board[end]:
                            count += 1
                            cell = (cell[0] + way * down, cell[1] + way * right)
                    if count >= 5:
                        return board[end]
                return None
        """,
        why="A new five must hold the new stone. That stone may be in the middle, "
        "so the scan goes both ways from it.",
        hints=[
            "Only the stone on state.move.end can have made a five. At the start there is no move.",
            "In each direction, scan from state.move.end while you meet its friends, and count "
            "them.",
            "The stone may fill a gap. Scan the opposite way too, and count the stone itself once.",
        ],
        mistakes=[
            Mistake("You miss a five whose last stone fills a gap.", "[1, -1]", "[1]"),
            Mistake("Your function misses six in a row, which wins too.", ">= 5", "== 5"),
            Mistake("Your function lets four in a row win.", ">= 5", ">= 4"),
            Mistake("You need six in a row. Is the new stone counted?", "count = 1", "count = 0"),
            Mistake("You miss the diagonals.", "ALL_DIRECTIONS", "ORTHOGONAL"),
            Mistake("You count stones of both colours.", "== board[end]", "is not None"),
            Mistake("You name the loser.", "return board[end]", "return state.to_play"),
            Mistake(
                "Your function fails at the start, when state.move is None.",
                "state.move is None",
                "False",
            ),
        ],
        calls=EndingCalls(_each_last_stone, landed=True),
        positions=[
            "....../.OO.../XX.XX./..OO../......",
            "....../.OO.../XXXXX./..OO../......",
            "O..../.O.X./..OX./.X.O./X...O",
            "....X/...X./.OX../.XO../X....",
            "..O.../XXXXXX/.OO.O.",
            ".XXXXO/....../OO.OOO",
            "X..../.X.../..X../...X./....O",
            "XX.../..XXX/.....",
        ],
        go=True,
        rule=True,
        game=lambda rule: _PENTE.variant(endings=[rule]),
    ),
    our_exercise(
        """
            def cornered(board, move):
                player = board[move.end]
                captured = []
                for near in board.neighbours(move.end):
                    sides = list(board.neighbours(near))
                    if len(sides) == 2 and board[near] == opponent(player):
                        if board[sides[0]] == player and board[sides[1]] == player:
                            captured.append(near)
                return captured
        """,
        why="Only a corner has just two neighbours. Looking beside the move's end makes sure "
        "that this move closed the trap.",
        hints=[
            "Look only at the cells beside move.end: board.neighbours(move.end) gives them.",
            "A corner is a cell with exactly two neighbours.",
            "The corner must hold an enemy, and both of its neighbours must hold your pieces.",
        ],
        mistakes=[
            Mistake("You capture with only one of the two cells held.", "player and", "player or"),
            Mistake(
                "You capture in a corner that the move did not come next to.",
                "board.neighbours(move.end)",
                "board",
            ),
            Mistake("You capture away from the corners too.", "len(sides) == 2 and ", ""),
            Mistake("You capture your own piece too.", "== opponent(player)", "is not None"),
            Mistake("You capture an empty corner too.", "== opponent(player)", "!= player"),
            Mistake("You let any piece close the trap, even an enemy.", "== player", "is not None"),
        ],
        calls=CaptureCalls(_each_slide),
        positions=[
            "OX.O/..../X.../...O",
            "OX.O/X.../...X/..XO",
            "OXO/X.X/...",
            "XX.XO/X...O/...../X...X/.X.X.",
            ".XOX./..X../.....",
        ],
        rule=True,
        game=lambda rule: _HASAMI.variant(captures=[*_HASAMI.captures, rules.remove(rule)]),
    ),
    our_exercise(
        """
            def one_piece_left(state):
                for player in ["X", "O"]:
                    if len(state.board.pieces(player)) <= 1:
                        return opponent(player)
                return None
        """,
        why="One move can take several pieces, so a side may go from two pieces to none.",
        hints=[
            "len(state.board.pieces(player)) is how many pieces that player has.",
            "An ending returns the winner. That is the opponent of the side that is short.",
        ],
        mistakes=[
            Mistake(
                "Your function misses a side with no piece at all, which has lost too.",
                "<= 1",
                "== 1",
            ),
            Mistake("You wait until a side has no piece at all.", "<= 1", "< 1"),
            Mistake("You end the game while a side still has two pieces.", "<= 1", "<= 2"),
            Mistake("You name the loser.", "opponent(player)", "player"),
            Mistake("Your function never lets Blue win.", '["X", "O"]', '["O"]'),
        ],
        calls=EndingCalls(_each_slide_in_play),
        positions=["...O/XO../..../..X.", "...O/X.X./..../....", "..../O..O/..../...."],
        rule=True,
        game=lambda rule: _HASAMI.variant(endings=[rule]),
    ),
]

LESSON = Lesson(
    11,
    "Invent a game",
    exercises=EXERCISES,
    positions=[
        Position(
            "Reversi",
            "Reversi",
            "....../....../..OX../..XO../....../......",
            "Where can the first disc go, and what does it turn over?",
        )
    ],
    extra=["advances", "pairs", "five_in_a_row", "cornered", "one_piece_left"],
    notebook="11_invent_a_game.ipynb",
)
