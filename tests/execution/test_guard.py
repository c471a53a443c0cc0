import builtins
import io
import itertools
import pdb
import signal
import subprocess
import sys
import threading
import time
import traceback
from types import SimpleNamespace

import numpy as np
import pytest
from IPython.core.autocall import ZMQExitAutocall

from capture_tutorial import Board
from capture_tutorial.execution import guard, tracer
from capture_tutorial.execution.errors import Stopped, describe, line_at_fault
from capture_tutorial.execution.guard import is_guarding

from .runaways import DOUBLINGS, RUNAWAYS, function

WORDS = {
    "loop": "never ends",
    "recursion": "endless recursion",
    "memory": "too much memory",
    "input": "input()",
    "exit": "exit()",
}
COUNT = "n = 0\nfor i in range(1000):\n    n += i\nreturn n"


def run(f, steps=3_000_000, **options):
    return guard.run(f, max_steps=steps, **options).unwrap()


def stop_of(f, *steps):
    with pytest.raises(Stopped) as caught:
        run(f, *steps)
    return caught.value


@pytest.fixture(autouse=True)
def no_suspects():
    tracer.SUSPECTS.clear()
    yield
    tracer.SUSPECTS.clear()


def surroundings():
    streams = sys.stdout, sys.stderr, builtins.input
    streams += (signal.getsignal(signal.SIGINT),)
    return *streams, sys.exit, time.sleep, sys.gettrace(), sys.getrecursionlimit(), is_guarding()


@pytest.mark.parametrize(("body", "kind"), RUNAWAYS)
def test_a_runaway_is_stopped_and_named(body, kind):
    before, f = surroundings(), function(body)
    stop = stop_of(f, 40_000 if kind == "loop" else 10_000_000)
    assert stop.kind == kind and WORDS[kind] in describe(stop)
    assert line_at_fault(stop).splitlines()[-1].strip() in body
    assert surroundings() == before and sys.exc_info() == (None, None, None)
    f.__globals__.clear()
    f.__dict__.clear()


def test_the_exit_of_ipython_is_not_called_but_the_users_own_is():
    calls = []

    shell = SimpleNamespace(ask_exit=lambda: calls.append("exit"))
    f = function("exit()", exit=ZMQExitAutocall(shell))
    assert stop_of(f).kind == "exit" and not calls
    assert run(function("return exit()", exit=lambda: "door")) == "door"


@pytest.mark.parametrize(
    "body", ["board.chains()", "np.sort(numbers)", "sleep(0.01)"], ids=["ours", "numpy", "sleep"]
)
def test_a_loop_whose_work_lies_elsewhere_is_stopped(body):
    scope = {"board": Board(9, 9), "np": np, "numbers": np.arange(1e5), "sleep": time.sleep}
    stop = stop_of(function(f"while True:\n    {body}", **scope), 100_000)
    assert stop.kind in ("loop", "slow") and "In f, line" in line_at_fault(stop)


def test_a_doubling_string_is_stopped_below_100_mb():
    f = function(DOUBLINGS[6])
    stop_of(f)
    assert len(f.__globals__.pop("s")) < 100e6


def test_steady_growth_is_stopped():
    f = function("kept = []\nwhile True:\n    kept.append(b'x' * (10_000 + len(kept)))")
    assert stop_of(f, 200_000).kind == "memory"


def test_a_global_that_doubles_grows_no_further_at_the_next_try():
    f = function("global s\nwhile True:\n    s += s", s="x")
    assert [stop_of(f).kind for _ in range(2)] == ["memory"] * 2
    assert len(f.__globals__.pop("s")) < 100e6


def test_a_value_that_was_large_already_is_no_fault():
    f = function("for _ in range(50_000):\n    n = len(big)\nreturn n", big=bytes(60_000_000))
    assert run(f) == 60_000_000


def test_time_on_the_clock_costs_nothing(monkeypatch):
    hours = itertools.count(step=3600)
    monkeypatch.setattr(tracer, "perf_counter", lambda: next(hours))
    assert run(function(COUNT)) == 499_500


def test_waiting_costs_nothing():
    f = function("for _ in range(4):\n    wait(0.1)\nreturn 1", wait=threading.Event().wait)
    assert run(f, 2000) == 1


def test_the_limit_on_steps_is_exact_to_a_turn_of_the_loop():
    assert run(function(COUNT), 2003) == 499_500
    assert stop_of(function(COUNT), 1990).kind == "loop"


