"""The "make the move" goals, judged by searching the opponent's replies."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from ..core.messages import counted
from ..core.move import Move
from ..core.players import Player, opponent
from ..core.referee import judge
from ..core.region import Region
from ..core.state import State


@dataclass(frozen=True)
class Take:
    """Capture within so many of your own moves, whatever the opponent does."""

    within: int = 1
    count: int = 1  # how many pieces
    targets: str = ""  # in Go: the stones of which one must be among them
    forcing: bool = False  # every move has to be an atari, as in a ladder
    safely: bool = False  # the opponent must not be able to capture in return

    def in_words(self) -> str:
        what = "a marked stone" if self.targets else counted(self.count, "piece")
        extras = {
            f" within {self.within} moves": self.within > 1,
            ", with an atari on every move": self.forcing,
            ", so that nothing can be captured back": self.safely,
        }
        return f"Capture {what}{''.join(words for words, said in extras.items() if said)}."

    def answers(self, start: State) -> Iterator[Move]:
        hunt = Hunt(self, start, start.to_play)
        for move in hunt.likeliest_first(start):
            if hunt.works(judge(start, move), self.within - 1):
                yield move


@dataclass(frozen=True)
class Save:
    """Make one move, after which the opponent cannot do `threat`."""

    threat: Take

    def in_words(self) -> str:
        return (
            f"Make a move that saves your {'marked stones' if self.threat.targets else 'pieces'}."
        )

    def answers(self, start: State) -> Iterator[Move]:
        hunt = Hunt(self.threat, start, opponent(start.to_play))
        for move in hunt.likeliest_first(start):
            if not hunt.win(judge(start, move), self.threat.within):
                yield move


class Hunt:
    """One player's try at a Take, counted from a state."""

    def __init__(self, goal: Take, start: State, hunter: Player) -> None:
        self.goal, self.start, self.hunter = goal, start, hunter
        self.targets = start.board.region(goal.targets.split())
        if strays := self.targets - start.board.pieces(opponent(hunter)):
            raise ValueError(f"A target must hold one of {opponent(hunter)}'s stones: {strays}.")
        if goal.forcing and not self.targets:
            raise ValueError("A forcing goal needs targets: the stones to keep in atari.")

    def likeliest_first(self, state: State) -> list[Move]:
        free = state.board.liberties(self.targets)
        return sorted(state.legal_moves(), key=lambda move: not (move.path and move.end in free))

    def gained(self, state: State) -> int:
        return state.captured[self.hunter] - self.start.captured[self.hunter]

    def fewest_liberties(self, state: State) -> Region:
        return min((state.board.liberties(stone) for stone in self.targets), key=len)

    def reached(self, after: State) -> bool:
        if self.gained(after) < self.goal.count or (
            self.targets and not self.targets & after.taken
        ):
            return False
        return not (self.goal.safely and any(judge(after, m).taken for m in after.legal_moves()))

    def works(self, after: State, left: int) -> bool:
        """Whether the hunter's move succeeds, with `left` more to come."""
        return self.reached(after) or (
            left > 0 and self.keeps_on(after) and not self.escape(after, left)
        )

    def keeps_on(self, after: State) -> bool:
        if self.targets & after.taken or after.is_over:
            return False
        return not self.goal.forcing or len(self.fewest_liberties(after)) == 1

    def escape(self, after: State, left: int) -> Move | None:
        """A reply that beats the hunt."""
        return next((m for m in self._replies(after) if not self.win(judge(after, m), left)), None)

    def win(self, state: State, left: int) -> Move | None:
        """A move that succeeds within `left` moves."""
        moves = list(state.legal_moves())
        if self.targets:  # a chain needs as many moves as it has liberties
            counts = [len(state.board.liberties(stone)) for stone in self.targets]
            most = 2 if self.goal.forcing else left
            if min(counts) > min(left, most):
                return None
            free = state.board.liberties(self.targets)
            if min(counts) == left:
                moves = [move for move in moves if move.path and move.end in free]
            moves.sort(key=lambda move: not (move.path and move.end in free))
        return next((move for move in moves if self.works(judge(state, move), left - 1)), None)

    def quickest(self, state: State, left: int) -> tuple[int, Move | None]:
        """The fewest moves that the hunter needs, and the first of them."""
        for needed in range(1, left + 1):
            if move := self.win(state, needed):
                return needed, move
        return left + 1, None

    def best_reply(self, after: State, left: int) -> Move:
        """An escape if there is one, or else the reply that holds out longest."""

        def resistance(move: Move) -> tuple[int, int]:
            state = judge(after, move)
            open_to = (
                0
                if self.targets
                else sum(self.reached(judge(state, m)) for m in state.legal_moves())
            )
            return self.quickest(state, left)[0], -open_to

        return self.escape(after, left) or max(self._replies(after), key=resistance)

    def _replies(self, after: State) -> list[Move]:
        """The legal replies, with the natural ones first: captures, then running away."""
        free = after.board.liberties(self.targets & after.board.pieces(opponent(self.hunter)))
        return sorted(
            after.legal_moves(),
            key=lambda m: (not judge(after, m).taken, not (m.path and m.end in free), m.is_pass),
        )
