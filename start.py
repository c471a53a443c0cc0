"""Set up a private environment in .venv, then start something in it.

    python start.py [FOLDER] [options]   open the lessons in JupyterLab
    python start.py classroom            serve the board alone (also: replay, gtp, grade, worksheet)
    python start.py site FOLDER          build the course as a static site
    python start.py test [options]       run the tests; --quick leaves out the slow ones
    python start.py lint                 run ruff, mypy and import-linter
    python start.py refresh [NOTEBOOK]   run the lessons and save their outputs
    python start.py benchmark [NAME]     measure speed and memory

It needs nothing but Python 3.11 or later.
"""

from __future__ import annotations

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
UNFINISHED = VENV / "set-up-unfinished"

LINTERS = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["tools.layers"]]
# For each task: the extras that it installs, and the modules that it runs.
TASKS = {
    "test": (["test", "peers"], [["pytest", "--numprocesses=2", "--dist=loadfile"]]),
    "lint": (["test", "lint"], LINTERS),
    "refresh": ([], [["tools.refresh"]]),
    "benchmark": (["test", "peers"], [["benchmarks"]]),
}


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)  # standard output may be a GTP dialogue


def succeeds(*command: object) -> bool:
    words = [str(word) for word in command]
    return subprocess.call(words, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0


def set_up(extras: list[str]) -> None:
    """Each finished step leaves a stamp. One that was cut short leaves UNFINISHED."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    made_here = VENV / "set-up-folder"
    usable = PYTHON.exists() and made_here.exists() and made_here.read_bytes() == bytes(ROOT)
    if UNFINISHED.exists() or not usable:
        say(f"Making a private Python environment in {VENV} ...")
        if not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
            sys.exit("That failed. On Debian or Ubuntu, install the package python3-venv first.")
        made_here.write_bytes(bytes(ROOT))
    for extra in ["", *extras]:
        stamp = VENV / f"set-up-{extra or 'lessons'}"
        if stamp.exists() and stamp.read_text() == wanted:
            continue
        say(
            f"Installing packages ({extra or 'lessons'}). This happens once, "
            "and takes a minute or two ..."
        )
        UNFINISHED.touch()
        target = f".[{extra}]" if extra else "."
        install = [PYTHON, "-m", "pip", "install", "--only-binary=open_spiel", "--editable", target]
        if succeeds(*install):
            stamp.write_text(wanted)
        elif extra == "peers":
            say("OpenSpiel could not be installed here. The tests that compare with it will skip.")
        else:
            sys.exit("The installation failed: see above. Run the same command to try again.")
        UNFINISHED.unlink()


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
    task = TASKS.get(arguments[0]) if arguments else None
    try:
        builds_site = arguments[:1] == ["site"] and len(arguments) > 1
        set_up(task[0] if task else ["site"] if builds_site else [])
    except KeyboardInterrupt:
        sys.exit("The set-up was interrupted. Run the same command to start it again.")
    if not task:
        return run(["capture_tutorial", *arguments], None)
    return max(run(module + arguments[1:], ROOT) for module in task[1])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
