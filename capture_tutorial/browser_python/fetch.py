"""Get Python for the browser, once, through the user's own pip and npm."""

import http.client
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import urllib.request
from collections.abc import Collection
from pathlib import Path

from ..core.messages import counted

VARIABLE = "CAPTURE_TUTORIAL_CACHE"
# These go together, and with the versions in the extra "site". Run tests/browser/test_site.py
# after changing any.
PYODIDE, PYTHON, PLATFORM = "314.0.8", "3.14", "pyemscripten_2026_0_wasm32"
RELEASE = f"https://github.com/pyodide/pyodide/releases/download/{PYODIDE}"
RUNTIME = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
JSZIP = "3.10.1"  # it makes and reads the learner's zip, and needs no Python
JSZIP_RELEASE = "https://github.com/Stuk/jszip/archive/refs/tags"
WHEELS = {
    "anywidget": "0.11.0",
    "asttokens": "3.0.2",
    "chardet": "7.8.0",
    "comm": "0.2.3",
    "executing": "2.3.0",
    "ipycanvas": "0.14.3",
    "ipython": "9.19.1",
    "ipython_pygments_lexers": "1.2.0",
    "ipywidgets": "8.1.9",
    "jupyterlab_widgets": "3.0.17",
    "micropip": "0.11.1",
    "numpy": "2.6.0rc1",  # the first with a build for the browser
    "prompt_toolkit": "3.0.53",
    "psygnal": "0.17.0",
    "pure_eval": "0.2.4",
    "pygments": "2.21.1",
    "stack_data": "0.6.3",
    "traitlets": "5.16.1",
    "typing_extensions": "4.16.0",
    "wcwidth": "0.9.6",
}


def cache() -> Path:
    usual = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    home = Path(usual or Path.home() / ".cache", "capture-tutorial")
    folder = Path(os.environ.get(VARIABLE) or home).absolute() / f"pyodide-{PYODIDE}"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def run(job: str, *command: str | Path, folder: str | Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        said = "\n".join((done.stderr.strip() or done.stdout).splitlines()[-12:])
        raise ValueError(f"{job} failed:\n{said}")


def fetch_wheels(names: Collection[str] = WHEELS) -> list[Path]:
    folder = cache()

    def found(name: str) -> Path | None:
        start = f"{name}-{WHEELS[name]}-"
        return next((p for p in folder.glob("*.whl") if p.name.lower().startswith(start)), None)

    if missing := [f"{name}=={WHEELS[name]}" for name in names if not found(name)]:
        print(f"Fetching {counted(len(missing), 'package')} with pip.", flush=True)
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
            target = [f"--python-version={PYTHON}", f"--platform={PLATFORM}"]
            run("Fetching packages with pip", *pip, *target, *missing, folder=scratch)
            for wheel in Path(scratch).glob("*.whl"):
                wheel.replace(folder / wheel.name)
    return [path for name in names if (path := found(name))]


def fetch_pyodide() -> Path:
    """The folder that holds the runtime's files."""
    return _fetched("Pyodide", PYODIDE, f"{RELEASE}/pyodide-core-{PYODIDE}.tar.bz2", RUNTIME)


def fetch_jszip() -> Path:
    name = "jszip.min.js"
    return _fetched("JSZip", JSZIP, f"{JSZIP_RELEASE}/v{JSZIP}.tar.gz", (name,)) / name


def _fetched(title: str, version: str, release: str, names: tuple[str, ...]) -> Path:
    """Put these files of a package in the cache. With no npm, they come from its release."""
    folder = cache()
    if all((folder / name).is_file() for name in names):
        return folder
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        if npm := shutil.which("npm"):
            print(f"Fetching {title} with npm.", flush=True)
            package = f"{title.lower()}@{version}"
            run(f"Fetching {title} with npm", npm, "pack", package, folder=scratch)
            archive = next(Path(scratch).glob("*.tgz"))
        else:
            archive = _download(release, Path(scratch, "release"))
        for name, content in _files_in(archive, title, names).items():
            Path(scratch, name).write_bytes(content)
            Path(scratch, name).replace(folder / name)
    return folder


def _download(address: str, path: Path) -> Path:
    print(f"Fetching {address}", flush=True)
    try:
        with urllib.request.urlopen(address, timeout=60) as answer:
            path.write_bytes(answer.read())
    except (OSError, http.client.HTTPException) as error:
        raise ValueError(
            f"{address} could not be fetched ({error}). Install Node.js, so that npm can fetch "
            f"it. Or get that file another way, and put what it holds in {cache()}."
        ) from None
    return path


def _files_in(archive: Path, title: str, names: tuple[str, ...]) -> dict[str, bytes]:
    files = {}
    try:
        with tarfile.open(archive) as tar:
            for member in tar:
                name = member.name.rpartition("/")[2]
                if name in names and (file := tar.extractfile(member)):
                    files[name] = file.read()
    except (tarfile.TarError, EOFError):
        raise ValueError(f"The download of {title} is damaged. Try again.") from None
    if missing := [name for name in names if name not in files]:
        raise ValueError(f"The download of {title} lacks {', '.join(missing)}.")
    return files
