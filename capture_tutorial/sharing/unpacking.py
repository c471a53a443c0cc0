"""Make a function again from its text. A pickle from `packing.py` calls these."""

import ast
import linecache
from types import CellType, CodeType, FunctionType, SimpleNamespace
from typing import Any, NamedTuple


class Belongings(NamedTuple):
    """What a function uses. It is filled in afterwards, because two may use each other."""

    names: dict[str, Any]
    attributes: dict[tuple[str, str], Any]  # such as yours.hops
    enclosed: dict[str, Any]
    defaults: tuple[Any, ...] | None
    keyword_defaults: dict[str, Any] | None


def function_from(text: str, enclosed: tuple[str, ...], namespace: dict[str, Any]) -> FunctionType:
    """The text is only compiled, so that its decorators, defaults and annotations are not run."""
    filename = f"<shared {hash(text)}>"
    linecache.cache[filename] = (len(text), None, text.splitlines(True), filename)
    module = ast.parse(f"def outer({', '.join(enclosed)}): pass")
    assert isinstance(outer := module.body[0], ast.FunctionDef)
    outer.body = [definition := ast.parse(text).body[0]]
    if isinstance(definition, ast.FunctionDef) and definition.name not in enclosed:
        outer.body[:0] = ast.parse(f"global {definition.name}").body  # for one that calls itself
    code = _last_function_in(_last_function_in(compile(module, filename, "exec")))
    cells = tuple(CellType() for _ in code.co_freevars)
    return FunctionType(code.replace(co_qualname=code.co_name), namespace, closure=cells)


def _last_function_in(code: CodeType) -> CodeType:
    return [each for each in code.co_consts if isinstance(each, CodeType)][-1]


def furnish(function: FunctionType, belongings: Belongings) -> None:
    namespace = function.__globals__
    namespace.update(belongings.names)
    for (owner, name), value in belongings.attributes.items():
        setattr(namespace.setdefault(owner, SimpleNamespace()), name, value)
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        cell.cell_contents = belongings.enclosed[name]
    function.__defaults__, function.__kwdefaults__ = belongings[-2:]


def itself(value: object) -> object:
    return value
