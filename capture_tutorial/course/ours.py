"""How the lessons make their exercises."""

from functools import partial

from ..checker.exercise import Exercise

our_exercise = partial(Exercise, is_ours=True)
