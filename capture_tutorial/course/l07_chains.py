"""Lesson 07: chains and liberties."""

from collections.abc import Iterable

from ..checker.calls.base import Calls
from ..checker.calls.cases import Arguments
from ..checker.calls.on_boards import (
    each_piece,
    each_player,
)
from ..checker.exercise import Mistake
from ..core.board import Board
from ..core.grid import Point, PointLike
from ..core.players import Player
from ..core.region import Region
from ..puzzles.puzzle import Puzzle
from ..puzzles.questions import Atari, Chain, Liberties
from ..syllabus.course import Lesson, Position
from .ours import our_exercise

_TWICE = ("free = set()", "free = []", "free.add(", "free.append(")
_CORNERS = ("ORTHOGONAL", "ALL_DIRECTIONS")
_JOINS = "(down == 0 or right == 0)"


def _each_chain(board: Board) -> Iterable[Arguments]:
    return [(frozenset(map(tuple, chain)),) for chain in board.chains()]


def neighbours(board: Board, point: PointLike) -> list[Point]:
    return list(board.neighbours(point))


def chain_at(board: Board, start: PointLike) -> set[Point]:
    same = board.pieces(board[start]) if board[start] else board.empty
    return set(same.flood(start))


def liberties_of(board: Board, chain: set[Point]) -> set[Point]:
    return set(board.region(chain).neighbours() & board.empty)


def _in_atari(board: Board, player: Player) -> Region:
    chains = board.chains(board.pieces(player))
    return board.region(chain for chain in chains if len(board.liberties(chain)) == 1)


def _joining_points(board: Board, player: Player) -> Region:
    once, twice = board.region(), board.region()
    for chain in board.chains(board.pieces(player)):
        twice |= once & board.liberties(chain)
        once |= board.liberties(chain)
    return twice


EXERCISES = [
    our_exercise(
        """
            def chain_at(board, start):
                colour = board[start]
                chain = {start}
                to_do = [start]
                while to_do:
                    stone = to_do.pop()  # takes the last item off the list
                    for near in neighbours(board, stone):
                        if near not in chain and board[near] == colour:
                            chain.add(near)
                            to_do.append(near)
                return chain
        """,
        why="Each stone joins the chain and the to-do list once, "
        "so the search reaches every stone and then ends.",
        hints=[
            "Keep two things: a set of the stones found, and a list of those still to look around.",
            "Keep a set of the stones found, and a list of those to do. While the list is not "
            "empty, take a stone off it and look at its neighbours.",
            "A neighbour of the same colour goes into both, unless it is in the set already.",
        ],
        mistakes=[
            Mistake(
                "You find only the stones next to the first one.", "to_do.append(near)", "pass"
            ),
            Mistake(
                "You let stones of the other colour join the chain.", "== colour", "is not None"
            ),
            Mistake(
                "You leave a stone that stands alone out of its own chain.", "{start}", "set()"
            ),
            Mistake(
                "You let stones that touch only at a corner join the chain.",
                "neighbours(board, stone)",
                "board.neighbours(stone, ALL_DIRECTIONS)",
            ),
            Mistake(
                "You follow one branch from each stone, and lose the others.",
                "to_do.append(near)",
                "to_do.append(near)\n                break",
            ),
        ],
        calls=Calls(each_piece, as_set=True),
        positions=["...../.XXO./.X.O./..XX./O....", "OO.O./.OXO./XOO.O/..OX./.O..."],
        rule=True,
        go=True,
    ),
    our_exercise(
        """
            def liberties_of(board, chain):
                liberties = set()
                for stone in chain:
                    for near in neighbours(board, stone):
                        if board[near] is None:
                            liberties.add(near)
                return liberties
        """,
        why="It looks around every stone, and a set holds a shared liberty once.",
        hints=[
            "Loop over the stones of the chain, and inside that over each stone's neighbours.",
            "Keep the empty neighbours of every stone in a set. An empty set is written set().",
        ],
        mistakes=[
            Mistake(
                "You count enemy stones as liberties.", "board[near] is None", "near not in chain"
            ),
            Mistake(
                "You count empty points that touch only at a corner.",
                "neighbours(board, stone)",
                "board.neighbours(stone, ALL_DIRECTIONS)",
            ),
            Mistake(
                "You stop after one stone.", "    return liberties", "        return liberties"
            ),
            Mistake(
                "You keep the liberties of the last stone only.",
                "in chain:",
                "in chain:\n        liberties = set()",
            ),
            Mistake("You return the stones, not the empty points.", "add(near)", "add(stone)"),
        ],
        calls=Calls(_each_chain, as_set=True),
        positions=["...../.XXO./.X.O./..XX./O....", "...../XXX../OOOX./O.OX./OOO.."],
        rule=True,
        go=True,
    ),
    our_exercise(
        """
            def in_atari(board, player):
                stones = []
                for point in board:
                    if board[point] == player:
                        chain = chain_at(board, point)
                        if len(liberties_of(board, chain)) == 1:
                            stones.append(point)
                return stones
        """,
        why="A stone is in atari when its whole chain is, "
        "so it is the chain's liberties that count.",
        hints=[
            "Visit every point, and skip those that do not hold the player's stone.",
            "chain_at and liberties_of do the work. How many liberties does atari mean?",
        ],
        mistakes=[
            Mistake(
                "You judge each stone alone, not with its chain.",
                "chain_at(board, point)",
                "{point}",
            ),
            Mistake(
                "You include the other player's stones.", "board[point] == player", "board[point]"
            ),
            Mistake("You include chains with two liberties.", "== 1", "<= 2"),
            Mistake(
                "You return the last liberties, not the stones.",
                "append(point)",
                "extend(liberties_of(board, chain))",
            ),
        ],
        calls=Calls(each_player, largest=5, calls_per_board=1, oracle=_in_atari),
        positions=["XXO./O.../.XOX/..X."],
        go=True,
    ),
    our_exercise(
        """
            def count_liberties(board, start):
                chain = [start]
                free = set()
                for row, col in chain:  # the loop also reaches what is appended
                    for down, right in ORTHOGONAL:
                        point = (row + down, col + right)
                        if point in board and board[point] is None:
                            free.add(point)
                        elif point in board and board[point] == board[start]:
                            if point not in chain:
                                chain.append(point)
                return len(free)
        """,
        why="Only the four lines join stones or give liberties, "
        "and a set holds a shared liberty once.",
        hints=[
            "There are two bugs. Mend the one in the picture, then check again for the other.",
            "Which directions count in Go?",
            "Two stones of a chain can touch the same empty point. How often is it stored?",
        ],
        mistakes=[
            Mistake("You follow diagonals, and you count some points twice.", *_TWICE, *_CORNERS),
            Mistake("You count a liberty twice when two stones share it.", *_TWICE),
            Mistake("You follow diagonals, where Go has no lines.", *_CORNERS),
            Mistake(
                "You still let stones that touch only at a corner join the chain.",
                *_CORNERS,
                "is None:",
                f"is None and {_JOINS}:",
            ),
            Mistake(
                "You count the liberties of the first stone only.", "chain.append(point)", "pass"
            ),
        ],
        calls=Calls(each_piece, answer="number", largest=5),
        positions=["..../XX../X.O./.X.."],
        bug_hunt=True,
        go=True,
    ),
    our_exercise(
        """
            def joining_points(board, player):
                found = []
                for point in board:
                    chains = []
                    for stone in neighbours(board, point):
                        if board[stone] == player and chain_at(board, stone) not in chains:
                            chains.append(chain_at(board, stone))
                    if board[point] is None and len(chains) >= 2:
                        found.append(point)
                return found
        """,
        why="Two neighbours may belong to one chain, so it counts different chains and not stones.",
        hints=[
            "For each empty point, collect the chains of the player's stones next to it.",
            "Two sets with the same points are equal, so `chain not in chains` spots a repeat.",
        ],
        mistakes=[
            Mistake(
                "You count two stones of one chain as two chains.",
                " and chain_at(board, stone) not in chains",
                "",
            ),
            Mistake(
                "You count the other player's chains too.", "board[stone] == player", "board[stone]"
            ),
            Mistake("You miss points that join three or four chains.", ">= 2", "== 2"),
            Mistake("You include points that are not empty.", "board[point] is None and ", ""),
        ],
        calls=Calls(each_player, largest=5, calls_per_board=1, oracle=_joining_points),
        positions=["XX.X/X.../..X./XOX.", ".X./X.X/...", "XXXXX/....X/XXXXX", ".X./X.X/.X."],
        go=True,
    ),
]


