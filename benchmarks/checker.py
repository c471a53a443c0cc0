"""How long the first check takes, for right and wrong answers, beside plain Python helpers.

The times are processor time, and each includes choosing the exercise's calls.
"""

import functools
import statistics
import time

from capture_tutorial.checker.exercise import Exercise
from capture_tutorial.checker.verdict import Check, Verdict
from capture_tutorial.course import COURSE
from capture_tutorial.sampling.shrinking import is_thin

from .afresh import afresh

# As a notebook has them. The package's own helpers work on bits, and would flatter the times.
_PLAIN = """
def around(board, point, directions=ALL_DIRECTIONS):
    cells = []
    for down, right in directions:
        cell = (point[0] + down, point[1] + right)
        if cell in board:
            cells.append(cell)
    return cells
def neighbours(board, point):
    return around(board, point, ORTHOGONAL)
def surrounded(board, point, directions):
    return [cell for direction in directions for cell in line_from(board, point, direction)]
def place(board, point, player):
    board = board.put(point, player)
    return board.put(captured_by(board, point), None)
"""
_RULES = ("steps", "line_from", "chain_at", "liberties_of", "captured_by")


def _first_check(exercise: Exercise, source: str) -> tuple[float, Verdict]:
    helpers = "\n".join([_PLAIN, *(COURSE.exercises[name].solution for name in _RULES)])
    fresh = afresh(exercise)
    function = fresh.compiled(f"{helpers}\n{source}")
    if fresh.is_untouched(function):  # a bug hunt's starter is timed as any other mistake
        function = functools.partial(function)
    started = time.process_time()
    verdict = Check(fresh, function).verdict()
    return time.process_time() - started, verdict


def _report(what: str, times: list[tuple[float, str]]) -> None:
    slowest = ", ".join(f"{name} {seconds:.2f} s" for seconds, name in sorted(times)[:-4:-1])
    print(
        f"{len(times)} {what}: median {statistics.median(t for t, _ in times):.2f} s, "
        f"slowest {slowest}."
    )


def main() -> None:
    passes, failures, thin = [], [], 0
    for name, exercise in COURSE.exercises.items():
        passes.append((_first_check(exercise, exercise.solution)[0], name))
        for mistake in exercise.mistakes:
            seconds, verdict = _first_check(exercise, mistake.applied_to(exercise.solution))
            failures.append((seconds, name))
            thin += verdict.call is not None and is_thin(verdict.call[0])
    _report("passes", passes)
    _report("failures", failures)
    print(f"{thin} of the failures are shown on fewer than three rows or columns.")
