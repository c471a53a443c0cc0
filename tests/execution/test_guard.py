import builtins
import io
import itertools
import pdb
import subprocess
import sys
import time

import numpy as np
import pytest

from capture_tutorial import Board
from capture_tutorial.execution import tracer
from capture_tutorial.execution.guard import (
    Endless,
    Printed,
    describe,
    guarded,
    is_guarding,
    line_at_fault,
)

from .runaways import DOUBLINGS, REFUSED, RUNAWAYS, function

WORDS = {
    "loop": "never ends",
    "recursion": "endless recursion",
    "memory": "too much memory",
    "input": "input()",
    "exit": "exit()",
}
COUNT = "n = 0\nfor i in range(1000):\n    n += i\nreturn n"


def run(f, seconds=1.5, *lines, **options):
    with guarded(Printed(), seconds, *lines, **options):
        return f()


def stop_of(f, *limits):
    with pytest.raises(Endless) as caught:
        run(f, *limits)
    return caught.value


@pytest.fixture(autouse=True)
def no_suspects():
    tracer.SUSPECTS.clear()
    yield
    tracer.SUSPECTS.clear()


def surroundings():
    streams = sys.stdout, sys.stderr, builtins.input
    return *streams, sys.exit, time.sleep, sys.gettrace(), sys.getrecursionlimit(), is_guarding()


@pytest.mark.parametrize(("body", "kind"), RUNAWAYS)
def test_a_runaway_is_stopped_and_named(body, kind):
    before, f = surroundings(), function(body)
    stop = stop_of(f, 0.02 if kind == "loop" else 5)
    assert stop.kind == kind and WORDS[kind] in describe(stop)
    assert line_at_fault(stop).splitlines()[-1].strip() in body
    assert surroundings() == before and sys.exc_info() == (None, None, None)
    f.__globals__.clear()
    f.__dict__.clear()


@pytest.mark.parametrize(("body", "kind"), REFUSED)
def test_input_and_exit_are_refused_when_work_is_not_counted(body, kind):
    before = surroundings()
    assert stop_of(function(body), None).kind == kind
    assert surroundings() == before


def test_the_exit_of_ipython_is_not_called_but_the_users_own_is():
    calls = []

    class ZMQExitAutocall:
        def __call__(self):
            calls.append("exit")

    f = function("exit()", exit=ZMQExitAutocall())
    assert stop_of(f).kind == "exit" and not calls
    assert isinstance(f.__globals__["exit"], ZMQExitAutocall)
    assert run(function("return exit()", exit=lambda: "door")) == "door"


@pytest.mark.parametrize(
    "body", ["board.chains()", "np.sort(numbers)", "sleep(0.01)"], ids=["ours", "numpy", "sleep"]
)
def test_a_loop_whose_work_lies_elsewhere_is_stopped(body):
    scope = {"board": Board(9, 9), "np": np, "numbers": np.arange(1e5), "sleep": time.sleep}
    stop = stop_of(function(f"while True:\n    {body}", **scope), 0.05)
    assert stop.kind == "loop" and "In f, line" in line_at_fault(stop)


def test_a_doubling_string_is_stopped_below_100_mb():
    f = function(DOUBLINGS[6])
    stop_of(f)
    assert len(f.__globals__.pop("s")) < 100e6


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
    assert run(function(COUNT), 1) == 499_500


def test_waiting_costs_nothing():
    f = function("for _ in range(4):\n    wait(0.1)\nreturn 1", wait=time.sleep)
    assert run(f, 0.001) == 1


def test_the_limit_on_lines_is_exact_to_a_turn_of_the_loop():
    assert run(function(COUNT), 9, 2003) == 499_500
    assert stop_of(function(COUNT), 9, 1990).kind == "loop"


def test_a_finally_block_runs_when_a_loop_is_stopped():
    done = []
    stop_of(function("try:\n    while True: x = 1\nfinally:\n    done.append(1)", done=done), 0.01)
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
            run(function("while True: pass"), 0.01)
        except Endless:
            seen.append(is_guarding())
        while True:
            pass

    assert stop_of(outer, 9, 500).kind == "loop"
    assert seen == [499_500, True] and not is_guarding()


@pytest.mark.parametrize("body", ["pass", "time.sleep(0.01)"])
def test_an_inner_block_without_a_budget_leaves_the_outer_one_in_force(body):
    f = function(f"while True: {body}", time=time)
    assert stop_of(lambda: run(f, None), 0.02).kind == "loop"


def test_a_listener_hears_the_users_calls_lines_and_returns():
    heard = []
    f = function("import json\nreturn json.dumps(1)")
    run(f, None, on_line=lambda frame, event, arg: heard.append((event, frame.f_lineno, arg)))
    assert heard == [("call", 1, None), ("line", 2, None), ("line", 3, None), ("return", 3, "1")]


def test_a_listener_that_raises_ends_the_code():
    def enough(frame, event, arg):
        if frame.f_lineno == 4:
            raise LookupError

    with pytest.raises(LookupError):
        run(function("while True:\n    try:\n        x = 1\n    except: pass"), on_line=enough)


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
        "from capture_tutorial.search.guard import *\n"
        "def f(n):\n    breakpoint()\n    return n\n"
        "with guarded(Printed(), 1), guarded(Printed(), 1): answer = f(21)\n"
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
        stop = stop_of(f, 0.01)
        after = sys.gettrace()
    finally:
        sys.settrace(earlier)
    assert stop.kind == "loop" and lines == {2, 3, 4} and after is tracer
