"""Follow a file's moves under a game's rules, and note where the two part."""

from collections.abc import Iterable
from typing import NamedTuple

from ..core.messages import status
from ..core.move import IllegalMove, Move
from ..core.notation import read_as_a_choice, read_move
from ..core.position import Position
from ..core.referee import judge
from ..core.state import State, arranged


class Step(NamedTuple):
    move: str | Move | None  # None if the position was arranged by hand
    position: Position


class Replayed(NamedTuple):
    state: State  # as the game was played
    difference: str  # the first place where the rules give something else, or ""


def replayed(state: State, steps: Iterable[Step]) -> Replayed:
    """Where the rules differ, the file is followed."""
    first = ""
    for move, position in steps:
        if move is None:
            state = arranged(state, position)
            continue
        if state.is_over and not first:
            first = f"{differs_at(state)} The game would have ended there. {status(state)}"
        after, difference = _judged(state, move, position)
        state = after or _as_written(state, move, position)
        if difference and not first:
            first = f"{differs_at(state)} {difference}"
    return Replayed(state, first)


def differs_at(state: State) -> str:
    where = f"Move {state.number}, {state.move}," if state.number else "The start"
    return f"{where} differs under these rules."


def _judged(state: State, move: str | Move, written: Position) -> tuple[State | None, str]:
    """The state that the rules give if it is the file's, and otherwise how it is not."""
    try:
        after = judge(state, read_as_a_choice(state.board.grid, move) or move)
    except IllegalMove as refusal:
        return None, str(refusal)
    board = written.board
    if points := [board.name(point) for point in board if board[point] != after.board[point]]:
        return None, f"It leaves something else on {', '.join(points[:8])}."
    if after.to_play != written.to_play:
        return None, "Another player is to move after it."
    if after.position.hands != written.hands:
        return None, "It leaves other pieces in hand."
    return after, ""


def _as_written(state: State, written: str | Move, position: Position) -> State:
    """A piece that has gone or changed sides counts as taken, unless it is the one that moved."""
    before, grid = state.board, state.board.grid
    move = read_as_a_choice(grid, written) or read_move(grid, written)
    lost = [
        before.pieces(side) - position.board.pieces(side) - move.path[:1] for side in ("O", "X")
    ]
    tally = state.tally[0] + len(lost[0]), state.tally[1] + len(lost[1])
    if position.to_play == state.to_play:
        position = position._replace(turn=(*state.turn, move))
    return State(state.game, position, state, move, lost[0] | lost[1], tally)
