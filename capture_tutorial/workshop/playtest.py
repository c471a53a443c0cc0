"""Is my game any good? Let bots play it many times, and see."""

from __future__ import annotations

import contextlib
import math
import statistics
from collections import Counter
from collections.abc import Sequence
from typing import Any

from .. import bots
from ..core.game import Game, start_of
from ..core.grid import Point
from ..core.messages import counted, side, status
from ..core.players import PLAYERS, Player, opponent
from ..core.referee import judge
from ..core.state import State
from ..drawing.chart import Histogram
from ..drawing.note import Note, present
from ..drawing.page import Row
from ..drawing.picture import Picture
from ..drawing.scene import Scene
from ..execution.live import rules_of
from .progress import Progress
from .runner import Runner


def playtest(
    game: Game | State,
    count: int = 100,
    bot: bots.Bot | str | Sequence[bots.Bot | str] = "greedy",
    seed: int = 0,
    max_moves: int = 200,
) -> Report:
    """Have a bot play both sides `count` times. They begin at a state, if one is given,
    and are cut off after `max_moves`.

    Given a pair of bots, they play each other and swap colours after each game.
    Interrupt the kernel to stop early: the games played so far are reported.
    """
    start = start_of(game, "playtest(games.hop())")
    if count < 1 or max_moves < 1:
        raise ValueError("count and max_moves must be at least 1.")
    given = [bot] if isinstance(bot, str) or callable(bot) else list(bot)
    if not 1 <= len(given) <= 2:
        raise ValueError(f"Give one bot or a pair, not {len(given)}.")
    players = [_bot(each, seed + index) for index, each in enumerate(given)]
    names = [each if isinstance(each, str) else _name(each) for each in given]
    report, run = Report(start, count, names), Runner([*rules_of(start.game), *players])
    progress = Progress(count, max_moves)
    with contextlib.suppress(KeyboardInterrupt):
        for number in range(count):
            order = (start.to_play, opponent(start.to_play))
            sides = {each: players[(number + at) % len(players)] for at, each in enumerate(order)}
            state = start
            while state.number < start.number + max_moves and (
                after := run(_next_state, state, sides)
            ):
                state = after
                progress.move_played()
            run(report._add, state)
            progress.game_played()
    run.show_printed()
    return report


def _next_state(state: State, sides: dict[Player, bots.Bot]) -> State | None:
    return None if state.is_over else judge(state, sides[state.to_play](state))


def _bot(bot: bots.Bot | str, seed: int) -> bots.Bot:
    named: dict[str, bots.Bot] = {
        "random": bots.Random(seed),
        "greedy": bots.Greedy(seed),
        "search": bots.TreeSearch(seed, playouts=30),
    }
    return bots.chosen(bot, named)


def _name(bot: bots.Bot) -> str:
    return str(getattr(bot, "__name__", type(bot).__name__))


def wilson(wins: int, games: int) -> tuple[float, float]:
    """The 95% Wilson score interval, which stays sound near 0% and 100%."""
    if not games:
        return 0.0, 1.0
    z = statistics.NormalDist().inv_cdf(0.975)
    middle = (wins + z * z / 2) / (games + z * z)
    half = z * math.sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return max(0.0, middle - half), min(1.0, middle + half)


class Report:
    """`outcomes` counts "X", "O", "draw" and "cut off"; `captures` counts by point."""

    def __init__(self, start: State, wanted: int, names: Sequence[str]) -> None:
        self._start, self._wanted, self._names = start, wanted, names
        self._order = start.to_play, opponent(start.to_play)
        self._games: list[tuple[str, int, list[Point]]] = []

    def _add(self, last: State) -> None:
        outcome = last.winner or ("draw" if last.is_over else "cut off")
        taken = [
            point for state in last.history()[len(self._start.history()) :] for point in state.taken
        ]
        self._games.append(
            (outcome, last.number - self._start.number, taken)
        )  # one step, so an interrupt splits nothing

    @property
    def outcomes(self) -> Counter[str]:
        return Counter(outcome for outcome, _, _ in self._games)

    @property
    def wins(self) -> tuple[int, int]:
        """The games won by the first bot of a pair, and by the second."""
        winners = [
            (self._order.index(outcome) + number) % 2
            for number, (outcome, _, _) in enumerate(self._games)
            if outcome in PLAYERS
        ]
        return winners.count(0), winners.count(1)

    @property
    def lengths(self) -> list[int]:
        return [length for _, length, _ in self._games]

    @property
    def captures(self) -> Counter[Point]:
        return Counter(point for _, _, taken in self._games for point in taken)

    @property
    def win_rate(self) -> float:
        """The share of all games, drawn and cut off too, that the first player won."""
        return self.outcomes[self._order[0]] / max(1, len(self._games))

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.outcomes[self._order[0]], len(self._games))

    def _note(self) -> Note:
        played, outcomes, (low, high) = len(self._games), self.outcomes, self.interval
        title = f"{self._start.game.name}: {counted(played, 'game')}"
        title += f" of {self._wanted}, then interrupted." if played < self._wanted else "."
        if not played:
            return Note(title, "")
        first, second = (side(self._start.board, player) for player in self._order)
        if not max(self.lengths):
            return Note(title, f"Every game was over at once. {status(self._start)}")
        match = ""
        if len(self._names) == 2:
            scores = (
                f"{name} won {wins}" for name, wins in zip(self._names, self.wins, strict=True)
            )
            match = f"Taking turns to start, {' and '.join(scores)}.\n"
        return Note(
            title,
            f"{match}{first}, who starts, won {self.win_rate:.0%} (95% interval: "
            f"{low:.0%} to {high:.0%}).\n"
            f"{first} {outcomes[self._order[0]]}, {second} {outcomes[self._order[1]]}, "
            f"drawn {outcomes['draw']}, cut off {outcomes['cut off']}.\n"
            f"Games took {min(self.lengths)} to {max(self.lengths)} moves; the median "
            f"is {statistics.median(self.lengths):g}.",
        )

    def _heat_map(self) -> Picture:
        board, captures = self._start.board, self.captures
        most = max(captures.values(), default=1)
        tints = {
            p: f"#ff{round(245 - 135 * n / most):02x}{round(215 - 175 * n / most):02x}"
            for p, n in captures.items()
        }
        labels = {point: str(number) for point, number in captures.items()}
        caption = "Captures on each point" if captures else "Nothing was ever captured."
        return Picture(Scene(board.put(board.points, None), {}, labels, tints, caption))

    def _plot(self) -> Picture:
        return Histogram(self.lengths, "moves in the game", "games", "A histogram of game lengths")

    def __repr__(self) -> str:
        return repr(self._note())

    def _ipython_display_(self, **_: Any) -> None:
        present(self._note())
        if self._games:
            present(Row(self._plot(), self._heat_map()))
