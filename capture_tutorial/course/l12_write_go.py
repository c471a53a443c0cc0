"""Lesson 12: write Go from nothing."""

from ..exercises.course import Lesson
from ..exercises.exercise import Mistake
from .exercise_types.whole_games import RefereeExercise

_TURN = '        player = "O" if player == "X" else "X"\n'
_SUICIDE = "not has_liberty(after, chain_at(after, move))"
_OCCUPIED = 'board[move] != "."'
_KO = "after == earlier"


def _skipping(test: str) -> str:
    return f"            if {test}:\n                continue\n"


def _losing_the_turn(test: str) -> str:
    return f"            if {test}:\n                after = board\n"


PLAY_GO = RefereeExercise(
    """
        def neighbours(board, point):
            row, col = point
            around = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
            return [near for near in around if near in board]


        def chain_at(board, point):
            chain = {point}
            to_do = [point]
            while to_do:
                for near in neighbours(board, to_do.pop()):
                    if board[near] == board[point] and near not in chain:
                        chain.add(near)
                        to_do.append(near)
            return chain


        def has_liberty(board, chain):
            for stone in chain:
                for near in neighbours(board, stone):
                    if board[near] == ".":
                        return True
            return False


        def place(board, point, player):
            after = dict(board)  # a copy, so that a refused move leaves no trace
            after[point] = player
            for near in neighbours(after, point):
                if after[near] not in (".", player):
                    chain = chain_at(after, near)
                    if not has_liberty(after, chain):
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
                    after = place(board, move, player)
                    if not has_liberty(after, chain_at(after, move)):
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
        'Turns. Keep the board in a dictionary from (row, col) to "X", "O" or ".". Loop over the '
        "moves. A pass changes the player. An occupied point changes nothing: use continue.",
        "Captures. Write neighbours, chain_at and a test for a liberty, as in lesson 07. After "
        "each stone, empty every enemy chain beside it that has no liberty.",
        "Suicide. Play the move on a copy, dict(board), and lift the captures first. If the new "
        "stone's chain still has no liberty, drop the copy and keep the same player.",
        "Ko. Keep the board from before the opponent's last move, and skip a move whose copy "
        "equals it. Update it after each move that counts, and never after a skipped one.",
    ],
    mistakes=[
        Mistake(
            "After a pass, you let the same player go again.",
            'if move == "pass":\n            after = board',
            'if move == "pass":\n            continue',
        ),
        Mistake("You let a stone be played on an occupied point.", _skipping(_OCCUPIED), ""),
        Mistake(
            "A move on an occupied point costs the turn. The same player should go again.",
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
            "chain_at(after, near)",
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
            "You never find a liberty, so every enemy that you touch is captured. "
            "What does an empty point hold on your board?",
            'if board[near] == ".":',
            "if board[near] is None:",
            _skipping(_SUICIDE),
            "",
            _skipping(_KO),
            "",
        ),
        Mistake(
            "You never find a liberty, so every move is skipped. "
            "What does an empty point hold on your board?",
            'if board[near] == ".":',
            "if board[near] is None:",
        ),
        Mistake(
            "A stone that you refuse stays on the board. Do you try it on a real copy?",
            "after = dict(board)",
            "after = board",
            _skipping(_KO),
            "",
        ),
        Mistake("You allow suicide.", _skipping(_SUICIDE), ""),
        Mistake(
            "You judge suicide before the captured stones are lifted.",
            _SUICIDE,
            "not has_liberty({**board, move: player}, chain_at(after, move))",
        ),
        Mistake(
            "You judge suicide by the new stone alone, not by its chain.",
            "chain_at(after, move)",
            "{move}",
        ),
        Mistake(
            "A suicide costs the turn. The same player should go again.",
            f"{_SUICIDE}:\n",
            f"{_SUICIDE}:\n                earlier = board\n        {_TURN}",
        ),
        Mistake("You allow a ko to be retaken at once.", _skipping(_KO), ""),
        Mistake(
            "A ko retake costs the turn. The same player should go again.",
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
            "A skipped move opens the ko. It should leave the earlier board as it was.",
            "    continue\n",
            "    earlier = board\n                continue\n",
        ),
    ],
    positions=["/".join(["." * 9] * 9)],
    rule=True,
)

LESSON = Lesson(
    12,
    "Write Go from nothing",
    exercises=[PLAY_GO],
    notebook="12_write_go.ipynb",
)
