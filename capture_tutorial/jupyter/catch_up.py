"""Run a cell for its definitions alone, so that a cell further down can work in a fresh kernel.

The JupyterLab extension calls `report` for each cell above the one that the learner ran.
"""

import ast
import contextlib
import os
import sys
import threading
from collections.abc import Iterator
from functools import cache
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from ..execution.errors import describe
from ..execution.guard import PLAYTEST_MOVE, run
from .calls import DEMONSTRATIONS, session, yours

REPORT = "application/vnd.capture-tutorial.catch-up+json"
_WRITING = os.O_WRONLY | os.O_RDWR
_STARTS_A_PROGRAM = ("subprocess.Popen", "os.system", "os.fork", "os.forkpty", "os.posix_spawn")
_WATCHED = frozenset(("open", "os.remove", "os.rename", "os.truncate", *_STARTS_A_PROGRAM))


def report(source: str) -> None:
    display({REPORT: {"problems": load(source, get_ipython())}}, raw=True)


def load(source: str, shell: Any) -> list[str]:
    """Run each statement that is no demonstration, and describe those that failed."""
    python = shell.transform_cell(source)
    filename = shell.compile.cache(python, raw_code=source)  # so that a check can quote its lines
    try:
        statements = ast.parse(python, filename).body
    except SyntaxError as error:
        return [f"SyntaxError on line {error.lineno}: {error.msg}"]
    problems = [_run(statement, filename, shell.user_ns) for statement in statements]
    return list(filter(None, problems))


def _run(statement: ast.stmt, filename: str, names: dict[str, Any]) -> str:
    module = _WithoutDemonstrations(names).visit(ast.Module([statement], []))
    defines = isinstance(statement, ast.Assign | ast.AnnAssign | ast.Import | ast.ImportFrom)

    def execute() -> None:
        exec(compile(module, filename, "exec"), names)

    with _file_guard().watching(may_start_programs=defines):
        error = run(execute, max_steps=PLAYTEST_MOVE).error
    if isinstance(statement, ast.FunctionDef) and not error:
        if exercise := session().course.exercises.get(statement.name):
            yours.stand_in_for(exercise, names[statement.name])  # as its `check` would have
    if isinstance(error, _Refused):
        return f"Line {statement.lineno} was left out: it would {error}." if defines else ""
    return f"Line {statement.lineno}: {describe(error)}" if error else ""


class _WithoutDemonstrations(ast.NodeTransformer):
    """Replaces each statement that only shows something of ours, or saves it, with `pass`."""

    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        match node.value:
            case ast.Call(ast.Attribute(ast.Name())):  # results.append(playtest(game)) keeps it
                return node
        calls = [each.func for each in ast.walk(node) if isinstance(each, ast.Call)]
        if any(isinstance(name, ast.Name) and self._is_demonstration(name.id) for name in calls):
            return ast.copy_location(ast.Pass(), node)
        return node

    def _is_demonstration(self, name: str) -> bool:
        home = str(getattr(self._names.get(name), "__module__", ""))
        return name in (*DEMONSTRATIONS, "save_game") and home.startswith("capture_tutorial.")


class _Refused(PermissionError):
    """Its text completes "it would ..."."""


class _FileGuard:
    """While it watches, its thread may make new files, but not change one that was there."""

    def __init__(self) -> None:
        self._thread: int | None = None
        self._may_start_programs = False
        self._made: set[str] = set()
        sys.addaudithook(self._audit)  # Python has no way to remove a hook

    @contextlib.contextmanager
    def watching(self, may_start_programs: bool) -> Iterator[None]:
        self._may_start_programs, self._made = may_start_programs, set()
        try:
            self._thread = threading.get_ident()
            yield
        finally:
            self._thread = None

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event not in _WATCHED or self._thread != threading.get_ident():
            return
        if event in _STARTS_A_PROGRAM:
            if not self._may_start_programs:
                raise _Refused("start another program")
        elif event != "open" or arguments[2] & _WRITING:
            for path in arguments[: 2 if event == "os.rename" else 1]:
                if not isinstance(path, int):
                    self._about_to_change(os.path.abspath(os.fsdecode(path)))

    def _about_to_change(self, path: str) -> None:
        if os.path.isfile(path) and path not in self._made:
            raise _Refused(f"change the file {os.path.basename(path)}")
        self._made.add(path)


_file_guard = cache(_FileGuard)
