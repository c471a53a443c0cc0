"""Lesson 07: chains and liberties."""

from ..practice.exercise import Exercise, Mistake, each_piece, each_player

_TWICE = ("free = set()", "free = []", "free.add(", "free.append(")
_CORNERS = ("ORTHOGONAL", "ALL_DIRECTIONS")
_JOINS = "(down == 0 or right == 0)"

EXERCISES = [
    Exercise(
        solution="""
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
        asks=each_player,
        chosen=["XXO./O.../.XOX/..X."],
        look="go",
        largest=5,
        calls_per_board=1,
    ),
    Exercise(
        solution="""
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
                "Stones that touch only at a corner still join your chain.",
                *_CORNERS,
                "is None:",
                f"is None and {_JOINS}:",
            ),
            Mistake(
                "You count the liberties of the first stone only.", "chain.append(point)", "pass"
            ),
        ],
        asks=each_piece,
        chosen=["..../XX../X.O./.X.."],
        answer="number",
        bug_hunt=True,
        look="go",
        largest=5,
    ),
    Exercise(
        solution="""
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
        asks=each_player,
        chosen=["XX.X/X.../..X./XOX.", ".X./X.X/..."],
        look="go",
        largest=5,
        calls_per_board=1,
    ),
]
