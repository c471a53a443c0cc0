"""start.py's decisions. What it would run is recorded, since CI has just run it for real."""

import pytest

import start


@pytest.fixture
def ran(tmp_path, monkeypatch):
    commands = []

    def succeeds(*command):
        commands.append(command[2] if command[2] == "venv" else command[-1])
        start.PYTHON.touch()
        if command[2] == "venv":
            for stamp in tmp_path.glob("set-up-*"):
                stamp.unlink()
        if command[-1] == ".[interrupted]":
            raise KeyboardInterrupt
        return command[-1] != ".[peers]"

    monkeypatch.setattr(start, "VENV", tmp_path)
    monkeypatch.setattr(start, "PYTHON", tmp_path / "python")
    monkeypatch.setattr(start, "UNFINISHED", tmp_path / "set-up-unfinished")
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
