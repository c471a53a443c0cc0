"""A histogram, from the same shapes as the boards."""

from collections import Counter
from collections.abc import Sequence
from itertools import count

from .picture import Picture
from .shapes import INK
from .sheet import Box, Sheet, Text, width_of

_LEFT, _TOP, _WIDTH, _HEIGHT, _SIZE = 96, 64, 744, 280, 26  # pixels
_BAR = "#3b86dd"


def _round_step(span: int) -> int:
    """The least of 1, 2, 5, 10, 20 ... that covers the span in six steps."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if 6 * step >= span))


class Histogram(Picture):
    """How often each whole number occurs. `across` and `up` name the axes."""

    def __init__(self, values: Sequence[int], across: str, up: str, title: str) -> None:
        super().__init__()
        self._values, self._across, self._up, self._title = values, across, up, title

    def _sheet(self) -> Sheet:
        least, most = min(self._values), max(self._values)
        each = 1 + (most - least) // 24  # how many numbers share a bar
        bars = Counter((value - least) // each for value in self._values)
        tallest, floor = max(bars.values()), _TOP + _HEIGHT
        span = (max(bars) + 1) * each

        def x(value: float) -> int:
            return _LEFT + round((value - least + 0.5) / span * _WIDTH)

        def y(number: int) -> int:
            return floor - round(number / tallest * _HEIGHT)

        items: list[Box | Text] = [Text(16, 24, self._up, _SIZE)]
        for number in range(0, tallest + 1, _round_step(tallest)):
            left = _LEFT - 14 - width_of(str(number), _SIZE)
            items += [Box(_LEFT - 8, y(number), _WIDTH + 8, 2, "#dddddd")]
            items += [Text(left, y(number), str(number), _SIZE)]
        for bar, number in bars.items():
            left, right = (x(least + edge * each - 0.5) for edge in (bar, bar + 1))
            top = min(y(number), floor - 2)
            items.append(Box(left + 1, top, right - left - 2, floor - top, _BAR))
        step = _round_step(span)
        for value in range(least + -least % step, least + span, step):
            items += [Box(x(value) - 1, floor, 2, 10, INK)]
            items += [Text(x(value), floor + 28, str(value), _SIZE, centred=True)]
        items += [Box(_LEFT, floor, _WIDTH, 2, INK)]
        items += [Text(_LEFT + _WIDTH // 2, floor + 68, self._across, _SIZE, centred=True)]
        return Sheet(_LEFT + _WIDTH + 40, floor + 96, items)

    def _alt(self) -> str:
        return self._title

    def __repr__(self) -> str:
        return self._title
