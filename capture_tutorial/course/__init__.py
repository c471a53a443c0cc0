"""Each lesson's exercises, with their solutions. Reading on spoils them."""

from ..practice.exercise import Exercise
from . import l01_grid as grid
from . import l02_turns as turns
from . import l03_simple as simple
from . import l04_hop as hop
from . import l05_surround as surround
from . import l06_full_surround as full_surround
from . import l07_chains as chains
from . import l08_go_captures as go_captures
from . import l09_ko as ko
from . import l10_records as records

_MODULES = [grid, turns, simple, hop, surround, full_surround, chains, go_captures, ko, records]
BY_LESSON: dict[int, list[Exercise]] = {
    number: module.EXERCISES for number, module in enumerate(_MODULES, 1)
}
EXERCISES = {exercise.name: exercise for lesson in BY_LESSON.values() for exercise in lesson}
