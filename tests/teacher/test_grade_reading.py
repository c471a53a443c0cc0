"""The parts of grading that run no student's code."""

import json
import random
import zipfile
from pathlib import Path

import pytest

from capture_tutorial.course import COURSE
from capture_tutorial.jupyter import editions, notebook
from capture_tutorial.teacher.grade import files, grade, submissions, table
from capture_tutorial.teacher.grade.steps import plan_for, read_notebook

HOP = editions.lesson_source() / "04_hop_capture.ipynb"
LESSONS = [
    *sorted(editions.lesson_source().glob("*.ipynb")),
    *sorted((Path(__file__).parents[1] / "released").glob("*/lessons/*.json")),
]


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: f"{path.parts[-3]}-{path.name[:2]}")
def test_a_lesson_as_given_out_holds_no_attempt(path):
    plan = plan_for(notebook.parse(path.read_bytes()), COURSE)
    assert plan.lessons == {int(path.name[:2])}
    assert not [step for step in plan.steps if step.answers]
    assert not plan.troubles


def checked(cells):
    plan = plan_for({"cells": cells}, COURSE)
    return [n for step in plan.steps for n in sorted(step.answers) if f"def {n}(" in step.code]


def test_a_released_rule_is_ours_with_a_comment_and_an_answer_in_a_later_edition():
    old = notebook.parse(next(p for p in LESSONS if p.match("first/*/04*")).read_bytes())["cells"]
    ours = next(cell for cell in old if notebook.code(cell).startswith("def hops"))
    new = notebook.parse(HOP.read_bytes())["cells"]
    next(cell for cell in new if notebook.slot(cell) == "hops")["source"] = notebook.code(ours)
    ours["source"] = f"# My note\n{notebook.code(ours)}"
    assert (checked(old), checked(new)) == ([], ["hops"])


def test_a_helper_named_like_another_lessons_exercise_is_not_that_exercise():
    cells = notebook.parse(HOP.read_bytes())["cells"]
    cell = next(cell for cell in cells if notebook.slot(cell) == "hops")
    cell["source"] = "def steps(board): pass\ndef hops(board, start): return steps(board)"
    assert checked(cells) == ["hops"]


def test_a_file_cut_short_keeps_its_whole_cells():
    cells = notebook.parse(HOP.read_bytes())["cells"]
    texts, chance = [json.dumps(cell) for cell in cells], random.Random(1)
    for _ in range(10):
        whole = chance.randrange(len(cells))
        cut = texts[whole][: chance.randrange(len(texts[whole]))]
        read, why = read_notebook(f'{{"cells": [{", ".join([*texts[:whole], cut])}'.encode())
        assert read["cells"] == cells[:whole] and "damaged" in why


@pytest.mark.parametrize(
    "name", ["=1+1", "+x", "-x", "@x", " =1", "007", "1-2", "1e5", "May 4", "3pm", "TRUE", "5%"]
)
def test_a_name_that_a_spreadsheet_would_convert_stays_text(name):
    assert table.as_text(name) == f"'{name}"


@pytest.mark.parametrize("name", ["Zoë", "May", "O'Neil", "Anne-Marie", "7b Li", "student 1", "李"])
def test_an_ordinary_name_is_unchanged(name):
    assert table.as_text(name) == name


def test_a_zip_is_read_in_place_and_up_to_a_size(tmp_path, monkeypatch):
    with zipfile.ZipFile(path := tmp_path / "Ann.zip", "w") as archive:
        for name in ["../a.ipynb", "../mine.py", "../material.py", "__MACOSX/a.ipynb"]:
            archive.writestr(name, "12345")
    student = [files.entry_for(path, (path.name,))]
    notebook, module = submissions.handed_in(student)
    assert (notebook.content, notebook.side_files) == (b"12345", {"mine.py": b"12345"})
    assert module.name.endswith("mine.py") and "not a notebook" in module.trouble
    monkeypatch.setattr(files, "MOST_ZIPPED_FILES", 1)
    assert "was not read" in next(submissions.handed_in(student)).trouble


