"""Pack a game for another Python: the user's functions as text, and all else as a pickle."""

import functools
import io
import pickle
import sys
from collections.abc import Mapping
from importlib import import_module
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple

from ..execution.errors import is_theirs
from ..execution.function_text import text_of
from ..execution.live import Live, LiveNames, is_ready_made, steps_of
from .unpacking import Belongings, function_from, furnish, itself

# The parts of the package that a shared page carries.
CARRIED = (
    *("bots", "core", "drawing", "execution", "formats", "games", "panels", "rules", "sharing"),
    *("shortcuts", "threats", "widgets"),
)
_NOT_IN_A_BROWSER = {"multiprocessing", "socket", "sqlite3", "subprocess", "tkinter", "turtle"}
_READ_THE_COMPUTER = {"glob", "os", "pathlib", "posix", "nt", "shutil"}
_NEED_NUMPY = {"to_numpy", "from_numpy"}


class CannotShare(ValueError):
    def _render_traceback_(self) -> list[str]:
        """What a notebook shows: the message, without our own stack."""
        return [f"Nothing was written. {self}"]


class Text(NamedTuple):
    name: str
    text: str
    is_ours: bool  # it stands in for an exercise that was not attempted


class Packed(NamedTuple):
    data: bytes
    functions: list[Text]
    values: list[str]  # the notebook's values that those use, each as `name = value`


def packed(thing: object) -> Packed:
    packer = _Packer(data := io.BytesIO())
    try:
        packer.dump(thing)
    except (pickle.PicklingError, TypeError) as error:
        raise CannotShare(f"A value that your functions use cannot travel: {error}.") from None
    return Packed(data.getvalue(), packer.functions, list(packer.values))


def _is_carried(module: str) -> bool:
    package, _, part = module.partition(".")
    if package == "capture_tutorial":
        starts_programs = part.startswith("formats.gtp.")
        return not part or (part.partition(".")[0] in CARRIED and not starts_programs)
    return package in sys.stdlib_module_names and package not in _NOT_IN_A_BROWSER


def _require_carried(module: str, user: str) -> None:
    if module.partition(".")[0] in _READ_THE_COMPUTER:
        raise CannotShare(f"{user} uses {module}, and the page has none of your files or settings.")
    if not _is_carried(module):
        library = module if module.startswith("capture_tutorial") else module.partition(".")[0]
        raise CannotShare(f"{user} uses {library}, which the page lacks.")


class _Packer(pickle.Pickler):
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file, protocol=4)
        self.functions: list[Text] = []
        self.values: dict[str, None] = {}
        self._namespaces: dict[int, dict[str, Any]] = {}  # a new one for each of the user's
        self._user = "Your game"

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, Live):
            if thing.is_ours and thing.is_ours_secret:
                raise CannotShare(
                    f"{thing.__name__} is still your teacher's solution. Write your own first."
                )
            return itself, (thing.resolve(),)
        if isinstance(thing, ModuleType):
            _require_carried(thing.__name__, self._user)
            return import_module, (thing.__name__,)
        if isinstance(thing, functools._lru_cache_wrapper) and not _is_carried(thing.__module__):
            return functools.cache, (thing.__wrapped__,)
        if isinstance(thing, functools.partial) and not is_ready_made(thing.func):
            self._list({f"argument {n}": each for n, each in enumerate(thing.args, 1)})
            self._list(thing.keywords)
        if isinstance(thing, FunctionType) and _travels_as_text(thing):
            return self._as_text(thing)
        if isinstance(thing, type) and thing.__module__ == "__main__":
            raise CannotShare(f"{thing.__name__} is a class of yours. Only functions can travel.")
        if isinstance(thing, type | FunctionType | BuiltinFunctionType):
            _require_carried(thing.__module__ or "builtins", self._user)
        return NotImplemented

    def _as_text(self, function: FunctionType) -> Any:
        code = function.__code__
        if (text := text_of(code)) is None:
            raise CannotShare(
                f"The text of {code.co_name} was not kept. Write it in a cell or a file."
            )
        is_ours = code.co_filename.startswith("<exercise ") or not is_theirs(code.co_filename)
        self.functions.append(Text(code.co_name, text, is_ours))
        self._user = code.co_name
        namespace = self._namespaces.setdefault(id(function.__globals__), {})
        arguments = text, code.co_freevars, namespace
        return function_from, arguments, self._belongings(function), None, None, furnish

    def _belongings(self, function: FunctionType) -> Belongings:
        code, notebook = function.__code__, function.__globals__
        cells = [cell.cell_contents for cell in function.__closure__ or ()]
        enclosed = dict(zip(code.co_freevars, cells, strict=True))
        found = Belongings({}, {}, enclosed, function.__defaults__, function.__kwdefaults__)
        for step, following in steps_of(code):
            name = step.argval
            if step.opname == "IMPORT_NAME":
                _require_carried(name, code.co_name)
            elif step.opname in ("LOAD_ATTR", "LOAD_METHOD") and name in _NEED_NUMPY:
                _require_carried("numpy", code.co_name)
            elif step.opname != "LOAD_GLOBAL":
                continue
            elif isinstance(value := notebook.get(name), LiveNames):
                found.attributes[name, following.argval] = value.live(following.argval, notebook)
            elif name in notebook:
                found.names[name] = value
            elif name == "open":
                raise CannotShare(f"{code.co_name} opens a file, and the page has none of yours.")
        arguments = reversed(code.co_varnames[: code.co_argcount])
        defaults = dict(zip(arguments, reversed(function.__defaults__ or ()), strict=False))
        for values in (found.names, enclosed, defaults, function.__kwdefaults__ or {}):
            self._list(values)
        return found

    def _list(self, values: Mapping[str, Any]) -> None:
        for name, value in values.items():
            if isinstance(value, BuiltinFunctionType | MethodType):  # as in `find = NOTES.get`
                if not isinstance(value.__self__, ModuleType | None):
                    self.values[f"{name} = {value.__self__!r}.{value.__name__}"] = None
            elif not callable(value) and not isinstance(value, ModuleType):
                self.values[f"{name} = {value!r}"] = None


def _travels_as_text(function: FunctionType) -> bool:
    """A library's function goes by its name, if the page has one of that name."""
    module = function.__module__ or ""
    if is_theirs(function.__code__.co_filename) or module.startswith("capture_tutorial.course"):
        return True
    return "<" in function.__qualname__ and _is_carried(module)
