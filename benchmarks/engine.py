"""The rules' speed and memory, through the public API, beside other engines."""

import random
import tracemalloc
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pyspiel
from pettingzoo.classic.go import coords, go_base
from sgfmill import boards

from capture_tutorial import State, bots, games

from .timing import paired_rates

GAMES = 5


def our_random_games(size: int, ko: Any) -> int:
    rng, game, played = random.Random(1), games.go(size, ko=ko), 0
    for _ in range(GAMES):
        state = game.start()
        while state.number < size * size * 1.2 and len(moves := state.legal_moves()) > 1:
            state = state.play(moves[rng.randrange(len(moves) - 1)])  # the last is the pass
            played += 1
    return played


def resize_minigo(size: int) -> None:
    """MiniGo keeps its board size in module constants."""
    points = [(row, col) for row in range(size) for col in range(size)]
    go_base.N, go_base.ALL_COORDS = size, points
    go_base.EMPTY_BOARD = np.zeros((size, size), dtype=np.int8)
    go_base.NEIGHBORS = {
        (r, c): list(
            filter(go_base._check_bounds, [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)])
        )
        for r, c in points
    }


def minigo_random_games(size: int) -> int:
    rng, played = random.Random(1), 0
    for _ in range(GAMES):
        position = go_base.Position()
        while position.n < size * size * 1.2:
            moves = np.flatnonzero(position.all_legal_moves()[:-1])
            if not len(moves):
                break
            position = position.play_move(coords.from_flat(int(moves[rng.randrange(len(moves))])))
            played += 1
    return played


def openspiel_random_games(size: int) -> int:
    rng, game, played = random.Random(1), pyspiel.load_game("go", {"board_size": size}), 0
    for _ in range(GAMES):
        state = game.new_initial_state()
        while state.move_number() < size * size * 1.2 and len(moves := state.legal_actions()) > 1:
            state.apply_action(moves[rng.randrange(len(moves) - 1)])
            played += 1
    return played


def long_game(moves: int) -> State:
    state, bot = games.go(19).start(), bots.Random(3)
    for _ in range(moves):
        state = state.play(bot(state))
    return state


def replays() -> dict[str, Callable[[], int]]:
    """Each engine gets the same 250 moves in its own plain form: for us, (row, col) pairs."""
    points = [(s.move.end.row, s.move.end.col) for s in long_game(250).history() if s.move]
    ours, theirs = games.go(19), pyspiel.load_game("go", {"board_size": 19})

    def replay_ours() -> int:
        state = ours.start()
        for point in points:
            state = state.play(point)
        return len(points)

    def replay_sgfmill() -> int:
        board = boards.Board(19)
        for number, (row, col) in enumerate(points):
            board.play(row, col, "bw"[number % 2])
        return len(points)

    def replay_openspiel() -> int:
        state = theirs.new_initial_state()
        for row, col in points:
            state.apply_action(row * 19 + col)
        return len(points)

    return {"ours": replay_ours, "sgfmill": replay_sgfmill, "OpenSpiel": replay_openspiel}


def our_sequences(state: State, depth: int) -> int:
    moves = state.legal_moves()
    if depth == 1:
        return len(moves)
    return sum(our_sequences(state.play(move), depth - 1) for move in moves)


def openspiel_sequences(state: Any, depth: int) -> int:
    """The same count for Reversi, where every action is a whole move."""
    actions = state.legal_actions()
    if depth == 1:
        return len(actions)
    return sum(openspiel_sequences(state.child(action), depth - 1) for action in actions)


def openspiel_checkers_sequences(state: Any, depth: int) -> int:
    """OpenSpiel splits a multi-jump, so a jump must be played to see whether the move ends."""
    actions, player = state.legal_actions(), state.current_player()
    if depth == 1 and not (actions and actions[0] % 2):  # odd actions are jumps
        return len(actions)
    total = 0
    for action in actions:
        child = state.child(action)
        left = depth if child.current_player() == player else depth - 1
        total += openspiel_checkers_sequences(child, left) if left else 1
    return total


def row(work: str, rates: dict[str, float], rival: str, target: float) -> None:
    ratio = rates["ours"] / rates[rival]
    print(
        f"| {work} | {rates['ours'] / 1e3:.1f} | {rival} {rates[rival] / 1e3:.1f} | {ratio:.2f} "
        f"| {target:g}, {'met' if ratio >= target else 'MISSED'} | {rates['OpenSpiel'] / 1e3:.0f} |"
    )


def main() -> None:
    print("| work (thousands a second) | ours | rival | ratio | target | OpenSpiel (C++) |")
    print("|---|---|---|---|---|---|")
    for ko, target in (("simple", 2.5), ("positional", 1)):
        for size in (9, 19):
            resize_minigo(size)
            rivals: dict[str, Callable[[], int]] = {
                "ours": partial(our_random_games, size, ko),
                "MiniGo": partial(minigo_random_games, size),
                "OpenSpiel": partial(openspiel_random_games, size),
            }
            row(f"list and play, {size}×{size}, {ko} ko", paired_rates(rivals), "MiniGo", target)
    row("replay 250 moves", paired_rates(replays(), 60), "sgfmill", 1)
    for game, name, count in (
        (games.reversi(), "othello", openspiel_sequences),
        (games.checkers(), "checkers", openspiel_checkers_sequences),
    ):
        start = pyspiel.load_game(name).new_initial_state()
        rivals = {
            "ours": lambda game=game: our_sequences(game.start(), 6),  # type: ignore[misc]
            "OpenSpiel": partial(count, start, 6),
        }
        assert rivals["ours"]() == rivals["OpenSpiel"]()
        row(f"{game.name} sequences to depth 6", paired_rates(rivals), "OpenSpiel", 1)
    tracemalloc.start()
    kept = long_game(300)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    print(f"\nA {kept.number}-move 19×19 game holds {held / 1000:.0f} KB (target: under 300).")
