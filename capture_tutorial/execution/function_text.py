"""Find the text of a function in its cell or its file."""

import ast
import linecache
from types import CodeType


def definition_in(
    cell: str, code: CodeType
) -> tuple[ast.FunctionDef | ast.Lambda, ast.Module] | None:
    """The node that was compiled to this code, and the tree of the whole cell."""
    try:
        module = ast.parse(cell)
    except (SyntaxError, ValueError):
        return None
    functions = [
        node for node in ast.walk(module) if isinstance(node, ast.FunctionDef | ast.Lambda)
    ]
    fitting = [node for node in functions if _is_compiled_to(node, code)]
    return (fitting[-1], module) if fitting else None  # the last is the innermost


def text_of(code: CodeType) -> str | None:
    """From its `def` or `lambda` on, with no indentation. None if the text was not kept."""
    cell = "".join(linecache.getlines(code.co_filename))
    if not (found := definition_in(cell, code)):
        return None
    node, _ = found
    text = ast.get_source_segment(cell, node) or ""
    if isinstance(node, ast.Lambda):
        return f"({text})" if "\n" in text else text
    node.decorator_list = []
    flush = "\n".join(line.removeprefix(" " * node.col_offset) for line in text.split("\n"))
    # Taking the indentation off changes a string that runs over several lines.
    return flush if _means(flush, node) else ast.unparse(node)


def _means(text: str, node: ast.AST) -> bool:
    try:
        return ast.dump(ast.parse(text).body[0]) == ast.dump(node)
    except SyntaxError:
        return False


def _is_compiled_to(node: ast.FunctionDef | ast.Lambda, code: CodeType) -> bool:
    if isinstance(node, ast.FunctionDef):
        first = min([node.lineno, *(each.lineno for each in node.decorator_list)])
        return (node.name, first) == (code.co_name, code.co_firstlineno)
    if node.lineno != code.co_firstlineno:
        return False
    # One line may hold several lambdas.
    body, arguments = node.body, [each.arg for each in (*node.args.posonlyargs, *node.args.args)]
    if code.co_name != "<lambda>" or arguments != list(code.co_varnames[: code.co_argcount]):
        return False
    start, end = (body.lineno, body.col_offset), (body.end_lineno or 0, body.end_col_offset or 0)
    places = [(line or 0, col) for line, _, col, _ in code.co_positions() if col is not None]
    return any(start <= place < end for place in places)
