"""Lesson 08: Go captures, prisoners and suicide."""

from ..practice.exercise import Exercise, Mistake, each_placement, each_player

EXERCISES = [
    Exercise(
        solution="""
            def capturing_points(board, player):
                found = []
                for point in board:
                    if board[point] == opponent(player):
                        liberties = liberties_of(board, chain_at(board, point))
                        if len(liberties) == 1:
                            found.extend(liberties)
                return found
        """,
        why="A move captures exactly when it fills the last liberty of an enemy chain.",
        hints=[
            "One way: try a stone on each empty point, and ask captured_by about the new board.",
            "Another way: find the enemy chains with one liberty, and collect those liberties.",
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
                "extend(liberties)",
                "append(point)",
            ),
            Mistake(
                "Your trial stones stay on the board for the later tries.",
                "opponent(player):",
                "None:",
                "liberties = liberties_of(board, chain_at(board, point))",
                "board = board.put(point, player)",
                "len(liberties) == 1",
                "captured_by(board, point)",
                "extend(liberties)",
                "append(point)",
            ),
        ],
        asks=each_player,
        chosen=["OOX./X.../.OXO/..O."],
        look="go",
        largest=5,
        calls_per_board=1,
    ),
    Exercise(
        solution="""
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
        asks=each_placement,
        chosen=["OO.OX/XX.X./.....", "OOX/O../X..", "XO.OO/.X.XX"],
        answer="number",
        bug_hunt=True,
        look="go",
        largest=5,
    ),
    Exercise(
        solution="""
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
        asks=each_placement,
        chosen=[".OX./OX../X..O/..O.", ".XO./XO.O/.XO."],
        answer="truth",
        look="go",
        largest=5,
    ),
]
