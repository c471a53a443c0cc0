import copy
import functools
import random
import re
from functools import partial

import numpy as np
import pytest

from capture_tutorial import Board, Game, rules, try_out
from capture_tutorial.checker.attempt import attempt, expected
from capture_tutorial.checker.calls.base import Calls
from capture_tutorial.checker.verdict import Check
from capture_tutorial.course import COURSE
from capture_tutorial.sampling.boards import random_board

from . import alternatives
from .mutants import capped_loops, early_returns, misdirected, mutants, reordered

# Those that are asked about whole games have tests of their own.
ON_BOARDS = {name: each for name, each in COURSE.exercises.items() if type(each.calls) is Calls}
each_exercise = pytest.mark.parametrize("exercise", ON_BOARDS.values(), ids=ON_BOARDS)


def verdict(exercise, source):
    return Check(exercise, exercise.compiled(source)).verdict()


def test_every_lesson_has_three_exercises_and_a_bug_hunt():
    for lesson in (COURSE.lessons[number].exercises for number in range(1, 11)):
        practice = [exercise for exercise in lesson if not exercise.rule]
        assert len(practice) == 3 and any(exercise.bug_hunt for exercise in practice)


def test_each_lessons_own_rules_come_first():
    rules = [
        "neighbours", "steps", "attacks", "hops hopped", "line_from", "is_enclosed",
        "chain_at liberties_of", "captured_by is_suicide", "ko superko",
    ]  # fmt: skip
    for number, names in enumerate(map(str.split, rules), 1):
        first = COURSE.lessons[number].exercises[: len(names)]
        assert [exercise.name for exercise in first if exercise.rule] == names


@each_exercise
def test_the_starter_is_not_attempted(exercise):
    assert verdict(exercise, exercise.starter).status == "not attempted"
    heading, _, body = exercise.starter.partition("\n")
    commented = f'{heading}\n    """A docstring."""\n    # and a comment\n{body}'
    assert verdict(exercise, commented).status == "not attempted"


@pytest.mark.slow
@each_exercise
def test_the_solution_is_short_and_passes(exercise):
    assert len(exercise.solution.splitlines()) < 15 and len(exercise.hints) >= 2
    result = verdict(exercise, exercise.solution)
    assert (result.status, result.remark) == ("passed", "")


@pytest.mark.sweep
@each_exercise
def test_another_correct_solution_passes(exercise):
    assert Check(exercise, getattr(alternatives, exercise.name)).verdict().status == "passed"


@pytest.mark.sweep
@each_exercise
def test_each_known_mistake_fails_under_its_own_name_on_a_small_position(exercise):
    assert len(exercise.mistakes) >= 3
    for mistake in exercise.mistakes:
        function = exercise.compiled(mistake.applied_to(exercise.solution))
        check = Check(exercise, functools.partial(function))  # so that it counts as touched
        result = check.verdict()
        assert (result.status, result.finding.cause) == ("failed", mistake.message)
        board = result.call[0]
        assert min(board.rows, board.cols) >= 3 and len(board.points) <= 42, mistake.message
        if not result.yours.accident:
            *before, last = exercise.calls.call_text(result.call).splitlines()
            exec(
                "\n".join(before),
                scope := {
                    "Board": Board,
                    "np": np,
                    "Game": Game,
                    "rules": rules,
                    exercise.name: function,
                },
            )
            pasted = eval(last, scope)
            assert (
                attempt(exercise, lambda *_, value=pasted: value, result.call).answer
                == result.yours.answer
            )


@each_exercise
def test_try_out_runs_the_learners_function_and_says_so(exercise):
    def broken(*arguments):
        raise KeyError("the learner's own")

    broken.__name__ = exercise.name
    panel, seen = try_out(broken), ""
    assert f"This board runs your {exercise.name}" in repr(panel)
    points = ["B1", "B2"]
    if exercise.game:
        points = exercise.game(exercise.reference).start(panel.state.board).legal_moves()[0].path
    for point in points:
        seen += panel.message
        panel.click(point)
    assert "the learner's own" in seen + panel.message


@pytest.mark.parametrize("name", [name for name, found in ON_BOARDS.items() if found.game])
def test_try_out_starts_a_game_where_the_function_has_something_to_show(name):
    answers, solution = [], COURSE.exercises[name].reference

    def watched(*arguments):
        answers.append(solution(*arguments))
        return answers[-1]

    watched.__name__ = name
    state = try_out(watched).state
    for move in state.legal_moves():
        state.play(move)
    assert any(answers) and not state.is_over


def test_try_out_says_why_a_point_cannot_be_asked_about():
    panel = try_out(COURSE.exercises["starts_ko"].reference)
    panel.click(min(panel.value[0].pieces()))
    assert "is occupied. Click an empty point." in panel.message


