"""The process that runs one notebook. It writes a line of JSON for all that it does and finds.

It is started in a folder that holds copies of what the notebook may need, and reads its orders
from standard input.
"""

import __future__

import ast
import builtins
import inspect
import json
import pickle
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, TextIO

import capture_tutorial

from ...checker.attempt import Attempt
from ...checker.calls.cases import Call
from ...checker.card import card_for
from ...checker.exercise import Exercise
from ...checker.task import Function
from ...checker.verdict import Check, Verdict
from ...drawing.picture import Picture
from ...execution.errors import describe, is_theirs
from ...execution.guard import run
from ...execution.live import Live
from ...jupyter.commands import DEMONSTRATIONS, session, yours
from ...jupyter.variables import without_python_magic
from ...syllabus.material import NAME
from .confinement import confine, set_limits
from .missing import Missing
from .shell import Ignored, Shell
from .steps import Step
from .supervisor import Orders

_ACCIDENTS = {
    "endless": "It had to be stopped.",
    "none": "It ends without a return.",
    "print": "It prints its answer, and returns nothing.",
    "type": "It returns the wrong kind of value.",
    "changed": "It changes what it was given.",
}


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
    def __init__(self, orders: Orders, log: _Log) -> None:
        self.orders, self.log = orders, log
        course = session().course
        names = sorted(orders.plan.held | orders.plan.wanted)
        self.exercises = {name: course.exercises[name] for name in names}
        self.missing = Missing()
        for name, calls in orders.calls.items():
            self.exercises[name].calls.all = calls
        self.shell = Shell.start()
        self.shell.choose, self.shell.on_error = self._statements, self._note_error
        if orders.plan.python >= 14:  # which works out a type hint only when it is asked for
            self.shell.compile.flags |= __future__.annotations.compiler_flag
        self.scope = self.shell.user_ns
        self.written: dict[str, tuple[Step, Function]] = {}  # what each name was last given
        # The verdict is None if an earlier process gave it.
        self.failed: dict[str, Verdict | None] = dict.fromkeys(orders.failed)

    def run(self) -> None:
        for answer in self.orders.plan.unreadable:
            self._stand_in(answer.name)
        for step in self.orders.plan.steps:
            self.step = step
            self.shell.run_cell(without_python_magic(step.code), silent=True)
            for name in [name for name in self.written if self.written[name][0] is step]:
                if self._begins("check", step.cell, name):
                    self._check(name)
                self._stand_in(name)
        for name, (step, _) in self.written.items():  # a helper may stand below the answer
            if name in self.failed and self._begins("check again", step.cell, name):
                if self._may_have_changed(name):
                    self._check(name)

    def _begins(self, action: str, cell: int, name: str = "") -> bool:
        """Say what is about to be done. Return False if the orders are to leave that out."""
        if (action, cell, name) in self.orders.skipped:
            return False
        self.log(action=action, cell=cell, name=name)
        return True

    def _statements(self, statements: list[ast.stmt]) -> Iterator[ast.stmt]:
        step = self.step
        for each in statements:
            if step.is_ours and isinstance(each, ast.Expr):  # these only show something
                continue
            name = each.name if isinstance(each, ast.FunctionDef) else ""
            action = f"run {each.lineno}:{each.col_offset}"
            if self._begins(action, step.cell, name if name in step.answers else ""):
                self.statement = each
                yield each
                self._note_answers()

    def _note_error(self, error: BaseException) -> None:
        if self.step.is_ours:
            return
        for name in sorted(self.missing.note(self.statement, error) & self.step.answers):
            self.log(action="define", cell=self.step.cell, name=name)
            self.log(status="not checked", cause="", detail=self.missing.why(name))
        self.log(error=describe(error))

    def _note_answers(self) -> None:
        for name in self.exercises:
            function, known = self.scope.get(name), self.written.get(name, (None, None))[1]
            if callable(function) and function is not known and not _is_ours(function):
                self.written[name] = self.step, function

    def _stand_in(self, name: str) -> None:
        """As in a notebook, functions that call an untouched rule get ours."""
        if self.exercises[name].rule and (rule := yours.live(name, self.scope)):
            self.scope.setdefault(name, rule)
            rule.stand_in()

    def _check(self, name: str) -> None:
        exercise, (step, function) = self.exercises[name], self.written[name]
        if name not in step.answers or exercise.is_untouched(function):
            return
        # If `hops = yours.hops` came after it, its calls to itself must not reach ours.
        self.scope[name] = function
        check = _Check(exercise, function)
        check.log = self.log
        verdict = check.verdict()
        self.failed.pop(name, None)
        if not verdict:
            self.failed[name] = verdict
            if why := self.missing.why_it_failed(verdict.yours):
                return self.log(status="not checked", cause="", detail=why)
        elif _calls_the_solution(exercise, function):
            why = "It gets its answer by calling this exercise's own solution."
            self.log(status="not attempted", cause="", detail=why)
            return self.log(error=why)
        card = card_for(exercise, verdict)
        detail = f"{card.note.text}\n{card.note.code}".strip()
        self.log(status=verdict.status, cause=_cause(verdict), detail=detail)
        if verdict.yours.accident == "endless":
            self.log(error=verdict.message)
        if verdict.call and card.scenes:
            self.log(svg=Picture(*card.scenes).svg(), size=len(verdict.call[0].points))

    def _may_have_changed(self, name: str) -> bool:
        """Whether an answer that failed might not fail in the same way now."""
        if (verdict := self.failed[name]) is None:
            return True
        if not verdict.call:
            return False
        now = Check(self.exercises[name], self.written[name][1]).yours(verdict.call)
        return not now.same_as(verdict.yours) or now.message != verdict.yours.message


def _is_ours(function: Function) -> bool:
    """`hops = yours.hops`, or a function from the package or the teacher's file, is no answer."""
    function = inspect.unwrap(function)
    if isinstance(function, Live | Ignored):
        return True
    return inspect.isfunction(function) and _was_given(function.__code__)


def _was_given(code: CodeType) -> bool:
    file = code.co_filename
    return file.startswith("<exercise") or Path(file).name == NAME or not is_theirs(file)


def _calls_the_solution(exercise: Exercise, function: Function) -> bool:
    called: set[CodeType] = set()

    def note(frame: FrameType, *_: object) -> None:
        called.add(frame.f_code)

    for given in [exercise.calls.given(call) for call in exercise.calls.all[:3]]:
        sys.setprofile(note)
        run(function, *given)
        sys.setprofile(None)
    return any(code.co_qualname == exercise.name and _was_given(code) for code in called)


def _cause(verdict: Verdict) -> str:
    """Words that are the same for all who made this mistake, or "" if it has no name.

    They go on the projector, so none of them may be the student's.
    """
    if verdict.finding and verdict.finding.cause:
        return verdict.finding.cause
    if verdict.yours.accident == "error":
        kind = verdict.yours.answer.__name__
        return f"It raises {kind if hasattr(builtins, kind) else 'an error'}."
    if verdict.status == "failed" and not verdict.call:
        return "It does not take the arguments that it is given."
    return _ACCIDENTS.get(verdict.yours.accident, "")


def main() -> None:
    orders: Orders = pickle.loads(sys.stdin.buffer.read())
    set_limits(orders.memory, orders.seconds)
    vars(capture_tutorial).update(dict.fromkeys(DEMONSTRATIONS, Ignored()))
    with orders.log.open("a", encoding="ascii") as file:
        worker = Worker(orders, log := _Log(file))
        sys.path.insert(0, str(Path.cwd()))
        confine(Path.home())
        worker.run()
        log(done=True)


if __name__ == "__main__":
    main()
