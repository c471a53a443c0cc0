"""The games, held against other engines, published counts and reported cases."""

import json
import os
import random

import pytest

from capture_tutorial import Board, games, rules

from ..positions import names, refusal
from ..programs import SHARED, library, needs_shared

pytestmark = pytest.mark.slow

GNUGO_MOVES = int(os.environ.get("GNUGO_MOVES", 4000))
KO_FLAGS = {
    "none": "--no-ko",
    "simple": "--simple-ko",
    "positional": "--positional-superko",
    "situational": "--situational-superko",
}


@pytest.mark.parametrize("ko", KO_FLAGS)
def test_go_agrees_with_gnu_go(gnugo, ko):
    ask, rng, played = gnugo(KO_FLAGS[ko]), random.Random(ko), 0
    while played < GNUGO_MOVES:
        size = rng.choice([2, 2, 3, 3, 3, 4, 4, 5, 7, 9, 9, 13, 19])
        state = games.go(size, ko=ko).start()
        ask(f"boardsize {size}")
        ask("clear_board")
        while not state.is_over and state.number < min(450, 20 * size):
            colour = "black" if state.to_play == "X" else "white"
            assert names(state.legal_moves()) == sorted(
                [*ask(f"all_legal {colour}").split(), "pass"]
            )
            state = state.play(move := rng.choice(state.legal_moves()))
            ask(f"play {colour} {move}")
            played += 1
            for player, colour in (("X", "black"), ("O", "white")):
                assert state.board.pieces(player) == set(ask(f"list_stones {colour}").split())
                assert state.captured[player] == int(ask(f"captures {colour}"))


def sequences(state, depth):
    moves = state.legal_moves()
    return len(moves) if depth == 1 else sum(sequences(state.play(m), depth - 1) for m in moves)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "published"),
    [
        (games.reversi(), [4, 12, 56, 244, 1396, 8200, 55092, 390216]),
        (games.checkers(), [7, 49, 302, 1469, 7361, 36768, 179740, 845931]),
    ],
)
@pytest.mark.parametrize("deepest", [6, pytest.param(8, marks=pytest.mark.sweep)])
def test_the_number_of_move_sequences(game, published, deepest):
    counts = [sequences(game.start(), depth) for depth in range(1, deepest + 1)]
    assert counts == published[:deepest]
    assert sequences(game.variant(bans=game.bans).start(), 4) == published[3]  # with no shortcut


def whole_moves(theirs, name_stops, stops=()):
    """OpenSpiel's moves by our names, with each multi-jump joined up."""
    found = {}
    for action in theirs.legal_actions():
        child, route = (
            theirs.child(action),
            stops[:-1] + name_stops(theirs.action_to_string(action)),
        )
        if child.current_player() == theirs.current_player():
            found |= whole_moves(child, name_stops, route)
        else:
            found["-".join(route)] = child
    return found


def othello_stops(text):  # OpenSpiel counts Reversi's rows from the top
    return (text if text == "pass" else f"{text[0].upper()}{9 - int(text[1])}",)


def checkers_stops(text):
    return text[:2].upper(), text[2:].upper()


@pytest.mark.parametrize(
    ("game", "name", "stops"),
    [
        (games.reversi(), "othello", othello_stops),
        (games.checkers().variant(endings=[rules.quiet_limit(40)]), "checkers", checkers_stops),
    ],
)
def test_random_games_match_openspiel(game, name, stops):
    peer = library("pyspiel").load_game(name)
    for seed in range(200):
        rng, ours, theirs = random.Random(seed), game.start(), peer.new_initial_state()
        while not theirs.is_terminal():
            moves = whole_moves(theirs, stops)
            assert names(ours.legal_moves()) == sorted(moves), ours
            move = rng.choice(sorted(moves))
            ours, theirs = ours.play(move), moves[move]
        assert ours.is_over and ours.winner == {1: "X", -1: "O", 0: None}[theirs.returns()[0]]


@needs_shared
def test_the_reported_cases():
    cases = json.loads((SHARED / "cases/cases.json").read_text())
    assert cases
    for case in cases:
        game, expect = getattr(games, case["game"])(**case["options"]), case["expect"]
        state = game.start("\n".join(case["diagram"]), case["to_play"])
        for move in case["moves"][: -1 if expect["refused"] else None]:
            state = state.previous if move == "undo" else state.play(move)
        if expect["refused"]:
            assert refusal(state, case["moves"][-1]).reason == expect["refused"], case["id"]
        assert state.board == Board.from_text("\n".join(expect["diagram"])), case["id"]
        assert state.captured == expect["captured"], case["id"]
        if "legal_next" in expect:
            assert names(state.legal_moves()) == sorted(expect["legal_next"])
