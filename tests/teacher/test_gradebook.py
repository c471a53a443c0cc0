"""A score lands in its own student's cell of the teacher's column, or nowhere."""

import io
import sys

import pytest

from capture_tutorial import cli
from capture_tutorial.teacher.grade.gradebook import Gradebook, Wishes
from capture_tutorial.teacher.grade.roster import Roster, read_roster
from capture_tutorial.teacher.grade.systems import Student

from .classes import SET, MadeUpClass
from .test_grade_class import lesson, written


class FourOfFive:
    scored = "abcde"

    def score(self, student):
        return 4


@pytest.fixture
def filled(tmp_path):
    def fill(text, *students, system="", column="", encoding="utf-8", **wishes):
        """Return the new file, and the doubts. A student is a name, or a name and an id."""
        (tmp_path / "list.csv").write_bytes(text.encode(encoding))
        students = [Student(each) if isinstance(each, str) else Student(*each) for each in students]
        roster = Roster(system, students, [])
        book = Gradebook(tmp_path / "list.csv", roster, "Capture 4", Wishes(column, **wishes))
        content, left, replaced = book.filled(FourOfFive())
        doubts = [*book.matching.doubts.values(), *(words for _, words in left + replaced)]
        return content.decode(encoding), " ".join(doubts)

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
        ("Class 7B,,,,,,\n\n" + MOODLE, ("Student A", "700"), "Moodle", "", "80"),
        ("ID,Name,Email,HW1,HW2,Exam\nS001,Ann,a@x,5,{},88\n", "Ann", "", "HW2", "4"),
        ("ID,Name,HW2,Exam\nS1001,Ann,{},88\n", ("Ann", "1"), "Moodle", "HW2", "4"),
        (CANVAS.replace("HW4 (555)", "Capture 04 (777)"), ("astudent", "41"), "Canvas", "", "8"),
        (CANVAS.replace(",10", ',"1,000.00"'), ("astudent", "41"), "Canvas", "HW4", "800"),
        ("Teacher:,Ms Fox,\nName,Class,HW4\nAnn,7B,{}\n", "Ann", "", "HW4", "4"),
        ("Name, Vorname;Note\nLi, Jo;{}\nBerg, Bo;\n", "Jo Li", "", "Note", "4"),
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
        (GERMAN.format("", "gut"), "Moodle", "Bewertung", "not plainly a number"),
        ("Student,ID,HW4 (555)\nStudent A,700,\n", "Canvas", "HW4", "a number, but 'missing'"),
        (BLACKBOARD.replace("10 Score", "1,000 Score"), "Blackboard", "HW4", "give its maximum"),
        (MOODLE, "Teams", "Grade", "--out-of"),
        ("Name,Marked by\nStudent A,Bo\nBo,Student A\n", "", "", '--name-column "Name"'),
        ("Name,Partner\nStudent M. A,Bo\nBo K.,Student A\n", "", "", '"Name" or --name-column "P'),
        ("Student A,3\nBo,4\n", "", "", "where its headings should be"),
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
    assert after == text("Capture 4", "4", "", "", "") and "2 rows" in doubts


def test_names_are_printed_and_pages_named_whatever_their_letters(tmp_path, monkeypatch):
    files = {f"work/{name}/04.ipynb": lesson() for name in ("Łucja", "रीमा", "रोमा")}
    written(tmp_path, files | {"list.csv": "Name\nरीमा\nरोमा\n".encode()})
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "stdout", output := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert cli.main("grade work --gradebook list.csv --only 4 --feedback pages".split()) == 0
    output.flush()
    assert b"ucja: Their name is not on the list" in output.buffer.getvalue()
    assert {page.stem for page in (tmp_path / "pages").iterdir()} == {"Łucja", "रीमा", "रोमा"}


