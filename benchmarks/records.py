"""Time and memory of reading a record, as it grows."""

import random
import time
import tracemalloc

from capture_tutorial import games, sgf


def record_of(moves: int) -> str:
    """A legal game under superko. Filling eyes keeps it going for as long as is wanted."""
    state, rng = games.go(19, ko="positional").start(), random.Random(0)
    while state.number < moves:
        options = state.legal_moves()
        state = state.play(rng.choice(options[:-1] or options))
    return sgf.dumps(state)


def main() -> None:
    print("| moves, under superko | microseconds a move | bytes a move |\n|---|---|---|")
    for moves in (1_000, 10_000, 40_000):
        text, times = record_of(moves), []
        for _ in range(3):
            started = time.perf_counter()
            sgf.loads(text, ko="positional")
            times.append(time.perf_counter() - started)
        tracemalloc.start()
        sgf.loads(text, ko="positional")
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(f"| {moves:,} | {min(times) / moves * 1e6:.0f} | {peak / moves:.0f} |")
    game = record_of(250)
    collection = (game * (16_000_000 // len(game))).encode()
    started = time.perf_counter()
    games_in_file = sgf.loads(collection).games_in_file
    seconds = time.perf_counter() - started
    tracemalloc.start()
    sgf.loads(collection)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(f"\nOne of {games_in_file:,} games in 16 MB: {seconds:.1f} s and {peak / 1e6:.0f} MB.")
