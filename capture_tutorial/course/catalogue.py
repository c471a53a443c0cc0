"""Every puzzle, by lesson and by name."""

from . import capture_puzzles, go_puzzles

BY_LESSON = dict(sorted((capture_puzzles.BY_LESSON | go_puzzles.BY_LESSON).items()))
PUZZLES = {puzzle.name: puzzle for lesson in BY_LESSON.values() for puzzle in lesson}
