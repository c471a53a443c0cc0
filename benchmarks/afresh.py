"""An exercise as it is at its first check."""

import copy

from capture_tutorial.checker.exercise import Exercise


def afresh(exercise: Exercise) -> Exercise:
    fresh = copy.copy(exercise)
    fresh.calls = exercise.calls.bound_to(fresh)
    return fresh
