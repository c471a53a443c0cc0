"""The process that runs one notebook's code. It writes a line of JSON before and after each step.

It is started in a folder that holds copies of what the notebook may need.
"""

import ast
import contextlib
import inspect
import json
import linecache
import pickle
import sys
import time
from pathlib import Path
from typing import Any, Self, TextIO

import capture_tutorial

from ...checker.attempt import Attempt
from ...checker.calls.cases import Call
from ...checker.card import card_for
from ...checker.exercise import Exercise, Function
from ...checker.verdict import Check, Verdict
from ...execution.errors import describe, is_theirs
from ...execution.guard import CLICK, run
from ...execution.live import Live
from ...formats import atomic
from ...jupyter.calls import DEMONSTRATIONS, session, yours
from ...syllabus.material import NAME
from .steps import Instruction

_ACCIDENTS = {
    "endless": "It had to be stopped.",
    "none": "It ends without a return.",
    "print": "It prints its answer, and returns nothing.",
    "type": "It returns the wrong kind of value.",
    "changed": "It changes what it was given.",
}


class Ignored:
    """Does nothing when it is called. It replaces IPython's shell, and each of DEMONSTRATIONS."""

    def __call__(self, *_: object, **__: object) -> Self:
        return self

    def __getattr__(self, name: str) -> Self:
        if name.startswith("_"):
            raise AttributeError(name)
        return self

    __add__ = __call__  # pictures are put side by side with +


class _Log:
    def __init__(self, file: TextIO) -> None:
        self.file, self.last = file, 0.0

    def __call__(self, **event: Any) -> None:
        print(json.dumps(event), file=self.file, flush=True)
        self.last = time.monotonic()


class _Check(Check):
    """Writes to the log between calls, so that a slow answer is not taken for an endless one."""

    log: _Log

    def yours(self, call: Call) -> Attempt:
        if time.monotonic() - self.log.last > 1:
            self.log()
        return super().yours(call)


class Worker:
    def __init__(self, log: _Log) -> None:
        self.log, self.session = log, session()
        self.exercises = self.session.course.exercises
        self.scope: dict[str, Any] = {"__name__": "__main__", "get_ipython": Ignored()}
        self.scope["display"] = print
        self.written: dict[str, tuple[int, Function]] = {}  # each answer, and its cell
        self.failed: dict[str, Verdict | None] = {}  # None if an earlier process checked it

    def run(self, step: Instruction) -> None:
        filename, source = f"<cell {step.cell}>", step.source
        linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
        module = ast.Module([ast.parse(source).body[step.statement]], [])
        code = compile(module, filename, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
        error = run(exec, code, self.scope, max_steps=CLICK).error
        if error and step.kind == "run":
            self.log(error=describe(error))
        for name in self.exercises.keys() & code.co_names:
            function = self.scope.get(name)
            known = self.written.get(name, (0, None))[1]
            if callable(function) and function is not known and not _is_ours(function):
                self.written[name] = step.cell, function

    def stand_in(self, step: Instruction) -> None:
        """As in a notebook, functions that call an untouched rule get ours."""
        if self.exercises[step.name].rule and (rule := yours.live(step.name, self.scope)):
            self.scope.setdefault(step.name, rule)
            rule.stand_in()

    def check(self, step: Instruction) -> None:
        exercise = self.exercises[step.name]
        cell, function = self.written.get(step.name, (0, None))
        if not function or cell != step.cell or exercise.is_untouched(function):
            return
        if step.kind == "check again" and not self._may_have_changed(exercise, function):
            return
        # If `hops = yours.hops` came after it, its calls to itself must not reach ours.
        self.scope[step.name] = function
        check = _Check(exercise, function)
        check.log = self.log
        verdict = check.verdict()
        self.failed.pop(step.name, None)
        if not verdict:
            self.failed[step.name] = verdict
        card = card_for(exercise, verdict)
        detail = f"{card.note.text}\n{card.note.code}".strip()
        self.log(status=verdict.status, cause=_cause(verdict), detail=detail)
        if verdict.yours.accident == "endless":
            self.log(error=verdict.message)
        if verdict.call:
            self.log(svg=card.svg(), size=len(verdict.call[0].points))

    def _may_have_changed(self, exercise: Exercise, function: Function) -> bool:
        """Whether an answer failed, and might not fail in the same way now."""
        if (verdict := self.failed.get(exercise.name)) is None:
            return exercise.name in self.failed
        if not verdict.call:
            return False
        now = Check(exercise, function).yours(verdict.call)
        return not now.same_as(verdict.yours) or now.message != verdict.yours.message


def _is_ours(function: Function) -> bool:
    """`hops = yours.hops`, or a function from the package or the teacher's file, is no answer."""
    function = inspect.unwrap(function)
    if isinstance(function, Live | Ignored):
        return True
    if not inspect.isfunction(function):
        return False
    file = function.__code__.co_filename
    return file.startswith("<exercise") or Path(file).name == NAME or not is_theirs(file)


def _cause(verdict: Verdict) -> str:
    """Words that are the same for all who made this mistake, or "" if it has no name."""
    if verdict.finding and verdict.finding.cause:
        return verdict.finding.cause
    if verdict.yours.accident == "error":
        return f"It raises {verdict.yours.answer.__name__}."
    if verdict.status == "failed" and not verdict.call:
        return "It does not take the arguments that it is given."
    return _ACCIDENTS.get(verdict.yours.accident, "")


def _share_calls(exercise: Exercise, folder: Path) -> None:
    """Choosing the calls takes longer than making them, so one process does it for the class."""
    path = folder / f"{exercise.name}.calls"
    with contextlib.suppress(Exception):  # they are then chosen afresh
        if path.exists():
            exercise.calls = pickle.loads(path.read_bytes())
        else:
            atomic.create(path, pickle.dumps(exercise.calls))


def _set_limits(memory: int, seconds: int) -> None:
    """Set the system's limits. They hold between the supervisor's polls, and if it is killed."""
    if sys.platform != "win32":
        import resource

        for kind, most in [
            (resource.RLIMIT_AS, 2 * memory + 2**30),
            (resource.RLIMIT_CPU, 2 * seconds),
            (resource.RLIMIT_FSIZE, 100_000_000),
            (resource.RLIMIT_CORE, 0),
        ]:
            with contextlib.suppress(OSError, ValueError):  # not every system has each
                resource.setrlimit(kind, (most, most))


def main(orders: Path) -> None:
    job = json.loads(orders.read_bytes())
    _set_limits(job["memory"], job["seconds"])
    steps = [Instruction(*step) for step in job["steps"]]
    vars(capture_tutorial).update(dict.fromkeys(DEMONSTRATIONS, Ignored()))
    with open(job["log"], "a", encoding="ascii") as file:
        worker = Worker(log := _Log(file))
        worker.failed = dict.fromkeys(job["failed"])
        for name in {step.name for step in steps if step.kind == "check"}:
            _share_calls(worker.exercises[name], Path(job["shared"]))
            log()
        sys.path.append(str(Path.cwd()))
        for index, step in enumerate(steps):
            log(step=index)
            match step.kind:
                case "run" | "run ours":
                    worker.run(step)
                case "check" | "check again":
                    worker.check(step)
                case "stand in":
                    worker.stand_in(step)
        log(done=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
