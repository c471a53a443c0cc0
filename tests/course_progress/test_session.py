from capture_tutorial import hint, progress, puzzle
from capture_tutorial.course import COURSE
from capture_tutorial.course_progress.session import Session
from capture_tutorial.puzzles.panel import PuzzleSet
from capture_tutorial.syllabus.course import Course, Lesson


def test_each_folder_has_its_own_progress_and_hints(tmp_path, monkeypatch, capsys):
    board = puzzle("first-hop")
    board.click("A1")
    board.click("C3")
    hint("slides")
    assert "1 of 1 solved" in repr(progress(0))
    monkeypatch.chdir(tmp_path)
    hint("slides")
    assert "0 of 1 solved" in repr(progress(0))
    assert capsys.readouterr().out.count("Hint 1 of") == 2


def test_the_puzzle_panel_serves_any_course():
    session = Session(Course(Lesson(1, "Mine", puzzles=[COURSE.puzzles["take-one"]])))
    board = PuzzleSet(list(session.course.puzzles.values()), session.record)
    board.click("C2")
    assert session.solved == {"take-one"} and "Puzzle: take-one" in repr(board)
