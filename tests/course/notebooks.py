"""The lessons' notebooks, with other answers filled in."""

import ast
import contextlib
import io
import linecache

import nbformat

from capture_tutorial.course import COURSE
from capture_tutorial.panels.panel import Panel

from ..programs import ROOT


def read(number):
    return nbformat.read(ROOT / "notebooks" / COURSE.lessons[number].notebook, 4)


def exercise_of(cell):
    if "exercise" in cell.metadata.get("tags", ()):
        return COURSE.exercises[cell.source.rpartition("check(")[2].rstrip(")")]


def answered(number, answer):
    """The notebook, with `answer(exercise)` in each exercise's cell."""
    notebook = read(number)
    for cell in notebook.cells:
        if exercise := exercise_of(cell):
            cell.source = f"{answer(exercise)}\n\n\ncheck({exercise.name})"
    return notebook


def shown(source, scope):
    """Run a cell, and return what it prints and what its last line displays."""
    tree, name = ast.parse(source), f"<lesson {hash(source)}>"
    linecache.cache[name] = (len(source), None, source.splitlines(True), name)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(compile(tree, name, "exec"), scope)
        value = last and eval(compile(ast.Expression(last.value), name, "eval"), scope)
    banner = value.current().banner if isinstance(value, Panel) else ""
    return f"{printed.getvalue()}{banner}{value!r}"


def run(notebook):
    """Its variables, and what each code cell showed, by the cell's id."""
    scope = {}
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    return scope, {cell.id: shown(cell.source, scope) for cell in cells}
