"""Four real games, each put together from the manual's parts."""

from functools import partial

from capture_tutorial import ORTHOGONAL, Board, Game, opponent, rules

steps = partial(rules.steps, directions=ORTHOGONAL)


def bagh_chal():
    def tiger_hops(board, start):
        return rules.hops(board, start) if board[start] == "O" else []

    rows = [[(row, col) for col in range(5)] for row in range(5)]
    diagonals = ["A1 B2 C3 D4 E5", "A5 B4 C3 D2 E1", "A3 B4 C5 D4 E3 D2 C1 B2 A3"]
    board = Board(5, look="go", lines=[*rows, *zip(*rows, strict=True), *diagonals])
    return Game(
        "Bagh-Chal",
        board.put(["A1", "A5", "E1", "E5"], "O"),
        in_hand=(20, 0),
        placements=[rules.anywhere],
        moves=[rules.steps, tiger_hops],
        captures=[rules.remove(rules.hopped)],
        endings=[rules.capture_target(5)],
        sides=("Goats", "Tigers"),
    )


def yote():
    def any_other(board, move):
        has_hopped = move.start and not board.direction(move.start, move.end)
        return board.pieces(opponent(board[move.end])) if has_hopped else []

    return Game(
        "Yote",
        Board(5, 6),
        in_hand=12,
        place_first=False,
        placements=[rules.anywhere],
        moves=[steps, partial(rules.hops, directions=ORTHOGONAL)],
        captures=[rules.remove(rules.hopped), rules.remove(any_other, choose=True)],
    )


def seega():
    def custodian(board, move):
        lines = [rules.flanked(board, move, [way]) for way in ORTHOGONAL if move.start]
        return board.region(line for line in lines if len(line) == 1) - board.marked

    def goes_again(after):  # to place a second piece, to make the first move, or to capture on
        is_owed = not after.previous.is_mid_turn or not any(after.in_hand.values())
        return is_owed if after.move.start is None else bool(after.taken)

    def goes_on_capturing(after):
        before = after.previous
        return before.may_stop and not (after.taken and after.move.start == before.move.end)

    return Game(
        "Seega",
        Board(5, marked=["C3"]),
        in_hand=12,
        placements=[lambda board, player: board.empty - board.marked],
        moves=[steps],
        captures=[rules.remove(custodian)],
        bans=[goes_on_capturing],
        extra_turns=[goes_again],
        passing=lambda state: "to stop" if state.is_mid_turn and state.taken else "when stuck",
    )


def konane():
    def opening(board, player):
        if not board.empty:
            return ["A6", "C4", "D3", "F1"]
        return board.empty.neighbours() if len(board.empty) == 1 else []

    def straight_hops(board, start):
        routes = [route for way in ORTHOGONAL for route in rules.hop_chains(board, start, [way])]
        return [route[:length] for route in routes for length in range(1, len(route) + 1)]

    return Game(
        "Konane",
        "XOXOXO\nOXOXOX\n" * 3,
        lifts=[opening],
        moves=[straight_hops],
        captures=[rules.remove(rules.hopped)],
    )


GAMES = [bagh_chal, yote, seega, konane]
