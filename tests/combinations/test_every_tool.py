"""Every game works with every tool. Each check knows its answer without the tool that it checks."""

import inspect
import pickle
import random
from unittest import mock

import pytest

import capture_tutorial
from capture_tutorial import (
    IllegalMove,
    animate,
    bots,
    classroom,
    load_game,
    opponent,
    play,
    playtest,
    review,
    rules,
    save_game,
    show,
    where_differ,
)
from capture_tutorial.core.referee import Referee
from capture_tutorial.panels.overlays import OVERLAYS
from capture_tutorial.projector.compare import Comparison
from capture_tutorial.syllabus.course import Contrast

from ..sharing.test_share import carried
from .made_up_games import some_way_in


def control(panel, label):
    return next(each for row in panel.current().controls for each in row if each.label == label)


def use(panel, label, *values):
    assert control(panel, label).enabled, label
    panel.act(control(panel, label).action, *values)
    assert panel.current().tone != "bad", panel.message


def story(state):
    return [
        (each.position, each.move, each.taken, each.captured) for each in state.history()
    ], state.result


def clicks_for(move):
    return [*move.path, *filter(None, [move.choice])]


def check_the_referee(state, rng):
    """The plain referee agrees, and the hands and the turn follow from the moves."""
    plain, hands, turn = state.game.refereed_by(Referee).start(), state.game.start().in_hand, ()
    for each in state.history()[1:]:
        before, plain = plain, plain.play(each.move)
        is_placed = len(each.move.path) == 1 and not before.board[each.move.end]
        if is_placed and state.game.in_hand:
            hands[before.to_play] -= 1
        turn = (*turn, each.move) if plain.to_play == before.to_play else ()
        assert (each.in_hand, each.turn) == (hands, turn)
    assert story(plain) == story(state) and {*plain.legal_moves()} == {*state.legal_moves()}
    assert all(str(move) in state.legal_moves() for move in state.legal_moves())
    if state.game.name == "Made up" or state.game.recipe:  # the others have local functions
        assert story(pickle.loads(pickle.dumps(state))) == story(state)


def check_bots(state, rng):
    afters = {move: state.play(move) for move in state.legal_moves()}
    for name in bots.__all__:
        kind = getattr(bots, name)
        bot = kind(0, playouts=5) if kind is bots.TreeSearch else kind(0)
        assert bot(state) in afters
    if any(after.winner == state.to_play for after in afters.values()):
        assert afters[bots.TreeSearch(0, playouts=5)(state)].winner == state.to_play


def check_overlays(state, rng):
    scenes = {name: play(state, overlays=name).current() for name in OVERLAYS}
    assert all(frame.tone != "bad" for frame in scenes.values())
    ends = {move.end for move in state.legal_moves() if move.path}
    assert scenes["legal moves"].scenes[0].marks.get("move", set()) == ends
    looks_back = {rules.ko, rules.positional_superko, rules.situational_superko} & {
        *state.game.bans
    }
    if not looks_back:
        endless, threatened = state.game.variant(endings=[]), set()
        for player in "XO":
            fresh = endless.start(state.board, player, state.in_hand)
            for move in fresh.legal_moves():
                threatened |= fresh.play(move).taken & state.board.pieces(opponent(player))
        assert scenes["threatened"].scenes[0].marks.get("capture", set()) == threatened


def check_play(state, rng):
    """Clicks make any move. Undo takes back a move that is half made, and then the one before."""
    moves = sorted(state.legal_moves(), key=lambda move: (len(clicks_for(move)), rng.random()))
    for move in {moves[0], moves[-1]}:
        table, clicks = play(state), clicks_for(move)
        if move.is_pass:
            use(table, "Pass")
        for point in [*clicks, *clicks[-1:]]:  # a move that could go on ends with a second click
            if table.state is state:
                table.click(point)
        assert table.state.move is move, table.message
        use(table, "Undo")
        assert table.state is state
        use(table, "Redo")
        assert table.state.position == state.play(move).position
    if (move := moves[-1]).choice:
        table = play(state.previous)
        table.enter(state.move)
        table.enter(move.plain)
        table.undo()
        assert table.state.number == state.number


def check_save_game(state, rng):
    save_game(resigned := state.resigned_by(rng.choice("XO")), "a.game", overwrite=True)
    assert story(load_game("a.game", state.game)) == story(resigned)
    save_game(state, "a.game", overwrite=True)
    mended = state.game.variant(captures=[], extra_turns=[], bans=[rules.captures_only])
    for game in (state.game, mended):
        use(table := play(game), "Open")
        use(table, "Open", "a.game")
        shown = [(each.position, str(each.move)) for each in table.state.history()]
        assert shown == [(each.position, str(each.move)) for each in state.history()]
    assert table.state.game.bans == mended.bans


