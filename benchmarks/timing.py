"""Time rivals in turn, so that a busy machine slows them alike."""

import time
from collections.abc import Callable


def best_rates(rivals: dict[str, Callable[[], int]], rounds: int = 7) -> dict[str, float]:
    """Each rival returns how much work it did. This gives its best work per second."""
    best = dict.fromkeys(rivals, 0.0)
    for _ in range(rounds):
        for name, run in rivals.items():
            started = time.perf_counter()
            work = run()
            best[name] = max(best[name], work / (time.perf_counter() - started))
    return best