def test_a_finally_block_runs_when_a_loop_is_stopped():
    done = []
    stop_of(
        function("try:\n    while True: x = 1\nfinally:\n    done.append(1)", done=done), 20_000
    )
    assert done == [1]


def test_a_flood_fill_of_the_largest_board_passes_from_deep_in_the_stack():
    fill = function(
        "seen = set()\n"
        "def walk(r, c):\n"
        "    if (r, c) in seen or not (0 <= r < 25 and 0 <= c < 25):\n"
        "        return 0\n"
        "    seen.add((r, c))\n"
        "    return 1 + sum([walk(r + a, c + b) for a, b in [(1, 0), (-1, 0), (0, 1), (0, -1)]])\n"
        "return walk(0, 0)"
    )

    def deep(levels):
        return deep(levels - 1) if levels else run(fill)

    assert deep(700) == 625


def test_an_inner_block_has_its_own_budget_and_the_outer_one_resumes():
    seen = []

    def outer():
        seen.append(run(function(COUNT)))
        try:
            run(function("while True: pass"), 20_000)
        except Stopped:
            seen.append(is_guarding())
        while True:
            pass

    assert stop_of(outer, 2000).kind == "loop"
    assert seen == [499_500, True] and not is_guarding()


def test_a_generator_is_run_under_the_guard():
    assert run(function("yield 1\nyield 2")) == [1, 2]
    assert stop_of(function("yield 1\nwhile True: pass"), 1000).kind == "loop"


def test_our_own_work_takes_no_steps():
    assert guard.run(Board(9).put("A1", "X").chains).steps == 0


def test_a_listener_hears_the_users_calls_lines_and_returns_and_their_library_calls():
    heard = []
    f = function("board.rows\nreturn 1", board=Board(2))
    run(f, listener=lambda frame, event, arg: heard.append((event, frame.f_code.co_name, arg)))
    assert heard == [
        ("call", "f", None),
        ("line", "f", None),
        ("library", "rows", None),
        ("line", "f", None),
        ("return", "f", 1),
    ]


def test_stop_at_any_call_in_the_guard_leaves_everything_as_it_was(capsys):
    """Each call and return in the guard's own code is interrupted in turn, by the profile hook."""
    f, before = function("print(1)\nreturn sleep(0)", sleep=time.sleep), surroundings()
    interrupted = 0
    for moment in itertools.count():
        countdown = itertools.count(moment, -1)

        def interrupt(frame, event, arg, countdown=countdown):
            if event == "c_call":  # Python looks for a signal after a call, and not before it
                return
            if "execution" in frame.f_code.co_filename and frame.f_code.co_filename != __file__:
                if next(countdown) == 0:
                    raise KeyboardInterrupt

        try:
            sys.setprofile(interrupt)
            guard.run(f)
            sys.setprofile(None)
        except KeyboardInterrupt:
            interrupted += 1
        assert surroundings() == before and f.__globals__["sleep"] is time.sleep, moment
        if next(countdown) >= 0:
            break
    assert interrupted == moment > 50


def test_a_bare_except_does_not_swallow_stop():
    with pytest.raises(KeyboardInterrupt):
        guard.run(function("while True:\n    try: raise KeyboardInterrupt\n    except: pass"))


