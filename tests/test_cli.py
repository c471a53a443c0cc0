import ast
import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest

from capture_tutorial.cli import main
from capture_tutorial.jupyter import launch, trust, update
from tools import course_map

from .programs import ROOT

LESSONS = sorted(path.name for path in (ROOT / "notebooks").glob("*.ipynb"))
LOOP = "(;SZ[4:3]PB[a\x1bb]AB[ba][ab][bc]AW[ca][bb][db][cc];B[cb];W[bb])"


def test_replay_prints_the_position_prisoners_and_flags(tmp_path, capsys):
    (path := tmp_path / "a.sgf").write_text(LOOP)
    assert main(["replay", str(path)]) == 0
    shown = capsys.readouterr().out
    for words in (
        "2 X O . O",
        "Black has captured 1",
        "Move 2 is illegal (ko)",
        "Move 2 repeats",
        "a b",
    ):
        assert words in shown
    main(["replay", "--json", str(path)])
    assert json.loads(capsys.readouterr().out) == {
        "size": [4, 3],
        "moves": 2,
        "final": [".XO.", "XO.O", ".XO."],
        "captured_by": {"X": 1, "O": 1},
        "first_illegal": {"move": 2, "reason": "ko"},
        "first_repeat": 2,
    }


def test_a_missing_file_is_one_plain_line(tmp_path, capsys):
    assert main(["replay", str(tmp_path / "none.sgf")]) == 1
    assert capsys.readouterr().err.endswith("none.sgf: No such file or directory\n")


def test_gtp_takes_flags_survives_bad_bytes_and_keeps_a_log(tmp_path):
    (log := tmp_path / "log").write_text("earlier\n")
    command = [sys.executable, "-m", "capture_tutorial", "gtp", "--suicide", "--log", log]
    script = b"\xff\xfe\r\nboardsize 1\n\n3 play b a1\ncaptures w\nquit\nname\n"
    answers = subprocess.run(command, input=script, capture_output=True, check=True).stdout
    assert answers == b"? unknown command\n\n= \n\n=3 \n\n= 1\n\n= \n\n"
    kept = log.read_text("utf-8")
    assert kept.startswith("earlier") and "> 3 play b a1" in kept and "< = 1" in kept


def test_copying_the_lessons_never_overwrites(tmp_path):
    assert main(["--copy-only", str(tmp_path)]) == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == LESSONS
    (tmp_path / launch.FIRST_LESSON).write_text("my work")
    (tmp_path / "09_ko.ipynb").unlink()
    assert update.copy_lessons(tmp_path) == ["09_ko.ipynb"]
    assert (tmp_path / launch.FIRST_LESSON).read_text() == "my work"


def test_a_copy_that_was_cut_short_is_mended_and_other_damage_is_named(tmp_path, capsys):
    whole = (ROOT / "notebooks" / LESSONS[1]).read_bytes()
    for name, content in zip(LESSONS, [b"", whole[:4096], b'{"cells": ["mine'], strict=False):
        (tmp_path / name).write_bytes(content)
    main(["--copy-only", str(tmp_path)])
    assert (tmp_path / LESSONS[1]).read_bytes() == whole
    assert (tmp_path / LESSONS[2]).read_bytes().endswith(b"mine")
    said = capsys.readouterr().out
    assert f"{LESSONS[2]} is damaged" in said and said.count("damaged.") == 1


@pytest.mark.parametrize(
    ("line", "folder", "options"),
    [
        ("", "my-lessons", ""),
        ("--port 9000", "my-lessons", "--port 9000"),
        ("here --port 9000", "here", "--port 9000"),
        ("--no-browser here", "here", "--no-browser"),
        ("--port=9000 here", "here", "--port=9000"),
    ],
)
def test_the_folder_is_told_from_an_options_value(line, folder, options):
    assert launch.split_folder(line.split(), {"no-browser"}) == (Path(folder), options.split())


