"""Help by degrees: the hints, then the solution's lines shuffled, then the solution."""

import random
from collections import Counter

from ..drawing.note import Note
from .exercise import Exercise


def solution_of(exercise: Exercise) -> Note:
    return Note("One solution.", exercise.why, exercise.whole_solution)


def shuffled(exercise: Exercise) -> list[str]:
    """The solution's lines without their indentation, in a wrong order that never changes."""
    function = exercise.solution[exercise.solution.index(exercise.heading) :]  # not its helpers
    right = [line.strip() for line in function.splitlines() if line.strip()]
    lines, rng = right.copy(), random.Random(exercise.name)
    # In a long solution it is not enough to move the def line: the body must be out of order too.
    body = right[1:] if len(set(right[1:])) > 1 else None
    while lines == right or [line for line in lines if line != right[0]] == body:
        rng.shuffle(lines)
    return lines


class Hints:
    """One exercise's hints. The button and `hint` share `counts`, of the hints given so far."""

    def __init__(self, counts: Counter[str], exercise: Exercise) -> None:
        self._counts, self._name = counts, exercise.name
        hints = [(text, "") for text in exercise.hints]
        puzzle = (
            "These are the lines of one solution, shuffled. Put them in order, and indent them."
        )
        hints.append((puzzle, "\n".join(shuffled(exercise))))
        self._notes = [
            Note(f"Hint {number} of {len(hints)}.", text, code)
            for number, (text, code) in enumerate(hints, 1)
        ]
        self._notes.append(solution_of(exercise))
        self._in_words = len(exercise.hints)
        # Except in a bug hunt, our first hint says how to begin.
        self._begins = exercise.is_ours and not exercise.bug_hunt

    @property
    def given(self) -> list[Note]:
        return self._notes[: self._counts[self._name]]

    @property
    def left(self) -> int:
        """How many more there are, counting the solution."""
        return len(self._notes) - len(self.given)

    @property
    def following(self) -> str:
        return {0: "", 1: "the solution"}.get(self.left, "the next hint")

    def give(self) -> None:
        if self.left:
            self._counts[self._name] += 1

    def offer(self, stages: dict[str, bool]) -> None:
        """Give someone who has begun their next hint, unless that is the solution's lines.

        An exercise of several stages has a hint for each, so theirs is the one for their stage.
        """
        if len(stages) > 1:
            self._counts[self._name] = max(len(self.given), sum(stages.values()) + 1)
            return
        if self._begins and not self.given:
            self.give()
        if len(self.given) < self._in_words:
            self.give()

    @property
    def latest_in_words(self) -> Note | None:
        given = self.given[: self._in_words]
        return given[-1] if given else None