@pytest.fixture
def interruptible():
    """A shell starts a background job with Ctrl+C ignored, and the tests may run in one."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("interruptible")
@pytest.mark.parametrize("moment", range(1, 8))
def test_stop_that_arrives_inside_the_tracer_does_not_turn_it_off(moment, monkeypatch):
    """The tracer reads the clock at each line, and here that is when the signal comes."""
    countdown, rounds = itertools.count(moment + 1, -1), []

    def clock():
        if next(countdown) == 0:
            signal.raise_signal(signal.SIGINT)
        return 0

    monkeypatch.setattr(tracer, "perf_counter", clock)
    body = "while len(rounds) < 1000:\n    try:\n        rounds.append(1)\n    except: pass"
    with pytest.raises(KeyboardInterrupt):
        guard.run(function(body, rounds=rounds))
    assert len(rounds) < 10


def test_stop_in_a_deep_recursion_has_a_short_traceback():
    body = "global depth\ndepth += 1\nif depth == 900: raise KeyboardInterrupt\nreturn f()"
    with pytest.raises(KeyboardInterrupt) as caught:
        guard.run(function(body, depth=0))
    assert len("".join(traceback.format_exception(caught.value)).splitlines()) < 20
    assert len(traceback.extract_tb(caught.value.__traceback__)) < 5


def test_a_loop_that_only_the_clock_stops_is_called_slow(monkeypatch):
    clock = itertools.count()
    monkeypatch.setattr(tracer, "_processor_time", lambda: next(clock))
    stop = stop_of(function("for _ in range(10**6):\n    np.ones(1000).sum()", np=np))
    assert "too slow" in describe(stop) and "never ends" not in describe(stop)


@pytest.mark.skipif(sys.version_info < (3, 14), reason="earlier Pythons refuse the def itself")
def test_an_annotation_may_name_something_that_does_not_exist():
    from capture_tutorial import Game, check, rules, where_differ

    exec(
        "def hops(board: Board, start: Spot):\n    return rules.hops(board, start)",
        scope := {"rules": rules},
    )
    assert check(scope["hops"], "return")
    assert Game("Hop", "XO.", moves=[scope["hops"]]).start().legal_moves()
    assert where_differ(scope["hops"], rules.hops, tries=20) is None


@pytest.mark.parametrize("ends_first", [0, 1])
def test_runs_that_overlap_on_two_threads_keep_their_own_output(ends_first, capsys):
    before, printed = surroundings(), {}
    began, may_end = ([threading.Event(), threading.Event()] for _ in range(2))

    def work(n):
        body = "began.set()\nmay_end.wait()\nprint(n)"
        printed[n] = guard.run(function(body, n=n, began=began[n], may_end=may_end[n])).printed

    threads = [threading.Thread(target=work, args=[n], daemon=True) for n in range(2)]
    for n, thread in enumerate(threads):
        thread.start()
        assert began[n].wait(60)
    print("meanwhile")
    for n in (ends_first, 1 - ends_first):
        may_end[n].set()
        threads[n].join()
    assert printed == {0: "0\n", 1: "1\n"} and capsys.readouterr().out == "meanwhile\n"
    assert surroundings() == before


def test_a_stand_in_that_the_kernel_puts_back_passes_input_on(monkeypatch):
    """A kernel saves `input` as a cell begins, and restores it as the cell ends."""
    monkeypatch.setattr(builtins, "input", real := lambda: "typed")
    builtins.input = run(function("return input"))
    assert input() == "typed"
    run(function("pass"))
    assert builtins.input is real


def test_a_listener_that_raises_ends_the_code():
    def enough(frame, event, arg):
        if frame.f_lineno == 4:
            raise LookupError

    with pytest.raises(LookupError):
        run(function("while True:\n    try:\n        x = 1\n    except: pass"), listener=enough)


def test_a_breakpoint_set_beforehand_is_hit(monkeypatch):
    f, said = function(COUNT), io.StringIO()
    debugger = pdb.Pdb(stdin=io.StringIO("b <cell>:5\nc\np n\ncl 1\nc\n"), stdout=said)
    debugger.use_rawinput, debugger.nosigint = False, True
    monkeypatch.setattr(debugger, "lookupmodule", lambda name: name)
    earlier = sys.gettrace()
    try:
        assert debugger.runcall(run, f) == 499_500
    finally:
        debugger.clear_all_breaks()
        sys.settrace(earlier)
    assert "(Pdb) 499500" in said.getvalue()


def test_breakpoint_gets_the_screen_and_the_keyboard():
    program = (
        "from capture_tutorial.execution.guard import *\n"
        "def f(n):\n    breakpoint()\n    return n\n"
        "answer = run(run, f, 21).value.value\n"
        "print('answer', answer, is_guarding())"
    )
    done = subprocess.run(
        [sys.executable, "-c", program], input="p n * 2\nc\n", text=True, capture_output=True
    )
    assert "(Pdb) 42" in done.stdout and "answer 21 False" in done.stdout


def test_another_trace_function_misses_nothing_and_a_loop_still_stops():
    f, lines, earlier = function("n = 0\nwhile True:\n    n += 1"), set(), sys.gettrace()

    def tracer(frame, event, arg):
        if frame.f_code.co_filename == "<cell>" and event == "line":
            lines.add(frame.f_lineno)
        return tracer

    sys.settrace(tracer)
    try:
        stop = stop_of(f, 20_000)
        after = sys.gettrace()
    finally:
        sys.settrace(earlier)
    assert stop.kind == "loop" and lines == {2, 3, 4} and after is tracer
