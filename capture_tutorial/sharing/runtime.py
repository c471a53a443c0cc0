"""The Python that a page carries inside itself, with the licences that go with it."""

import base64
import gzip
import sysconfig
import zipfile
from collections.abc import Mapping, Sequence
from importlib import metadata
from pathlib import Path
from typing import Any

from ..browser_python.bytecode import compiled
from ..browser_python.fetch import PYODIDE, fetch_pyodide, fetch_wheels
from ..browser_python.files import (
    Files,
    our_files,
    slimmed,
    standard_library,
    with_bytecode,
    zipped,
)
from .packing import CARRIED

# For web/worker.js: the addresses of "loader", "module", "wasm", "library" and "lock", and a list
# of those of the "packages". Any of them may be compressed. "licences" is a text.
Runtime = dict[str, Any]
ON_THE_SITE = "runtime.json"  # the site keeps one ready, since a browser cannot make it

_IMPORTS = b"import capture_tutorial.sharing.view, capture_tutorial.sharing.unpacking"
_PYODIDE = (
    f"Pyodide {PYODIDE} is under the Mozilla Public License 2.0 (https://mozilla.org/MPL/2.0/). "
    "Its source, and the licences of the libraries that are built into "
    "it, are at https://github.com/pyodide/pyodide."
)
_PYTHON = "Copyright Python Software Foundation. Its licence is at https://python.org/psf/license."


def for_a_game() -> Runtime:
    """Just what a board needs. It is fetched and compiled the first time."""
    pyodide, (chardet,) = fetch_pyodide(), fetch_wheels(["chardet"])
    ours = {
        name: content
        for name, content in our_files().items()
        if name.endswith(".py") and name.split("/")[1].removesuffix(".py") in (*CARRIED, "__init__")
    }
    packages = ours | slimmed(chardet)
    bytecode = compiled(pyodide, packages, _IMPORTS, "page")
    library = with_bytecode(standard_library(pyodide), bytecode)
    parts = {
        "loader": (pyodide / "pyodide.mjs").read_bytes(),
        "module": (pyodide / "pyodide.asm.mjs").read_bytes(),
        "wasm": (pyodide / "pyodide.asm.wasm").read_bytes(),
        "lock": (pyodide / "pyodide-lock.json").read_bytes(),
        "library": zipped(library, zipfile.ZIP_STORED),  # it is compressed as a whole
    }
    archive = zipped(with_bytecode(packages, bytecode), zipfile.ZIP_STORED)
    return embedded(parts, [archive]) | {"licences": licences([chardet])}


def embedded(parts: Mapping[str, bytes], packages: Sequence[bytes]) -> Runtime:
    def address(content: bytes) -> str:
        small = content if content.startswith(b"\x1f\x8b") else gzip.compress(content, 6, mtime=0)
        return f"data:;base64,{base64.b64encode(small).decode()}"

    runtime: Runtime = {name: address(content) for name, content in parts.items()}
    return runtime | {"packages": list(map(address, packages))}


def licences(wheels: Sequence[Path]) -> str:
    python = Path(sysconfig.get_path("stdlib"), "LICENSE.txt")
    ours = metadata.distribution("capture-tutorial").read_text("licenses/LICENSE")
    texts = {
        "capture-tutorial": ours or "The MIT License.",
        "Pyodide": _PYODIDE,
        "Python": python.read_text("utf-8") if python.exists() else _PYTHON,
    }
    for wheel in wheels:
        texts[wheel.name.partition("-")[0]] = _licences_among(slimmed(wheel))
    return "\n\n\n".join(f"{name}\n\n{text.strip()}" for name, text in texts.items())


def _licences_among(files: Files) -> str:
    found = [content for name, content in files.items() if ".dist-info/licenses/" in name]
    return b"\n\n".join(found).decode(errors="replace")
