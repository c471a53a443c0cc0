"""What each wrong answer in a file is told: python -m benchmarks.diagnosis [FILE ...].

Each file is a JSON list. An entry has `lesson`, `exercise`, `correct`, `mistake` and `source`.
Whether what is said is true and helps is for a reader to judge, so the whole card is printed.
"""

import ast
import contextlib
import io
import json
import linecache
import statistics
import sys
import tempfile
import textwrap
import time
from collections import Counter
from pathlib import Path
from typing import Any

from capture_tutorial.checker.exercise import Exercise
from capture_tutorial.checker.feedback import Feedback
from capture_tutorial.checker.hints import Hints
from capture_tutorial.checker.verdict import Check, Verdict
from capture_tutorial.course import COURSE
from capture_tutorial.execution.live import Live
from capture_tutorial.jupyter.commands import DEMONSTRATIONS, yours
from capture_tutorial.teacher.grade.shell import Ignored

from .afresh import afresh

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared" / "answers"
WRITTEN_FOR = {
    "messy.json": "second",
    "fresh.json": "third",
    "fourth.json": "fourth",
}  # which release's lessons


def run_cell(source: str, scope: dict[str, Any]) -> None:
    """As a notebook does, keeping the text."""
    filename = f"<cell {hash(source)}>"
    linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
    exec(compile(source, filename, "exec"), scope)


def beside_helpers(entry: dict[str, Any]) -> Any:
    """The entry's function, in a scope that has its lesson's imports and functions."""
    exercise = COURSE.exercises[entry["exercise"]]
    scope = dict(exercise.reference.__globals__)
    lesson = released_lesson(entry, "first")
    for cell in json.loads(lesson.read_text("utf-8"))["cells"] if lesson.exists() else []:
        if cell["cell_type"] == "code" and not cell["metadata"].get("tags"):
            for node in ast.parse("".join(cell["source"])).body:
                if isinstance(node, ast.FunctionDef | ast.Import | ast.ImportFrom):
                    run_cell(ast.unparse(node), scope)
    with contextlib.redirect_stdout(io.StringIO()):
        run_cell(entry["source"], scope)
    return scope[exercise.name]


def function_of(entry: dict[str, Any], file: str) -> Any:
    """The shared files were written for earlier releases' lessons. Any other is for today's."""
    if file == "answers.json":
        return beside_helpers(entry)
    if file in WRITTEN_FOR:
        return in_its_lesson(entry, released_lesson(entry, WRITTEN_FOR[file]))
    return in_its_lesson(entry, ROOT / "notebooks" / f"{entry['lesson']}.ipynb")


def released_lesson(entry: dict[str, Any], release: str) -> Path:
    return ROOT / "tests" / "released" / release / "lessons" / f"{entry['lesson']}.ipynb.json"


def in_its_lesson(entry: dict[str, Any], lesson: Path) -> Any:
    """The entry's function, after the lesson has been run down to its untouched exercise."""
    exercise = COURSE.exercises[entry["exercise"]]
    scope: dict[str, Any] = {}
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        with contextlib.redirect_stdout(io.StringIO()):
            for cell in json.loads(lesson.read_text("utf-8"))["cells"]:
                if cell["cell_type"] == "code":
                    source = "".join(cell["source"])
                    run_cell(source, scope)
                    # What only shows something is left out, for speed.
                    scope |= {name: Ignored() for name in DEMONSTRATIONS if name in scope}
                    for each in COURSE.exercises.values():
                        if f"check({each.name})" in source:
                            yours.stand_in_for(each, scope[each.name])
                    if f"check({exercise.name})" in source:
                        break
            run_cell(entry["source"], scope)
    function = scope[exercise.name]
    return function.latest() if isinstance(function, Live) else function


def told(verdict: Verdict) -> str:
    if verdict.status != "failed":
        return verdict.status
    if verdict.has_a_cause:
        return "a cause"
    return "a line and a hint" if verdict.finding else "a hint"


def card_text(exercise: Exercise, function: Any, verdict: Verdict) -> str:
    """As a learner sees it at their first failure."""
    hints = Hints(Counter(), exercise)
    hints.offer(verdict.stages)
    return repr(Feedback(exercise, function, verdict, hints))


def main(*paths: Path) -> None:
    for path in paths or [SHARED / name for name in ("answers.json", *WRITTEN_FOR)]:
        if path.exists():
            measure(path)
        else:
            print(f"Skipped: there is no {path}.")


def measure(path: Path) -> None:
    counts: Counter[str] = Counter()
    seconds = []
    for number, entry in enumerate(json.loads(path.read_text("utf-8"))):
        try:
            function = function_of(entry, path.name)
        except SyntaxError:
            continue  # Python reports it, and no check is made
        exercise = afresh(COURSE.exercises[entry["exercise"]])
        started = time.process_time()
        verdict = Check(exercise, function).verdict()
        seconds.append(time.process_time() - started)
        if bool(verdict) != entry["correct"]:
            counts["THE WRONG VERDICT"] += 1
        elif not verdict:
            counts[told(verdict)] += 1
        print(
            f"{number} {exercise.name}: {entry['mistake']} [{told(verdict)}, {seconds[-1]:.1f} s]"
        )
        if not verdict:
            print(textwrap.indent(card_text(exercise, function, verdict), "    "), flush=True)
    for what, count in counts.most_common():
        print(f"{path.name}: {count} of {counts.total()} wrong answers get {what}.")
    print(f"Processor time: median {statistics.median(seconds):.2f} s, most {max(seconds):.2f} s.")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
