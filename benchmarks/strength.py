"""Tree search against the greedy bot, and how long the board's opponent thinks."""

import time

from capture_tutorial import Game, bots, games, play, playtest, rules

RAID = Game(
    "Raid",
    "OOOO\n....\n....\nXXXX",
    moves=[rules.slides],
    captures=[rules.remove(rules.flanked)],
    endings=[rules.capture_target(1)],
)


def main(count: int = 100) -> None:
    for game in (games.first_capture(7), RAID):
        wins = playtest(game, count, (bots.by_name(0)["search"], "greedy")).wins[0]
        print(
            f"The board's search won {wins} of {count} against greedy at {game.name} (target: 70%)."
        )
    for game, move in ((games.go(19), "D4"), (games.checkers(), "A3-B4"), (games.hop(), "B1-B2")):
        table, started = play(game, "search"), time.perf_counter()
        table.enter(move)
        print(
            f"The board's opponent answered in {time.perf_counter() - started:.2f} s at "
            f"{game.name}."
        )
