"""Set up a private environment in .venv, then start something in it.

    python start.py [FOLDER] [options]   open the lessons in JupyterLab
    python start.py [FOLDER] --update    bring in newer lessons (--copy-only: only the missing ones)
    python start.py classroom            serve the board alone (also: replay, gtp, grade, worksheet)
    python start.py site FOLDER          build the course as a static site
    python start.py test [options]       run the tests; --quick leaves out the slow ones
    python start.py test --sweeps        run the exhaustive sweeps, which `test` leaves out
    python start.py lint                 run ruff, mypy, import-linter and ESLint
    python start.py refresh [NOTEBOOK]   run the lessons and save their outputs
    python start.py benchmark [NAME]     measure speed and memory

It needs nothing but Python 3.11 or later.
"""

from __future__ import annotations

import ast
import contextlib
import difflib
import errno
import hashlib
import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
UNFINISHED = VENV / "set-up-unfinished"
LOCK = ROOT / ".venv.lock"  # outside .venv, which a set-up may clear

LINTERS = [
    ["ruff", "check"],
    ["ruff", "format", "--check"],
    ["mypy"],
    ["tools.layers"],
    ["tools.lint_javascript"],
]
# For each task: the extras that it installs, and the modules that it runs.
TASKS = {
    "test": (
        ["test", "peers"],
        [["pytest", "--numprocesses=2", "--dist=loadfile", "--no-loadscope-reorder"]],
    ),
    "lint": (["test", "lint"], LINTERS),
    "refresh": ([], [["tools.refresh"]]),
    "benchmark": (["test", "peers"], [["benchmarks"]]),
}
# pip's settings that would send packages somewhere else.
ELSEWHERE = ("target", "prefix", "root", "user", "python")
# This stands in site-packages in place of pip's .pth file, which Python before 3.12.4 reads in
# the locale's encoding, and which it skips when macOS has flagged it as hidden.
POINTER = """import importlib.util, sys
spec = importlib.util.spec_from_file_location(__name__, {path!a})
sys.modules[__name__] = module = importlib.util.module_from_spec(spec)
spec.loader.exec_module(module)
"""
LONGEST_INSIDE = 166  # characters in the longest path that is installed, counted from .venv
held: list[int] = []  # the lock. pip holds it too, in case it outlives this program


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)  # standard output may be a GTP dialogue


def succeeds(*command: object, env: dict[str, str] | None = None) -> bool:
    words = [str(word) for word in command]
    return not subprocess.call(
        words, cwd=ROOT, env=env, stdin=subprocess.DEVNULL, stdout=sys.stderr, pass_fds=held
    )


def answer(*arguments: str) -> str:
    """What the environment's Python prints, or nothing if it fails."""
    with contextlib.suppress(OSError, subprocess.CalledProcessError):
        command = [str(PYTHON), "-I", "-X", "utf8", *arguments]
        said = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=True)
        return said.stdout.decode(errors="surrogateescape").strip()
    return ""


def site_packages() -> Path | None:
    """Where the environment's Python installs, if that is in .venv. A damaged one's is not."""
    said = answer("-c", "import pip, sysconfig; print(sysconfig.get_path('purelib'))")
    folder = Path(said.splitlines()[-1]).resolve() if said else ROOT
    return folder if folder.is_relative_to(VENV.resolve()) and folder != VENV.resolve() else None


def pip_settings() -> dict[str, str]:
    """The user's own, such as a mirror or a proxy, less any that leads out of .venv."""
    env = {k: v for k, v in os.environ.items() if k not in ("PYTHONHOME", "PYTHONPATH")}
    lines = answer("-m", "pip", "--python=", "config", "list").splitlines()
    for section in ("install.", "global."):
        for name, _, value in (line.partition("=") for line in lines if line.startswith(section)):
            variable = "PIP_" + name.removeprefix(section).upper().replace("-", "_")
            env.setdefault(variable, ast.literal_eval(value))
    kept = {k: v for k, v in env.items() if k.lower() not in [f"pip_{s}" for s in ELSEWHERE]}
    return kept | {"PIP_CONFIG_FILE": os.devnull}


