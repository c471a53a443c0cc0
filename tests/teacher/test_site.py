"""The parts of building a site that need no browser and no download."""

import json
import sys
import tarfile
from importlib import metadata

import pytest

from capture_tutorial import GtpProgram
from capture_tutorial.browser_python import fetch
from capture_tutorial.course import COURSE
from capture_tutorial.formats.gtp.process import EngineError
from capture_tutorial.jupyter import editions
from capture_tutorial.teacher import site
from capture_tutorial.teacher.site import contents, front_page, publish

EMPTY_NOTEBOOK = '{"cells": [], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}'


def folder_with(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


def files_in(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"00_play_first.ipynb": "mine"}, "holds notebooks"),
        ({"index.html": "mine"}, "is not a site that this built"),
        ({"capture-site.json": "[]"}, "is not a site that this built"),
    ],
)
def test_somebody_elses_folder_is_left_alone(tmp_path, monkeypatch, files, reason):
    monkeypatch.setattr(metadata, "version", lambda name: "1")
    with pytest.raises(ValueError, match=reason):
        site.build(folder_with(tmp_path, files))
    assert files_in(tmp_path) == files


def test_a_rebuild_replaces_only_what_a_build_wrote(tmp_path):
    earlier = {"index.html": "old", "a/gone.js": "old"}
    listed = '{"version": 1, "files": ["index.html", "a/gone.js", "../outside"]}'
    added = {"CNAME": "mine", "a/notes.txt": "mine", ".git/HEAD": "mine"}
    folder = folder_with(tmp_path / "site", earlier | added | {"capture-site.json": listed})
    (tmp_path / "outside").write_text("mine")
    publish.publish(folder_with(tmp_path / "new", {"index.html": "new"}), folder)
    after = files_in(folder)
    assert json.loads(after.pop("capture-site.json")) == {"version": 1, "files": ["index.html"]}
    assert after == added | {"index.html": "new", ".nojekyll": ""}
    assert (tmp_path / "outside").exists()
    with pytest.raises(ValueError, match="CNAME is not from an earlier build"):
        publish.publish(folder_with(tmp_path / "new", {"CNAME": "new"}), folder)
    assert (folder / "CNAME").read_text() == "mine"


def test_the_missing_extra_is_named(tmp_path, monkeypatch):
    def absent(name):
        raise metadata.PackageNotFoundError(name)

    monkeypatch.setattr(metadata, "version", absent)
    with pytest.raises(ValueError, match=r"\.\[site\]"):
        site.build(tmp_path / "site")
    assert not (tmp_path / "site").exists()


def test_the_lessons_keep_their_cells_and_never_send_anyone_to_a_terminal():
    files = contents.course_files()
    for path in editions.lesson_source().glob("*.ipynb"):
        ours, built = json.loads(path.read_bytes()), json.loads(files[path.name])
        assert [c["id"] for c in built["cells"]] == [c["id"] for c in ours["cells"]]
        text = "".join("".join(cell["source"]) for cell in built["cells"])
        for words in ("start.py", "`capture-tutorial", "pip install", "is installed"):
            assert words not in text, path.name


def test_a_teachers_solved_copy_of_a_lesson_is_not_published(tmp_path, capsys):
    files = {"09_ko.ipynb": EMPTY_NOTEBOOK, "quiz.ipynb": EMPTY_NOTEBOOK, "marks.csv": "Ann,3"}
    files["week 2.ipynb"] = (editions.lesson_source() / "09_ko.ipynb").read_text("utf-8")
    files["09_ko.py"] = "def ko(after):\n    return None\n\ncheck(ko)\n"
    assert list(contents.teachers_files(folder_with(tmp_path, files))) == ["quiz.ipynb"]
    assert "Left out 09_ko.ipynb" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({}, "is not a folder"),
        ({"marks.csv": ""}, "holds no notebook"),
        ({"quiz.ipynb": "{"}, "quiz.ipynb cannot be read"),
        ({"material.py": "1 / 0"}, "material.py cannot be used"),
        ({"Week #1.ipynb": EMPTY_NOTEBOOK}, "Rename .*Week #1.ipynb: .* with # in it"),
        ({"100% Go.sgf": "(;)"}, "Rename .*100% Go.sgf: .* with % in it"),
    ],
)
def test_a_teachers_folder_that_cannot_be_used_says_why(tmp_path, files, reason):
    with pytest.raises(ValueError, match=reason):
        contents.teachers_files(folder_with(tmp_path / "own", files))


def test_without_npm_the_runtime_comes_from_its_release_once(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv(fetch.VARIABLE, str(tmp_path / "cache"))
    monkeypatch.setattr(fetch, "RELEASE", tmp_path.as_uri())
    with pytest.raises(ValueError, match="Install Node.js"):
        fetch.fetch_pyodide()
    release = tmp_path / f"pyodide-core-{fetch.PYODIDE}.tar.bz2"
    release.write_text("A page from the school's filter")
    with pytest.raises(ValueError, match="damaged"):
        fetch.fetch_pyodide()
    files = {name: name.upper() for name in fetch.RUNTIME}
    with tarfile.open(release, "w:bz2") as archive:
        archive.add(folder_with(tmp_path / "pyodide", files | {"other": ""}), "pyodide")
    assert files_in(fetch.fetch_pyodide()) == files
    release.unlink()
    assert files_in(fetch.fetch_pyodide()) == files


def test_an_outside_program_says_that_it_cannot_run_in_a_browser(monkeypatch):
    monkeypatch.setattr(sys, "platform", "emscripten")
    with pytest.raises(EngineError, match="a web page cannot start another program"):
        GtpProgram("gnugo --mode gtp")


def test_the_front_page_has_a_teachers_names_as_text(tmp_path):
    (tmp_path / "python").mkdir()
    front_page.write(tmp_path, {"<b>Q&A.ipynb": EMPTY_NOTEBOOK.encode()}, COURSE)
    page = (tmp_path / "index.html").read_text("utf-8")
    assert 'path=%3Cb%3EQ%26A.ipynb">&lt;b&gt;Q&amp;A</a>' in page