def test_only_an_earlier_output_is_replaced(tmp_path):
    work, marks = tmp_path / "Zoë.ipynb", tmp_path / "grades.csv"
    work.write_bytes(HOP.read_bytes())
    grade(tmp_path)
    grade(tmp_path)
    assert marks.read_bytes().startswith(b"\xef\xbb\xbfstudent,hops,")
    assert "None." in (tmp_path / "grades.html").read_text("utf-8")
    for options in [{"csv": work}, {"html": work}]:
        with pytest.raises(ValueError, match="is there already"):
            grade(tmp_path, **options)
    marks.write_bytes(marks.read_bytes().replace(b"not attempted", b"passed", 1))
    with pytest.raises(ValueError, match="grades.csv is there already"):
        grade(tmp_path)
    assert work.read_bytes() == HOP.read_bytes()


@pytest.mark.parametrize("name", ["pages/Ann.html", "grades.html", "grades-mistakes.html"])
def test_what_a_teacher_has_written_on_a_page_is_not_replaced(name, tmp_path):
    (tmp_path / "Ann.ipynb").write_bytes(HOP.read_bytes())
    grade(tmp_path, feedback=tmp_path / "pages")
    page = tmp_path / name
    page.write_bytes(edited := page.read_bytes().replace(b"</h1>", b"</h1><p>Well done.</p>"))
    with pytest.raises(ValueError, match=f"{page.name} is there already"):
        grade(tmp_path, feedback=tmp_path / "pages")
    assert page.read_bytes() == edited


@pytest.mark.parametrize("own_table", [False, True])
def test_one_class_does_not_replace_the_results_of_another(own_table, tmp_path):
    for name in ("7A.zip", "7B.zip"):
        with zipfile.ZipFile(tmp_path / name, "w") as archive:
            archive.writestr("Ann.ipynb", HOP.read_bytes())
    grade(tmp_path / "7A.zip", feedback=tmp_path / "pages")
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    options = {"csv": tmp_path / "7B.csv", "feedback": tmp_path / "pages"} if own_table else {}
    with pytest.raises(ValueError, match="not as a grading of 7B.zip left it"):
        grade(tmp_path / "7B.zip", **options)
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.*")} == before


def test_next_weeks_download_of_the_same_name_replaces_nothing_and_late_work_does(tmp_path):
    def graded(students, *only):
        with zipfile.ZipFile(tmp_path / "submissions.zip", "w") as archive:
            for student in students:
                archive.writestr(f"{student}.ipynb", HOP.read_bytes())
        grade(tmp_path / "submissions.zip", only=only, feedback=tmp_path / "pages")
        return (tmp_path / "grades.csv").read_text("utf-8-sig")

    graded(["Ann", "Bo"])
    table = graded(["Ann", "Bo", "Cy"], "4")
    assert "Cy," in table
    with pytest.raises(ValueError, match="grades.html is there already, and is about other ex"):
        graded(["Ann", "Bo", "Cy"], "5")
    with pytest.raises(ValueError, match="has a student who is not in submissions.zip"):
        graded(["Ann", "Di"], "4")
    assert (tmp_path / "grades.csv").read_text("utf-8-sig") == table


@pytest.mark.parametrize("lock", [".~lock.grades.csv#", "~$grades.csv"])
def test_a_table_that_is_open_in_a_spreadsheet_is_noticed_before_the_run(lock, tmp_path, capsys):
    (tmp_path / "Ann.ipynb").write_bytes(HOP.read_bytes())
    (tmp_path / "grades.csv").touch()
    (tmp_path / lock).touch()
    with pytest.raises(ValueError, match="is open in another program"):
        grade(tmp_path)
    assert not capsys.readouterr().out
