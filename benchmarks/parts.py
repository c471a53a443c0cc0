"""Games put together from parts, which have no shortcut, beside those that have one."""

import random
from functools import partial
from typing import Any

from capture_tutorial import Game, bots, games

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


def suicide(after: Any) -> str | None:
    """With `ko` below, the bans as a learner writes them in lessons 08 and 09."""
    board, liberties = after.board, set()
    for stone in set(board.chain(after.move.end)):
        for near in list(board.neighbours(stone)):
            if board[near] is None:
                liberties.add(near)
    return None if liberties else "That stone could not breathe."


def ko(after: Any) -> str | None:
    earlier = after.previous.previous
    return (
        "That would bring back the last board."
        if earlier and after.board == earlier.board
        else None
    )


def playouts(game: Game) -> int:
    bots.TreeSearch(0, playouts=20)(game.start())
    return 20


def main() -> None:
    lessons = games.go(7).variant(bans=[suicide, ko])
    rates = paired_rates(
        {"ours": partial(playouts, lessons), "built in": partial(playouts, games.go(7))}, 9
    )
    share = rates["ours"] / rates["built in"]
    print(f"Playouts under a learner's bans: {share:.0%} of the built-in Go's (target: 25%).")
    resize_minigo(9)
    ours = partial(random_games, from_parts(games.go(9)), 5, 9 * 9 * 1.2)
    rates = paired_rates({"ours": ours, "MiniGo": partial(minigo_random_games, 9)}, 9)
    print(f"Go 9×9 from parts: {rates['ours'] / rates['MiniGo']:.2f} of MiniGo (target: 2).")
    for game in (games.checkers(), games.reversi()):
        rivals = {"ours": from_parts(game), "shortcut": game}
        rates = paired_rates({k: partial(random_games, v, 5, 200) for k, v in rivals.items()})
        print(f"{game.name} from parts: {rates['ours'] / rates['shortcut']:.1%} of its shortcut.")
