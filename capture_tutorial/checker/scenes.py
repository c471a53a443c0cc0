"""Draw one call of an exercise: what the function was asked, and what it answered."""

from collections.abc import Set
from dataclasses import replace
from typing import Any, NamedTuple

from ..core.board import Board
from ..core.grid import ALL_DIRECTIONS, ORTHOGONAL
from ..core.move import Move
from ..drawing.scene import Scene
from ..execution.values import brief
from .answers import in_words, listed
from .attempt import Attempt
from .calls.cases import Call
from .difference import Difference, named
from .exercise import Exercise


class Asked(NamedTuple):
    """The places that a call is about."""

    points: list[Any]  # none, one, or a start and an end
    group: list[Any]  # a set of points, such as a chain


def asked_in(exercise: Exercise, call: Call) -> Asked:
    asked = Asked([], [])
    for name, value in exercise.calls.named_arguments(call):
        if isinstance(value, Move):
            asked.points.extend(value.path)
        elif isinstance(value, Set):
            asked.group.extend(sorted(value))
        elif exercise.calls.is_point(name, value):
            asked.points.append(value)
    return asked


def given_in_words(exercise: Exercise, call: Call) -> str:
    """The arguments after the board. A point is given its name as well."""
    words = []
    for name, value in exercise.calls.named_arguments(call):
        if isinstance(value, list) and value in (list(ORTHOGONAL), list(ALL_DIRECTIONS)):
            words.append(f"{name} = {'ORTHOGONAL' if len(value) == 4 else 'ALL_DIRECTIONS'}")
            continue
        words.append(f"{name} = {brief(value)}")
        if exercise.calls.is_point(name, value) and value in call[0]:
            words[-1] += f" at {call[0].name(value)}"
    return ", ".join(words)


def points_of(exercise: Exercise, outcome: Attempt) -> set[Any]:
    """The points in an answer, if it is of a kind that has points."""
    if outcome.accident or exercise.calls.answer not in ("points", "point"):
        return set()
    return (
        set(outcome.answer or ())
        if exercise.calls.answer == "points"
        else {outcome.answer} - {None}
    )


def scene_for(exercise: Exercise, call: Call, title: str, outcome: Attempt) -> Scene:
    """The caption gives the answer as Python, and its points by their names as well."""
    board, found = call[0], points_of(exercise, outcome)
    words = "no answer" if outcome.accident else exercise.calls.in_words(call, outcome.answer)
    inside = {point for point in found if point in board}
    if inside:
        words += f"\nOn the board: {in_words(board, 'points', inside)}"
    if found - inside:
        words += f"\nOff the board: {brief(sorted(found - inside))}"
    scene = _question(exercise, call).marked(found=board.points & found)
    return replace(scene, caption=f"{title}: {words}")


def _question(exercise: Exercise, call: Call) -> Scene:
    board, asked = call[0], asked_in(exercise, call)
    return Scene(board, sides=exercise.calls.owns_sides).marked(
        asked=board.points & [*asked.points[:1], *asked.group], move=board.points & asked.points[1:]
    )


def difference_in(exercise: Exercise, call: Call, yours: Attempt) -> Difference:
    """After an accident there is no answer to compare, so the board shows only the question."""
    own = exercise.calls.difference(call, None if yours.accident else yours.answer)
    if yours.accident:
        return Difference(yours.message, own.scene if own else _question(exercise, call))
    if own:
        return own
    scene, right = _question(exercise, call), exercise.calls.right_answer(call)
    your_points, right_points = points_of(exercise, yours), points_of(exercise, Attempt(right))
    if your_points != right_points:
        return _in_points(scene, your_points, right_points)
    if isinstance(right, Board) and isinstance(yours.answer, Board):
        if yours.answer.grid == right.grid and (
            wrong := [p for p in right if yours.answer[p] != right[p]]
        ):
            extra, missed = yours.answer.pieces() & wrong, yours.answer.empty & wrong
            scene = replace(scene, board=yours.answer).marked(extra=extra, missed=missed)
            return Difference(
                f"The board that you returned is wrong at {named(right, wrong)}.", scene
            )
    if exercise.calls.answer == "commands":
        if surplus := [line for line in yours.answer if line not in right]:
            return Difference(f"You should not have returned {listed(surplus)[1:-1]}.", scene)
        if lacking := [line for line in right if line not in yours.answer]:
            return Difference(f"You left out {listed(lacking)[1:-1]}.", scene)
    said, wanted = (exercise.calls.in_words(call, answer) for answer in (yours.answer, right))
    order = f", {exercise.calls.ordered}" if exercise.calls.ordered else ""
    return Difference(f"You returned {said}. The right answer is {wanted}{order}.", scene)


def _in_points(question: Scene, yours: set[Any], right: set[Any]) -> Difference:
    board = question.board
    extra = sorted(yours - right, key=lambda point: (point in board, point))
    missed, outside = sorted(right - yours), [point for point in extra if point not in board]
    scene = replace(question, outside=tuple(outside)).marked(
        right=yours & right, missed=missed, extra=board.points & extra
    )
    if not extra:
        return Difference(f"You missed {named(board, missed)}.", scene, "missed", missed[0])
    if outside:
        verb = "are" if outside[1:] else "is"
        sentence = f"You returned {named(board, outside)}, which {verb} off the board."
    elif missed:
        sentence = f"You returned {named(board, extra)}, and missed {named(board, missed)}."
    else:
        sentence = f"You should not have returned {named(board, extra)}."
    return Difference(sentence, scene, "extra", extra[0])
