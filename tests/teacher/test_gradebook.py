"""A score lands in its own student's cell of the teacher's column, or nowhere."""

import io
import sys

import pytest

from capture_tutorial import cli
from capture_tutorial.teacher.grade.gradebook import Gradebook
from capture_tutorial.teacher.grade.roster import Roster
from capture_tutorial.teacher.grade.systems import Student

from .test_grade_class import lesson, written


class FourOfFive:
    scored = "abcde"

    def score(self, student):
        return 4


@pytest.fixture
def filled(tmp_path):
    def fill(text, *students, system="", column="", encoding="utf-8"):
        """Return the new file, and the doubts. A student is a name, or a name and an id."""
        (tmp_path / "list.csv").write_bytes(text.encode(encoding))
        students = [Student(each) if isinstance(each, str) else Student(*each) for each in students]
        book = Gradebook(tmp_path / "list.csv", Roster(system, students, []), column, "Capture")
        doubts = " ".join(book.matching.doubts.values())
        return book.with_scores(FourOfFive()).decode(encoding), doubts

    return fill


MOODLE = (
    'Identifier,"Full name","Email address",Status,Group,Grade,"Maximum Grade"\n'
    '"Participant 700","Student A",a@x.org,Submitted,Red,{},100.00\n'
    '"Participant 13","Student B",b@x.org,Submitted,Blue,55.00,100.00\n'
    '"Participant 14","Student C",c@x.org,Submitted,Red,,100.00\n'
    '"Participant 15","Student D",d@x.org,Submitted,Blue,,100.00\n'
)
GERMAN = "ID;Vollständiger Name;Bewertung;Bestwertung\nTeilnehmer/in700;Student A;{};{}\n"
CANVAS = (
    'Student,ID,Quiz (4),HW4 (555)\n    Points Possible,,50,10\n"A, Student",41,42,{}\n'
    '"B, Student",42,41,\n'
)
BLACKBOARD = (
    '"Last Name","First Name","Username","HW4 [Total Pts: 10 Score] |9001"\r\n'
    '"A","Student","sa","{}"\r\n"B","Student","sb",""\r\n'
)


@pytest.mark.parametrize(
    ("text", "student", "system", "column", "score"),
    [
        (MOODLE, ("Student A", "700"), "Moodle", "", "80"),
        (MOODLE, ("Participant", "700"), "Moodle", "", "80"),  # blind marking
        (MOODLE + "Total,,,,,55.00,\n", ("Student A", "700"), "Moodle", "", "80"),
        (MOODLE, "A Student", "", "", "80"),
        (GERMAN.format("{}", "100,00"), ("Student A", "700"), "Moodle", "Bewertung", "80"),
        (GERMAN.format("{}", "7,00"), ("Student A", "700"), "Moodle", "bewertung", "5,6"),
        (CANVAS, ("astudent", "41"), "Canvas", "HW4", "8"),
        (CANVAS, ("astudent", "41"), "Canvas", "HW4 (555)", "8"),
        (BLACKBOARD, ("sa", "sa"), "Blackboard", "HW4", "8"),
        ("Prénom;Nom;Note\nZoë;Müller;{}\nJo;Li;3\n", "muller zoe", "", "Note", "4"),
        ("Name,Mark\nAnn Adams,{}\nBo Li,\n", ("adamsann", "41"), "Canvas", "Mark", "4"),
    ],
)
def test_only_the_students_cell_changes(filled, text, student, system, column, score):
    after = filled(text.format(""), student, system=system, column=column)
    assert after == (text.format(score), "")


@pytest.mark.parametrize(
    ("text", "students", "system", "words"),
    [
        (MOODLE, [("Red", "13")], "Moodle", "may be a group"),
        (MOODLE, [("Red", "700"), ("Blue", "15")], "Moodle", "may be a group"),
        (MOODLE, [("Student A", "700"), "Student A"], "Moodle", "Other work has the same name"),
        (CANVAS, [("teamred", "41")], "Canvas", "may be a group"),
        (CANVAS, [("astudent", "99")], "Canvas", "id is not on the list"),
        ("Name,HW4\nสีดา,\nAnn,\n", ["สุดา"], "", "name is not on the list"),
        ("Name,HW4\nरीमा,\nAnn,\n", ["रोमा"], "", "name is not on the list"),
        ("Name,HW4\nLê An,\nLệ An,\n", ["Le An"], "", "2 rows"),
        ("Name,HW4\nLê An,\nBo,\n", ["Lệ An"], "", "name is not on the list"),
        ("Name,HW4\nNguy?n,\nAnn,\n", ["Nguyễn"], "", "save it as CSV UTF-8"),
    ],
)
def test_no_score_is_written_in_doubt(filled, text, students, system, words):
    column = "" if system == "Moodle" else "HW4"
    after, doubts = filled(text.format(""), *students, system=system, column=column)
    assert after == text.format("") and words in doubts


@pytest.mark.parametrize(
    ("text", "system", "column", "words"),
    [
        ('Name,Note\nAnn,\n"Bo,\nCy,\n', "", "", "Row 3 of list.csv has a quotation mark"),
        ("Name,Note\nAnn,\nLi, Bo,x\n", "", "", "Row 3 of list.csv has more cells"),
        ("Name,Note\n", "", "", "no row of headings with students"),
        (BLACKBOARD, "Blackboard", "", "--column is needed"),
        (GERMAN, "Moodle", "", "Name it with --column"),
        (GERMAN.format("", "gut"), "Moodle", "Bewertung", "not a number"),
        ("Student,ID,HW4 (555)\nStudent A,700,\n", "Canvas", "HW4", "not a number, but 'missing'"),
        (CANVAS, "Canvas", "HW5", "no column HW5. Its columns are: Student; ID"),
    ],
)
def test_a_list_that_cannot_be_filled_says_why(filled, text, system, column, words):
    with pytest.raises(ValueError, match=words):
        filled(text, ("Student A", "700"), system=system, column=column)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_class_list_is_read_as_spreadsheets_save_it(filled, encoding, separator, ending):
    rows = [
        ["First name", "Last name", "Note"],
        ["Zoë", "Müller", '"two\nlines"'],
        ["Jo", "Li", "007"],
        ["Jo", "Li", ""],
        ["Renée", "Absent", ""],
    ]

    def text(*column):
        cells = [row + list(column[at : at + 1]) for at, row in enumerate(rows)]
        return "".join(separator.join(row) + ending for row in cells)

    after, doubts = filled(text(), "Zoë Müller", "Jo Li", encoding=encoding)
    assert after == text("Capture", "4", "", "", "") and "2 rows" in doubts


def test_names_are_printed_and_pages_named_whatever_their_letters(tmp_path, monkeypatch):
    files = {f"work/{name}/04.ipynb": lesson() for name in ("Łucja", "रीमा", "रोमा")}
    written(tmp_path, files | {"list.csv": "Name\nरीमा\nरोमा\n".encode()})
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "stdout", output := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert cli.main("grade work --gradebook list.csv --feedback pages".split()) == 0
    output.flush()
    assert b"ucja: Their name is not on the list" in output.buffer.getvalue()
    assert {page.stem for page in (tmp_path / "pages").iterdir()} == {"Łucja", "रीमा", "रोमा"}


def test_a_title_above_moodles_headings_is_refused_and_no_column_is_added(filled):
    with pytest.raises(ValueError, match="Its columns are: Class 7B"):
        filled("Class 7B,,,,,,\n" + MOODLE.format(""), ("Student A", "700"), system="Moodle")