def test_a_partners_name_gets_no_mark_once_the_teacher_has_said_whose_name_is_whose(filled):
    text = "First name,Last name,Lab partner,HW\nAnn,Li,Bo Berg,{}\nBo,Berg,Ann Li,\n"
    with pytest.raises(ValueError, match="--name-column"):
        filled(text.format(""), "Ann Li", column="HW")
    after = filled(text.format(""), "Ann Li", column="HW", name_columns=["First name", "Last name"])
    assert after == (text.format("4"), "")


@pytest.mark.parametrize(
    ("text", "out_of", "score"),
    [
        ("Name,HW\nAnn,{}\n", 7, "5.6"),
        ("Name;HW;Test\nAnn;{};3,5\n", 7, "5,6"),
        ("Name;HW;Test\nAnn;{};3.5\n", 7, "5.6"),
        ("Name,HW,Maximum Grade\nAnn,{},100\n", 2_000_000, "1600000"),
    ],
)
def test_a_score_is_scaled_and_written_as_the_list_writes_numbers(filled, text, out_of, score):
    assert filled(text.format(""), "Ann", column="HW", out_of=out_of) == (text.format(score), "")


def test_two_maxima_are_refused(filled):
    with pytest.raises(ValueError, match="out of 10, and --out-of says 20"):
        filled(CANVAS, ("astudent", "41"), system="Canvas", column="HW4", out_of=20)


@pytest.mark.parametrize(
    ("held", "replace", "after", "words"),
    [
        ("EX", True, "EX", "Their cell holds EX, and stays so. Their score is 8."),
        ("9.00", False, "9.00", "holds 9.00, and stays so. Their score is 8. --replace"),
        ("9.00", True, "8", "9.00 is now 8."),
        ("8.00", True, "8.00", ""),
        ("Needs Grading", False, "8", ""),
    ],
)
def test_what_a_cell_holds_stays_unless_the_teacher_asks(filled, held, replace, after, words):
    options = {"system": "Blackboard", "column": "HW4", "replace": replace}
    text, said = filled(BLACKBOARD.format(held), ("sa", "sa"), **options)
    assert text == BLACKBOARD.format(after) and words in said and bool(said) == bool(words)


class TrueScores:
    scored = SET

    def __init__(self, roster):
        """A wrong answer in a made-up notebook is a bare `return []`."""
        texts = {student.name: student.files[0].read() for student in roster.students}
        self.score = {
            name: 3 - text.count(b':\\n    return []"') for name, text in texts.items()
        }.get


@pytest.mark.parametrize(
    "seeds", [range(200), pytest.param(range(200, 5000), marks=pytest.mark.sweep)], ids=str
)
def test_a_made_up_class_gets_true_marks_or_a_refusal(seeds, tmp_path):
    refused = 0
    for seed in seeds:
        made = MadeUpClass(seed)
        folder = written(tmp_path / str(seed), made.files())
        roster = read_roster(folder / "work", set())
        try:
            book = Gradebook(folder / "list.csv", roster, "Capture", made.wishes)
        except ValueError as refusal:
            assert "--name-column" in str(refusal) and not made.is_plain, made
            refused += 1
            told = made.wishes._replace(name_columns=made.names)
            book = Gradebook(folder / "list.csv", roster, "Capture", told)
        made.check(book.filled(TrueScores(roster)).content)
    assert refused


@pytest.mark.slow
@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.sweep) for n in range(1, 9))]
)
def test_a_made_up_class_is_graded_by_the_command(seed, tmp_path, monkeypatch, capsys):
    made = MadeUpClass(seed)
    monkeypatch.chdir(written(tmp_path, made.files()))
    command = ["grade", "work", "--gradebook", "list.csv", "--column", made.target]
    assert cli.main(command) == 1
    assert "needs to know what was set" in (said := capsys.readouterr().err)
    assert "04 Hop capture, from" in said
    command += ["--only", *SET, "--name-column", *made.names]
    if made.wishes.out_of:
        command += ["--out-of", str(made.wishes.out_of)]
    if made.wishes.replace:
        command.append("--replace")
    assert cli.main(command) == 0
    assert f'"{made.names[0]}"' in capsys.readouterr().out
    made.check((tmp_path / "list-graded.csv").read_bytes())
