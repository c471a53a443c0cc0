"""Decide whether edited copies of a function may be run.

An edit can turn `open(name, "r")` into something that writes, or make a loop wait for ever on an
empty queue. So a function is copied only if all that it can reach is known just to compute.
"""

import builtins
import collections
import copy
import dis
import itertools
import math
import string
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from ... import games, rules
from ...core.board import Board
from ...core.game import Game
from ...core.move import IllegalMove, Move
from ...core.region import Region
from ...core.state import State
from ...execution.errors import is_theirs
from ...execution.live import Live, LiveNames, is_ready_made, rules_of

_BUILTINS = """abs all any bool chr dict divmod enumerate filter float frozenset int isinstance iter
    len list map max min next ord print range repr reversed round set sorted str sum tuple type zip
    AssertionError Exception IndexError KeyError TypeError ValueError"""
# For each module, the names in it that only compute. Those left out of itertools never end.
_MODULES: dict[ModuleType, list[str]] = {
    builtins: _BUILTINS.split(),
    collections: ["Counter", "defaultdict", "deque"],
    copy: ["copy", "deepcopy"],
    itertools: ["chain", "combinations", "pairwise", "permutations", "product"],
    math: ["ceil", "dist", "floor", "inf", "sqrt"],
    string: ["ascii_lowercase", "ascii_uppercase"],
    np: "abs all any argwhere array copy count_nonzero full ndindex sign sum where zeros".split(),
    games: games.__all__,
    rules: rules.__all__,
}
_PURE = [getattr(module, name) for module, names in _MODULES.items() for name in names]
_PURE += [Board, IllegalMove]
_VALUES = (type(None), int, float, str, range, np.generic, Board, Move, Region)
_FILE_METHODS = {"tofile", "dump", "ctypes"}  # of an array
_OUR_HELPERS = ("capture_tutorial.core.", "capture_tutorial.course.l")


def is_pure(value: Any, seen: set[int] | None = None) -> bool:
    """Whether this is plain data, or a function that reaches only such data and such functions."""
    seen = set() if seen is None else seen
    if id(value) in seen or isinstance(value, _VALUES) or any(value is each for each in _PURE):
        return True
    seen.add(id(value))
    if isinstance(value, np.ndarray):
        return type(value) is np.ndarray and value.dtype != object
    if isinstance(value, list | tuple | set | frozenset | dict):
        items = [*value, *value.values()] if isinstance(value, dict) else value
        return all(is_pure(item, seen) for item in items)
    if isinstance(value, Game | State):
        return all(map(is_ready_made, rules_of(value if isinstance(value, Game) else value.game)))
    if isinstance(value, Live):
        return is_pure(value.resolve(), seen)
    if not isinstance(value, FunctionType) or value.__closure__:
        return False
    if not is_theirs(value.__code__.co_filename):
        return value.__module__.startswith(_OUR_HELPERS)
    defaults = [*(value.__defaults__ or ()), *(value.__kwdefaults__ or {}).values()]
    return all(is_pure(each, seen) for each in [*defaults, *_reached(value.__code__, value)])


def _reached(code: CodeType, function: FunctionType) -> Iterator[object]:
    """Each value that the code names. For a module, it is the name that is taken from it."""
    unknown = object()
    for step, following in itertools.pairwise(dis.get_instructions(code)):
        if step.opname == "IMPORT_NAME" or step.opname == "LOAD_BUILD_CLASS":
            yield unknown
        elif step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
            if step.argval in _FILE_METHODS or step.argval.startswith("_"):
                yield unknown
        elif step.opname == "LOAD_GLOBAL":
            value = (vars(builtins) | function.__globals__).get(step.argval)
            if isinstance(value, ModuleType) and following.argval in _MODULES.get(value, ()):
                value = getattr(value, following.argval)
            elif isinstance(value, LiveNames):
                value = value.live(following.argval, function.__globals__)
            yield value
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _reached(constant, function)
