"""Each lesson's exercises, with their solutions. Reading on spoils them."""

from ..exercise import Exercise
from . import chains, full_surround, go_captures, grid, hop, ko, records, simple, surround, turns

_MODULES = [grid, turns, simple, hop, surround, full_surround, chains, go_captures, ko, records]
BY_LESSON: dict[int, list[Exercise]] = {
    number: module.EXERCISES for number, module in enumerate(_MODULES, 1)
}
EXERCISES = {exercise.name: exercise for lesson in BY_LESSON.values() for exercise in lesson}
