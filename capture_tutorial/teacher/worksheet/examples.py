"""Choose what a worksheet and its key show: a call of an exercise, and a line of play."""

from collections.abc import Collection, Iterator, Sized
from typing import Any

from ...checker.attempt import Attempt, attempt, expected
from ...checker.calls.cases import Call
from ...checker.exercise import Exercise
from ...core.board import Board
from ...core.messages import side
from ...core.players import opponent
from ...core.referee import judge
from ...puzzles.goals import Hunt, Take
from ...puzzles.puzzle import Puzzle

_LONGEST_STORY = 4  # boards in a row


def _batches(exercise: Exercise) -> Iterator[list[Call]]:
    """The calls on the exercise's own positions. The rest are slow to make, so come second."""
    yield [(board, each) for board in exercise.chosen_boards for each in exercise.calls.asks(board)]
    yield [call for call in exercise.calls if max(call[0].rows, call[0].cols) <= 7]


def _size(answer: Any) -> int:
    return len(answer) if isinstance(answer, Sized) else int(bool(answer))


def worked_call(exercise: Exercise, puzzles: Collection[Board]) -> Call | None:
    """A call with much to show, on no puzzle's board. If it can, it leaves a bug unexposed."""
    buggy = exercise.compiled(exercise.starter) if exercise.bug_hunt else None

    def fit(call: Call) -> bool:
        story = [scene.board for scene in exercise.calls.story(call)]
        return len(story) <= _LONGEST_STORY and not any(b in puzzles for b in [call[0], *story])

    alike = [
        each for each in exercise.siblings if each.parameters == exercise.parameters == ["after"]
    ]

    def interest(call: Call) -> tuple[bool, bool, int, bool, int]:
        board, right = call[0], expected(exercise, call)
        hides = not buggy or attempt(exercise, buggy, call).same_as(right)
        size = min(_size(right.answer), 4)
        # Superko's example should be a move that plain ko allows.
        is_its_own = bool(size) and any(not expected(each, call).same_as(right) for each in alike)
        return (
            hides,
            is_its_own,
            size,
            min(board.rows, board.cols) > 2,
            -abs(len(board.pieces()) - 6),
        )

    for calls in _batches(exercise):
        if call := next(filter(fit, sorted(calls, key=interest, reverse=True)), None):
            return call
    return None


def staged_call(exercise: Exercise) -> Call:
    """For a whole program: a short call of its second stage, if any, as the first shows little."""
    *_, stage = list(exercise.calls.stages.values())[:2]
    calls = [call for call in stage if call[0].rows > 2 and len(call[1][0]) > 2]
    return min(calls, key=lambda call: len(exercise.calls.call_text(call)))


def exposing_call(exercise: Exercise) -> tuple[Call, Attempt] | None:
    """A call on which a bug hunt's code goes wrong, and what that code answers."""
    buggy = exercise.compiled(exercise.starter)
    for calls in _batches(exercise):
        for call in calls:
            outcome = attempt(exercise, buggy, call)
            if not outcome.accident and not outcome.same_as(expected(exercise, call)):
                return call, outcome
    return None


def line_of_play(puzzle: Puzzle, goal: Take) -> list[str]:
    """From the first answer to the capture, against the replies that hold out longest."""
    start = puzzle.start()
    hunt, left = Hunt(goal, start, start.to_play), goal.within - 1
    state = judge(start, puzzle.answers[0])
    line = [f"{side(start.board, start.to_play)} {state.move}"]
    while not hunt.reached(state):
        state = judge(state, reply := hunt.best_reply(state, left))
        left, move = hunt.quickest(state, left)
        assert move, "an answer wins against every reply"
        state, left = judge(state, move), left - 1
        line += [
            f"{side(start.board, opponent(start.to_play))} {reply}",
            f"{side(start.board, start.to_play)} {move}",
        ]
    return line
