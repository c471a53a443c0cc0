"""Whether the board's search stops a plain straight line in lesson 11's Pente."""

import random
import time

from capture_tutorial import ALL_DIRECTIONS, Board, Game, play, rules
from capture_tutorial.course import COURSE


def is_stopped(pente: Game, seed: int) -> tuple[bool, float]:
    """Lay five in a line, until a point is taken or a stone is lost. Also give the longest wait."""
    rng, table, longest = random.Random(seed), play(pente, "search"), 0.0
    (row, col), (down, right) = (rng.randint(5, 7), rng.randint(5, 7)), rng.choice(ALL_DIRECTIONS)
    line = [(row + count * down, col + count * right) for count in range(5)]
    for point in [*line, (row - down, col - right)]:  # a blocked line goes on at its other end
        if not table.state.board[point] and not table.state.is_over:
            started = time.perf_counter()
            table.click(point)
            longest = max(longest, time.perf_counter() - started)
    return table.state.winner != "X", longest


def main(count: int = 40) -> None:
    # Compiled from their text, the solutions run under the guard, as a learner's functions do.
    pairs, five = (COURSE.exercises[name].reference for name in ("pairs", "five_in_a_row"))
    pente = Game(
        "Pente",
        Board(13, look="go"),
        placements=[rules.anywhere],
        captures=[rules.remove(pairs)],
        endings=[five, rules.capture_target(10)],
    )
    results = [is_stopped(pente, seed) for seed in range(count)]
    print(
        f"The search stopped {sum(stopped for stopped, _ in results)} of {count} straight lines "
        f"(target: 90%). Its longest answer took {max(wait for _, wait in results):.2f} s."
    )
