import copy
import multiprocessing
import operator
import pickle
import random
from concurrent.futures import ProcessPoolExecutor

import pytest

from capture_tutorial import Game, IllegalMove, RuleError, bots, games, rules, sgf

from ..positions import KO, names, refusal

COPIES = [copy.copy, copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))]


def long_go(moves):
    state, rng = games.go(5).start(), random.Random(0)
    while state.number < moves:
        options = state.legal_moves()
        state = state.play(rng.choice(options[:-1] or options))
    return state


def told(state):
    return [(s.board, s.to_play, s.move, s.taken, s.captured, s.number) for s in state.history()]


@pytest.mark.parametrize("again", COPIES)
@pytest.mark.parametrize("name", games.__all__)
def test_every_ready_game_plays_the_same_after_copying(name, again):
    game, bot = getattr(games, name)(), bots.Random(0)
    ours, theirs = game.start(), again(game).start()
    assert type(theirs.game.referee) is type(game.referee)
    while not ours.is_over and ours.number < 60:
        assert names(ours.legal_moves()) == names(theirs.legal_moves())
        move = bot(ours)
        ours, theirs = ours.play(move), theirs.play(move)
    assert (told(again(theirs)), again(theirs).result) == (told(ours), ours.result)


@pytest.mark.slow
@pytest.mark.parametrize("again", COPIES)
def test_a_game_and_its_record_copy_at_any_length(again):
    state = long_go(3000)
    assert told(again(state)) == told(state)
    record = sgf.loads(sgf.dumps(state))
    assert told(again(record).steps[-1].state) == told(again(record.steps[-1]).state) == told(state)


def test_a_step_keeps_its_variation_and_a_state_its_ko():
    record = sgf.loads("(;SZ[5];B[aa](;W[bb])(;W[cc](;B[dd])(;B[ee]C[here])))")
    step = record.steps[1].variations[1].variations[1]
    assert COPIES[2](step).comment == "here"
    assert refusal(COPIES[2](games.go().start(KO).play("C2")), "B2").reason == "ko"


def test_a_process_pool_takes_states_and_sends_errors_home():
    faulty = Game("Faulty", "X.O", [rules.anywhere], effects=[operator.is_])
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(long_go(300).play, "pass").result().number == 301
        with pytest.raises(IllegalMove) as caught:
            pool.submit(games.go().start(KO).play("C2").play, "B2").result()
        assert (caught.value.reason, caught.value.points) == ("ko", {"B2", "C2"})
        with pytest.raises(RuleError, match="returned False"):
            pool.submit(faulty.start().play, "A1-B1").result()


@pytest.mark.parametrize("again", COPIES)
def test_a_copied_state_keeps_its_records_players_result_and_dead_stones(again):
    record = sgf.loads("(;SZ[3]PB[Ann]PW[Bo]RE[B+R];B[bb];W[aa];B[];W[]TB[aa])")
    text = sgf.dumps(again(record.steps[-1].state))
    assert all(part in text for part in ("PB[Ann]", "PW[Bo]", "RE[B+R]", "TB[aa]"))
