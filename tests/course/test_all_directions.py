"""Every exercise has a call on which all of its directions answer at once.

Without one, an answer that stops after three of four directions would pass.
"""

import ast

import pytest

from capture_tutorial.course import COURSE

WAYS = ("DIRECTIONS", "ORTHOGONAL", "directions", "neighbours(", "around(")
# The most that the rule allows, where that is not every direction.
FEWER = {
    "cornered": 2,  # a cell is beside two corners at most
    "finishers": 5,  # the other three cells round a gap are in the ring, or are the piece itself
}


def is_an_answer(statement):
    """Whether it adds something to a collection or a count, or changes a point of a board."""
    match statement:
        case ast.Expr(ast.Call(ast.Attribute(attr="append" | "add" | "update"))):
            return True
        case (
            ast.AugAssign()
            | ast.Assign([ast.Subscript()])
            | ast.Assign(_, ast.BinOp(op=ast.BitOr()))
        ):
            return True
    return False


def loop_over_directions(exercise):
    """The solution's tree, its last such loop, and the last statement in that which answers."""
    tree = ast.parse(exercise.solution)
    loops = [
        (node, answers)
        for node in ast.walk(tree)
        if isinstance(node, ast.For) and any(way in ast.unparse(node.iter) for way in WAYS)
        if (answers := [each for each in ast.walk(node) if is_an_answer(each)])
    ]
    if loops:
        loop, answers = max(loops, key=lambda found: found[0].lineno)
        return tree, loop, max(answers, key=lambda statement: statement.lineno)


EXERCISES = [name for name, each in COURSE.exercises.items() if loop_over_directions(each)]


def test_most_exercises_have_such_a_loop():
    assert len(EXERCISES) > 20 and {"prisoners", "play_go", "pairs"} <= set(EXERCISES)


@pytest.mark.sweep
@pytest.mark.parametrize("name", EXERCISES)
def test_some_call_is_answered_in_every_direction(name):
    exercise = COURSE.exercises[name]
    tree, loop, answer = loop_over_directions(exercise)
    runs = []  # for each run of the loop: whether each round answered

    def watched(items):
        runs.append([])
        for item in items:
            runs[-1].append(False)
            yield item

    def answered():
        runs[-1][-1] = True

    loop.iter = ast.parse(f"watched({ast.unparse(loop.iter)})").body[0].value
    (block,) = (n.body for n in ast.walk(loop) if answer in getattr(n, "body", ()))
    block.insert(block.index(answer), ast.parse("answered()").body[0])
    function = exercise.compiled(ast.unparse(tree))
    function.__globals__.update(watched=watched, answered=answered)
    for call in exercise.calls:
        if len(call[0].points) <= 100:
            function(*exercise.calls.given(call))
    assert max(map(sum, runs)) == FEWER.get(name, max(map(len, runs)))
