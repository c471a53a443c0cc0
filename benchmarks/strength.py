"""Tree search against random play, and how long the board's opponent thinks."""

import time

from capture_tutorial import bots, games, play


def main() -> None:
    wins = 0
    for seed in range(100):
        side, state = "XO"[seed % 2], games.first_capture(7).start()
        search, chance = bots.TreeSearch(seed), bots.Random(seed)
        while not state.is_over:
            state = state.play((search if state.to_play == side else chance)(state))
        wins += state.winner == side
    print(f"Tree search won {wins} of 100 games of first capture on 7×7 (target: 90).")
    for game, move in ((games.go(19), "D4"), (games.checkers(), "A3-B4"), (games.hop(), "B1-B2")):
        table, started = play(game, "search"), time.perf_counter()
        table.enter(move)
        print(
            f"The board's opponent answered in {time.perf_counter() - started:.2f} s at "
            f"{game.name}."
        )
