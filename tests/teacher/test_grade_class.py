"""A class as school systems hand it over, and the marks that go back."""

import io
import json
import re
import sys
import zipfile

import psutil
import pytest

from capture_tutorial.course import COURSE
from capture_tutorial.jupyter import notebook
from capture_tutorial.teacher.grade import Wishes, grade
from capture_tutorial.teacher.grade.roster import read_roster
from capture_tutorial.teacher.grade.submissions import handed_in

from ..programs import ROOT

HOP, KO = "04_hop_capture.ipynb", "09_ko.ipynb"
HOPS = COURSE.exercises["hops"].solution
WRONG = HOPS.replace("== enemy", "is not None")


def lesson(*added, name=HOP, **answers):
    copy = json.loads((ROOT / "notebooks" / name).read_bytes())
    for cell in copy["cells"]:
        cell["source"], cell["outputs"] = answers.get(notebook.slot(cell), cell["source"]), []
    copy["cells"] += [notebook.new_cell(kind, text) for kind, text in added]
    return json.dumps(copy).encode()


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def contents(names):
    def content(name):
        if name.endswith(".zip"):
            return zipped({HOP: lesson()})
        return lesson(name=KO if "09" in name else HOP) if name.endswith(".ipynb") else b"text"

    return {name: content(name) for name in names}