PUZZLES = [
    Puzzle(
        "chain-corners",
        """
        . . . . .
        . X X . .
        . . X O .
        . X . X .
        . . . . .
        """,
        Chain("C3"),
        "Which stones are joined to C3 along the lines? Click C3 too.",
        "No line runs from corner to corner, so B2 and D2 stand alone.",
    ),
    Puzzle(
        "chain-snake",
        """
        O O . O .
        . O X O .
        X O O . O
        . . O X .
        . O . . .
        """,
        Chain("C2"),
        "Which stones are in the chain of C2? Click C2 too.",
        "A chain may bend as often as it likes.",
    ),
    Puzzle(
        "liberties-one",
        """
        . . . . .
        . . . . .
        . . . . .
        . . . . .
        . X O . .
        """,
        Liberties("B1"),
        "Where are the liberties of the black stone?",
        "The edge takes one liberty away, and the white stone another.",
    ),
    Puzzle(
        "liberties-shared",
        """
        . . . . .
        . X X O .
        . X . . .
        . O . . .
        . . . . .
        """,
        Liberties("B3"),
        "Where are the liberties of the black chain?",
        "C3 touches two of its stones, and is still one liberty.",
    ),
    Puzzle(
        "liberties-inside",
        """
        . . . . .
        X X X . .
        O O O X .
        O . O X .
        O O O . .
        """,
        Liberties("A1"),
        "Where are the liberties of the white chain?",
        "An empty point inside a chain is a liberty like any other.",
    ),
    Puzzle(
        "atari-find",
        """
        O X . . .
        . . X O .
        . X O X .
        . . O X .
        X O . . .
        """,
        Atari(),
        "Which stones, of either colour, have just one liberty?",
        "A corner stone starts with only two liberties. The white pair still has two.",
    ),
    Puzzle(
        "atari-chain",
        """
        . X X . .
        X O O X .
        . X O . .
        . . X . .
        . O . . .
        """,
        Atari(),
        "Which stones, of either colour, are in atari?",
        "The three white stones share one liberty, D3.",
    ),
]


LESSON = Lesson(
    7,
    "Chains and liberties",
    exercises=EXERCISES,
    puzzles=PUZZLES,
    positions=[
        Position(
            "The last liberty",
            "Go",
            "...../..X../.XO../..X../.....",
            "Where must Black play to capture the white stone?",
            "Go",
        ),
        Position(
            "Chains",
            "Go",
            "...../.XXO./.X.O./..XX./O....",
            "How many chains are there? How many liberties has each?",
            "Go",
        ),
    ],
    helpers=[neighbours, chain_at, liberties_of],
    extra=["chain-snake", "liberties-inside", "atari-chain", "in_atari", "joining_points"],
    notebook="07_chains_and_liberties.ipynb",
)