@pytest.mark.sweep
@each_exercise
def test_every_mutant_that_behaves_differently_is_caught(exercise, record_property):
    """A mutant that passes must agree with the solution on other boards, small and large."""
    may_loop = list(mutants(exercise.solution))
    sources = {
        *may_loop,
        *capped_loops(exercise.solution, caps=(3, 8, 20)),
        *early_returns(exercise.solution),
        *misdirected(exercise.solution),
        *reordered(exercise.solution),
    }
    survivors, calls = {}, list(exercise.calls)
    for source in sorted(sources):
        function = exercise.compiled(source)
        max_steps = 300_000 if source in may_loop else None
        for index, call in enumerate(calls):
            if not attempt(exercise, function, call, max_steps).same_as(expected(exercise, call)):
                calls.insert(0, calls.pop(index))  # it may catch the next one too
                break
        else:
            survivors[source] = function
    most = max(size_of(exercise.calls.right_answer(call)) for call in calls)
    for call in other_calls(exercise):
        right = exercise.calls.read(call, exercise.reference(*exercise.calls.given(call)))
        assert size_of(right) <= most or most > 25, f"a list cut short would pass: {call}"
        for source, function in survivors.items():
            answer = exercise.calls.read(call, function(*exercise.calls.given(call)))
            assert answer == right, f"{source}\n{call}"
    record_property("mutants", f"{len(sources)} {len(survivors)}")
    assert len(survivors) < len(sources)


OTHER_KINDS = {
    name: each
    for name, each in COURSE.exercises.items()
    if name not in ON_BOARDS and name not in ("ko", "superko", "play_go")  # see test_histories.py
}


@pytest.mark.sweep
@pytest.mark.parametrize("exercise", OTHER_KINDS.values(), ids=OTHER_KINDS)
def test_a_mutant_that_passes_calls_of_another_kind_passes_those_of_other_seeds(exercise):
    def is_right(function, call):
        return attempt(exercise, function, call, 1_000_000).same_as(expected(exercise, call))

    spoilers = (mutants, misdirected, reordered, early_returns, partial(capped_loops, caps=(3, 6)))
    sources = sorted({source for spoil in spoilers for source in spoil(exercise.solution)})
    twin, others = copy.copy(exercise), []
    for twin.name in ("one seed", "another"):
        vars(twin)["reference"] = exercise.reference
        others += [call for call in exercise.calls.bound_to(twin) if len(call[0].points) <= 100]
    passing = [
        s for s in sources if all(map(partial(is_right, exercise.compiled(s)), exercise.calls))
    ]
    for source in passing:
        assert all(map(partial(is_right, exercise.compiled(source)), others)), source
    assert len(passing) < len(sources)


def other_calls(exercise):
    rng = random.Random("mutants")
    for largest, boards, each in [(6, 200, 12), (12, 10, 12), (20, 2, 12)]:
        for _ in range(boards):
            like = rng.choice([None, *exercise.chosen_boards]) if largest == 6 else None
            board = random_board(rng, largest, exercise.look, like, exercise.calls.breathing)
            options = list(exercise.calls.asks(board))
            yield from ((board, a) for a in rng.sample(options, min(each, len(options))))
    # Chance seldom comes within one point of an answer, so some answers are spoilt on purpose.
    small = [call for call in exercise.calls if len(call[0].points) <= 30]
    answered = [call for call in small if exercise.calls.right_answer(call)]
    for board, arguments in rng.sample(answered, 6):
        for near in (board.put(point, piece) for point in board for piece in (None, "X", "O")):
            if exercise.calls.allows(near) and arguments in list(exercise.calls.asks(near)):
                yield near, arguments


def size_of(answer):
    if isinstance(answer, frozenset | tuple):
        return len(answer)
    return answer if isinstance(answer, int) else 1


def test_a_known_mistake_speaks_to_the_learner_and_not_of_the_game():
    """Otherwise it can read as a rule: "A hop along a row captures nothing"."""
    for exercise in COURSE.exercises.values():
        for mistake in exercise.mistakes:
            assert mistake.message.startswith(("You ", "Your ")), mistake.message


@pytest.mark.sweep
@each_exercise
def test_a_known_mistake_with_only_one_answer_says_just_that(exercise):
    """Code of any design can give that answer everywhere, so the words may claim no more."""
    small = [call for call in exercise.calls if len(call[0].points) <= 100]
    for mistake in exercise.mistakes:
        function = exercise.compiled(mistake.applied_to(exercise.solution))
        first = attempt(exercise, function, small[0])
        if not first.accident and all(attempt(exercise, function, c).same_as(first) for c in small):
            assert re.search(r"\b(never|always|every move)\b", mistake.message), mistake.message
