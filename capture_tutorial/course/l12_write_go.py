"""Lesson 12: write Go from nothing."""

from ..checker.calls.on_boards import each_piece, each_placement
from ..checker.exercise import Mistake
from ..syllabus.course import Lesson
from .asked.plain_boards import PlainBoardCalls, StonePlacingCalls
from .asked.whole_games import RefereeCalls
from .ours import our_exercise

_TURN = '        player = "O" if player == "X" else "X"\n'
_SUICIDE = "not can_breathe(after, whole_chain(after, move))"
_OCCUPIED = 'board[move] != "."'
_KO = "after == earlier"


def _skipping(test: str) -> str:
    return f"            if {test}:\n                continue\n"


def _losing_the_turn(test: str) -> str:
    return f"            if {test}:\n                after = board\n"


Stones = dict[tuple[int, int], str]


def neighbours(board: Stones, point: tuple[int, int]) -> list[tuple[int, int]]:
    row, col = point
    around = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
    return [near for near in around if near in board]


def whole_chain(board: Stones, point: tuple[int, int]) -> set[tuple[int, int]]:
    chain = [point]
    for stone in chain:
        same = [near for near in neighbours(board, stone) if board[near] == board[point]]
        chain += [near for near in same if near not in chain]
    return set(chain)


def can_breathe(board: Stones, chain: set[tuple[int, int]]) -> bool:
    return any(board[near] == "." for stone in chain for near in neighbours(board, stone))


_POSITIONS = [".XO./XXO./.OX./....", "XO./OO./..X", ".X.../XOOX./.XX.O/...OX"]

STEPS = [
    our_exercise(
        """
            def take_turns(size, moves):
                board = {(row, col): "." for row in range(size) for col in range(size)}
                player = "X"
                for move in moves:
                    if move != "pass":
                        if board[move] != ".":
                            continue
                        board[move] = player
                    player = "O" if player == "X" else "X"
                rows = []
                for row in range(size):
                    rows.append("".join(board[row, col] for col in range(size)))
                return rows
        """,
        why="A stone and a pass both reach the line that changes the player. Only a try on an "
        "occupied point leaves the round before it.",
        hints=[
            "Make the empty board, and a variable for the player. Then loop over the moves.",
            "There are three kinds of move: a pass, a try on an occupied point, and a stone. "
            "Which two of them change the player?",
            "After the loop, build one string for each row, and return the list of them.",
        ],
        mistakes=[
            Mistake(
                "You let the same player go again after a pass.",
                '        if move != "pass":',
                '        if move == "pass":\n            continue\n        else:',
            ),
            Mistake("You let a stone be played on an occupied point.", _skipping(_OCCUPIED), ""),
            Mistake(
                "You pass the turn on after a move on an occupied point. The same player should"
                " go again.",
                "continue\n            board[move] = player",
                "pass\n            else:\n                board[move] = player",
            ),
            Mistake("You let White start.", '    player = "X"\n', '    player = "O"\n'),
        ],
        calls=RefereeCalls(last_stage="turns"),
        positions=["/".join(["." * 5] * 5)],
        rule=True,
        go=True,
    ),
    our_exercise(
        """
            def whole_chain(board, point):
                chain = {point}
                to_do = [point]
                while to_do:
                    for near in neighbours(board, to_do.pop()):
                        if board[near] == board[point] and near not in chain:
                            chain.add(near)
                            to_do.append(near)
                return chain
        """,
        why="It is the flood fill of lesson 07, which never cared how the board was stored.",
        hints=[
            "Keep a set of the stones found, and a list of those still to look around.",
            "Keep a set of the stones found, and a list of those to do. While the list is not "
            "empty, take a stone off it. Each of its neighbours that has the same colour, and is "
            "not in the set yet, goes into both.",
        ],
        mistakes=[
            Mistake(
                "You find only the stones next to the first one.", "to_do.append(near)", "pass"
            ),
            Mistake(
                "You let stones of the other colour join the chain.", "== board[point]", '!= "."'
            ),
        ],
        calls=PlainBoardCalls(each_piece, as_set=True),
        positions=_POSITIONS,
        go=True,
        rule=True,
    ),
    our_exercise(
        """
            def can_breathe(board, chain):
                for stone in chain:
                    for near in neighbours(board, stone):
                        if board[near] == ".":
                            return True
                return False
        """,
        why="One liberty is enough for a yes, but a no has to wait until every stone is tried.",
        hints=[
            'Look at each neighbour of each stone. On this board an empty point holds ".".',
            "You can return True at the first liberty. When can you return False?",
        ],
        mistakes=[
            Mistake(
                "Your function always says False, so it never finds a liberty. On this board an"
                ' empty point holds ".".',
                '== "."',
                "is None",
            ),
            Mistake(
                "You decide after one stone of the chain.",
                "    return False",
                "        return False",
            ),
        ],
        calls=PlainBoardCalls(
            lambda board: [(frozenset(map(tuple, chain)),) for chain in board.chains()],
            answer="truth",
            landed=True,
        ),
        positions=["XO./OO./..X", "XXO./OXO./.OO.", "OXX./OOX./XX.."],
        go=True,
        rule=True,
    ),
    our_exercise(
        """
            def put_stone(board, point, player):
                after = dict(board)
                after[point] = player
                for near in neighbours(after, point):
                    if after[near] not in (".", player):
                        chain = whole_chain(after, near)
                        if not can_breathe(after, chain):
                            for stone in chain:
                                after[stone] = "."
                return after
        """,
        why="Everything is done on the copy: the stone lands first, so that the chains beside it "
        "are judged with that liberty gone.",
        hints=[
            "Begin with after = dict(board), and from then on use only after.",
            "Put the stone down. Then look at each neighbour that holds an enemy stone.",
            'If that stone\'s chain cannot breathe, set each of its points to ".".',
        ],
        mistakes=[
            Mistake(
                "You put the stone down, but never capture. Do you judge the chains beside it "
                "on the board that has the new stone?",
                "not can_breathe(after, chain)",
                "False",
            ),
            Mistake(
                "You judge each enemy stone alone, not with its chain.",
                "whole_chain(after, near)",
                "{near}",
            ),
            Mistake(
                "You capture only the stones next to the new one.",
                "for stone in chain:",
                "for stone in [near]:",
            ),
        ],
        calls=StonePlacingCalls(each_placement),
        positions=[
            ".X.../XOO../.XX../.....",
            "XX.X./OO.OX",
            ".OX/OX./X..",
            "..X../.XOX./XO.OX/.XOX./..X..",
        ],
        go=True,
        rule=True,
    ),
]

