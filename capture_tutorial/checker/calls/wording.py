"""Put a call and its answer into words, and into code."""

from typing import Any

from ...core.move import Move
from ...execution.values import is_pair
from ..answers import KINDS, listed
from .cases import Call
from .choosing import ChosenCalls, thawed


class WordedCalls(ChosenCalls):
    def named_arguments(self, call: Call) -> list[tuple[str, Any]]:
        """Those that the picture of the board does not show."""
        return list(zip(self.task.parameters, self.given(call), strict=True))[1:]

    def is_point(self, name: str, value: Any) -> bool:
        """Whether this argument is a place on the board."""
        return is_pair(value) and name != "direction"

    @property
    def wanted(self) -> str:
        """What the function should return, in words."""
        if self.as_set:
            return "a set of points, each a (row, col) pair, such as {(0, 1), (2, 2)}"
        return KINDS[self.answer][1]

    def in_words(self, call: Call, answer: Any) -> str:
        """An answer from `read`, in the form that the task asks for."""
        written = getattr(answer, "written", answer)
        if self.answer != "points" or not isinstance(answer, frozenset):
            return listed(written) if isinstance(written, list) else f"{written!r:.200}"
        if self.as_set:
            return listed(sorted(answer), "{}") if answer else "set()"
        return listed(list(written) if self.ordered else sorted(answer))

    def call_text(self, call: Call) -> str:
        """Code that makes this call."""
        board = repr(call[0])
        if self.numpy:
            board = f"np.array([{', '.join(f'list({row!r})' for row in call[0].lines())}])"
        if call[1] and isinstance(move := call[1][0], Move):
            piece = call[0][move.end]
            before = call[0].put(move.end, None).put(move.path[:-1], piece)
            how = (
                "moves=[rules.steps, rules.hops]"
                if move.path[1:]
                else "placements=[rules.anywhere]"
            )
            return (
                f'trial = Game("Trial", {before!r}, {how})\n'
                f"landed = trial.start(to_play={piece!r}).play({str(move)!r})\n"
                f"{self.task.name}(landed.board, landed.move)"
            )
        arguments = [repr(thawed(argument)) for argument in call[1]]
        return f"{self.task.name}({', '.join([board, *arguments])})"
