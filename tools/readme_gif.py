"""Make the README's picture of the four captures and a ko: python -m tools.readme_gif [PATH]"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from capture_tutorial import State, games
from capture_tutorial.core.move import move_along
from capture_tutorial.core.outcome import outcome
from capture_tutorial.drawing.animation import Animation
from capture_tutorial.drawing.motion import there_and_back
from capture_tutorial.drawing.painters.gif import Shot
from capture_tutorial.drawing.scene import motion_into, scene_of

CAPTURES = [
    (games.simple(), "..... ...O. .XO.. ..... X....", "B3-C3", "Step onto an enemy to remove it."),
    (games.hop(), "....O ..... .XO.. ..... X....", "B3-D3", "Jump over an enemy to remove it."),
    (
        games.surround(),
        "..O.. ..... XOOO. ....X .....",
        "E2-E3",
        "Close both ends of a line to convert it.",
    ),
    (
        games.full_surround(),
        "O.... .XXX. .XO.X .XXX. .....",
        "E3-D3",
        "Hold all eight cells around it to convert it.",
    ),
]
KO = "..... .XO.. XO.O. .XO.. ....."


def shot(state: State, caption: str, seconds: float) -> Shot:
    motion = motion_into(state)
    slowly = replace(motion, pace=2) if motion else None
    return Shot(replace(scene_of(state), caption=caption, motion=slowly), seconds)


def shots() -> Iterator[Shot]:
    for game, rows, move, words in CAPTURES:
        state, caption = game.start(rows.replace(" ", "\n")), f"{game.name}\n{words}"
        yield shot(state, caption, 1)
        yield shot(state.play(move), caption, 1.5)
    state = games.go(5).start(KO.replace(" ", "\n"))
    caption = "Go\nTake a stone's last liberty to remove it."
    yield shot(state, caption, 1)
    state = state.play("C3")
    yield shot(state, caption, 1.5)
    retake = motion_into(outcome(state, move_along(state.board.grid, tuple(state.taken))))
    assert retake
    caption = "Ko\nWhite may not bring the old board back."
    yield Shot(replace(scene_of(state), caption=caption), 0.8)
    refused = replace(there_and_back(retake), pace=1.5)
    yield Shot(replace(scene_of(state), caption=caption, motion=refused), 2.5)


if __name__ == "__main__":
    path = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "docs/captures.gif"
    Animation(list(shots())).save(path, overwrite=True)
    print(f"Wrote {path}: {path.stat().st_size // 1000} KB.")
