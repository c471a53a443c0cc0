"""start.py, run by a throwaway Python on a tiny project that needs no download."""

import os
import runpy
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

import start

from .browser.driver import until
from .programs import ROOT

PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import pathlib, time, zipfile

def build_editable(folder, *_, **__):
    here, info = pathlib.Path.cwd(), "capture_tutorial-1.dist-info"
    with open("builds", "a") as log:
        log.write("x")
    while (here / "hold").exists():
        time.sleep(0.02)
    with zipfile.ZipFile(f"{folder}/capture_tutorial-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("_capture_tutorial.pth", str(here))
        wheel.writestr("needed.py", "")
        wheel.writestr(f"{info}/METADATA", "Metadata-Version: 2.1\\nName: capture-tutorial\\nVersion: 1")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any")
        wheel.writestr(f"{info}/RECORD", "")
    return "capture_tutorial-1-py3-none-any.whl"
"""  # noqa: E501
on_posix = pytest.mark.skipif(os.name != "posix", reason="the throwaway Python is made of links")


class Project:
    def __init__(self, folder):
        """The throwaway shares the standard library, and has its own site-packages with pip."""
        self.base, self.root = folder / "base", folder / "José"
        library = Path(sysconfig.get_path("stdlib"))
        own = self.base / library.relative_to(sys.base_prefix)
        (own / "site-packages").mkdir(parents=True)
        for each in library.iterdir():
            if each.name not in ("site-packages", "EXTERNALLY-MANAGED"):
                (own / each.name).symlink_to(each)
        for each in library.parent.glob("libpython*"):
            (own.parent / each.name).symlink_to(each)
        pip = pytest.importorskip("pip")
        (own / "site-packages/pip").symlink_to(Path(pip.__file__).parent)
        (self.base / "bin").mkdir()
        self.python = shutil.copy(Path(sys.executable).resolve(), self.base / "bin/python3")
        asked = subprocess.run([self.python, "-c", "import sys; print(sys.prefix)"], stdout=-1)
        if asked.stdout.strip() != bytes(self.base):
            pytest.skip("this Python cannot be copied")
        (self.root / "capture_tutorial").mkdir(parents=True)
        shutil.copy(ROOT / "start.py", self.root)
        for name, text in {
            "pyproject.toml": PYPROJECT,
            "backend.py": BACKEND,
            "capture_tutorial/__init__.py": "WORD = 'started'",
            "capture_tutorial/__main__.py": "import needed; from . import WORD; print(WORD)",
        }.items():
            (self.root / name).write_text(text)
        self._untouched = set(self.base.rglob("*"))

    def start(self, log="log", **env):
        env = os.environ | {"PIP_NO_INDEX": "1", "PIP_DISABLE_PIP_VERSION_CHECK": "1"} | env
        with (self.root / log).open("w") as errors:
            return subprocess.Popen(
                [self.python, self.root / "start.py"],
                cwd=self.base,
                env=env,
                stdout=subprocess.PIPE,
                stderr=errors,
            )

    def ends_well(self, process):
        assert process.communicate()[0] == b"started\n", self.text("log")
        assert set(self.base.rglob("*")) == self._untouched

    def text(self, name):
        return (self.root / name).read_text() if (self.root / name).exists() else ""


@pytest.mark.sweep
@on_posix
def test_starts_wait_for_each_other_and_a_damaged_environment_is_made_again(tmp_path):
    project = Project(tmp_path)
    (hold := project.root / "hold").touch()
    (config := tmp_path / "pip.conf").write_text(f"[install]\nprefix = {project.base}\nuser = 1\n")
    first = project.start(PIP_TARGET=str(project.base / "target"), PIP_CONFIG_FILE=str(config))
    try:
        until(lambda: project.text("builds"), lambda: project.text("log"))
        second = project.start("second")
        until(lambda: "Waiting" in project.text("second"))
    finally:
        hold.unlink()
    project.ends_well(first)
    project.ends_well(second)
    project.ends_well(project.start())
    assert project.text("builds") == "x"
    (pointer,) = project.root.glob(".venv/lib/*/site-packages/capture_tutorial/__init__.py")
    assert pointer.read_bytes().isascii() and not list(pointer.parents[1].glob("*capture*.pth"))

    (project.root / ".venv/pyvenv.cfg").unlink()  # which makes its Python the base one
    (project.root / ".venv/set-up-lessons").unlink()
    project.ends_well(project.start())
    assert project.text("builds") == "xx"


@on_posix
def test_a_link_to_a_folder_of_the_users_is_not_cleared(tmp_path):
    project = Project(tmp_path)
    (project.root / ".venv").symlink_to(project.base)
    assert project.start().wait() == 1 and "Move the link" in project.text("log")
    assert Path(project.python).exists()


@pytest.fixture
def ran(tmp_path, monkeypatch):
    """What would be run is recorded."""
    commands = []

    def succeeds(*command, env=None):
        commands.append(command[2] if command[2] == "venv" else command[-1])
        if command[2] == "venv":
            for stamp in tmp_path.glob("set-up-*"):
                stamp.unlink()
        if command[-1] == ".[interrupted]":
            raise KeyboardInterrupt
        return command[-1] != ".[peers]"

    monkeypatch.setattr(start, "VENV", tmp_path)
    monkeypatch.setattr(start, "PYTHON", tmp_path / "python")
    monkeypatch.setattr(start, "LOCK", tmp_path / "lock")
    monkeypatch.setattr(start, "UNFINISHED", tmp_path / "set-up-unfinished")
    monkeypatch.setattr(start, "site_packages", lambda: tmp_path)
    monkeypatch.setattr(start, "succeeds", succeeds)
    return commands


def test_the_second_start_skips_the_set_up(ran):
    start.set_up([])
    start.set_up([])
    start.set_up(["test"])
    assert ran == ["venv", ".", ".[test]"]


def test_an_interrupted_set_up_starts_afresh(ran):
    with pytest.raises(KeyboardInterrupt):
        start.set_up(["interrupted"])
    start.set_up([])
    assert ran[3:] == ["venv", "."]


def test_the_tests_go_ahead_without_openspiel(ran):
    start.set_up(["peers"])
    start.set_up([])
    assert ran == ["venv", ".", ".[peers]"]


def test_a_users_mirror_is_kept_and_their_target_is_not(tmp_path, monkeypatch):
    (config := tmp_path / "pip.conf").write_text("[global]\ntimeout = 7\ntarget = /elsewhere\n")
    monkeypatch.setenv("PIP_CONFIG_FILE", str(config))
    monkeypatch.delenv("PIP_TIMEOUT", raising=False)
    monkeypatch.setattr(start, "PYTHON", sys.executable)
    settings = start.pip_settings()
    assert settings["PIP_TIMEOUT"] == "7" and "PIP_TARGET" not in settings


@pytest.mark.parametrize(("word", "warns"), [("tests", True), ("tset", True), ("mine", False)])
def test_a_slip_in_a_tasks_name_is_pointed_out(word, warns, capsys):
    assert start.meant(word) == word
    assert ("Did you mean `test`" in capsys.readouterr().err) == warns


def test_a_path_too_long_for_windows_is_named_as_the_cause():
    advice_for = runpy.run_path(str(ROOT / "start.py"))["advice_for"]
    deep, shallow = Path("C:/" + "folder/" * 15), Path("C:/go/.venv")
    assert "260 characters" in advice_for(deep, is_windows=True)
    assert "260" not in advice_for(shallow, is_windows=True) + advice_for(deep, is_windows=False)
