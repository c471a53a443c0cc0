"""Games put together from parts, which have no shortcut, beside those that have one."""

import random
from functools import partial

from capture_tutorial import Game, games

from .engine import minigo_random_games, resize_minigo
from .timing import paired_rates


def from_parts(game: Game) -> Game:
    return game.variant(bans=game.bans)


def random_games(game: Game, count: int, longest: float) -> int:
    """List the legal moves and play one, never a pass that is not forced."""
    rng, played = random.Random(1), 0
    for _ in range(count):
        state = game.start()
        while state.number < longest and (moves := state.legal_moves()):
            choices = len(moves) - moves[-1].is_pass
            state = state.play(moves[rng.randrange(choices or 1)])
            played += 1
    return played


def main() -> None:
    resize_minigo(9)
    ours = partial(random_games, from_parts(games.go(9)), 5, 9 * 9 * 1.2)
    rates = paired_rates({"ours": ours, "MiniGo": partial(minigo_random_games, 9)}, 9)
    print(f"Go 9×9 from parts: {rates['ours'] / rates['MiniGo']:.2f} of MiniGo (target: 0.75).")
    for game in (games.checkers(), games.reversi()):
        rivals = {"ours": from_parts(game), "shortcut": game}
        rates = paired_rates({k: partial(random_games, v, 3, 200) for k, v in rivals.items()}, 9)
        print(f"{game.name} from parts: {rates['ours'] / rates['shortcut']:.1%} of its shortcut.")