def check_classroom(state, rng):
    """The editor carries the position, by its buttons and by its diagram."""
    for is_typed in (False, True):
        room = classroom(state)
        for step in [("More",), ("Tools", True), ("Edit",)]:
            use(room, *step)
        if is_typed:
            text = control(room, "Diagram").value
            use(room, "Clear")
            use(room, "Diagram", text)
        use(room, "Play from here")
        assert room.state.position == state.position._replace(turn=())


def check_compare(state, rng):
    move = rng.choice(state.legal_moves())
    forbidding = state.game.variant(bans=[*state.game.bans, lambda after: after.move is move])
    for other, parts in ((state.game, False), (forbidding, not move.is_pass)):
        panel = Comparison(
            Contrast(("left", "right"), state.game, other, state.game.board.to_text(), "")
        )
        panel.act(panel.begin_at, state)
        use(panel, "Move", move)
        assert ("They part" in panel.current().status) == parts


def check_review(state, rng):
    viewer = review(state)
    for each in state.history():
        viewer.go_to(each.number)
        assert viewer.current().scenes[0].board == each.board and viewer.current().tone != "bad"


def check_animate(state, rng):
    assert [shot.scene.board for shot in animate(state)._shots] == [
        s.board for s in state.history()
    ]


def check_show(state, rng):
    x, o = state.in_hand.values()
    hands = f"In hand: {state.board.sides[0]} {x}, {state.board.sides[1]} {o}"
    assert (hands in repr(show(state))) == bool(x or o)


def check_playtest(state, rng):
    def first(now):
        return now.legal_moves()[0]

    end = state
    while not end.is_over and end.number < state.number + 15:
        end = end.play(first(end))
    report = playtest(state, 1, first, max_moves=15)
    assert report.lengths == [end.number - state.number]
    assert report.outcomes == {end.winner or ("draw" if end.is_over else "cut off"): 1}


def check_where_differ(state, rng):
    """What is planted is a ban on the fourth move of a game, which no single position shows."""
    game = state.game
    planted = game.variant(bans=[*game.bans, lambda after: after.number == 4])
    assert where_differ(game, game.variant(bans=game.bans), tries=2) is None
    if found := where_differ(game, planted, tries=20):
        one, other = (
            each.start(found.board, found.to_play, found.in_hand) for each in (game, planted)
        )
        for move in found.moves[:-1]:
            one, other = one.play(move), other.play(move)
        assert {story_after(each, found.moves[-1]) for each in (one, other)} != {
            story_after(one, found.moves[-1])
        }
    else:
        assert not all(has_a_fourth_move(game, rng) for _ in range(20))


def has_a_fourth_move(game, rng):
    state = game.start()
    while state.number < 3 and not state.is_over:
        state = state.play(rng.choice(state.legal_moves()))
    return any(move.path for move in state.legal_moves())


def story_after(state, move):
    try:
        after = state.play(move)
    except IllegalMove:
        return None
    return after.position, after.result


def check_share(state, rng):
    """Without the page's Python, which is the same for every game."""
    with mock.patch("capture_tutorial.sharing.runtime.for_a_game", lambda: {"licences": ""}):
        capture_tutorial.share(state, "shared.html", "random", overwrite=True)
    _, copy, _ = carried("shared.html")
    assert (copy.position, copy.legal_moves()) == (state.position, state.legal_moves())


def tools():
    """The package's functions that take a game or a state. One with no check of its own is run."""
    for name in capture_tutorial.__all__:
        if inspect.isfunction(tool := getattr(capture_tutorial, name)):
            first = next(iter(inspect.signature(tool).parameters.values()), None)
            if first and "State" in str(first.annotation) and f"check_{name}" not in globals():
                yield pytest.param(lambda state, rng, tool=tool: repr(tool(state)), id=name)


CHECKS = [check for name, check in list(globals().items()) if name.startswith("check_")]
SEEDS = [range(8, 20), pytest.param([*range(8), *range(20, 160)], marks=pytest.mark.sweep)]


@pytest.mark.parametrize("seeds", SEEDS, ids=["some", "many"])
@pytest.mark.parametrize("check", [*CHECKS, *tools()])
def test_every_game_works_with_every_tool(check, seeds):
    for seed in seeds:
        state = some_way_in(seed)
        try:
            check(state, random.Random(seed))
        except Exception as error:
            moves = " ".join(str(each.move) for each in state.history()[1:])
            error.add_note(f"Seed {seed}: {vars(state.game)}\nAfter {moves}:\n{state!r}")
            raise