PLAY_GO = our_exercise(
    """
        def neighbours(board, point):
            row, col = point
            around = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
            return [near for near in around if near in board]


        def whole_chain(board, point):
            chain = {point}
            to_do = [point]
            while to_do:
                for near in neighbours(board, to_do.pop()):
                    if board[near] == board[point] and near not in chain:
                        chain.add(near)
                        to_do.append(near)
            return chain


        def can_breathe(board, chain):
            for stone in chain:
                for near in neighbours(board, stone):
                    if board[near] == ".":
                        return True
            return False


        def put_stone(board, point, player):
            after = dict(board)  # a copy, so that a refused move leaves no trace
            after[point] = player
            for near in neighbours(after, point):
                if after[near] not in (".", player):
                    chain = whole_chain(after, near)
                    if not can_breathe(after, chain):
                        for stone in chain:
                            after[stone] = "."
            return after


        def play_go(size, moves):
            board = {(row, col): "." for row in range(size) for col in range(size)}
            earlier = None  # the board before the opponent's last move
            player = "X"
            for move in moves:
                if move == "pass":
                    after = board
                else:
                    if board[move] != ".":
                        continue
                    after = put_stone(board, move, player)
                    if not can_breathe(after, whole_chain(after, move)):
                        continue
                    if after == earlier:
                        continue
                earlier = board
                board = after
                player = "O" if player == "X" else "X"
            rows = []
            for row in range(size):
                rows.append("".join(board[row, col] for col in range(size)))
            return rows
    """,
    why="Each move is tried on a copy of the board. A skipped move never reaches the last three "
    "lines of the loop, so the board, the earlier board and the player all stay as they were.",
    hints=[
        "Start from your take_turns. The player changes after a stone or a pass, and not after a "
        "move that is skipped, so keep the player in a variable.",
        "To put a stone on the board, call put_stone, which captures too. Keep the new board in "
        "a variable of its own until you know that the move is legal.",
        "A move is suicide if, on the new board, the chain of the new stone cannot breathe. Skip "
        "it with continue, before the board and the player have changed.",
        "For ko, keep one more board: the one from before the opponent's last move. Skip a move if "
        "its new board equals that one. Update it after each move that counts, a pass included, "
        "and never after a skipped one.",
    ],
    mistakes=[
        Mistake(
            "You let the same player go again after a pass.",
            'if move == "pass":\n            after = board',
            'if move == "pass":\n            continue',
        ),
        Mistake("You let a stone be played on an occupied point.", _skipping(_OCCUPIED), ""),
        Mistake(
            "You pass the turn on after a move on an occupied point. The same player should"
            " go again.",
            f"{_OCCUPIED}:\n",
            f"{_OCCUPIED}:\n                earlier = board\n        {_TURN}",
        ),
        Mistake(
            "You let White start.",
            '    player = "X"\n',
            '    player = "O"\n',
        ),
        Mistake(
            "Your rows are the board's columns. A move is (row, col), with the row first.",
            "board[row, col] for",
            "board[col, row] for",
        ),
        Mistake(
            "You take turns, but capture nothing yet.",
            'after[near] not in (".", player)',
            "False",
            _skipping(_SUICIDE),
            "",
        ),
        Mistake(
            "You capture only the first chain, when a move takes the last liberty of several.",
            '                    after[stone] = "."\n',
            '                    after[stone] = "."\n                break\n',
        ),
        Mistake(
            "You judge each enemy stone alone, not with its chain.",
            "whole_chain(after, near)",
            "{near}",
        ),
        Mistake(
            "You capture, but do not yet skip a suicide or a ko retake.",
            _skipping(_SUICIDE),
            "",
            _skipping(_KO),
            "",
        ),
        Mistake(
            "You capture every enemy that a stone touches, as if it had no liberty. What "
            "does an empty point hold on your board?",
            'if board[near] == ".":',
            "if board[near] is None:",
            _skipping(_SUICIDE),
            "",
            _skipping(_KO),
            "",
        ),
        Mistake(
            "Your board stays empty, as if every move were skipped. Which of your tests "
            "lets no move through?",
            'if board[near] == ".":',
            "if board[near] is None:",
        ),
        Mistake(
            "You leave a refused stone on the board. Do you try it on a real copy?",
            "after = dict(board)",
            "after = board",
            _skipping(_KO),
            "",
        ),
        Mistake("You allow suicide.", _skipping(_SUICIDE), ""),
        Mistake(
            "You judge suicide before the captured stones are lifted.",
            _SUICIDE,
            "not can_breathe({**board, move: player}, whole_chain(after, move))",
        ),
        Mistake(
            "You judge suicide by the new stone alone, not by its chain.",
            "whole_chain(after, move)",
            "{move}",
        ),
        Mistake(
            "You pass the turn on after a suicide. The same player should go again.",
            f"{_SUICIDE}:\n",
            f"{_SUICIDE}:\n                earlier = board\n        {_TURN}",
        ),
        Mistake("You allow a ko to be retaken at once.", _skipping(_KO), ""),
        Mistake(
            "You pass the turn on after a ko retake. The same player should go again.",
            _skipping(_KO),
            _losing_the_turn(_KO),
        ),
        Mistake(
            "You skip every move that repeats a board. That is superko: here only the board "
            "from before the opponent's last move is forbidden.",
            "earlier = None",
            "earlier = []",
            _KO,
            "after in earlier",
            "earlier = board",
            "earlier.append(board)",
        ),
        Mistake(
            "You close the point of any single captured stone, so you skip a snapback too.",
            _KO,
            'earlier and [p for p in board if earlier[p] != "." == board[p]] == [move]',
        ),
        Mistake(
            "You let a skipped move open the ko. It should leave the earlier board as it was.",
            "    continue\n",
            "    earlier = board\n                continue\n",
        ),
    ],
    calls=RefereeCalls(),
    positions=["/".join(["." * 9] * 9)],
    rule=True,
    go=True,
)

LESSON = Lesson(
    12,
    "Write Go from nothing",
    exercises=[*STEPS, PLAY_GO],
    helpers=[neighbours, whole_chain, can_breathe],
    notebook="12_write_go.ipynb",
)