def took_lock(file: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            held.append(file)
    except OSError as error:
        return error.errno not in (errno.EAGAIN, errno.EACCES)  # some drives have no locks
    return True


@contextlib.contextmanager
def alone() -> Iterator[None]:
    """One set-up at a time. The system frees the lock however its holder ends."""
    with LOCK.open("ab") as file:
        if not took_lock(file.fileno()):
            say("Another start is setting things up. Waiting for it ...")
            while not took_lock(file.fileno()):
                time.sleep(0.2)
        try:
            yield
        finally:
            held.clear()


def holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.read_bytes() == content


def usable() -> Path | None:
    """The site-packages of an environment that was made here, and is whole."""
    made_here = holds(VENV / "set-up-folder", bytes(ROOT))
    return site_packages() if made_here and not UNFINISHED.exists() else None


def make_environment() -> Path:
    is_link = VENV.resolve() != VENV
    if is_link and not (VENV / "set-up-folder").exists() and any(VENV.glob("*")):
        sys.exit(f"{VENV} is a link to a folder that this did not make. Move the link away.")
    if VENV.is_file():
        sys.exit(f"{VENV} is a file, where a folder has to go. Move it away.")
    say(f"Making a private Python environment in {VENV} ...")
    base = Path(getattr(sys, "_base_executable", sys.executable))
    python = base.resolve() if base.is_relative_to(VENV) else base  # .venv is about to go
    if not succeeds(python, "-m", "venv", "--clear", VENV.resolve()):
        sys.exit("That failed. On Debian or Ubuntu, install the package python3-venv first.")
    if not (packages := site_packages()):
        sys.exit(f"The new environment would install outside {VENV}, so nothing was installed.")
    (VENV / "set-up-folder").write_bytes(bytes(ROOT))
    return packages


def install(extra: str, packages: Path) -> bool:
    say(
        f"Installing packages ({extra or 'lessons'}). This happens once, "
        "and takes a minute or two ..."
    )
    pip = [PYTHON, "-m", "pip", "install", "--require-virtualenv", "--only-binary=open_spiel"]
    if not succeeds(*pip, "--editable", f".[{extra}]" if extra else ".", env=pip_settings()):
        return False
    for file in packages.glob("*capture_tutorial*.pth"):
        file.unlink()
    pointer(packages).parent.mkdir(exist_ok=True)
    pointer(packages).write_text(POINTER.format(path=str(pointer(ROOT))), "ascii")
    return True


def advice_for(environment: Path, is_windows: bool = os.name == "nt") -> str:
    if is_windows and len(str(environment)) + LONGEST_INSIDE >= 260:
        return (
            "Windows allows only 260 characters in a path, and this folder's is too long for some "
            "of JupyterLab's files. Move the folder to somewhere short, such as C:\\go, or have "
            "Windows' long paths turned on."
        )
    return "Run the same command to try again."


def pointer(folder: Path) -> Path:
    return folder / "capture_tutorial" / "__init__.py"


def set_up(extras: list[str]) -> None:
    """Each finished step leaves a stamp. One that was cut short leaves UNFINISHED."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest().encode()
    stamps = {extra: VENV / f"set-up-{extra or 'lessons'}" for extra in ["", *extras]}

    def lacking(packages: Path) -> list[str]:
        is_there = pointer(packages).exists()
        return [extra for extra in stamps if not (is_there and holds(stamps[extra], wanted))]

    if (packages := usable()) and not lacking(packages):
        return
    with alone():
        packages = usable() or make_environment()
        for extra in lacking(packages):
            UNFINISHED.touch()
            if install(extra, packages):
                stamps[extra].write_bytes(wanted)
            elif extra == "peers":
                say("OpenSpiel could not be installed here. The tests that need it will skip.")
            else:
                sys.exit(f"The installation failed: see above. {advice_for(VENV)}")
            UNFINISHED.unlink()


def copy_extension() -> None:
    """pip copies it only when it installs, and the clone may have been updated since."""
    package, share = ROOT / "capture_tutorial/jupyter", VENV / "share/jupyter"
    targets = {package / "overrides.json": share / "lab/settings/overrides.d/capture-tutorial.json"}
    for path in (package / "labextension").rglob("*.*"):
        inside = path.relative_to(package / "labextension")
        targets[path] = share / "labextensions/capture-tutorial" / inside
    for path, target in targets.items():
        if path.is_file() and not holds(target, path.read_bytes()):
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(path.read_bytes())


def meant(word: str) -> str:
    """A slip such as `tests` would be taken for a folder, and be filled with lessons."""
    near = [task for task in TASKS if sorted(task) == sorted(word.lower())]
    near += difflib.get_close_matches(word.lower(), TASKS, cutoff=0.8)
    if not near or word in TASKS or "/" in word or any(Path(word).glob("00_*.ipynb")):
        return word
    if sys.stdin and sys.stdin.isatty():
        return word if input(f"Did you mean `{near[0]}`? [Y/n] ")[:1].lower() == "n" else near[0]
    say(f"Warning: {word} is taken as a folder for the lessons. Did you mean `{near[0]}`?")
    return word


def run(arguments: list[str], folder: Path | None) -> int:
    command = [str(PYTHON), "-m", *arguments]
    os.environ["PATH"] = os.pathsep.join([str(PYTHON.parent), os.environ.get("PATH", "")])
    process = subprocess.Popen(command, cwd=folder)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C reaches the child too: let it decide
    signal.signal(signal.SIGTERM, lambda *_: process.terminate())
    return process.wait()


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"This needs Python 3.11 or later, and you have {sys.version.split()[0]}.")
    if arguments in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    try:
        arguments = [*map(meant, arguments[:1]), *arguments[1:]]
        task = TASKS.get(arguments[0]) if arguments else None
        builds_site = arguments[:1] == ["site"] and len(arguments) > 1
        set_up(task[0] if task else ["site"] if builds_site else [])
        copy_extension()
    except OSError as error:
        sys.exit(f"The set-up failed: {error}. Mend that, and run the same command again.")
    except (KeyboardInterrupt, EOFError):
        sys.exit("The set-up was interrupted. Run the same command to start it again.")
    if not task:
        return run(["capture_tutorial", *arguments], None)
    return max(run(module + arguments[1:], ROOT) for module in task[1])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
