"""Time rivals in turn, so that a busy machine slows them alike."""

import time
from collections.abc import Callable
from statistics import median


def paired_rates(rivals: dict[str, Callable[[], int]], rounds: int = 21) -> dict[str, float]:
    """Work per second. Each rival returns how much work it did.

    A machine's speed drifts, so each rival is compared with "ours" within a round,
    and the median of those ratios is applied to our median rate.
    """
    taken: dict[str, list[float]] = {name: [] for name in rivals}
    for _ in range(rounds):
        for name, run in rivals.items():
            started = time.perf_counter()
            work = run()
            taken[name].append(work / (time.perf_counter() - started))
    ours = taken["ours"]
    return {
        name: median(ours) * median(a / b for a, b in zip(theirs, ours, strict=True))
        for name, theirs in taken.items()
    }
