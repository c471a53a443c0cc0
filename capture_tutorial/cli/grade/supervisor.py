"""Run each notebook in a process of its own, and go on from the next step if that process is lost.

A task is a generator that yields while it waits, so that several run at once without a thread.
"""

import contextlib
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any

import psutil

from .steps import Instruction
from .results import NotebookMarks

SECONDS = 15.0  # with no sign of life. Waiting for a busy machine does not count
STEP_SECONDS = 120.0  # for one answer in all
MEMORY = 1_000_000_000
MOST_STOPS = 20  # in one notebook
_START_SECONDS, _PAUSE, _MOST_AT_ONCE = 60.0, 0.04, 8
Task = Generator[None, None, None]


def run_all(tasks: Iterator[Task]) -> None:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    running: list[Task] = []
    try:
        while True:
            while len(running) < min(cores or 1, _MOST_AT_ONCE) and (task := next(tasks, None)):
                running.append(task)
            if not running:
                return
            for task in list(running):
                try:
                    next(task)
                except StopIteration:
                    running.remove(task)
            time.sleep(_PAUSE)
    finally:
        for task in running:
            task.close()


def supervised(
    steps: list[Instruction], files: dict[str, bytes], scratch: Path, sheet: NotebookMarks
) -> Task:
    left = dict(enumerate(steps))
    for _ in range(MOST_STOPS):
        with tempfile.TemporaryDirectory(dir=scratch, ignore_cleanup_errors=True) as folder:
            run = _Run(left, files, Path(folder), sheet)
            try:
                while not (ending := run.look()):
                    yield
            finally:
                run.kill()
        if run.done:
            return
        if run.step is None:
            raise ValueError(f"Python could not be started to check a notebook. {run.said}")
        sheet.stopped(left.pop(run.step), ending)
        left = {n: step for n, step in left.items() if n > run.step or step.kind != "check"}
        if not any(step.kind == "check" for step in left.values()):
            return
    for step in left.values():
        if step.kind == "check":
            sheet.stopped(step, f"It was not reached: the notebook was stopped {MOST_STOPS} times.")


class _Run:
    """One process, and what it has said so far."""

    def __init__(
        self,
        steps: dict[int, Instruction],
        files: dict[str, bytes],
        folder: Path,
        sheet: NotebookMarks,
    ) -> None:
        self.steps, self.sheet = steps, sheet
        self.step: int | None = None
        self.done, self.said = False, ""
        self.log, self.errors, self.heard = folder / "log", folder / "errors", 0
        self.spent = self.at_sign = self.at_step = self.processor = 0.0
        self.looked = self.counted = time.monotonic()
        self.children: set[psutil.Process] = set()
        (copy := folder / "copy").mkdir()
        for name, content in files.items():
            with contextlib.suppress(OSError):  # a name that this system refuses
                (copy / name).write_bytes(content)
        job = {
            "steps": list(steps.items()),
            "failed": sheet.failed(),
            "log": str(self.log),
            "shared": str(folder.parent),
            "memory": MEMORY,
            "seconds": int(3 * STEP_SECONDS),
        }
        (folder / "job").write_text(json.dumps(job), "ascii")
        paths = [str(Path(__file__).parents[3]), os.environ.get("PYTHONPATH", "")]
        settings = {
            "PYTHONPATH": os.pathsep.join(filter(None, paths)),
            "PYTHONHASHSEED": "0",  # the same verdicts each time
            "OPENBLAS_NUM_THREADS": "1",
        }
        with self.errors.open("wb") as errors:
            self.process = psutil.Popen(
                [sys.executable, "-P", "-m", f"{__package__}.worker", str(folder / "job")],
                cwd=copy,
                env=os.environ | settings,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=errors,
                start_new_session=True,
            )

    def look(self) -> str:
        """Why the process has ended or must be ended, or "" if it may go on."""
        code = self.process.poll()
        self._listen()
        if self.done:
            return "It is done."
        if code is not None:
            if self.step is None:
                self.said = self.errors.read_text("utf-8", "replace")[-500:]
            how = signal.strsignal(-code) if -signal.NSIG < code < 0 else f"exit code {code}"
            return f"It ended Python ({how})."
        if self._measure() > MEMORY:
            return f"It took more than {MEMORY // 10**6} MB of memory, so it was stopped."
        patience = _START_SECONDS if self.step is None else SECONDS
        for since, most in [(self.at_sign, patience), (self.at_step, STEP_SECONDS)]:
            if self.spent - since > most:
                return f"It did not finish in {most:g} seconds, so it was stopped."
        return ""

    def _listen(self) -> None:
        with contextlib.suppress(OSError), self.log.open("rb") as file:
            file.seek(self.heard)
            while (line := file.readline(5_000_000)).endswith(b"\n"):
                self.heard, self.at_sign = file.tell(), self.spent
                with contextlib.suppress(ValueError, KeyError, TypeError):  # not the worker's line
                    self._hear(dict(json.loads(line)))

    def _hear(self, event: dict[str, Any]) -> None:
        if event.get("step") in self.steps:
            self.step, self.at_step = event["step"], self.spent
        elif "done" in event:
            self.done = True
        elif self.step is not None:
            self.sheet.hear(self.steps[self.step], event)

    def _measure(self) -> int:
        """Adds up the time that it works or sleeps, and gives the memory that it holds."""
        now, memory, processor, waiting = time.monotonic(), 0, 0.0, False
        if now - self.counted > 0.5:
            self._count_children()
        for process in [self.process, *self.children]:
            with contextlib.suppress(psutil.Error):
                memory += process.memory_info().rss
                processor += sum(process.cpu_times()[:2])
                waiting |= process.status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
        worked = max(0.0, processor - self.processor)
        # Only Linux tells a process that waits for its turn from one that sleeps.
        idle = not worked and not (waiting and sys.platform == "linux")
        self.spent += min(now - self.looked, 1.0) if idle else worked
        self.looked, self.processor = now, processor
        return memory

    def _count_children(self) -> None:
        self.counted = time.monotonic()
        with contextlib.suppress(psutil.Error):
            self.children.update(self.process.children(recursive=True))

    def kill(self) -> None:
        self._count_children()
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)
        for process in [self.process, *self.children]:
            with contextlib.suppress(psutil.Error):
                process.kill()
        self.process.wait()
