"""Show how far a playtest has come, and say early how long it will take."""

import sys
import time
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from ..core.messages import counted

_JUDGED_AFTER = 2.0  # seconds
_WORTH_SAYING = 10.0  # seconds


class Progress:
    """In a notebook it is a bar. Elsewhere it says only how long a long playtest will take."""

    def __init__(self, count: int, max_moves: int) -> None:
        self._count, self._max_moves = count, max_moves
        self._games = self._moves = self._moves_in_whole_games = 0
        self._started, self._has_spoken = time.monotonic(), False
        self._bar = _new_bar(count) if get_ipython() else None

    def move_played(self) -> None:
        self._moves += 1
        self._show()

    def game_played(self) -> None:
        self._games += 1
        self._moves_in_whole_games = self._moves
        self._show()

    def _time_left(self) -> str:
        """Until a game has ended, only the longest that it could take is known."""
        spent = time.monotonic() - self._started
        if spent < _JUDGED_AFTER or not self._moves:
            return ""
        length = self._moves_in_whole_games / self._games if self._games else self._max_moves
        seconds = spent / self._moves * (length * self._count - self._moves)
        if seconds < _WORTH_SAYING:
            return ""
        amount = counted(round(seconds / 60), "minute")
        if seconds < 100:
            amount = f"{round(seconds, -1):.0f} seconds"
        return f"{'about' if self._games else 'up to'} {amount} to go"

    def _show(self) -> None:
        left = self._time_left()
        if self._bar:
            with self._bar.hold_sync():
                self._bar.value = self._games
                self._bar.description = (
                    f"{self._games} of {self._count}{', ' if left else ''}{left}"
                )
        elif left and not self._has_spoken:
            self._has_spoken = True
            print(f"The playtest has {left}. Ctrl+C stops it, with a report.", file=sys.stderr)


def _new_bar(count: int) -> Any:
    import ipywidgets

    from ..widgets.workarounds import close_tree, on_rerun

    looks = {"style": {"description_width": "initial"}, "layout": {"width": "32em"}}
    bar = ipywidgets.IntProgress(max=count, description=f"0 of {count}", **looks)
    on_rerun(lambda: close_tree(bar))
    text = f"Playing {counted(count, 'game')}."
    display(bar._repr_mimebundle_() | {"text/plain": text}, raw=True)
    return bar
