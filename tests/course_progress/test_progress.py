import json
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import capture_tutorial
from capture_tutorial.course_progress import progress_file
from capture_tutorial.course_progress import summary as progress
from capture_tutorial.course_progress.session import Session
from capture_tutorial.course_progress.summary import Progress
from capture_tutorial.syllabus.course import Course, Lesson

from ..programs import ROOT


def named(names):
    return [SimpleNamespace(name=name, rule=False) for name in names.split()]


COURSE = Course(
    Lesson(9, "Ko", named("ko threats"), named("retake"), extra=["threats"]),
    Lesson(12, "Write Go", named("play_go"), notebook="12_go.ipynb"),
    Lesson(10, "Records", named("to_gtp")),
    Lesson(11, "Invent"),
)


def progress_of(session, number=None):
    return Progress(session, session.course.lessons.get(number))


@pytest.fixture(autouse=True)
def kept(monkeypatch):
    monkeypatch.delenv(progress_file.VARIABLE, raising=False)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "capture-progress.json"


@pytest.fixture
def session(tmp_path):
    return Session(COURSE, tmp_path)


def test_the_first_version_is_read(session, file):
    file.write_bytes((Path(__file__).parent / "samples/progress-1.json").read_bytes())
    assert session.solved == {"first-hop", "slides"}


def test_two_kernels_see_each_others_work(session, tmp_path, file):
    other = Session(COURSE, tmp_path)
    session.record("ko")
    other.record("retake")
    other.record("ko", False)
    session.record("to_gtp")
    assert session.solved == other.solved == {"retake", "to_gtp"}
    assert json.loads(file.read_text()) == {"version": 1, "solved": ["retake", "to_gtp"]}
    assert list(tmp_path.iterdir()) == [file]


def test_a_fresh_copy_of_a_lesson_undoes_nothing(session, tmp_path):
    session.record("ko")
    Session(COURSE, tmp_path).record("ko", False, attempted=False)
    assert session.solved == {"ko"}
    session.record("ko", False, attempted=False)
    assert not session.solved


WRITER = """
import sys
from pathlib import Path
from capture_tutorial.syllabus.course import Course
from capture_tutorial.course_progress.session import Session
session = Session(Course(), Path(sys.argv[1]))
print(flush=True)
sys.stdin.read()
for number in range(40):
    session.record(f"{sys.argv[2]}{number}")
"""


def test_processes_that_write_at_once_lose_nothing(session, tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": ROOT}
    writers = [
        subprocess.Popen([sys.executable, "-c", WRITER, tmp_path, w], **pipes) for w in "abc"
    ]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.close()
    for writer in writers:
        with writer:
            assert writer.stdout.read() == b""
    assert session.solved == {f"{who}{number}" for who in "abc" for number in range(40)}


@pytest.mark.parametrize(
    "content",
    [b"", b"\xff\x00\x01", b"[]", b'{"version": 1, "sol', b'{"version": 1, "solved": [[]]}'],
)
def test_a_damaged_file_is_set_aside_and_what_was_known_is_kept(session, file, content, capsys):
    session.record("ko")
    assert session.solved == {"ko"}
    file.write_bytes(content)
    shown = repr(progress_of(Session(COURSE, file.parent)))
    assert shown.startswith("0 of 4") and "capture-progress.json is damaged" in shown
    session.record("retake")
    assert Session(COURSE, file.parent).solved == {"ko", "retake"}
    assert file.with_name("capture-progress-damaged.json").read_bytes() == content
    assert "was damaged" in capsys.readouterr().out


@pytest.mark.parametrize(("version", "mode", "why"), [(2, 0o644, "newer"), (1, 0o444, "read-only")])
def test_a_file_that_may_not_be_written_is_left_and_mentioned_once(
    session, file, version, mode, why, capsys
):
    file.write_text(content := json.dumps({"version": version, "solved": []}))
    file.chmod(mode)
    session.record("ko")
    session.record("retake")
    said = capsys.readouterr().out
    assert said.count("Progress cannot be kept") == 1 and why in said
    assert session.solved == {"ko", "retake"} and file.read_text() == content


def test_what_could_not_be_written_is_written_later(tmp_path):
    session = Session(COURSE, folder := tmp_path / "unplugged")
    session.record("ko")
    assert "cannot be kept" in repr(progress_of(session))
    folder.mkdir()
    session.record("retake")
    assert Session(COURSE, folder).solved == {"ko", "retake"} and not session.trouble


def test_an_empty_variable_reads_and_keeps_nothing(session, tmp_path, monkeypatch):
    session.record("ko")
    monkeypatch.setenv("CAPTURE_TUTORIAL_PROGRESS", "")
    (other := Session(COURSE, tmp_path)).record("retake")
    assert (session.solved, other.solved) == ({"ko"}, {"retake"})


def test_what_is_next_follows_the_course_and_skips_extras(session):
    for name in ("retake", "ko", "play_go", "to_gtp"):
        assert f"Next: {name} in lesson" in repr(progress_of(session))
        session.record(name)
    assert repr(progress_of(session)).splitlines() == [
        "4 of 4 solved.",
        "Next: lesson 11, Invent.",
        "09 Ko        2 of 2   done  more practice 0 of 1",
        "12 Write Go  1 of 1   done",
        "10 Records   1 of 1   done",
        "11 Invent    nothing to check",
    ]


def test_a_finished_lesson_points_to_the_next(session):
    session.record("ko")
    assert repr(progress_of(session, 9)).endswith("Next: retake.")
    session.record("retake")
    assert repr(progress_of(session, 9)).splitlines() == [
        "2 of 2 solved.",
        "Puzzles solved: retake",
        "Exercises solved: ko",
        "More practice. Exercises left: threats",
        "Next: play_go in lesson 12, Write Go (12_go.ipynb).",
    ]
    assert repr(progress_of(session, 11)).startswith(
        "Nothing here has to be solved.\nNext: play_go"
    )


@pytest.mark.parametrize("number", [16, -1, "ko", [9], True])
def test_a_number_that_is_no_lesson_names_the_real_ones(number):
    with pytest.raises(ValueError, match="The lessons are 0, 1, 2, "):
        capture_tutorial.progress(number)


def test_the_output_that_is_saved_follows_what_is_solved(session, monkeypatch):
    shown = []
    handle = SimpleNamespace(update=lambda note, **_: shown.append(note))
    monkeypatch.setattr(progress, "display", lambda note, **_: shown.append(note) or handle)
    progress_of(session, 9)._ipython_display_()
    for name in ("ko", "ko", "retake"):
        session.record(name)
    assert [note.title for note in shown] == [f"{n} of 2 solved." for n in range(3)]
