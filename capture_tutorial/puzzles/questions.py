"""The "click the points" questions. Each can say why a point is not an answer."""

from collections.abc import Callable
from dataclasses import dataclass

from ..core.board import Board
from ..core.grid import AROUND, Point, Points
from ..core.messages import counted
from ..core.move import IllegalMove, Move
from ..core.notation import read_move
from ..core.referee import judge
from ..core.region import Region
from ..core.state import State
from ..drawing.scene import Scene

Reason = tuple[str, Points]  # what to say, and what to mark


def names(board: Board, points: Points) -> str:
    return ", ".join(map(board.name, board.region(points)))


class Question:
    def in_words(self) -> str:
        raise NotImplementedError

    def answers(self, state: State) -> Region:
        raise NotImplementedError

    def why_not(self, state: State, point: Point) -> Reason:
        raise NotImplementedError

    def posed(self, scene: Scene) -> Scene:
        """The scene with the question's own marks."""
        return scene

    def shown(self, state: State) -> State:
        """What to show once it is answered."""
        return state


@dataclass(frozen=True)
class Touching(Question):
    """Which cells touch this one, by a side or a corner?"""

    start: str

    def posed(self, scene: Scene) -> Scene:
        return scene.marked(selected=self.start)

    def in_words(self) -> str:
        return f"Which cells touch {self.start}?"

    def answers(self, state: State) -> Region:
        return state.board.neighbours(self.start, AROUND)

    def why_not(self, state: State, point: Point) -> Reason:
        if (name := state.board.name(point)) == self.start:
            return "That is the piece itself.", point
        return f"{name} does not touch {self.start}.", point


@dataclass(frozen=True)
class Ends(Question):
    """Where can this piece go? With `capturing`, only the moves that capture."""

    start: str
    capturing: bool = False

    def posed(self, scene: Scene) -> Scene:
        return scene.marked(selected=self.start)

    def in_words(self) -> str:
        return f"Where can {self.start} {'land, if it is to capture' if self.capturing else 'go'}?"

    def answers(self, state: State) -> Region:
        moves = [m for m in state.legal_moves() if m.start == state.board.point(self.start)]
        return state.board.region(
            m.end for m in moves if judge(state, m).taken or not self.capturing
        )

    def why_not(self, state: State, point: Point) -> Reason:
        name = state.board.name(point)
        try:
            judge(state, [self.start, point])
        except IllegalMove as refusal:
            if name == self.start:
                return "That is the piece itself.", point
            if refusal.reason == "occupied":
                return str(refusal), point
            return f"The piece cannot get from {self.start} to {name} in one move.", point
        return f"The piece can go to {name}, but it captures nothing there.", point


@dataclass(frozen=True)
class Captured(Question):
    """Which pieces does this move capture?"""

    move: str
    why_safe: Callable[[Board, Move, Point], Reason] | None = None

    def posed(self, scene: Scene) -> Scene:
        *start, end = self.move.split("-")
        return scene.marked(selected=start, move=end)

    def shown(self, state: State) -> State:
        return judge(state, self.move)

    def in_words(self) -> str:
        return "After the move to the green dot, which pieces are captured?"

    def answers(self, state: State) -> Region:
        return self.shown(state).taken

    def why_not(self, state: State, point: Point) -> Reason:
        after = self.shown(state)
        if state.board[point] in (None, state.to_play):
            return f"There is no enemy on {state.board.name(point)}.", point
        if not self.why_safe:
            return f"{state.board.name(point)} is not captured by that move.", point
        return self.why_safe(after.board, read_move(state.board.grid, self.move), point)


@dataclass(frozen=True)
class Chain(Question):
    """Which stones belong to this stone's chain?"""

    stone: str

    def posed(self, scene: Scene) -> Scene:
        return scene.marked(selected=self.stone)

    def in_words(self) -> str:
        return f"Which stones are in the chain of {self.stone}? Click {self.stone} too."

    def answers(self, state: State) -> Region:
        return state.board.chain(self.stone)

    def why_not(self, state: State, point: Point) -> Reason:
        board = state.board
        if board[point] != board[self.stone]:
            return f"{board.name(point)} holds no stone of that colour.", point
        return f"The lines do not join {board.name(point)} to {self.stone}.", board.chain(point)


@dataclass(frozen=True)
class Liberties(Question):
    """Where are the liberties of this stone's chain?"""

    stone: str

    def posed(self, scene: Scene) -> Scene:
        return scene.marked(selected=scene.board.chain(self.stone))

    def in_words(self) -> str:
        return "Where are the liberties of the marked chain?"

    def answers(self, state: State) -> Region:
        return state.board.liberties(self.stone)

    def why_not(self, state: State, point: Point) -> Reason:
        name = state.board.name(point)
        if state.board[point]:
            return f"{name} holds a stone, and a liberty is an empty point.", point
        return f"{name} is not next to the marked stones along a line.", point


class Atari(Question):
    """Which stones are in atari?"""

    def in_words(self) -> str:
        return "Which stones, of either colour, are in atari?"

    def answers(self, state: State) -> Region:
        board = state.board
        return board.region(chain for chain in board.chains() if len(board.liberties(chain)) == 1)

    def why_not(self, state: State, point: Point) -> Reason:
        board, free = state.board, state.board.liberties(point)
        if not board[point]:
            return f"There is no stone on {board.name(point)}.", point
        return (
            f"The chain on {board.name(point)} has {len(free)} liberties: {names(board, free)}.",
            free,
        )


class Forbidden(Question):
    """On which empty points may the mover not play?"""

    def in_words(self) -> str:
        return "On which empty points may you not play?"

    def answers(self, state: State) -> Region:
        return state.board.empty - [move.end for move in state.legal_moves() if move.path]

    def why_not(self, state: State, point: Point) -> Reason:
        name = state.board.name(point)
        if state.board[point]:
            return f"{name} holds a stone. The question is about empty points.", point
        after = judge(state, point)
        if after.taken:
            return (
                f"{name} is legal: it captures {counted(len(after.taken), 'stone')}, "
                "and the board is new.",
                after.taken,
            )
        free = after.board.liberties(point)
        return (
            f"{name} is legal: the stone's chain can breathe at {names(after.board, free)}.",
            free,
        )
