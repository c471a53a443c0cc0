"""Things from outside the project that some tests need."""

import importlib
import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
needs_shared = pytest.mark.skipif(
    not SHARED.is_dir(), reason="the folder ../shared, with the outside test files, is absent"
)


def missing(what):
    if os.environ.get("CI"):
        pytest.fail(f"{what} is not installed, and CI must have it")
    pytest.skip(f"{what} is not installed")


def program(*names):
    path = os.pathsep.join([os.environ.get("PATH", ""), "/usr/games"])
    found = [shutil.which(name, path=path) for name in names]
    return next(filter(None, found), None) or missing(names[0])


def library(name):
    try:
        return importlib.import_module(name)
    except ImportError:
        return missing(name)


def start_gnugo(*flags):
    command = [program("gnugo"), "--mode", "gtp", *flags]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def ask(line):
        print(line, file=process.stdin, flush=True)
        answer = ""
        while (part := process.stdout.readline()).strip():
            answer += part
        assert answer.startswith("="), f"{line}: {answer}"
        return answer[1:].strip()

    return process, ask
