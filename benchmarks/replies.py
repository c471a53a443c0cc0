"""How long a board takes to answer a click, with a bot and the lessons' own solutions as rules."""

import random
import time
from collections.abc import Iterator
from functools import partial

from capture_tutorial import Board, Game, games, play, rules
from capture_tutorial.course import COURSE

from .parts import ko, random_games, suicide
from .timing import paired_rates


def _games() -> Iterator[Game]:
    """Compiled from their text, the solutions run under the guard, as a learner's functions do."""
    ours = {name: exercise.reference for name, exercise in COURSE.exercises.items()}
    for choose in (False, True):
        yield Game(
            "Pente 19×19, with a choice" if choose else "Pente 19×19",
            Board(19, look="go"),
            placements=[rules.anywhere],
            captures=[rules.remove(ours["pairs"], choose)],
            endings=[ours["five_in_a_row"], rules.capture_target(10)],
        )
    captures = [rules.remove(lambda board, move: ours["captured_by"](board, move.end))]
    yield games.go(19).variant(name="Go 19×19", captures=captures, bans=[suicide, ko])
    ways = ours["approach"], ours["withdrawal"]
    either = rules.remove(lambda board, move: [way(board, move) for way in ways], choose=True)
    yield games.fanorona().variant(captures=[either])


def longest_wait(game: Game, bot: str) -> float:
    """For one move of the bot's, from positions early and late in a random game."""
    rng, state, longest = random.Random(7), game.start(), 0.0
    while not state.is_over and state.number <= 160:
        move = rng.choice([move for move in state.legal_moves() if move.path])
        if state.number % 20 == 0 and not state.is_mid_turn:
            table = play(state, bot)
            table.current()
            started = time.perf_counter()
            table.enter(move)
            replies = max(1, table.state.number - state.number - 1)
            longest = max(longest, (time.perf_counter() - started) / replies)
        state = state.play(move)
    return longest


def main() -> None:
    for game in _games():
        waits = (f"{bot} {longest_wait(game, bot):.2f} s" for bot in ("greedy", "search"))
        print(f"{game.name}, the longest wait (target: 1 s): {', '.join(waits)}.")
    for game in (games.morris(), games.fanorona()):
        (rate,) = paired_rates({"ours": partial(random_games, game, 5, 100)}, 9).values()
        print(f"{game.name}: {rate:,.0f} moves listed and played a second.")
