import ast
import copy
import functools
import random

import pytest

from capture_tutorial import Board, try_out
from capture_tutorial.course import COURSE
from capture_tutorial.practice.checker import Check
from capture_tutorial.practice.running import run
from capture_tutorial.search.positions import breathes, random_board, smaller

from . import alternatives

each_exercise = pytest.mark.parametrize("exercise", COURSE.exercises.values(), ids=COURSE.exercises)


def verdict(exercise, source):
    return Check(exercise, exercise.compiled(source)).verdict()


def test_every_lesson_has_three_exercises_and_a_bug_hunt():
    for lesson in (COURSE.lessons[number].exercises for number in range(1, 11)):
        assert len(lesson) == 3 and any(exercise.bug_hunt for exercise in lesson)


@each_exercise
def test_the_starter_is_not_attempted(exercise):
    assert verdict(exercise, exercise.starter).status == "not attempted"
    heading, _, body = exercise.starter.partition("\n")
    commented = f'{heading}\n    """A docstring."""\n    # and a comment\n{body}'
    assert verdict(exercise, commented).status == "not attempted"


@each_exercise
def test_the_solution_is_short_and_passes(exercise):
    assert len(exercise.solution.splitlines()) < 15 and len(exercise.hints) >= 2
    assert verdict(exercise, exercise.solution).status == "passed"


@each_exercise
def test_another_correct_solution_passes(exercise):
    assert Check(exercise, getattr(alternatives, exercise.name)).verdict().status == "passed"


@pytest.mark.slow
@each_exercise
def test_each_known_mistake_fails_under_its_own_name_on_a_least_position(exercise):
    assert len(exercise.mistakes) >= 3
    for mistake in exercise.mistakes:
        function = exercise.compiled(mistake.applied_to(exercise.solution))
        check = Check(exercise, functools.partial(function))  # so that it counts as touched
        result = check.verdict()
        assert (result.status, result.mistake) == ("failed", mistake.message)
        for board in smaller(result.call[0]):
            if exercise.go and not breathes(board):
                continue
            calls = [(board, arguments) for arguments in exercise.asks(board)]
            assert not any(
                check.fails(c) and check.yours(c).accident == result.yours.accident for c in calls
            )
        if not result.yours.accident:
            pasted = eval(
                exercise.call_text(result.call), {"Board": Board, exercise.name: function}
            )
            assert (
                run(exercise, lambda *_, value=pasted: value, result.call).answer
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


@pytest.mark.parametrize("name", [name for name, found in COURSE.exercises.items() if found.game])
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


OPERATORS = {
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE], ast.NotEq: [ast.Eq, ast.Gt, ast.Lt],
    ast.Lt: [ast.LtE, ast.NotEq], ast.LtE: [ast.Lt, ast.Eq], ast.GtE: [ast.Gt, ast.Eq],
    ast.In: [ast.NotIn], ast.NotIn: [ast.In], ast.Is: [ast.IsNot], ast.IsNot: [ast.Is],
    ast.Add: [ast.Sub], ast.Sub: [ast.Add], ast.Mult: [ast.Add],
    ast.BitOr: [ast.BitAnd, ast.BitXor],
    ast.And: [ast.Or], ast.Or: [ast.And],
}  # fmt: skip
TWINS = [
    ("ORTHOGONAL", "ALL_DIRECTIONS"), ("around", "neighbours"), ("row", "col"), ("rows", "cols"),
    ("down", "right"), ("after", "board"), ("start", "end"), ("max", "min"),
]  # fmt: skip


def changes(node):
    """Each way to spoil one node, as (field, new value)."""
    if isinstance(node, ast.Compare):
        for i, op in enumerate(node.ops):
            yield from (
                ("ops", [*node.ops[:i], new(), *node.ops[i + 1 :]]) for new in OPERATORS[type(op)]
            )
    if isinstance(node, ast.BinOp | ast.BoolOp | ast.AugAssign):
        yield from (("op", new()) for new in OPERATORS.get(type(node.op), []))
    if isinstance(node, ast.BoolOp):
        for i in range(len(node.values)):
            rest = node.values[:i] + node.values[i + 1 :]
            yield "values", rest * 2 if len(rest) == 1 else rest
    if isinstance(node, ast.If):
        yield from (("test", ast.Constant(value)) for value in (True, False))
    if isinstance(node, ast.Constant) and type(node.value) is int:
        yield from (("value", node.value + by) for by in (-1, 1))
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
        yield from (("id", pair[1 - pair.index(node.id)]) for pair in TWINS if node.id in pair)


def mutants(source):
    tree = ast.parse(source)
    for index, node in enumerate(ast.walk(tree)):
        for field, value in changes(node):
            mutant = copy.deepcopy(tree)
            setattr(list(ast.walk(mutant))[index], field, value)
            yield ast.unparse(mutant)


@pytest.mark.slow
@each_exercise
def test_every_mutant_that_behaves_differently_is_caught(exercise, record_property):
    """A mutant that passes must agree with the solution on every call on 1,200 other boards."""
    rng, survivors = random.Random("mutants"), []
    sources = list(mutants(exercise.solution))
    for source in sources:
        if not any(map(Check(exercise, exercise.compiled(source)).fails, exercise.calls)):
            survivors.append((source, exercise.compiled(source)))
    for _ in range(1200 if survivors else 0):
        like = rng.choice([None, *exercise.chosen_boards])
        board = random_board(rng, 6, exercise.look, like, exercise.go)
        for call in [(board, arguments) for arguments in exercise.asks(board)]:
            expected = run(exercise, exercise.reference, call, None)
            for source, function in survivors:
                assert run(exercise, function, call, None).same_as(expected), f"{source}\n{call}"
    record_property("mutants", f"{len(sources)} {len(survivors)}")
    assert len(survivors) < len(sources)