def test_a_wheel_carries_the_lessons_and_the_page_files(tmp_path):
    from hatchling.builders.wheel import WheelBuilder

    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    names = zipfile.ZipFile(wheel).namelist()
    assert sorted(Path(name).name for name in names if name.endswith(".ipynb")) == LESSONS
    assert "capture_tutorial/jupyter/editions.json" in names
    assert any(name.endswith("jupyter/labextensions/capture-tutorial/index.js") for name in names)
    assert {f"capture_tutorial/widgets/{name}" for name in ("panel.css", "workarounds.js")} < set(
        names
    )


@pytest.mark.parametrize("name", ["site", "grade", "worksheet"])
def test_a_folder_named_like_a_new_command_still_opens(name, monkeypatch):
    opened = []
    monkeypatch.setattr(launch, "open_lessons", opened.append)
    with pytest.raises(SystemExit):  # with no such folder, it is the command, and lacks an argument
        main([name])
    Path(name).mkdir()
    for rest in ([], ["--port", "9000"], ["--no-browser"], ["--update"]):
        assert main([name, *rest]) == 0 and opened.pop() == [name, *rest]
    with pytest.raises(SystemExit):
        main([name, "other", "--nonsense"])


@pytest.mark.parametrize("word", ["clasroom", "Classroom", "gpt", "relpay", "grades"])
def test_in_a_script_a_slip_in_a_command_warns_once_and_goes_on(word, capsys):
    assert main([word, "--copy-only"]) == 0 and Path(word, launch.FIRST_LESSON).exists()
    assert "Did you mean the command" in capsys.readouterr().err
    main([word, "--copy-only"])
    main(["lessons", "--copy-only"])
    assert not capsys.readouterr().err


@pytest.mark.parametrize(("reply", "is_folder"), [("", False), ("y", False), ("No", True)])
def test_at_a_terminal_a_slip_in_a_command_is_asked_about(reply, is_folder, monkeypatch, capsys):
    Path("a.sgf").write_text(LOOP)
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda _: reply)
    assert main(["repaly", "--copy-only" if is_folder else "a.sgf"]) == 0
    assert Path("repaly").exists() == is_folder != ("2 moves" in capsys.readouterr().out)


def test_an_option_that_would_do_nothing_is_named(capsys):
    assert main(["here", "--copy-only", "--forse"]) == 0
    assert "--forse is ignored" in capsys.readouterr().err
    assert main(["here", "--update", "--dry-run"]) == 1
    assert "not --dry-run" in capsys.readouterr().err


@pytest.mark.skipif(os.name != "posix", reason="the recipe is for sh")
def test_the_hub_recipe_passes_the_spawners_arguments_on(tmp_path):
    recipe = (ROOT / "docs/teaching.md").read_text("utf-8").partition("c.Spawner.cmd = ")[2]
    for name in ("capture-tutorial", "jupyterhub-singleuser"):
        (tmp_path / name).write_text('#!/bin/sh\nprintf "%s\\n" "$@"')
        (tmp_path / name).chmod(0o755)
    command = [*ast.literal_eval(recipe.partition("\nc.")[0]), "--port=1", "--name=a b"]
    said = subprocess.check_output(command, env={"PATH": f"{tmp_path}:{os.environ['PATH']}"})
    assert said.splitlines()[-2:] == [b"--port=1", b"--name=a b"]


def test_asking_for_the_version_copies_nothing(capsys):
    assert main(["--version"]) == 0 and not list(Path().iterdir())
    assert capsys.readouterr().out.startswith("capture-tutorial 3.")


def test_our_lessons_are_signed_and_a_changed_one_is_not():
    update.copy_lessons(Path())
    lesson = nbformat.read(LESSONS[2], 4)
    lesson.cells[1].source = "theirs = 1"
    nbformat.write(lesson, LESSONS[2])
    update.copy_lessons(Path())
    unsigned = [name for name in LESSONS if not trust.is_signed(Path(name).read_bytes())]
    assert unsigned == [LESSONS[2]]


def test_the_course_map_is_in_step_with_the_lessons():
    for path, text in course_map.files().items():
        assert path.read_text("utf-8") == text, "Run `python start.py refresh`."