def written(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


STAMP = "attempt_2026-10-05-14-00-00"
LAYOUTS = {
    "Canvas": (
        [f"ann_41_900_{HOP}", f"ann_41_901_{KO}", "bo_LATE_42_910_04-1.ipynb", "cy_43_930_hw.zip"],
        {"ann": 2, "bo": 1, "cy": 1},
    ),
    "Canvas, anonymous": (
        [f"anon_a1B2c_900_{HOP}", f"anon_Zz9Y8_901_{HOP}"],
        {"anon (a1B2c)": 1, "anon (Zz9Y8)": 1},
    ),
    "Moodle": (
        [
            "Ann A_700_assignsubmission_file/04.ipynb",
            "Ann A_700_assignsubmission_onlinetext/onlinetext.html",
            "Ann A_701_assignsubmission_file/homework.zip",
        ],
        {"Ann A (700)": 1, "Ann A (701)": 1},
    ),
    "Moodle, flat": (
        [
            f"{who}_assignsubmission_file_{n}.ipynb"
            for who, n in [("A_7", "04"), ("A_7", "09"), ("B_8", "04")]
        ],
        {"A": 2, "B": 1},
    ),
    "Blackboard": (
        [f"HW_3_s_a_{STAMP}.txt", f"HW_3_s_a_{STAMP}_04.ipynb", f"HW_3_bo_{STAMP}_04.ipynb"]
        + ["HW_3_bo_attempt_2026-10-06-09-00-00_04.ipynb"],
        {"bo": 2, "s_a": 1},
    ),
    "Teams": (
        [
            f"{kind} files/{who}/HW3/Version 1/04.ipynb"
            for who in "AB"
            for kind in ("Submitted", "Working")
        ],
        {"A": 1, "B": 1},
    ),
    "Google Classroom": (
        [f"HW3/Ann A - {HOP}", f"HW3/Ann A - {KO}", f"HW3/Bo B - Copy of {HOP}"],
        {"Ann A": 2, "Bo B": 1},
    ),
    ", folders": (["HW/Ann/04.ipynb", "HW/Ann/09.ipynb", "HW/Bo/04.ipynb"], {"Ann": 2, "Bo": 1}),
    "Blackboard, with a prefix": (
        [f"HW3_s_{who}_{STAMP}_04.ipynb" for who in ("ann", "bo")],
        {"s_ann": 1, "s_bo": 1},
    ),
    ", the site's zips": (["Ann.zip", "Bo.zip", "notes.pdf"], {"Ann": 1, "Bo": 1}),
    ", one student": (["Ann/04.ipynb", "Ann/09.ipynb", "Ann/04 (loaded).ipynb"], {"Ann": 3}),
    ", the title first": (["HW - Ann.ipynb", "HW - Bo.ipynb"], {"HW - Ann": 1, "HW - Bo": 1}),
    ", the class first": (
        [f"7B - {who} - {HOP}" for who in "AB"],
        {"7B - A - 04_hop_capture": 1, "7B - B - 04_hop_capture": 1},
    ),
    ", vowel signs": (["रीमा/04.ipynb", "रोमा/04.ipynb"], {"रीमा": 1, "रोमा": 1}),
    "Moodle, and a late folder": (
        ["A_7_assignsubmission_file/04.ipynb", "Student C/04.ipynb"],
        {"A": 1, "Student C": 1},
    ),
    ", dates": (["h_2026_10_a.ipynb", "h_2026_10_b.ipynb"], {"h_2026_10_a": 1, "h_2026_10_b": 1}),
}


@pytest.mark.parametrize("form", ["folder", "zip", "zip in a folder"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_one_row_for_each_student(layout, form, tmp_path):
    names, wanted = LAYOUTS[layout]
    files = contents(names)
    path = written(tmp_path, files if form == "folder" else {"class.zip": zipped(files)})
    if layout == ", one student" and form == "zip in a folder":
        wanted = {"class": 3}  # a student's own zip is named after them
    roster = read_roster(path / "class.zip" if form == "zip" else path, set())
    found = {
        s.name: sum(bool(file.content) for file in handed_in(s.files)) for s in roster.students
    }
    assert (roster.system, found) == (layout.partition(",")[0], wanted)


@pytest.mark.parametrize(
    ("files", "words"),
    [
        (["HW/one/04.ipynb", "HW/two/09.ipynb"], "may be a class or one student"),
        (["HW/04.ipynb", "HW/Ann/04.ipynb", "HW/Bo/04.ipynb"], "may be a class or one student"),
        (["7A/Ann/04.ipynb", "7A/Bo/04.ipynb", "7B/Cy/04.ipynb"], "7A may be a class or one"),
        (["7A/Ann/04.ipynb", "7A/Bo/09.ipynb", "7B/Cy/04.ipynb"], "7A may be a class or one"),
        (["7A/Ann.ipynb", "7A/Bo.ipynb", "7B/Cy.ipynb"], "7A may be a class or one"),
        (["hw_2026_10_A.ipynb", "hw_2026_11_B.ipynb"], "one student's work or two.*--names"),
        ([f"7B - Ann - {HOP}", f"7B - Ann - {KO}"], "one student's work or two.*--names"),
        ([f"a_41_900_{HOP}", "B_7_assignsubmission_file_04.ipynb"], "one download at a time"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_cause(files, words, tmp_path):
    with pytest.raises(ValueError, match=words):
        read_roster(written(tmp_path, contents(files)), set())


@pytest.mark.parametrize("wrapper", ["", "HW/"])
@pytest.mark.parametrize(
    ("names", "files", "wanted"),
    [
        (
            "* - {name} - *",
            [f"7B - A - {HOP}", f"7B - A - {KO}", f"7B - B - {HOP}"],
            {"A": 2, "B": 1},
        ),
        ("* - {name}.ipynb", ["04 - A.ipynb", "09 - A.ipynb", "04 - B.ipynb"], {"A": 2, "B": 1}),
        ("*/{name}", ["7A/A/04.ipynb", "7A/A/09.ipynb", "7B/A/04.ipynb"], {"A": 2, "A (2)": 1}),
        ("{name}/*", ["A/draft.ipynb", "A/final.ipynb", "B/04.ipynb"], {"A": 2, "B": 1}),
    ],
)
def test_a_declared_layout_is_followed(names, files, wanted, wrapper, tmp_path):
    path = written(tmp_path, contents(wrapper + name for name in files))
    assert {s.name: len(s.files) for s in read_roster(path, set(), names).students} == wanted


@pytest.mark.parametrize(("names", "words"), [("*.ipynb", "needs {name}"), ("{name}_*", "no file")])
def test_a_layout_that_names_nobody_is_refused(names, words, tmp_path):
    with pytest.raises(ValueError, match=words):
        read_roster(written(tmp_path, contents(["Ann.ipynb"])), set(), names)


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_names_in_a_zip_that_does_not_give_their_encoding(encoding, tmp_path):
    name = "Élève Ö".encode(encoding)
    stand_in = "Q" * len(name)
    content = zipped({f"{stand_in}/04.ipynb": b"{}", "Bo/04.ipynb": b"{}"})
    written(tmp_path, {"a.zip": content.replace(stand_in.encode(), name)})
    assert [s.name for s in read_roster(tmp_path / "a.zip", set()).students] == ["Bo", "Élève Ö"]


def test_two_students_with_one_name_stay_apart(tmp_path):
    (tmp_path / "Ann").mkdir()
    written(tmp_path, contents(["Ann.zip", "Ann.ipynb", "Bo.ipynb", "notes.pdf"]))
    roster = read_roster(tmp_path, set())
    assert [student.name for student in roster.students] == ["Ann", "Ann.ipynb", "Ann.zip", "Bo"]
    assert roster.others == ["notes.pdf"]


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    newer = HOPS.replace("    ends = []", '    ends = []\n    f"{board["A1"]}"')
    files = {
        f"adamsann_41_900_{HOP}": lesson(("code", WRONG), hops=HOPS),
        f"brownbo_LATE_42_901_{HOP}": lesson(hops=WRONG.replace("[]", "[]  # Bo: not sure")),
        f"cruzcy_43_902_{HOP}": lesson(("markdown", HOPS), ("code", "%run helpers.py")),
        "daydi_44_903_04_hop_capture.py": HOPS.encode(),
        "gilgus_47_905_work.zip": zipped({HOP: lesson(hops=HOPS)})[:-50],
        f"teamred_48_906_{HOP}": lesson(hops=HOPS),
        "ivesida_49_907_04.ipynb": b'{"cells": []}',
        f"eliel_45_904_{HOP}": lesson(hops=newer),
    }
    names = ["Adams, Ann", "Brown, Bo", "Cruz, Cy", "Day, Di", "Eli, El", "Fox, Flo"]
    names += ["Gil, Gus", "Hale, Hal", "Ives, Ida"]
    rows = "".join(f'"{name}",{number},7\r\n' for number, name in enumerate(names, 41))
    book = f"Student,ID,Quiz\r\n    Points Possible,,10\r\n{rows}".encode()
    folder = written(tmp_path_factory.mktemp("out"), {"a.zip": zipped(files), "list.csv": book})
    options = {"gradebook": folder / "list.csv", "feedback": folder / "back"}
    grade(folder / "a.zip", only=["hops,", "leaps"], **options)
    return lambda name: (folder / name).read_text("utf-8")


@pytest.mark.parametrize(
    "words",
    [
        "Read as a download from Canvas: 8 students",
        "It has 2 attempts at hops. That in cell",
        "<td>late",
        "is text, not code, so its hops was not run",
        "<b>Day, Di</b>: 04_hop_capture.py: It is not a notebook",
        "<b>Fox, Flo</b>: No work was found",
        "<b>Gil, Gus</b>: work.zip: This zip cannot be read",
        "<b>Ives, Ida</b>: None of the work that was set was handed in. 04.ipynb: It holds none",
        "This may be a group. Their score, for you to enter, is 1 of 2.",
        "ends = []  # Bo: not sure",
        "04_hop_capture.py</td><td>It is not a notebook",
    ],
)
def test_the_report_says(graded, words):
    assert words in graded("grades.html")


def test_the_gradebook_gains_one_column(graded):
    scores = [line.rpartition(",")[2] for line in graded("list-graded.csv").splitlines()]
    too_new = "" if sys.version_info < (3, 12) else "1"
    assert scores == ["Capture hops leaps", "2", "1", "0", "0", "", too_new, "", "", "", ""]
    assert ("but Python 3.12 may" in graded("grades.html")) == (not too_new)


def test_what_goes_back_names_nobody_else(graded):
    page, projected = graded("back/Brown, Bo.html"), graded("grades-mistakes.html")
    for text in (page, projected):
        assert "<svg" in text and "You hop over friends too" in text
    assert not re.search(r"\bBo\b|Brown|not sure", projected)
    assert "Adams" not in page + projected
    assert "You passed 1 of 2 exercises" in graded("back/Adams, Ann.html")


def test_a_score_to_enter_by_hand_is_on_the_columns_scale(tmp_path, capsys):
    book = b"Student,ID,HW (5)\nPoints Possible,,20\nAnn Adams,41,\n"
    work = zipped({f"teamred_41_900_{HOP}": lesson(hops=HOPS)})
    folder = written(tmp_path, {"a.zip": work, "list.csv": book})
    options = {"gradebook": folder / "list.csv", "wishes": Wishes(column="HW")}
    grade(folder / "a.zip", only=["hops", "leaps"], **options)
    assert "for you to enter, is 10 of 20." in capsys.readouterr().out


def test_a_worker_is_not_charged_for_more_time_than_has_passed(tmp_path, monkeypatch):
    real = psutil.Process.cpu_times
    monkeypatch.setattr(psutil.Process, "cpu_times", lambda self: (real(self)[0] + 1000, 0))
    grade(written(tmp_path, {"Ann.ipynb": lesson(hops=HOPS)}), only=["hops"])
    assert "Ann,passed,1" in (tmp_path / "grades.csv").read_text("utf-8")
