"""The files of the packages that a browser's Python is given, as few as will do."""

import io
import re
import zipfile
from pathlib import Path

from .fetch import PYTHON

Files = dict[str, bytes]

PACKAGE = Path(__file__).parents[1]
_UNUSED = re.compile(
    r"^[^/]+\.data/|(^|/)(tests|labextension|nbextension)/|\.(pyi|map|a|h|pxd)$|_tests\.cpython"
    r"|^numpy/(f2py|testing|_pyinstaller|_core/include|random/_examples)/"
)


def with_bytecode(files: Files, bytecode: Files) -> Files:
    """It takes the place of its source. Only ours keeps that too, for learners who want to read."""
    result = {}
    for name, content in files.items():
        if name not in bytecode:
            if not (bytecode and name.startswith("pygments/lexers/")):  # for other languages
                result[name] = content
        elif name.startswith("capture_tutorial/"):
            folder, _, file = name.removesuffix(".py").rpartition("/")
            cached = f"{folder}/__pycache__/{file}.cpython-{PYTHON.replace('.', '')}.pyc"
            result |= {name: content, cached: bytecode[name]}
        else:
            result[f"{name}c"] = bytecode[name]
    return result


def zipped(files: Files, compression: int = zipfile.ZIP_DEFLATED) -> bytes:
    with zipfile.ZipFile(made := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, compression)
    return made.getvalue()


def unzipped(path: Path) -> Files:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def standard_library(pyodide: Path) -> Files:
    return unzipped(pyodide / "python_stdlib.zip")


def slimmed(wheel: Path) -> Files:
    try:
        with zipfile.ZipFile(wheel) as archive:
            return {n: archive.read(n) for n in archive.namelist() if not _UNUSED.search(n)}
    except zipfile.BadZipFile:
        raise ValueError(f"{wheel} is damaged. Delete it, and try again.") from None


def our_files() -> Files:
    """From the package as it is installed, so a clone and a wheel give the same."""
    names = {path.relative_to(PACKAGE).as_posix(): path for path in sorted(PACKAGE.rglob("*.*"))}
    return {
        f"capture_tutorial/{name}": path.read_bytes()
        for name, path in names.items()
        if path.suffix in (".py", ".js", ".css", ".json", ".html")
        and not name.startswith(("cli.py", "teacher/", "jupyter/labextension/", "lessons/"))
    }
