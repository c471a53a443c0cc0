"""Load a cell for its definitions alone, so that a cell further down can work in a fresh kernel.

The JupyterLab extension asks `report_needs` which cells use which. It sends those that the kernel
lacks to `report_plan`, and then each one that can be loaded to `report_load`. It asks the learner
about the others.
"""

import ast
import json
from collections.abc import Sequence
from functools import cache
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from ..execution.errors import describe
from ..execution.guard import PLAYTEST_MOVE, run
from . import editions, notebook
from .commands import DEMONSTRATIONS, session, yours
from .harmless import Reader, only_shows
from .variables import cells_needed

REPORT = "application/vnd.capture-tutorial.catch-up+json"


def report_needs(sources: str) -> None:
    display({REPORT: {"needs": cells_needed(json.loads(sources))}}, raw=True)


def report_plan(sources: str) -> None:
    display({REPORT: {"lines": lines_to_ask_about(json.loads(sources), get_ipython())}}, raw=True)


def report_load(source: str) -> None:
    display({REPORT: {"problems": load(json.loads(source), get_ipython())}}, raw=True)


@cache
def _lessons_digests() -> frozenset[str]:
    known = editions.editions_in(editions.read_manifest())
    return frozenset(digest for edition in known for digest in edition.digests)


def _is_a_lessons_own(source: str) -> bool:
    return notebook.digest({"source": source}) in _lessons_digests()


def _parsed(python: str, filename: str = "<cell>") -> list[ast.stmt]:
    """Compiling finds the errors that parsing does not, such as a `return` outside a function."""
    compile(python, filename, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    return ast.parse(python, filename).body


def lines_to_ask_about(sources: Sequence[str], shell: Any) -> list[int | None]:
    """For each of these cells, in their order: the first line that does more than define and show.

    A cell with no such line may be loaded with no question.
    """
    reader = Reader(shell.user_ns, session().course.exercises)
    lines: list[int | None] = []
    for source in sources:
        try:
            statements = _parsed(shell.transform_cell(source))
        except (SyntaxError, ValueError):
            statements = []  # `load` points the error out, and runs nothing
        doubtful = reader.doubtful(statements)
        if doubtful and not _is_a_lessons_own(source):
            dropped = source[: -len(source.lstrip())].count("\n")  # IPython drops blank lines
            lines.append(dropped + doubtful[0].lineno)
        else:
            lines.append(None)
    return lines


def load(source: str, shell: Any) -> list[str]:
    """Load a cell that needs no question, and describe what went wrong.

    A learner's cell ends at its first error, as it would in Jupyter. A lesson's own goes on,
    because an error there comes from an answer, which its other lines may not need.
    """
    try:
        python = shell.transform_cell(source)
        filename = shell.compile.cache(python, raw_code=source)  # so that a check can quote it
        statements = _parsed(python, filename)
    except SyntaxError as error:
        return [f"SyntaxError on line {error.lineno}: {error.msg}"]
    except ValueError as error:
        return [describe(error)]
    if _is_a_lessons_own(source):
        kept = map(_WithoutDemonstrations().visit, statements)
        return [problem for each in kept if (problem := _run(each, filename, shell))]
    for statement in statements:
        if not only_shows(statement) and (problem := _run(statement, filename, shell)):
            return [problem]
    return []


def _run(statement: ast.stmt, filename: str, shell: Any) -> str:
    names = shell.user_ns

    def execute() -> None:
        # The shell's own compiler remembers a `from __future__` import.
        exec(shell.compile(ast.Module([statement], []), filename, "exec"), names)

    if error := run(execute, max_steps=PLAYTEST_MOVE).error:
        return f"Line {statement.lineno}: {describe(error)}"
    if isinstance(statement, ast.FunctionDef):
        if exercise := session().course.exercises.get(statement.name):
            yours.stand_in_for(exercise, names[statement.name])  # as its `check` would have
    return ""


class _WithoutDemonstrations(ast.NodeTransformer):
    """Replaces each of a lesson's statements that only shows something with `pass`."""

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        called = [each.func for each in ast.walk(node) if isinstance(each, ast.Call)]
        if any(isinstance(name, ast.Name) and name.id in DEMONSTRATIONS for name in called):
            return ast.copy_location(ast.Pass(), node)
        return node
