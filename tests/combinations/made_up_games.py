"""Make up games from every part in `rules`. A part is known by its shape, so a new one joins in."""

import inspect
import random
from collections import defaultdict

from capture_tutorial import Board, Game, games, rules

from ..rules import real_games

NO_RULES = {"AreaScoring", "Result", "convert", "forward", "remove"}  # these are used by name
KINDS = {
    ("board", "start"): "moves",
    ("board", "player"): "avoid",
    ("board", "move"): "captures",
    ("after",): "bans",
    ("state",): "endings",
}


def _parts():
    parts = defaultdict(list)
    for name in sorted({*rules.__all__} - NO_RULES):
        part, signature = getattr(rules, name), inspect.signature(getattr(rules, name))
        needed = tuple(n for n, each in signature.parameters.items() if each.default is each.empty)
        if needed in [("count",), ("moves",)]:
            parts["endings"].append(part(2 if needed == ("count",) else 12))
        else:
            by_result = {Board: "effects", bool: "extra_turns"}.get(signature.return_annotation)
            parts[by_result or KINDS[needed]].append(part)
    return parts


PARTS = _parts()
LINES = [
    "A1 B1 C1 D1 D2 D3 D4 C4 B4 A4 A3 A2 A1 B2 C3 D4",
    "A2 B2 C2 D2",
    "C1 C2 C3 C4",
    "A3 B3 C3",
]
BOARDS = [
    Board(4),
    Board(3, 5, "go"),
    Board(4, holes=["B2"], marked=["C3"]),
    Board(5, 4, wrap=True),
    Board(4, tiling="hex"),
    Board(4, look="go", lines=LINES),
]


def stop_a_capture_or_pass_when_stuck(state):
    return "to stop" if state.is_mid_turn and state.taken else "when stuck"


def first_piece(board, player):
    return list(board.pieces(player))[:1] if len(board.empty) < 5 else []


def made_up(rng):
    def some(kind, most):
        return rng.sample(PARTS[kind], rng.randint(0, min(most, len(PARTS[kind]))))

    board = rng.choice(BOARDS)
    for point in rng.sample(list(board), len(board.points) // 2):
        board = board.put(point, rng.choice("XO"))
    # A rule that takes the piece which has just moved has to come last.
    finds = sorted(some("captures", 2), key=lambda find: find is rules.self_smothered)
    choosing = rng.choice([None, *finds])
    captures = [rng.choice([rules.remove, rules.convert])(f, f is choosing) for f in finds]
    places, moves = rng.choice([(True, False), (False, True), (True, True)])
    return Game(
        "Made up",
        board,
        moves=[rules.steps, *some("moves", 2)] if moves else [],
        placements=[rules.anywhere] if places else [],
        lifts=rng.choice([[], [], [first_piece]]),
        captures=captures,
        **{kind: some(kind, 1) for kind in ("bans", "endings", "effects", "extra_turns", "avoid")},
        passing=rng.choice([*PASSING, stop_a_capture_or_pass_when_stuck]),
        in_hand=rng.choice([None, 3, (4, 1)]) if places else None,
        place_first=rng.random() < 0.5,
        sides=rng.choice([None, ("Oaks", "Ash")]),
        scoring=rng.choice([None, None, rules.AreaScoring(0.5)]),
    )


PASSING = ["never", "always", "when stuck", "to stop"]
KNOWN = [*(getattr(games, name) for name in games.__all__), *real_games.GAMES]


def some_way_in(seed):
    """A state of a game that goes on. The first seeds give the ready-made and the real ones."""
    rng = random.Random(seed)
    while True:
        is_known = seed % 100 < len(KNOWN)
        state = (KNOWN[seed % 100]() if is_known else made_up(rng)).start()
        for _ in range(rng.randint(2, 40 if is_known else 10)):
            if not (moves := state.legal_moves()):
                break
            tried = [state.play(move) for move in rng.sample(moves, min(3, len(moves)))]
            state = max(tried, key=lambda after: (not after.is_over, bool(after.taken)))
        if not state.is_over:
            return state
