"""Run each notebook in a process of its own. If that is lost, start again without the cause."""

import contextlib
import json
import os
import pickle
import signal
import site
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import psutil
from tqdm import tqdm

from ...checker.calls.cases import Call
from .marks import Action, GradedFile
from .steps import Plan

SECONDS = 15.0  # with no sign of life. Waiting for a busy machine does not count
STEP_SECONDS = 120.0  # for one answer in all
MEMORY = 1_000_000_000
MOST_STOPS = 20  # in one notebook
_START_SECONDS, _PAUSE, _MOST_AT_ONCE = 60.0, 0.04, 8


class Job(NamedTuple):
    result: GradedFile
    files: dict[str, bytes]  # to put in the worker's folder
    calls: dict[str, list[Call]]  # choosing them is slow, so it is done once for the class


class Orders(NamedTuple):
    """What a worker is told. It comes down a pipe, where no student's process can change it."""

    plan: Plan
    calls: dict[str, list[Call]]
    skipped: set[Action]  # the checks that an earlier process made, and what it was lost in
    failed: list[str]  # the exercises that it found wrong
    log: Path
    memory: int
    seconds: int


def run_all(jobs: list[Job]) -> None:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    cancelled = threading.Event()
    with ThreadPoolExecutor(min(cores or 1, _MOST_AT_ONCE)) as pool:
        try:
            finished = pool.map(lambda job: _run(job, cancelled), jobs)
            list(tqdm(finished, total=len(jobs), unit="notebook"))
        finally:
            cancelled.set()  # after Ctrl+C or an error, each thread kills its worker


def _run(job: Job, cancelled: threading.Event) -> None:
    skipped: set[Action] = set()
    for _ in range(MOST_STOPS):
        if cancelled.is_set():
            return
        with tempfile.TemporaryDirectory(prefix="grade-", ignore_cleanup_errors=True) as folder:
            worker = _WorkerProcess(job, skipped, Path(folder))
            try:
                while not (why := worker.poll()):
                    if worker.done or cancelled.wait(_PAUSE):
                        return
            finally:
                worker.kill()
        if not worker.begun:
            raise ValueError(f"Python could not be started to check a notebook. {why}")
        lost = worker.begun[-1]
        job.result.add_error(lost, why)
        skipped |= {lost, lost._replace(what="check again")}
        skipped |= {action for action in worker.begun if action.what.startswith("check")}
    job.result.unread = f"It was stopped {MOST_STOPS} times, so its end was not reached."


def _environment(home: Path) -> dict[str, str]:
    paths = [str(Path(__file__).parents[3]), os.environ.get("PYTHONPATH", "")]
    return {
        **os.environ,
        **dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP", "IPYTHONDIR"], str(home)),
        "PYTHONUSERBASE": site.getuserbase(),  # packages installed in the real home are still found
        "PYTHONPATH": os.pathsep.join(filter(None, paths)),
        "PYTHONHASHSEED": "0",  # the same verdicts each time
        "OPENBLAS_NUM_THREADS": "1",
        "MPLBACKEND": "agg",  # a chart opens no window
    }


def _python() -> tuple[str, dict[str, str]]:
    """The program to start, and what it has to be told.

    On Windows a venv's python.exe only launches the real one, and we would watch the launcher.
    So the real one is started, and is told of the venv, as `multiprocessing` does it.
    """
    if sys.platform == "win32" and sys.prefix != sys.base_prefix:
        return sys._base_executable, {"__PYVENV_LAUNCHER__": sys.executable}
    return sys.executable, {}


class _WorkerProcess:
    """Starts worker.py, reads its log, and measures its time and memory."""

    def __init__(self, job: Job, skipped: set[Action], folder: Path) -> None:
        self.result, self.done = job.result, False
        self.begun: list[Action] = []  # the last is under way
        self.log, self.errors, self.bytes_read = folder / "log", folder / "errors", 0
        self.spent = self.spent_at_event = self.spent_at_action = self.processor = 0.0
        (copy := folder / "home" / "work").mkdir(parents=True)
        for name, content in job.files.items():
            with contextlib.suppress(OSError):  # a name that this system refuses
                (copy / name).write_bytes(content)
        python, venv = _python()
        with self.errors.open("wb") as errors:
            self.process = psutil.Popen(
                [python, "-P", "-m", f"{__package__}.worker"],
                cwd=copy,
                env=_environment(copy.parent) | venv,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=errors,
                start_new_session=True,
            )
        failed = [name for name, mark in job.result.marks.items() if mark.status == "failed"]
        seconds = int(3 * STEP_SECONDS)
        orders = Orders(job.result.plan, job.calls, skipped, failed, self.log, MEMORY, seconds)
        with contextlib.suppress(OSError), self.process.stdin as pipe:  # `poll` reports its death
            pickle.dump(orders, pipe)
        self.measured = time.monotonic()

    def poll(self) -> str:
        """Return why the process has died or must be stopped, or "" if all is well."""
        code = self.process.poll()
        self._read_log()
        if self.done:
            return ""
        if code is not None and not self.begun:
            return self.errors.read_text("utf-8", "replace")[-500:] or f"Exit code {code}."
        if code is not None:
            how = signal.strsignal(-code) if -signal.NSIG < code < 0 else f"exit code {code}"
            return f"It ended Python ({how})."
        with contextlib.suppress(psutil.Error):
            if self.process.memory_info().rss > MEMORY:
                return f"It took more than {MEMORY // 10**6} MB of memory, so it was stopped."
            self._measure_time()
        silence = SECONDS if self.begun else _START_SECONDS
        for since, most in [(self.spent_at_event, silence), (self.spent_at_action, STEP_SECONDS)]:
            if self.spent - since > most:
                return f"It did not finish in {most:g} seconds, so it was stopped."
        return ""

    def _read_log(self) -> None:
        with contextlib.suppress(OSError), self.log.open("rb") as file:
            file.seek(self.bytes_read)
            while (line := file.readline(5_000_000)).endswith(b"\n"):
                self.bytes_read, self.spent_at_event = file.tell(), self.spent
                with contextlib.suppress(ValueError):  # a line that the worker did not write
                    match json.loads(line):
                        case {"action": str(what), "cell": int(cell), "name": str(name)}:
                            self.begun.append(Action(what, cell, name))
                            self.spent_at_action = self.spent
                        case {"done": True}:
                            self.done = True
                        case dict(event) if self.begun:
                            self.result.add_event(self.begun[-1], event)

    def _measure_time(self) -> None:
        """Add the time that it has worked or slept to `spent`."""
        now, processor = time.monotonic(), sum(self.process.cpu_times()[:2])
        # Processor time may outrun the clock: several threads add up, and Wine gives our own.
        worked = min(max(0.0, processor - self.processor), now - self.measured)
        # Only Linux tells a process that waits for its turn from one that sleeps.
        is_busy = self.process.status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
        is_idle = not worked and not (is_busy and sys.platform == "linux")
        self.spent += min(now - self.measured, 1.0) if is_idle else worked
        self.measured, self.processor = now, processor

    def kill(self) -> None:
        with contextlib.suppress(OSError, psutil.Error):
            if sys.platform == "win32":
                self.process.kill()
            else:
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
