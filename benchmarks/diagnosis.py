"""How many wrong answers are told a cause or a line: python -m benchmarks.diagnosis [FILE].

The file is a JSON list. Each entry has `lesson`, `exercise`, `correct`, `mistake` and `source`.
Whether what is said is the true cause is for the reader to judge, so both are printed.
"""

import ast
import contextlib
import io
import json
import linecache
import statistics
import sys
import textwrap
import time
from collections import Counter
from pathlib import Path
from typing import Any

from capture_tutorial.course import COURSE
from capture_tutorial.exercises.checker import Check, Verdict

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared" / "answers" / "answers.json"


def run_cell(source: str, scope: dict[str, Any]) -> None:
    """As a notebook does, keeping the text."""
    filename = f"<cell {hash(source)}>"
    linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
    exec(compile(source, filename, "exec"), scope)


def beside_helpers(entry: dict[str, Any]) -> Any:
    """The entry's function, in a scope that has its lesson's imports and functions."""
    exercise = COURSE.exercises[entry["exercise"]]
    scope = dict(exercise.reference.__globals__)
    lesson = ROOT / "tests" / "released" / "first" / "lessons" / f"{entry['lesson']}.ipynb.json"
    for cell in json.loads(lesson.read_text("utf-8"))["cells"] if lesson.exists() else []:
        if cell["cell_type"] == "code" and not cell["metadata"].get("tags"):
            for node in ast.parse("".join(cell["source"])).body:
                if isinstance(node, ast.FunctionDef | ast.Import | ast.ImportFrom):
                    run_cell(ast.unparse(node), scope)
    with contextlib.redirect_stdout(io.StringIO()):
        run_cell(entry["source"], scope)
    return scope[exercise.name]


def told(verdict: Verdict) -> str:
    if verdict.status != "failed":
        return verdict.status
    if verdict.finding:
        return "a cause or a line"
    if verdict.yours.accident == "error" and verdict.yours.code:
        return "only the line that crashed"
    return "nothing"


def main(path: Path = SHARED) -> None:
    if not path.exists():
        print(f"Skipped: there is no {path}.")
        return
    counts: Counter[str] = Counter()
    seconds = []
    for entry in json.loads(path.read_text("utf-8")):
        if entry["correct"]:
            continue
        exercise, function = COURSE.exercises[entry["exercise"]], beside_helpers(entry)
        started = time.process_time()
        verdict = Check(exercise, function).verdict()
        seconds.append(time.process_time() - started)
        counts[told(verdict)] += 1
        print(f"{exercise.name}: {entry['mistake']} [{told(verdict)}, {seconds[-1]:.1f} s]")
        print(textwrap.indent(verdict.mistake or verdict.message, "    "), flush=True)
    for what, count in counts.most_common():
        print(f"{count} of {len(seconds)} ({count / len(seconds):.0%}): {what}")
    print(f"Processor time: median {statistics.median(seconds):.2f} s, most {max(seconds):.2f} s.")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:2]))
