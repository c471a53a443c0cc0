"""Our course, with a module for each lesson. They hold the solutions, so reading on spoils them."""

from ..syllabus.course import Course
from . import (
    l00_play_first,
    l01_grid,
    l02_turns,
    l03_simple,
    l04_hop,
    l05_surround,
    l06_full_surround,
    l07_chains,
    l08_go_captures,
    l09_ko,
    l10_records,
    l11_invent,
    l12_write_go,
    l13_other_boards,
    l14_other_captures,
    l15_bots,
)

COURSE = Course(
    l00_play_first.LESSON,
    l01_grid.LESSON,
    l02_turns.LESSON,
    l03_simple.LESSON,
    l04_hop.LESSON,
    l05_surround.LESSON,
    l06_full_surround.LESSON,
    l07_chains.LESSON,
    l08_go_captures.LESSON,
    l09_ko.LESSON,
    l10_records.LESSON,
    l11_invent.LESSON,
    l12_write_go.LESSON,
    l13_other_boards.LESSON,
    l14_other_captures.LESSON,
    l15_bots.LESSON,
)
