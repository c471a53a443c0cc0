"""Lesson 06: full surround capture."""

from ..practice.exercise import Exercise, Mistake, each_piece, each_player

EXERCISES = [
    Exercise(
        solution="""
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
        asks=each_piece,
        chosen=["XX.O/XOO./XX.X"],
    ),
    Exercise(
        solution="""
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
            "How long is ring for a piece in a corner?",
            "The rule names a number, and the code does not.",
        ],
        mistakes=[
            Mistake(
                "You trap pieces on the edge, where the ring is short.",
                "ring.count(opponent(player)) == 8",
                "None not in ring and player not in ring",
            ),
            Mistake(
                "Corners are safe now, but the rest of the edge is not.", "== 8", "== len(ring) > 3"
            ),
            Mistake(
                "A friend counts as part of your ring.",
                "ring.count(opponent(player))",
                "len(ring) - ring.count(None)",
            ),
            Mistake("Seven enemies are enough for you.", "== 8", ">= 7"),
            Mistake(
                "Four enemies, one on each side, are enough for you.",
                "around(",
                "neighbours(",
                "== 8",
                "== 4",
            ),
        ],
        asks=each_player,
        chosen=["OXXX/XXOX/.XXX", "XXXX/XOOX/XXXX", "XOX/XXX/XOX/XX."],
        bug_hunt=True,
        exhibit="OX./XX./...",
    ),
    Exercise(
        solution="""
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
            "Then look around the gap. What happens to the ring if one of its own pieces steps in?",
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
        asks=each_piece,
        chosen=[
            "XXXX/XO.X/XXXO",
            "XXXX/XOOX/XXX.",
            "OX./X.X/.X.",
            "XXX./XO.X/XX.X",
            "XX.X/XOX./XXX.",
            "XOX/X.X/.X.",
        ],
    ),
]
