"""Lay out Pyodide with just the packages that the lessons need, as small as they will go."""

import gzip
import hashlib
import json
import shutil
from importlib import metadata
from pathlib import Path

from ...browser_python.bytecode import compiled
from ...browser_python.fetch import PYTHON, WHEELS
from ...browser_python.files import (
    Files,
    our_files,
    slimmed,
    standard_library,
    with_bytecode,
    zipped,
)

WEB = Path(__file__).with_name("web")
# The kernel insists on jedi, which is 5 MB. Tab completes names without it.
_START = b"get_ipython().Completer.use_jedi = False\n"
# ipycanvas imports Pillow for calls that we never make, and it has no build for the browser.
_PLACEHOLDERS = {
    "jedi": {"without_jedi.py": _START},
    "pillow": {"PIL/__init__.py": b"", "PIL/Image.py": b""},
}
# What a lesson imports. These modules are shipped as bytecode.
_IMPORTS = b"""
import sys, micropip, piplite, pyodide_kernel
sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
pyodide_kernel.ipython_shell.send_comm = lambda *_: None  # there is no page to send to
from capture_tutorial import *
import capture_tutorial.jupyter.catch_up, capture_tutorial.widgets.output
import capture_tutorial.widgets.view, capture_tutorial.course.room
"""
_KERNEL = ("ipykernel", "piplite", "pyodide_kernel")
# What Pyodide is started with. Named here, the packages are fetched side by side.
OPTIONS = {
    "packages": [
        name.replace("_", "-") for name in (*WHEELS, *_KERNEL, *_PLACEHOLDERS, "capture_tutorial")
    ],
    "env": {"PYTHONSTARTUP": f"/lib/python{PYTHON}/site-packages/without_jedi.py"},
}


def write(folder: Path, pyodide: Path, wheels: list[Path]) -> None:
    folder.mkdir(exist_ok=True)
    # Stock nginx has no type for .mjs, and a browser refuses a module that comes without one.
    loader = (pyodide / "pyodide.mjs").read_bytes().replace(b".asm.mjs", b".asm.js")
    (folder / "pyodide.js").write_bytes(loader)
    shutil.copyfile(pyodide / "pyodide.asm.mjs", folder / "pyodide.asm.js")
    wasm = gzip.compress((pyodide / "pyodide.asm.wasm").read_bytes(), 6, mtime=0)
    (folder / "pyodide.asm.wasm.bin").write_bytes(wasm)  # start.js unpacks it
    for name in ("start.js", "drive.js"):
        shutil.copyfile(WEB / name, folder / name)

    packages = {wheel.name: slimmed(wheel) for wheel in wheels}
    packages |= _wheel("capture_tutorial", metadata.version("capture-tutorial"), our_files())
    for name, files in _PLACEHOLDERS.items():
        packages |= _wheel(name, "0", files)
    every_file = {name: data for files in packages.values() for name, data in files.items()}
    bytecode = compiled(pyodide, every_file, _IMPORTS, "site")
    packages = {name: with_bytecode(files, bytecode) for name, files in packages.items()}
    library = with_bytecode(standard_library(pyodide), bytecode)
    (folder / "python_stdlib.zip").write_bytes(zipped(library))
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    entries = [_pack(folder / name, files) for name, files in packages.items()]
    lock["packages"] = {entry["name"]: entry for entry in entries}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock), "utf-8")


def _wheel(name: str, version: str, files: Files) -> dict[str, Files]:
    about = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n".encode()
    files = files | {f"{name}-{version}.dist-info/METADATA": about}
    return {f"{name}-{version}-py3-none-any.whl": files}


def _pack(path: Path, files: Files) -> dict[str, object]:
    """Write a wheel, and give its entry in Pyodide's lock file."""
    path.write_bytes(zipped(files))
    name, version = path.name.lower().split("-")[:2]
    return {
        "name": name.replace("_", "-"),
        "version": version,
        "file_name": path.name,
        "sha256": hashlib.sha256(path.read_bytes()).hexdigest(),
        "package_type": "package",
        "install_dir": "site",
        "imports": [],
        "depends": [],
    }
