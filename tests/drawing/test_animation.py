import base64
import io
import random

import pytest
from PIL import Image, ImageChops, ImageSequence, ImageStat

from capture_tutorial import animate, games, sgf, show
from capture_tutorial.drawing.painters.png import paint
from tools import readme_gif


def frames(animation):
    file = io.BytesIO(base64.b64decode(animation._repr_mimebundle_()[0]["image/gif"]))
    return [frame.convert("RGB") for frame in ImageSequence.Iterator(Image.open(file))]


def shows(frame, state):
    """Whether no patch of the board differs from its still picture by more than a shade."""
    still = paint(show(state, "")._sheet())
    change = ImageChops.difference(frame.crop((0, 0, *still.size)), still)
    return max(high for _, high in ImageStat.Stat(change.reduce(8)).extrema) < 25


@pytest.mark.parametrize("game", [games.hop(), games.go(3), games.surround()], ids=repr)
def test_every_position_is_shown_in_order_with_motion_between(game):
    state, rng = game.start(), random.Random(1)
    while state.number < 3:
        state = state.play(rng.choice([move for move in state.legal_moves() if move.path]))
    seen = frames(animate(state))
    rest = iter(seen)
    assert all(any(shows(frame, step) for frame in rest) for step in state.history())
    assert not any(shows(seen[3], step) for step in state.history())


def test_a_stretch_of_a_record_runs_from_start_to_stop():
    record = sgf.loads("(;SZ[3];B[aa];C[no move];W[bb];B[cc];W[])")
    seen = frames(animate(record, 1, -2))
    assert shows(seen[0], record.steps[1].state) and shows(seen[-1], record.steps[4].state)


def test_states_that_do_not_follow_one_another_are_cut_between(tmp_path):
    states = [games.hop().start(), games.go(3).start().play("A1")]
    first, second = frames(animate(states))
    assert shows(first, states[0]) and shows(second, states[1])
    animate(states).save(tmp_path / "a.gif")
    with pytest.raises(FileExistsError):
        animate(states).save(tmp_path / "a.gif")
    with pytest.raises(ValueError, match=r"ends in \.gif"):
        animate(states).save(tmp_path / "a.png")


def test_bad_input_is_named():
    state = games.go(3).start().play("A1")
    for what in (games.go(), [], [state.board], "game.sgf"):
        with pytest.raises(TypeError, match="animate takes a state"):
            animate(what)
    with pytest.raises(ValueError, match="stop is 2, but the moves here run from 0 to 1"):
        animate(state, stop=2)
    with pytest.raises(ValueError, match="comes after"):
        animate(state, 1, 0)


def test_the_readme_shows_five_captures_and_ends_on_the_ko():
    scenes = [shot.scene for shot in readme_gif.shots()]
    taken = [len(scene.marks["captured"]) for scene in scenes[1:10:2]]
    assert taken == [1, 1, 3, 1, 1] and scenes[-1].marks["forbidden"]
