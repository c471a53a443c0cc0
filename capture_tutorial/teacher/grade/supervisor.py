"""Run each notebook in a process of its own, and go on from the next step if that is lost."""

import contextlib
import json
import os
import signal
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

from .results import GradedFile
from .steps import Instruction

SECONDS = 15.0  # with no sign of life. Waiting for a busy machine does not count
STEP_SECONDS = 120.0  # for one answer in all
MEMORY = 1_000_000_000
MOST_STOPS = 20  # in one notebook
_START_SECONDS, _PAUSE, _MOST_AT_ONCE = 60.0, 0.04, 8


class Job(NamedTuple):
    steps: list[Instruction]
    files: dict[str, bytes]  # to put in the worker's folder
    result: GradedFile


def run_all(jobs: list[Job]) -> None:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    cancelled = threading.Event()
    with (
        tempfile.TemporaryDirectory(prefix="grade-", ignore_cleanup_errors=True) as scratch,
        ThreadPoolExecutor(min(cores or 1, _MOST_AT_ONCE)) as pool,
    ):
        try:
            finished = pool.map(lambda job: _run(job, scratch, cancelled), jobs)
            list(tqdm(finished, total=len(jobs), unit="notebook"))
        finally:
            cancelled.set()  # after Ctrl+C or an error, each thread kills its worker


def _run(job: Job, scratch: str, cancelled: threading.Event) -> None:
    steps = job.steps
    for _ in range(MOST_STOPS):
        if cancelled.is_set() or not any(step.kind in ("check", "check again") for step in steps):
            return
        with tempfile.TemporaryDirectory(dir=scratch, ignore_cleanup_errors=True) as folder:
            worker = _WorkerProcess(job._replace(steps=steps), Path(folder))
            try:
                while not (why := worker.poll()):
                    if worker.done or cancelled.wait(_PAUSE):
                        return
            finally:
                worker.kill()
        if worker.step is None:
            raise ValueError(f"Python could not be started to check a notebook. {why}")
        lost = steps[worker.step]
        job.result.add_error(lost, why)
        # The next process runs the earlier statements again, and repeats no check.
        earlier = [s for s in steps[: worker.step] if s.kind not in ("check", "check again")]
        later = [s for s in steps[worker.step + 1 :] if s != lost._replace(kind="check again")]
        steps = earlier + later
    for step in steps:
        if step.kind == "check":
            why = f"It was not reached: the notebook was stopped {MOST_STOPS} times."
            job.result.add_error(step, why)


class _WorkerProcess:
    """Starts worker.py, reads its log, and measures its time and memory."""

    def __init__(self, job: Job, folder: Path) -> None:
        self.job, self.done = job, False
        self.step: int | None = None  # the index of the one that is running
        self.log, self.errors, self.bytes_read = folder / "log", folder / "errors", 0
        self.spent = self.spent_at_event = self.spent_at_step = self.processor = 0.0
        self.measured = self.counted = time.monotonic()
        self.children: set[psutil.Process] = set()
        (copy := folder / "copy").mkdir()
        for name, content in job.files.items():
            with contextlib.suppress(OSError):  # a name that this system refuses
                (copy / name).write_bytes(content)
        orders = {
            "steps": job.steps,
            "failed": [name for name, mark in job.result.marks.items() if mark.status == "failed"],
            "log": str(self.log),
            "shared": str(folder.parent),
            "memory": MEMORY,
            "seconds": int(3 * STEP_SECONDS),
        }
        (folder / "job").write_text(json.dumps(orders), "ascii")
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

    def poll(self) -> str:
        """Return why the process has died or must be stopped, or "" if all is well."""
        code = self.process.poll()
        self._read_log()
        if self.done:
            return ""
        if code is not None and self.step is None:
            return self.errors.read_text("utf-8", "replace")[-500:] or f"Exit code {code}."
        if code is not None:
            how = signal.strsignal(-code) if -signal.NSIG < code < 0 else f"exit code {code}"
            return f"It ended Python ({how})."
        if self._measure() > MEMORY:
            return f"It took more than {MEMORY // 10**6} MB of memory, so it was stopped."
        silence = _START_SECONDS if self.step is None else SECONDS
        for since, most in [(self.spent_at_event, silence), (self.spent_at_step, STEP_SECONDS)]:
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
                        case {"step": int(index)} if 0 <= index < len(self.job.steps):
                            self.step, self.spent_at_step = index, self.spent
                        case {"done": True}:
                            self.done = True
                        case dict(event) if self.step is not None:
                            self.job.result.add_event(self.job.steps[self.step], event)

    def _measure(self) -> int:
        """Add the time that it has worked or slept to `spent`, and return its memory in bytes."""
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
        self.spent += min(now - self.measured, 1.0) if idle else worked
        self.measured, self.processor = now, processor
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
