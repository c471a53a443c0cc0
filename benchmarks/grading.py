"""Grade a class whose copies of lesson 08 all differ: `python -m benchmarks.grading 30 300`."""

import json
import os
import random
import re
import sys
import tempfile
import time
from pathlib import Path

import psutil

from capture_tutorial.course import COURSE
from capture_tutorial.jupyter import editions, notebook


def write_class(folder: Path, size: int) -> None:
    """Of the answers, 60% are right, 30% have a known mistake, and 10% are untouched."""
    lesson = next(editions.lesson_source().glob("08_*.ipynb")).read_bytes()
    for number in range(size):
        chance, copy = random.Random(number), notebook.parse(lesson)
        for cell in copy["cells"]:
            exercise = COURSE.exercises.get(notebook.slot(cell))
            if exercise and (luck := chance.random()) < 0.9:
                source = exercise.solution
                if luck > 0.6:
                    source = chance.choice(exercise.mistakes).applied_to(source)
                source = re.sub(r"(?<![.\w])(board|point|stone)\b", rf"\1_{number}", source)
                cell["source"] = f"{source}\n\n\ncheck({exercise.name})"
        (folder / f"student {number:03}.ipynb").write_text(json.dumps(copy), "utf-8")


def measure(size: int) -> str:
    with tempfile.TemporaryDirectory() as folder:
        write_class(Path(folder), size)
        before, started, own, together = os.times(), time.perf_counter(), 0, 0
        command = psutil.Popen([sys.executable, "-m", "capture_tutorial", "grade", folder])
        while command.poll() is None:
            try:
                held = [each.memory_info().rss for each in [command, *command.children()]]
            except psutil.Error:
                continue
            own, together = max(own, held[0]), max(together, sum(held))
            time.sleep(0.2)
        if command.returncode:
            sys.exit("The grading failed.")
        seconds, processor = time.perf_counter() - started, sum(os.times()[2:4]) - sum(before[2:4])
    return (
        f"{size} students: {seconds:.0f} s, {processor:.0f} s of processor time, "
        f"at a load of {psutil.getloadavg()[0]:.1f}. "
        f"Peak memory: {own / 1e6:.0f} MB, and {together / 1e6:.0f} MB with the workers."
    )


def main(*sizes: int) -> None:
    for size in sizes or [30]:
        print(measure(size), flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
