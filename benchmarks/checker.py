"""How long the first `check` of a right answer takes, beside the lesson's own helpers."""

import contextlib
import io
import statistics
import time
from pathlib import Path
from typing import Any

import nbformat

from capture_tutorial import check
from capture_tutorial.course import COURSE

LESSONS = sorted((Path(__file__).parent.parent / "notebooks").glob("*.ipynb"))


def main() -> None:
    seconds = {}
    for number, lesson in COURSE.lessons.items():
        scope: dict[str, Any] = {}
        with contextlib.redirect_stdout(io.StringIO()):
            for cell in nbformat.read(LESSONS[number], 4).cells:
                if cell.cell_type == "code" and not cell.metadata.get("tags"):
                    exec(compile(cell.source, "<lesson>", "exec"), scope)
            for exercise in lesson.exercises:
                exec(compile(exercise.solution, "<lesson>", "exec"), scope)
                started = time.perf_counter()
                check(scope[exercise.name])
                seconds[exercise.name] = time.perf_counter() - started
    slowest = max(seconds, key=seconds.__getitem__)
    print(
        f"{len(seconds)} exercises: median {statistics.median(seconds.values()):.2f} s, "
        f"slowest {seconds[slowest]:.2f} s ({slowest}). Target: under 1 s."
    )
