"""Make the calls of a teacher's exercise, and see from its solution what kind of answer it has."""

import random
from collections.abc import Callable, Iterable, Set
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np

from ...core.arguments import signature_of
from ...core.board import Board
from ...core.grid import Point, is_one_point
from ...execution.errors import Stopped, describe
from ...execution.guard import run
from ...sampling.boards import random_board
from ..answers import KINDS, Answer, WrongType
from ..task import Task
from .bans import TeachersBanCalls
from .base import Calls
from .by_name import ways_to_ask
from .cases import Call
from .declared import DeclaredCalls, ListedCalls, on_any_board

Declared = Iterable[Any] | Callable[..., Iterable[Any]]
_ASKED_TWICE = 20  # calls, to see that the solution does not change its mind


def calls_for(task: Task, declared: Declared | None) -> Calls:
    """It also gives the task some positions, if it needs them and has none."""
    parameters = task.parameters
    if declared is None and parameters == ["after"]:
        return _for_a_ban(task)
    if callable(declared) and not signature_of(declared).parameters:
        declared = run(declared).unwrap()
    if declared is not None and not callable(declared):
        listed = ListedCalls(listed=list(declared)).bound_to(task)
        return _with_its_answer(listed, listed.choose())

    samples = _sample_boards(task)
    task.positions = task.positions or [board.to_text() for board in samples[:3]]
    boards, numpy = [*task.chosen_boards, *samples], parameters[0] == "grid"
    if declared:
        _try_out(declared, boards)
        choices: list[Calls] = [DeclaredCalls(on_any_board(declared, parameters), numpy=numpy)]
    else:
        choices = [Calls(asks, numpy=numpy) for asks in ways_to_ask(task.name, parameters)]
    troubles = []
    for calls in choices:
        tried = [(board, arguments) for board in boards for arguments in calls.asks(board)]
        try:
            return _with_its_answer(calls.bound_to(task), tried)
        except _SolutionFails as trouble:
            troubles.append(trouble)
    raise troubles[0]


class _SolutionFails(ValueError):
    pass


def _for_a_ban(task: Task) -> Calls:
    task.go = True
    task.positions = task.positions or ["/".join(["." * 5] * 5)]
    calls = TeachersBanCalls().bound_to(task)
    if not calls.all:
        raise ValueError(f"{task.name} should return {calls.wanted}, and never does.")
    return calls


def _sample_boards(task: Task) -> list[Board]:
    rng = random.Random(0)
    boards = (random_board(rng, 6, task.look, go=task.go) for _ in range(60))
    return [board for board in boards if min(board.rows, board.cols) >= 4][:8]


def _try_out(gives: Callable[..., Iterable[Any]], boards: list[Board]) -> None:
    errors = [run(gives, board).error for board in boards]
    if errors[0] and all(errors):
        raise ValueError(f"The function that gives the calls fails. {describe(errors[0])}")


def _with_its_answer(calls: Calls, tried: list[Call]) -> Calls:
    task, answers = calls.task, []
    if not tried:
        raise ValueError(f"{task.name} has no calls to be checked on.")

    def answer_to(call: Call) -> Any:
        try:
            return run(task.reference, *calls.given(call)).unwrap()
        except (Exception, Stopped) as error:
            trouble = f"{task.name} fails on {calls.call_text(call)}. {describe(error)}"
            raise _SolutionFails(trouble) from None

    for call in tried:
        answers.append(answer_to(call))
        if len(answers) <= _ASKED_TWICE:
            _require_alike(task.name, call[0], answers[-1], answer_to(call))
    kind = "value" if task.exact else _kind_of(calls, list(zip(tried, answers, strict=True)))
    as_set = kind == "points" and all(isinstance(each, Set) for each in answers)
    return replace(calls, answer=kind, as_set=as_set).bound_to(task)


def _require_alike(name: str, board: Board, answer: Any, again: Any) -> None:
    try:
        first, second = (KINDS["value"][0](board, each) for each in (answer, again))
    except WrongType:
        raise ValueError(
            f"{name} returns {answer!r:.60}, which cannot be compared. Return a plain value: "
            "points, numbers, strings, None or a board, alone or in lists, sets and dictionaries."
        ) from None
    if first != second:
        raise ValueError(f"{name} gives two different answers to one question.")


def _kind_of(calls: Calls, answered: list[tuple[Call, Any]]) -> Answer:
    """The kinds that have a looser comparison or a picture of their own come first."""

    def is_point(call: Call, value: Any) -> bool:
        if isinstance(calls, DeclaredCalls):
            return isinstance(value, Point) and calls.shows_a_board(call)
        return is_one_point(value) and value in call[0]

    def are_points(call: Call, answer: Any) -> bool:
        is_several = isinstance(answer, Iterable) and not isinstance(answer, Board | dict | str)
        return is_several and all(is_point(call, each) for each in answer)

    tests: dict[Answer, Callable[[Call, Any], bool]] = {
        "truth": lambda _, answer: isinstance(answer, bool | np.bool_),
        "number": lambda _, answer: isinstance(answer, Real),
        "text": lambda _, answer: isinstance(answer, str),
        "point": lambda call, answer: answer is None or is_point(call, answer),
        "points": are_points,
    }
    for kind, test in tests.items():
        if all(test(call, answer) for call, answer in answered):
            return kind
    return "value"
