"""Run an answer as a learner would: beside the plain Python helpers of its released lesson."""

import ast
import json
import linecache
from functools import cache
from pathlib import Path

LESSONS = Path(__file__).parent.parent / "released/first/lessons"


def _run(source, scope):
    filename = f"<cell {hash(source)}>"
    linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
    exec(compile(source, filename, "exec"), scope)


@cache
def _definitions(number):
    """The lesson's imports, functions and constants, without its pictures and exercises."""
    (path,) = LESSONS.glob(f"{number:02}_*")
    found = []
    for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]:
        if cell["cell_type"] == "code" and not cell["metadata"].get("tags"):
            for node in ast.parse("".join(cell["source"])).body:
                constant = isinstance(node, ast.Assign) and ast.unparse(node.targets).isupper()
                if constant or isinstance(node, ast.Import | ast.ImportFrom | ast.FunctionDef):
                    found.append(ast.unparse(node))
    return "\n".join(found)


def beside_lesson(number, source, name):
    scope = {}
    _run(_definitions(number), scope)
    _run(source, scope)
    return scope[name]
