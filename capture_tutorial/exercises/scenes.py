"""Draw one call of an exercise: what the function was asked, and what it answered."""

from collections.abc import Set
from typing import Any, NamedTuple

from ..core.move import Move
from ..drawing.scene import Scene
from ..execution.values import brief, is_pair
from .answers import in_words
from .attempt import Attempt
from .cases import Call
from .exercise import Exercise


class Asked(NamedTuple):
    """The places that a call is about."""

    points: list[Any]  # none, one, or a start and an end
    group: list[Any]  # a set of points, such as a chain


def asked_in(exercise: Exercise, call: Call) -> Asked:
    asked = Asked([], [])
    for name, value in _arguments(exercise, call):
        if isinstance(value, Move):
            asked.points.extend(value.path)
        elif isinstance(value, Set):
            asked.group.extend(sorted(value))
        elif is_pair(value) and name != "direction":
            asked.points.append(value)
    return asked


def _arguments(exercise: Exercise, call: Call) -> list[tuple[str, Any]]:
    return list(zip(exercise.parameters, exercise.given(call), strict=True))[1:]


def given_in_words(exercise: Exercise, call: Call) -> str:
    return ", ".join(f"{name} = {brief(value)}" for name, value in _arguments(exercise, call))


def points_of(exercise: Exercise, outcome: Attempt) -> set[Any]:
    """The points in an answer, if it is of a kind that has points."""
    if outcome.accident or exercise.answer not in ("points", "point"):
        return set()
    return set(outcome.answer) if exercise.answer == "points" else {outcome.answer}


def scene_for(exercise: Exercise, call: Call, title: str, outcome: Attempt) -> Scene:
    """The caption gives the answer as Python, and its points by their names as well."""
    board, asked, found = call[0], asked_in(exercise, call), points_of(exercise, outcome)
    words = "no answer" if outcome.accident else exercise.in_words(call, outcome.answer)
    inside = {point for point in found if point in board}
    if inside:
        words += f"\nOn the board: {in_words(board, 'points', inside)}"
    if found - inside:
        words += f"\nOff the board: {brief(sorted(found - inside))}"
    return Scene(board, caption=f"{title}: {words}").marked(
        selected=board.points & [*asked.points[:1], *asked.group],
        move=board.points & asked.points[1:],
        found=board.points & found,
    )


def key_to(exercise: Exercise, call: Call, *scenes: Scene) -> str:
    """What the marks mean. It names only those that are there."""
    asked = asked_in(exercise, call)
    yellow = "the start" if asked.points[1:] else "the point asked about"
    meanings = {
        "selected": f"Yellow is {'the set of points given' if asked.group else yellow}.",
        "move": "The dot is the end.",
        "found": "Violet is what is returned.",
        "cause": "Red corners show where the answers differ.",
    }
    used = {mark for scene in scenes for mark in scene.marks}
    return " ".join(words for mark, words in meanings.items() if mark in used)
